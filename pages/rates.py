"""How many target samples does a cover save?"""

from paretoscope.ui.live import view
from paretoscope.ui.scenes.rates import rates_scene
from paretoscope.ui.shell import lesson, page, session

page.begin()
page.title(
    "Learning with few samples",
    "How many samples of a new task do you save by testing only a cover of the front?",
)
view.show(rates_scene(session.workspace()))
lesson.show(
    idea=r"""
    You have $n$ samples of a new task, the **target**. A **learner** uses them to choose a model, and
    we score it by its **excess risk**: the target risk of its choice, less that of the best model.
    The *goal* is the excess that you would settle for.

    The plain learner is **empirical risk minimisation** (ERM): take the model that does best on the
    samples. The more models you try, the likelier it is that a poor one wins by luck. **Pareto ERM**
    tries only the Pareto cover, so luck has fewer chances; the price is that the very best model may
    not be on the list. ERM on a *Euclidean* or a *simplex* cover gets a list of the same size.

    **Exponential weights** do not choose. They start from a weight on every point of the front, and
    move it toward the points that do well on the samples. Two more picks use no samples at all: the
    model with the best worst benchmark, and the one with the best mean, as on a leaderboard.

    The target here is a mixture: a sample comes from the first of $K$ benchmarks with chance $w$, and
    from the others evenly. Raising $c$ moves its best model behind the front. No learner on the front
    can then pass the **floor**, the excess of the front's best model. **Adaptive ERM** also tries the
    $\sqrt n$ models nearest the front. The view "real models" resamples the built-in example instead.
    """,
    definition=r"""
    A **cover** at tolerance $t$ is a list of $N$ models in which every model on the front has a
    stand-in at most $t$ worse on each benchmark.
    The **modulus** $\bar\omega(t)$ is the most that such a stand-in can lose on the target.

    The talk bounds the excess risk by the cover's price plus the price of luck. For losses between
    0 and 1, our explicit form says that, except with a small chance $\delta$ of your choice,

    $$\text{excess} \le \bar\omega(t) + \sqrt{2 \log(2N/\delta) / n}.$$

    A small $t$ lowers the first term and raises $N$, so each $n$ has a best $t$. With $K = 1$ one model
    is a cover, and the bound is Hanneke and Kpotufe's $\bar\omega(0)$.

    A **rate** says how fast the excess falls, up to an unknown factor, so it is not a bound. If the
    loss is *strongly convex*, curving up at least like a parabola as on the quadratic front, the second
    term has the **fast rate** $\log(N/\delta)/n$. Mansour et al.'s rate for mixtures is $\sqrt{K/n}$.

    Exponential weights start from a **prior** weight $\pi$ on each model: the density $\mu$ that the
    points of a fine cover follow. With $\hat R$ the model's mean loss on the samples, its new weight
    $\rho$ is proportional to $\pi \, e^{-\lambda \hat R}$. The **temperature** $\lambda$ grows with $n$.
    """,
    takeaway=r"""
    **A cover helps most when samples are few and the target is balanced.** It is built for the worst
    case, and does not win everywhere: for $w$ near 0 or 1 an evenly spaced cover does better, and
    with enough samples ERM on all models catches up, because a fixed $t$ leaves a fixed price.

    It also needs monotonicity. Without that, only a learner that looks behind the front passes the floor.

    Pareto ERM, exponential weights, the Euclidean cover and the rates are the talk's, as is the claim
    that some learner passes the floor. The sampling, the explicit bound, the temperatures, the target
    with $c > 0$, adaptive ERM, and the simplex cover as a stand-in for Mansour et al.'s method are ours.
    """,
)
