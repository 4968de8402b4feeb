"""The fast rate on the quadratic front: who reaches 1/n, and who levels off."""

from collections.abc import Iterator

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.learning import fast_rate
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout
from paretoscope.ui.markup import coloured
from paretoscope.ui.settings import Values

NS = (10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000, 1_000_000)
_FIT_FROM = NS.index(100)
_SPAN, _SCALED_SPAN = (1e-7, 1.0), (0.0, 0.6)


def draw(values: Values, quick: bool) -> Frame:
    w, n_risks, t, n = values["w"], values["K"], values["t"], int(values["n"])
    if n_risks == 1:
        return Frame(warning="With one benchmark the front is one model. Raise K to see a rate.")
    weights = np.array([_weights(w, n_risks, m, quick) for m in NS])
    tuned = np.array(
        [fast_rate.erm_excess(w, n_risks, m, fast_rate.best_t(n_risks, m)) for m in NS]
    )
    unlucky_w = fast_rate.unlucky_w(n_risks, t)
    fixed, unlucky = (
        np.array([fast_rate.erm_excess(v, n_risks, m, t) for m in NS]) for v in (w, unlucky_w)
    )
    limit, floor = fast_rate.limit_constant(w, n_risks), fast_rate.cover_floor(w, n_risks, t)
    size, now = len(fast_rate.cover_points(n_risks, t)), _weights(w, n_risks, n, quick)
    at_fixed = coloured(f"Pareto ERM at t = {number(t)}", theme.COVER)
    fate = (
        f"levels off at {_small(floor)}"
        if floor >= _SPAN[0]
        else f"is lucky to hold this target's best model, but levels off for w = {unlucky_w:g}"
    )
    fitted = f"fitted from n = {NS[_FIT_FROM]}"
    return Frame(
        {
            "rate": _rate(n, weights, tuned, fixed, unlucky, unlucky_w),
            "constant": _constant(n, weights, limit),
        },
        columns=(3, 2),
        headline=f"On the quadratic front {coloured('exponential weights', theme.MU)} fall with "
        f"slope {_slope(weights)}; {at_fixed} {fate}.",
        readouts=[
            Readout("Slope of exponential weights", _slope(weights), fitted, theme.MU),
            Readout("Slope of Pareto ERM, best t", _slope(tuned), fitted, theme.COVER),
            Readout("Floor at your t", _small(floor), count(size, "model"), theme.COVER),
            Readout(
                f"n × excess at n = {n:,}",
                number(n * now, 2),
                f"(1 − ‖w‖²)/2 = {number(limit, 2)}",
                theme.MU,
            ),
        ],
        notes=[_note(w, n_risks)],
    )


def prepare(values: Values) -> Iterator[float]:
    for done, n in enumerate(NS, 1):
        _weights(values["w"], values["K"], n, False)
        yield done / len(NS)


def _weights(w: float, n_risks: int, n: int, quick: bool) -> float:
    if n_risks == 2:
        return fast_rate.weights_excess(w, 2, n, repetitions=1500, n_draws=32)
    return fast_rate.weights_excess(w, n_risks, n, n_draws=24 if quick else 512)


def _slope(excess: Floats) -> str:
    slope = fast_rate.fitted_slope(NS[_FIT_FROM:], excess[_FIT_FROM:])
    return "none" if slope is None else f"{round(slope, 2) + 0.0:.2f}".replace("-", "−")


def _small(value: float) -> str:
    if value >= 1e-3 or value < 1e-20:
        return number(round(value, 20), 2)
    digits, power = f"{value:.1e}".split("e")
    return f"{digits} × 10<sup>−{-int(power)}</sup>"


def _note(w: float, n_risks: int) -> str:
    note = "The best t minimises the rate t + log(N/δ)/n, without looking at the target."
    if n_risks > 2:
        least = number(fast_rate.tolerances(n_risks)[0], 2)
        note += (
            f" Our sample of this front resolves no t below {least}, so that curve levels off too;"
            " its covers are not proved minimal."
        )
    if w in (0, 1):
        note += " The limit (1 − ‖w‖²)/2 does not apply here, because a weight is 0."
    return note


def _rate(
    n: int, weights: Floats, tuned: Floats, fixed: Floats, unlucky: Floats, unlucky_w: float
) -> Figure:
    ns = np.array(NS, dtype=float)
    slow = 1 / np.sqrt(ns)

    def label(at: int, ys: Floats, text: str, colour: str, side: str) -> Label:
        return Label(NS[at], float(np.clip(ys[at], 2 * _SPAN[0], 1)), text, colour, side)

    low = _SPAN[0] / 100
    return Figure(
        "Mean excess risk",
        [
            plot.line([n, n], _SPAN, theme.MUTED, width=1, dash="dot"),
            plot.line(ns, slow, theme.BEATEN, width=1.5),
            plot.line(ns, unlucky.clip(low), theme.COVER, width=1.5, dash="dot"),
            plot.line(ns, fixed.clip(low), theme.COVER, width=2, dash="dash"),
            plot.line(ns, weights.clip(low), theme.MU, width=3),
            plot.points(ns, tuned.clip(low), theme.COVER, size=10, symbol=theme.COVER_SYMBOL),
        ],
        plot.plane(
            plot.axis("target samples n", (NS[0], NS[-1]), log=True),
            plot.axis("excess risk", _SPAN, log=True, exponentformat="power"),
        ),
        labels=[
            label(8, weights, "exponential weights", theme.MU, "left"),
            label(7, tuned, "ERM, best t", theme.COVER, "right"),
            label(5, fixed, "ERM, your t", theme.COVER, "left"),
            label(8, unlucky, f"your t, at w = {unlucky_w:g}", theme.COVER, "below"),
            label(2, slow, "1/√n: a rate, not a bound", theme.MUTED, "right"),
        ],
        caption="Pareto ERM: diamonds at the best t, dashed at yours, dotted at yours for an unlucky w.",
    )


def _constant(n: int, weights: Floats, limit: float) -> Figure:
    scaled = np.array(NS) * weights
    return Figure(
        "n × excess of exponential weights",
        [
            plot.line([n, n], _SCALED_SPAN, theme.MUTED, width=1, dash="dot"),
            plot.line([NS[0], NS[-1]], [limit] * 2, theme.TARGET, width=2, dash="dash"),
            plot.line(NS, scaled, theme.MU, width=3),
        ],
        plot.plane(
            plot.axis("target samples n", (NS[0], NS[-1]), log=True),
            plot.axis("n × excess", _SCALED_SPAN),
        ),
        labels=[Label(NS[7], limit + 0.02, "(1 − ‖w‖²)/2", theme.TARGET, "above")],
        caption="Level means a rate of 1/n. The limit is our derivation.",
    )
