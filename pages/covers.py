"""How few models stand for the whole front?"""

from paretoscope.ui.live import view
from paretoscope.ui.scenes.covers import covers_scene
from paretoscope.ui.shell import lesson, page, session

page.begin()
page.title(
    "Covering the front",
    "A cover is a short list that comes within t of every model on the front. How short can it be?",
)
view.show(covers_scene(session.workspace()))
lesson.show(
    idea=r"""
    Every model that you test on a new task costs samples, so you want a **cover**: a short list that
    stands for the whole front. Its **radius** is the most by which a front model leads its closest
    match in the list, on any benchmark.

    Two lists come to mind. The **Euclidean cover** spaces its models evenly along the front. It
    wastes them on the steep and the level stretches, where a neighbour is almost as good on one risk
    and much better on the other. The **simplex cover** takes the best model for each of an even grid
    of mixtures, the weighted means of the risks. It misses flat and hollow stretches, because an end
    of such a stretch always does at least as well: drag the shape $p$ down to 1.

    The **Pareto cover** asks only that no model on the front be *much better* than the list, so it
    puts its models where the trade-offs are real. The talk defines it, and names the other two and
    their faults; how we build those two is our own choice.
    """,
    definition=r"""
    A model $h$ has $K$ risks $R_1(h), \dots, R_K(h)$, one for each benchmark. Fix a tolerance
    $t \ge 0$. A list $S$ of models is a **$t$-Pareto set** if every $h$ on the front has a
    **stand-in** $h'$ in $S$ with

    $$R_k(h') \le R_k(h) + t \quad \text{for every benchmark } k.$$

    For two risks, the shaded region holds all that has a stand-in. A list's radius is the least $t$
    that works for it. The Pareto cover is the smallest $t$-Pareto set, and $N_\text{par}(t)$ its size.

    A smooth front is a curve for two risks and a surface for three: it has $K - 1$ dimensions. So
    as $t$ shrinks, every cover grows like $(1/t)^{K-1}$ or faster. The shape sets a factor $C$, and
    overlap between the members' regions a factor $\theta$. By our own derivation,

    $$N_\text{par}(t) \approx \theta \, C \, / \, t^{K-1} \quad \text{for small } t.$$

    The **cover constant** $C$ is the front's area, with each piece weighted by how balanced its
    trade-off is. The overlap $\theta$ is 1 for two risks, 3/2 for three, and unknown but at least 1
    above. The next page derives both.
    """,
    takeaway=r"""
    The talk's lesson is that **the more proper trade-offs a front has, the harder the problem**: a
    nearly square front needs a handful of models, and a flat one the most. We found two limits to
    it. The flat front is exactly the hardest only for two risks; with more, the hardest one bulges
    a little. And for many risks the formula holds only at very small $t$, because most of such a
    front lies near its edges. The view "by shape" gives the figures for both.

    For two risks the covers here are exact. Above that, finding the smallest is a hard search over
    a sample of the front, so the page says when a cover is not proved minimal, and keeps $t$ above
    what the sample can resolve.
    """,
)
