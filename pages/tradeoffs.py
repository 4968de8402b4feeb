"""What is a Pareto front, and which trade-offs are proper?"""

from paretoscope.ui.live import view
from paretoscope.ui.scenes.tradeoffs import tradeoffs_scene
from paretoscope.ui.shell import lesson, page, session

page.begin()
page.title(
    "Trade-offs and the Pareto front",
    "Each dot is a model with one risk for each test task, or benchmark. The unbeaten ones form the front.",
)
view.show(tradeoffs_scene(session.workspace()))
lesson.show(
    idea="""
    A **benchmark** is a task on which every model has been tested, so it gives each model a risk:
    lower is better. The picture shows each model twice: by the two dials that build it, in **model
    space**, and by its risks, in **risk space**.

    Often no model is best on both benchmarks. Some can still be ruled out, because another
    **dominates** them: it is no worse on either, and better on one. Those that remain are the
    **Pareto set**, and their risks are the **Pareto front**. Moving along the front always gives
    something up, but near its ends a tiny loss on one benchmark can buy a large gain on the other.
    A model there is unbeaten and yet a poor deal: an **improper** trade-off.
    """,
    definition=r"""
    There are $K$ benchmarks. Write $R_k(h)$ for the risk of model $h$ on benchmark $k$. Then $h$
    dominates another model $h'$ if $R_k(h) \le R_k(h')$ for every $k$, and is strictly lower for at
    least one. The Pareto set $\mathrm{Par}$ holds the models that nothing dominates.

    The **gap** $g(h, h') = \max_k \, [R_k(h) - R_k(h')]$ says how far $h$ is behind $h'$ on its worst
    benchmark. Switching from $h$ to $h'$ gains $g(h, h')$ at best and loses $g(h', h)$ at worst, so
    the **gain-to-loss ratio** of $h$ is

    $$
    M(h) = \max_{h' \in \mathrm{Par},\ h' \ne h} \frac{g(h, h')}{g(h', h)} .
    $$

    The trade-off at $h$ is **proper** if $M(h)$ is at most the limit that you set, and **improper**
    otherwise. The distinction is the talk's; this formula for it is ours, after Geoffrion.

    The menu offers several fronts. The **ℓp curve** is $(1 - R_1)^p + \dots + (1 - R_K)^p = 1$: hollow
    when its shape $p$ is below 1, flat at 1, and nearly square at 10. The **quadratic** front comes
    from estimating a mean under squared loss. The dials are our toy model: the first moves a model
    along the front, and the second, its *waste*, adds $\text{waste}^2 / 2$ to every risk.
    """,
    takeaway="""
    Dominance throws out models for free. Among those left, the shape of the front decides how many
    are serious rivals: all of them on a flat front, and only those near the corner on a square one.
    """,
)
