"""When do benchmarks say something about a new task?"""

from paretoscope.ui.live import view
from paretoscope.ui.scenes.monotonicity import monotonicity_scene
from paretoscope.ui.shell import lesson, page, session

page.begin()
page.title(
    "Monotonicity",
    "If a model is at most t worse on every benchmark, how much worse can it be on a new task, the target?",
)
view.show(monotonicity_scene(session.workspace()))
lesson.show(
    idea=r"""
    Each model $h$ has $K$ known benchmark risks, $R(h) = (R_1(h), \dots, R_K(h))$, and an unknown
    risk $R_Q(h)$ on the new task, the *target*. Benchmarks help only if the two are related. The
    talk assumes little: a model that is no worse on any benchmark is no worse on the target. This
    is **monotonicity**. The target's best model can then be found on the Pareto front, among the
    models that no other beats everywhere.

    In the picture each *contour* joins points of equal target risk, and the star is the target's
    best model. Choose the **mixture**, a weighted mean of the benchmarks: its contours are straight,
    and the first benchmark's weight $w$ slides the star along the front. The *worst risk*, a model's
    largest, is monotone too. The *nearly monotone* target is drawn toward a point behind the front,
    with a strength $c$. Set $c$ to 0, then raise it and watch the star leave the front.
    """,
    definition=r"""
    Pick a model $h'$ on the front and a **tolerance** $t \ge 0$. A model $h$ is *at most $t$ better*
    if it leads $h'$ by no more than $t$ on every benchmark: the shaded region. The talk's **upper
    modulus** is the most that $h'$ can lose to such a model on the target, for the unluckiest $h'$:

    $$
    \bar\omega(t) = \max \{\, R_Q(h') - R_Q(h) : h' \text{ on the front},\;
    R_k(h') - t \le R_k(h) \text{ for all } k \,\}.
    $$

    A mixture has $\bar\omega(t) \le t$, so its curve stays under the dashed line. No choice of $t$
    removes $\bar\omega(0)$, the **irreducible error**. Two models are a *comparable pair* if the first
    is no worse on any benchmark, and a **violation** if it is still worse on the target.

    Two more quantities are ours. The **floor** is what searching only the front really costs: the
    best target risk there, less the best of all. It is at most $\bar\omega(0)$. The **lower
    modulus** is the least that a lead of $t$ on *every* benchmark is worth on the target. Below
    zero, such a lead can mislead; the curve ends where no model leads by that much.

    So are two targets. The *bad patch* is a mixture, made worse inside a small circle behind the
    front. The nearly monotone one is $x/(1+x)$ for $x = \text{mixture} + c\,D^2$, where $D$ is the
    distance from $R(h)$ to a point 0.25 behind the front's middle.
    """,
    takeaway=r"""
    The modulus turns a promise about benchmarks into one about the new task. If a list of front
    models comes within $t$ of every model on every benchmark, its best member is within
    $\bar\omega(t)$ of the best on the target. The next page looks for the shortest such list.

    Monotonicity gives $\bar\omega(0) = 0$, but not the other way round: $\bar\omega$ never sees a
    violation between two models that are both off the front. The bad patch is such a case.

    How realistic is it? Set **Front** to *my table*, take a column as the target, and open
    *Against K*. Each added benchmark can only remove violations, so the assumption gets weaker.
    The modulus need not fall with them, because the front grows.
    """,
)
