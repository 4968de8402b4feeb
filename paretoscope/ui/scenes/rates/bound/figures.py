"""The bound and its parts against t, and its best value against n."""

import numpy as np

from paretoscope.core.pareto.learning import Guarantee, mixture_rate
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label

T_SPAN = (0.002, 0.5)
_SPAN = (0.002, 2.0)
_TOP = 1.1
_NS = np.geomspace(10, 100_000, 25).round().astype(int).tolist()


def _label(x: float, y: float, text: str, colour: str, side: str) -> Label:
    return Label(float(x), float(np.clip(y, 1.2 * _SPAN[0], _SPAN[1])), text, colour, side)


def parts_figure(found: Guarantee, n: int, at: int) -> Figure:
    bound = found.pareto(n)
    ts, best = found.ts.clip(T_SPAN[0] / 2), bound.best
    # The labels stand at these two values of t.
    early, late = int(ts.searchsorted(0.005)), int(ts.searchsorted(0.25))
    modulus, total = bound.approximation, bound.total
    there_and_back = np.r_[ts, ts[::-1]]
    shown = total.clip(max=_TOP)
    return Figure(
        f"The bound and its two parts, at n = {n:,}",
        [
            plot.area(
                there_and_back, np.r_[modulus, np.zeros_like(ts)], theme.TARGET, opacity=0.35
            ),
            plot.area(there_and_back, np.r_[total, modulus[::-1]], theme.COVER, opacity=0.1),
            plot.line([ts[at]] * 2, [0, _TOP], theme.MUTED, width=1, dash="dot"),
            plot.line(ts, total, theme.COVER, width=3),
            plot.points(ts[[best]], total[[best]], theme.COVER, size=14, symbol=theme.COVER_SYMBOL),
        ],
        plot.plane(plot.axis("tolerance t", T_SPAN, log=True), plot.axis("excess risk", (0, _TOP))),
        labels=[
            Label(max(ts[best], T_SPAN[0]), shown[best], "best t", theme.COVER, "below"),
            Label(ts[late], modulus[late], "cost of the cover, ω̄(t)", theme.TARGET, "above"),
            Label(ts[early], (modulus + shown)[early] / 2, "cost of luck", theme.COVER),
        ],
        caption="Luck costs √(2·log(2N/δ)/n) for a cover of N models. The dotted line marks the chosen t.",
    )


def best_by_n_figure(found: Guarantee, n: int) -> Figure:
    low = _SPAN[0] / 2
    pareto = np.array([found.pareto(m).lowest for m in _NS]).clip(low)
    naive = np.array([found.euclidean(m).lowest for m in _NS]).clip(low)
    rate, alone = mixture_rate(found.n_risks, _NS), max(found.one_benchmark, low)
    return Figure(
        "The bound at the best t, for each n",
        [
            plot.line([n, n], _SPAN, theme.MUTED, width=1, dash="dot"),
            plot.line([_NS[0], _NS[-1]], [alone] * 2, theme.TARGET, width=2, dash="dash"),
            plot.line(_NS, rate, theme.SIMPLEX, width=2, dash="dot"),
            plot.line(_NS, naive, theme.EUCLIDEAN, width=2),
            plot.line(_NS, pareto, theme.COVER, width=3),
        ],
        plot.plane(
            plot.axis("target samples n", (_NS[0], _NS[-1]), log=True),
            plot.axis("excess risk", _SPAN, log=True),
        ),
        labels=[
            _label(_NS[21], pareto[21], "Pareto", theme.COVER, "below"),
            _label(_NS[17], naive[17], "Euclidean", theme.EUCLIDEAN, "right"),
            _label(_NS[14], rate[16], "√(K/n)", theme.SIMPLEX, "left"),
            _label(_NS[21], alone, "one benchmark only", theme.TARGET, "above"),
        ],
        caption="The two covers' bounds are close, because N counts only through its logarithm. "
        "√(K/n) is a rate for mixtures: only its slope matters.",
    )
