"""What is a Pareto front, and which trade-offs are proper?"""

from ui import page, session
from ui.live import view
from ui.scenes.tradeoffs import tradeoffs_scene

page.begin()
page.title(
    "Trade-offs and the Pareto front",
    "Each dot is a model, shown by its dials and by its risks. The unbeaten ones trade one risk for another.",
)
view.show(tradeoffs_scene(session.workspace()))
page.lesson(
    idea="""
    A **benchmark** is a task on which every model has been tested, so it gives each model a risk:
    lower is better. With two benchmarks a model is a point in the plane, and often no model is best
    on both. Some can still be ruled out, because another is at least as good everywhere. The models
    that remain are the **Pareto set**, a straight line in the model space above. Their risks are the
    **Pareto front**, a curve in risk space. Moving along the front always gives something up, but
    near its ends a tiny loss on one benchmark buys a large gain on the other. Such a model is
    unbeaten and yet a poor deal.
    """,
    definition=r"""
    Write $R_k(h)$ for the risk of model $h$ on benchmark $k$, for $k = 1, \dots, K$. A model $h$
    **dominates** $h'$ if $R_k(h) \le R_k(h')$ for every $k$, and is strictly lower for at least one.
    The Pareto set $\mathrm{Par}$ holds the models that nothing dominates.

    The **gap** $g(h, h') = \max_k \, [R_k(h) - R_k(h')]$ says how far $h$ is behind $h'$ on its worst
    benchmark. Switching from $h$ to $h'$ gains $g(h, h')$ at best and loses $g(h', h)$ at worst, so
    the **gain-to-loss ratio** of $h$ is

    $$
    M(h) = \max_{h' \in \mathrm{Par},\ h' \ne h} \frac{g(h, h')}{g(h', h)} .
    $$

    The trade-off at $h$ is **proper** if $M(h)$ is at most the limit that you set, and **improper**
    otherwise. The distinction is the talk's; this formula for it is ours, after Geoffrion.

    The **ℓp curve** is the front $(1 - R_1)^p + \dots + (1 - R_K)^p = 1$. The **quadratic** front
    comes from estimating a mean under squared loss. The two dials are our toy model: the first moves
    a model along the front, and the second adds $\text{waste}^2 / 2$ to every risk.
    """,
    takeaway="""
    Dominance throws out models for free. Among those left, the shape of the front decides how many
    are serious rivals: all of them on a flat front, and only those near the corner on a square one.
    """,
)
