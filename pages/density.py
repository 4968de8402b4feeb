"""Where do a cover's models sit as t falls to 0?"""

from ui import page, session
from ui.live import view
from ui.scenes.density import density_scene

page.begin()
page.title(
    "The limiting density",
    "Lower the tolerance t, and the models of the smallest cover settle into one distribution, μ.",
)
view.show(density_scene(session.workspace()))
page.lesson(
    idea=r"""
    Each model has $K$ risks, one for each benchmark. The *front* holds the models that no other
    beats on all of them. A *cover* at tolerance $t$ is a list in which, for every model on the
    front, some member is at most $t$ worse on every benchmark. $N$ is the size of the smallest.

    Its members are not evenly spaced. Where the front is nearly parallel to an axis, giving up $t$
    on one risk buys a lot on the other, so one model stands for a long stretch. Where the risks
    trade one for one, it stands for very little, and many are needed. Click along the front and
    watch the arrow: the nearer it is to the diagonal, the closer the diamonds.
    """,
    definition=r"""
    The *normal* $\nu = (\nu_1, \dots, \nu_K)$ is the arrow of length 1 at right angles to the
    front. Write $\lVert\nu\rVert_1$ for the sum of its entries, and $dA$ for a small piece of the
    front's length or area. As $t \to 0$, the share of the cover in that piece tends to

    $$
    d\mu \;\propto\; \frac{\nu_1 \cdots \nu_K}{\lVert\nu\rVert_1^{K-1}}\, dA,
    \qquad\text{and}\qquad
    t^{K-1} N \;\to\; \theta\,(K-1)! \int \frac{\nu_1 \cdots \nu_K}{\lVert\nu\rVert_1^{K-1}}\, dA .
    $$

    The reason: up close the front is flat, and one model covers a segment, a triangle or a simplex
    of size $t^{K-1}\lVert\nu\rVert_1^{K-1} / ((K-1)!\,\nu_1 \cdots \nu_K)$. The number of models in
    a piece is its size divided by that, times the overlap $\theta$ that cannot be avoided. Segments
    need none, so $\theta = 1$ for $K = 2$. Triangles that may not be turned need $\theta = 3/2$.
    For $K \ge 4$ we can claim only $\theta \ge 1$. It is the same everywhere, so $\mu$ is free of it.

    The *Kolmogorov distance* walks along the front, and takes the largest difference between the
    share of the cover passed and the share of $\mu$ passed. For $K \ge 3$ it walks along one
    coordinate, the *lean* toward a benchmark; a point's $K$ leans add up to 1.

    The talk states that the limit exists, with most mass where $\nu$ is near the direction
    $(1, \dots, 1)$. The two formulas are our own derivation, checked numerically.
    """,
    takeaway=r"""
    A good list spends its models where the benchmarks really disagree, and $\mu$ says where that is
    without any $t$. That makes it a natural prior over the front when samples of a new task arrive.

    It is a limit, and with many benchmarks a late one: at any $t$ that can be drawn here, the
    front's edges decide the size of the cover, which is far above the prediction. And it needs a
    smooth front. A table has finitely many models, so its cover ends as its whole front.
    """,
)
