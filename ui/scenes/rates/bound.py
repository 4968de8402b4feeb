"""The explicit bound: its two parts against t, and its best value against n."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from paretoscope.core.pareto.learning import DELTA, Guarantee, guarantee, mixture_rate
from paretoscope.core.pareto.monotonicity import Kind, Target
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.fronts import shape_of
from paretoscope.ui.settings import Values

_T_SPAN = (0.002, 0.5)
_SPAN = (0.002, 2.0)
_TOP = 1.1
_NS = np.geomspace(10, 100_000, 25).round().astype(int).tolist()


def draw(values: Values, quick: bool) -> Frame:
    target, n, t = _target(values), int(values["n"]), values["t"]
    found = _guarantee(target, t)
    bound, naive = found.pareto(n), found.euclidean(n)
    at, best = int(found.ts.searchsorted(t)), bound.best
    return Frame(
        {"split": _split(found, n, at), "rivals": _rivals(found, n)},
        headline=_headline(found, n),
        readouts=[
            Readout(
                f"Bound at t = {number(t)}",
                number(bound.total[at]),
                f"{coloured(number(bound.approximation[at]), theme.TARGET)} + "
                f"{number(bound.estimation[at])}, with {count(int(bound.sizes[at]), 'model')}",
                theme.COVER,
            ),
            Readout(
                "Best t",
                number(found.ts[best], 2),
                f"bound {number(bound.total[best])}, with {count(int(bound.sizes[best]), 'model')}",
                theme.COVER,
            ),
            Readout(
                "Euclidean cover, at its best t",
                number(naive.total[naive.best]),
                f"with {count(int(naive.sizes[naive.best]), 'model')}",
                theme.EUCLIDEAN,
            ),
            Readout(
                "K = 1: first benchmark alone",
                number(found.one_benchmark),
                "ω̄(0), whatever n is",
                theme.TARGET,
            ),
        ],
        notes=_notes(found, n, target),
    )


def prepare(values: Values) -> Iterator[float]:
    _guarantee(_target(values), values["t"])
    yield 1.0


def _target(values: Values) -> Target:
    kind: Kind = "approximate" if values["c"] > 0 else "mixture"
    return Target(shape_of(values), kind, values["w"], values["c"])


@lru_cache(maxsize=32)
def _guarantee(target: Target, t: float) -> Guarantee:
    is_line = target.shape.n_risks <= 2
    ts = np.geomspace(*_T_SPAN, 60) if is_line else np.r_[0.002, 0.01, np.geomspace(0.03, 0.5, 8)]
    return guarantee(target, [*ts, t])


def _headline(found: Guarantee, n: int) -> str:
    bound = found.pareto(n)
    lowest = coloured(number(bound.total[bound.best], 2), theme.COVER)
    if found.n_risks == 1:
        return (
            f"One benchmark leaves one model and nothing to estimate: the bound is ω̄(0) = {lowest}."
        )
    if bound.total[bound.best] >= 1:
        return f"With {count(n, 'sample')} the bound is {lowest} at best, which promises nothing."
    if bound.sizes[bound.best] == 1:
        return (
            f"With only {count(n, 'sample')} the bound is lowest, {lowest}, for a single model: they "
            "are too few to pay for a choice. Raise n, and the best t falls."
        )
    return (
        f"With {count(n, 'sample')} the bound is lowest, {lowest}, at t = "
        f"{number(found.ts[bound.best], 2)}: a larger t costs "
        f"{coloured('approximation', theme.TARGET)}, a smaller one more models to tell apart."
    )


def _notes(found: Guarantee, n: int, target: Target) -> list[str]:
    notes = [
        f"The bound holds with probability {1 - DELTA:.0%}, on about 200 front points. "
        "Its form is the talk's, its constants ours."
    ]
    alone = found.modulus[found.pareto_sizes == 1]
    if found.n_risks > 1 and len(alone) and alone[0] < found.pareto(n).total.min():
        notes.append(f"A cover of one model needs no samples, and promises {number(alone[0], 2)}.")
    if target.c > 0:
        notes.append("√(K/n) is for mixtures, and this target is not one.")
    if not found.is_minimal:
        notes.append("Some covers are not proved minimal; the bound holds for those used.")
    return [" ".join(notes)]


def _label(x: float, y: float, text: str, colour: str, side: str) -> Label:
    return Label(float(x), float(np.clip(y, 1.2 * _SPAN[0], _SPAN[1])), text, colour, side)


def _split(found: Guarantee, n: int, at: int) -> Figure:
    bound, naive = found.pareto(n), found.euclidean(n)
    ts, best = found.ts.clip(_T_SPAN[0] / 2), bound.best
    early, late = int(ts.searchsorted(0.005)), int(ts.searchsorted(0.25))
    modulus, total, around = bound.approximation, bound.total, np.r_[ts, ts[::-1]]
    shown = total.clip(max=_TOP)
    return Figure(
        f"The bound and its two parts, at n = {n:,}",
        [
            plot.area(around, np.r_[modulus, 0 * ts], theme.TARGET, opacity=0.35),
            plot.area(around, np.r_[total, modulus[::-1]], theme.COVER, opacity=0.1),
            plot.line([ts[at]] * 2, [0, _TOP], theme.MUTED, width=1, dash="dot"),
            plot.line(ts, naive.total, theme.EUCLIDEAN, width=2),
            plot.line(ts, total, theme.COVER, width=3),
            plot.points(ts[[best]], total[[best]], theme.COVER, size=14, symbol=theme.COVER_SYMBOL),
        ],
        plot.plane(
            plot.axis("tolerance t", _T_SPAN, log=True), plot.axis("excess risk", (0, _TOP))
        ),
        labels=[
            Label(max(ts[best], _T_SPAN[0]), shown[best], "best t", theme.COVER, "below"),
            Label(ts[late], modulus[late], "ω̄(t)", theme.TARGET, "above"),
            Label(ts[early], (modulus + shown)[early] / 2, "estimation term", theme.COVER),
            Label(ts[early], min(naive.total[early], _TOP), "Euclidean", theme.EUCLIDEAN, "above"),
        ],
        caption="Estimation is √(2·log(2N/δ)/n) for a cover of N models. The dotted line is your t.",
    )


def _rivals(found: Guarantee, n: int) -> Figure:
    low = _SPAN[0] / 2
    pareto = np.array([found.pareto(m).total.min() for m in _NS]).clip(low)
    naive = np.array([found.euclidean(m).total.min() for m in _NS]).clip(low)
    rate, alone = mixture_rate(found.n_risks, _NS), max(found.one_benchmark, low)
    return Figure(
        "At the best t for each n",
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
            _label(_NS[14], rate[16], "√(K/n): a rate, not a bound", theme.SIMPLEX, "left"),
            _label(_NS[21], alone, "K = 1", theme.TARGET, "above"),
        ],
        caption="Mansour et al.'s √(K/n) is drawn without its constant: compare slopes, not heights.",
    )
