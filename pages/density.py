"""Where do a cover's models sit as t falls to 0?"""

from paretoscope.ui.live import view
from paretoscope.ui.scenes.density import density_scene
from paretoscope.ui.shell import lesson, page, session

page.begin()
page.title(
    "The limiting density",
    "Lower the tolerance t, and the models of the smallest cover settle into one distribution, μ.",
)
view.show(density_scene(session.workspace()))
lesson.show(
    idea=r"""
    Each model has $K$ risks, one for each benchmark. The *front* holds the models that no other
    beats on all of them. A *cover* at tolerance $t$ is a list in which, for every model on the
    front, some member is at most $t$ worse on every benchmark. $N$ is the size of the smallest.

    Its members, the diamonds, are not evenly spaced. As $t$ falls, the share of them in each part of
    the front settles down, and we call that distribution $\mu$ (mu). Where the front is nearly parallel
    to an axis, giving up $t$ on one risk buys a lot on the other, so one model stands for a long
    stretch. Where the risks trade one for one, many are needed. Click along the front and watch the
    arrow at right angles to it, the **normal**: the nearer to the diagonal, the closer the diamonds.
    """,
    definition=r"""
    Give the normal $\nu = (\nu_1, \dots, \nu_K)$ length 1, and write $\lVert\nu\rVert_1$ for the sum of its
    entries. Up close the front is flat, and the part that one model covers is a *simplex*: a segment
    for $K = 2$, a triangle for $K = 3$, and so on. Its size is $t^{K-1} / ((K-1)!\, b)$, where

    $$
    b = \frac{\nu_1 \cdots \nu_K}{\lVert\nu\rVert_1^{K-1}}
    $$

    is largest when the normal's entries are equal. A small piece of the front, of length or area $dA$,
    needs $dA$ divided by that size, times a factor $\theta$ for overlap. So as $t \to 0$ the piece's
    share $d\mu$ of the cover is proportional to $b \, dA$, and adding up all the pieces gives

    $$
    t^{K-1} N \;\to\; \theta \, C, \qquad C = (K-1)! \int b \, dA .
    $$

    $C$ is the **cover constant**. Segments need no overlap, so $\theta = 1$ for $K = 2$. Triangles that
    may not be turned need $\theta = 3/2$. For $K \ge 4$ we can claim only $\theta \ge 1$. It is the same
    all over the front, so $\mu$ is free of it.

    The **Kolmogorov distance** walks along the front, and takes the largest difference between the
    share of the cover passed and the share of $\mu$ passed. For $K \ge 3$ it walks along one
    coordinate, the *lean* toward a benchmark; a point's $K$ leans add up to 1.

    The talk states that the limit exists, with most mass where $\nu$ is near the direction
    $(1, \dots, 1)$. The two formulas are our own derivation, checked numerically.
    """,
    takeaway=r"""
    A good list spends its models where the benchmarks really disagree, and $\mu$ says where that is
    without any $t$. That makes it a natural first weighting of the front, before a new task's samples.

    It is a limit, and with many benchmarks a late one: at any $t$ that can be drawn here, the
    front's edges decide the size of the cover, which is far above the prediction. And it needs a
    smooth front. A table has finitely many models, so its cover ends as its whole front.
    """,
)
