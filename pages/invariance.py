"""Which feature subsets survive a shift, and by what margin?"""

from paretoscope.ui.live import view
from paretoscope.ui.scenes.invariance import invariance_scene
from paretoscope.ui.shell import lesson, page, session

page.begin()
page.title(
    "Invariance and margins",
    "Raise s to shift the new task: some subsets of the features keep their risk, and the others "
    "fall behind.",
)
view.show(invariance_scene(session.workspace()))
lesson.show(
    idea=r"""
    We predict $Y$ from $d$ inputs, the *features* X1, X2, …, and the risk is the mean squared error.
    Data from a **source** are plentiful, but the **target**, where the prediction is needed, gives only
    $n$ samples. In the graph each variable is a weighted sum of those that point to it, plus noise:
    that rule is its *mechanism*, and it is their *child*. Orange mechanisms are the same in both
    places, grey ones **shift** with a strength $s$, and a patterned variable is never observed. X6 to
    X10 are pure noise and are not drawn.

    Take a subset $I$ of the features, such as {1,2} for X1 and X2, and call its best linear predictor
    in the source $h_I$. The subset is **invariant** if $Y$, given those features, has the same
    distribution in source and target. Then the shift cannot change the risk of $h_I$. A red path shows
    how the shift gets through: click X4 out of the ringed subset and watch it close.

    We rarely know the graph, only a collection of **candidate** subsets. The *ladder* ranks them by
    their **margin**, how far each is behind the best. Wide margins take few samples to see.
    """,
    definition=r"""
    Think of the shift as one more arrow into each grey variable. A path from it to $Y$, along or
    against the arrows, is *blocked* at a variable of $I$ that it passes through, unless both its
    arrows point into that variable. Where two arrows do meet, it is blocked unless that variable,
    or something that it causes, is in $I$. If no path is *open*, $I$ is invariant.

    Candidates may come from *invariant causal prediction* (ICP), which keeps the subsets that look
    invariant across several sources. Write $R_Q$ for the risk in the target and $I^*$ for the
    candidate with the least. A candidate's margin is

    $$
    \Delta_I = R_Q(h_I) - R_Q(h_{I^*}),
    $$

    and $\Delta_{(1)} \le \Delta_{(2)} \le \dots$ are those of the other predictors, in order. A
    predictor's *excess* is its risk minus $\sigma^2$, the least risk of any linear predictor. A
    first test on the target, the *guard*, drops candidates with a large excess and leaves the set
    $H_{\text{acc}}$. With $|H_{\text{acc}}|$ of them left, $n$ samples can resolve differences down to
    about the **threshold**

    $$
    \tau = \frac{\sigma^2 \log \max(|H_{\text{acc}}|, 2)}{n}.
    $$

    The margins then put us in one of three **regimes**:

    1. If $\Delta_{(1)} > \tau$, the best candidate is found, and its excess is all that is lost.
    2. If $\Delta_{(1)}$ is far below $\tau$ (we test $\Delta_{(1)} \le \tau$) and
       $\Delta_{(2)} - \Delta_{(1)} > \tau$, at most $\Delta_{(1)}$ more is lost.
    3. Otherwise we can only average the candidates, called *aggregation*, and lose about $\tau$ more.

    These hold up to constant factors, for $n$ above a multiple of $d$, and with a *proviso*: the excess of
    $h_{I^*}$ must itself be well below $\tau$. The page flags it once that excess reaches $\tau$.

    The margins and the first two regimes are the talk's, which calls their conditions necessary
    too. The third regime, the factor $\sigma^2$, the guard's rule and the models are ours. Every
    risk is exact; only the ICP collection comes from a sample, with a fixed seed.
    """,
    takeaway=r"""
    A large shift can make learning easier. Margins between invariant subsets stay as they are,
    while the others can grow like $s^2$, until a few samples expose them. The hard case is a
    moderate shift, which does harm and is too small to see.

    Invariant does not mean good: a subset can be stable and predict little. And if the mechanism of
    $Y$ itself shifts, no subset is invariant, and only the target's own samples can repair that.
    """,
)
