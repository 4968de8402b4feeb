"""The view of the explicit bound on Pareto ERM's excess risk: its parts against t, and its best against n."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from paretoscope.core.pareto.learning.learners import DELTA
from paretoscope.core.pareto.learning.risk_bound import Guarantee, guarantee, mixture_rate
from paretoscope.core.pareto.targets import Target, TargetKind
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.fronts import shape_of
from paretoscope.ui.settings import Values

from .learners import usable_stops

_T_SPAN = (0.002, 0.5)
_SPAN = (0.002, 2.0)
_TOP = 1.1
_NS = np.geomspace(10, 100_000, 25).round().astype(int).tolist()


def draw_bound(values: Values, quick: bool) -> Frame:
    target, n, t = _target(values), int(values["n"]), values["t"]
    found = _guarantee(target, t)
    at = int(found.ts.searchsorted(t))
    return Frame(
        {"split": _parts_figure(found, n, at), "rivals": _best_by_n_figure(found, n)},
        headline=_headline(found, n),
        readouts=_readouts(found, n, at),
        notes=[_note(found, n, target)],
    )


def prepare_bound(values: Values) -> Iterator[float]:
    _guarantee(_target(values), values["t"])
    yield 1.0


def _target(values: Values) -> Target:
    kind: TargetKind = "approximate" if values["c"] > 0 else "mixture"
    return Target(shape_of(values), kind, values["w"], values["c"])


@lru_cache(maxsize=32)
def _guarantee(target: Target, t: float) -> Guarantee:
    if target.shape.n_risks <= 2:
        ts = np.geomspace(*_T_SPAN, 60)
    else:
        # Each cover is a search here, so there are fewer of them.
        ts = np.geomspace(usable_stops(target.shape)[0], _T_SPAN[1], 10)
    return guarantee(target, [*ts, t])


def _headline(found: Guarantee, n: int) -> str:
    bound = found.pareto(n)
    lowest = coloured(number(bound.lowest, 2), theme.COVER)
    if found.n_risks == 1:
        return (
            f"With one benchmark the cover is one model, so luck costs nothing. "
            f"The bound is ω̄(0) = {lowest}."
        )
    if bound.lowest >= 1:
        return f"With {count(n, 'sample')} the bound is {lowest} at best, which promises nothing."
    if bound.sizes[bound.best] == 1:
        return (
            f"With {count(n, 'sample')}, the bound is lowest for a cover of one model, where it is "
            f"{lowest}. Raise n, and a larger cover starts to pay."
        )
    return (
        f"With {count(n, 'sample')}, the best tolerance is t = {number(found.ts[bound.best], 2)}. "
        f"It guarantees an excess risk of at most {lowest}."
    )


def _note(found: Guarantee, n: int, target: Target) -> str:
    notes = [
        f"The bound holds in at least {1 - DELTA:.0%} of runs. About 200 points stand for the front."
    ]
    alone = found.single_model_bound
    if found.n_risks > 1 and alone is not None and alone < found.pareto(n).lowest:
        notes.append(f"A cover of one model needs no samples, and promises {number(alone, 2)}.")
    if target.c > 0:
        notes.append("√(K/n) is for mixtures, and this target is not one.")
    if not found.is_minimal:
        notes.append("Smaller covers may exist, but the bound holds for those used.")
    return " ".join(notes)


def _readouts(found: Guarantee, n: int, at: int) -> list[Readout]:
    """`at` is the place of the chosen t in `found.ts`."""
    bound, naive = found.pareto(n), found.euclidean(n)
    approximation = coloured(number(bound.approximation[at]), theme.TARGET)
    return [
        Readout(
            f"Bound at t = {number(found.ts[at])}",
            number(bound.total[at]),
            f"{approximation} + {number(bound.estimation[at])}, with {_models(bound.sizes[at])}",
            theme.COVER,
        ),
        Readout(
            "Best t",
            number(found.ts[bound.best], 2),
            f"bound {number(bound.lowest)}, with {_models(bound.sizes[bound.best])}",
            theme.COVER,
        ),
        Readout(
            "Best bound of a Euclidean cover",
            number(naive.lowest),
            f"with {_models(naive.sizes[naive.best])}",
            theme.EUCLIDEAN,
        ),
        Readout(
            "Bound with one benchmark only",
            number(found.one_benchmark),
            "the same for every n",
            theme.TARGET,
        ),
    ]


def _models(size: float) -> str:
    return count(int(size), "model")


def _label(x: float, y: float, text: str, colour: str, side: str) -> Label:
    return Label(float(x), float(np.clip(y, 1.2 * _SPAN[0], _SPAN[1])), text, colour, side)


def _parts_figure(found: Guarantee, n: int, at: int) -> Figure:
    bound = found.pareto(n)
    ts, best = found.ts.clip(_T_SPAN[0] / 2), bound.best
    # The labels stand at these two values of t.
    early, late = int(ts.searchsorted(0.005)), int(ts.searchsorted(0.25))
    modulus, total = bound.approximation, bound.total
    shown = total.clip(max=_TOP)
    return Figure(
        f"The bound and its two parts, at n = {n:,}",
        [
            plot.band(ts, modulus, np.zeros_like(ts), theme.TARGET, opacity=0.35),
            plot.band(ts, total, modulus, theme.COVER, opacity=0.1),
            plot.line([ts[at]] * 2, [0, _TOP], theme.MUTED, width=1, dash="dot"),
            plot.line(ts, total, theme.COVER, width=3),
            plot.diamonds(ts[[best]], total[[best]], size=14),
        ],
        plot.plane(
            plot.axis("tolerance t", _T_SPAN, log=True), plot.axis("excess risk", (0, _TOP))
        ),
        labels=[
            Label(max(ts[best], _T_SPAN[0]), shown[best], "best t", theme.COVER, "below"),
            Label(ts[late], modulus[late], "cost of the cover, ω̄(t)", theme.TARGET, "above"),
            Label(ts[early], (modulus + shown)[early] / 2, "cost of luck", theme.COVER),
        ],
        caption="Luck costs √(2·log(2N/δ)/n) for a cover of N models. The dotted line marks the chosen t.",
    )


def _best_by_n_figure(found: Guarantee, n: int) -> Figure:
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
