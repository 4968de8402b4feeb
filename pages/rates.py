"""How many target samples does a cover save?"""

from ui import page, session
from ui.live import view
from ui.scenes.rates import rates_scene

page.begin()
page.title(
    "Learning with few samples",
    "How many samples of a new task do you save by testing only a cover of the front?",
)
view.show(rates_scene(session.workspace()))
page.lesson(
    idea=r"""
    You have $n$ samples of a new task, the **target**, and must choose a model. The plain way is
    **empirical risk minimisation** (ERM): take the model that does best on the samples. The more
    models you try, the likelier it is that a poor one wins by luck. **Pareto ERM** tries only a
    cover of the benchmarks' front, so luck has fewer chances; the price is that the very best model
    may not be on the list. We score a learner by its **excess risk**: the target risk of its choice,
    less that of the best model.

    **Exponential weights** do not choose. They start from a weight on every point of the front, and
    move it toward the points that do well on the samples. Two more picks use no samples at all:
    the model with the best worst benchmark, and the one with the best mean, as on a leaderboard.
    With $w = 1/2$ on a symmetric front they happen to be exactly right; move $w$ and they are not.

    The views "excess by n, w and K" and "the floor" run the learners on simulated samples. "The
    bound" and "the fast rate" set theory beside them, "exponential weights" shows the weights
    moving, and "real models" repeats the talk's experiment on the built-in example, by resampling
    its test items.
    """,
    definition=r"""
    A model has a risk on each of $K$ benchmarks. A sample of the target comes from the first
    benchmark with chance $w$, and from the others evenly. A **cover** at tolerance $t$ is a list of
    $N$ models in which every model on the front has a stand-in at most $t$ worse on each benchmark.
    The **modulus** $\bar\omega(t)$ is the most that such a stand-in can lose on the target.

    The talk bounds the excess risk by the cover's price plus the price of luck. For losses between
    0 and 1, our explicit form says that, except with chance $\delta$,

    $$\text{excess} \le \bar\omega(t) + \sqrt{2 \log(2N/\delta) / n}.$$

    A small $t$ lowers the first term and raises $N$, so each $n$ has a best $t$. For a strongly
    convex loss, as on the quadratic front, the second term falls like $\log(N/\delta)/n$: the **fast
    rate**. Its constant is unknown, as is that of Mansour et al.'s $\sqrt{K/n}$ for mixtures, so both
    are drawn as rates, not bounds. With $K = 1$ one model is a cover, and the bound is Hanneke and
    Kpotufe's $\bar\omega(0)$.

    Exponential weights turn a prior $\pi$ into $\rho \propto \pi \, e^{-\lambda \hat R}$, where
    $\hat R$ is a model's mean loss on the samples and the temperature $\lambda$ grows with $n$. The
    prior is $\mu$, the density that the points of a fine cover follow.
    """,
    takeaway=r"""
    **A cover helps most when samples are few and the target is balanced.** It is built for the worst
    case, and does not win everywhere: for $w$ near 0 or 1 an evenly spaced cover does better, and
    with enough samples ERM on all models catches up, because a fixed $t$ leaves a fixed price.

    All this assumes that a model better on every benchmark is better on the target. Raise $c$ and
    that fails: the best model moves behind the front, and no learner on the front can pass the
    **floor**, the excess of the front's best model. **Adaptive ERM** also tries the $\sqrt n$ models
    nearest the front, so it goes on down.

    Pareto ERM, exponential weights, the Euclidean cover and the rates are the talk's, as is the claim
    that some learner passes the floor. The sampling, the explicit bound, the temperatures, the
    target with $c > 0$, adaptive ERM, and the simplex cover as a stand-in for Mansour et al.'s
    method are ours.
    """,
)
