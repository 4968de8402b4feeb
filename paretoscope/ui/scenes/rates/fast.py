"""The view of the fast rate on the quadratic front: who reaches 1/n, and who levels off."""

from collections.abc import Iterator

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.learning.fast_rate import FastRates, fast_rates, fast_weights_excess
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout
from paretoscope.ui.markup import coloured
from paretoscope.ui.settings import Values

from .learners import LEARNER_STYLES

_NS = (10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000, 1_000_000)

_ONE_BENCHMARK_WARNING = "With one benchmark the front is one model. Raise K to see a rate."
_FIT_FROM_N = 100

_SPAN = (1e-7, 1.0)
_SCALED_SPAN = (0.0, 0.6)


def draw_fast(values: Values, quick: bool) -> Frame:
    w, n_risks, t, n = values["w"], values["K"], values["t"], int(values["n"])
    if n_risks == 1:
        return Frame(warning=_ONE_BENCHMARK_WARNING)
    rates = fast_rates(w, n_risks, t, _NS, quick=quick)
    excess_at_n = fast_weights_excess(w, n_risks, n, quick=quick)
    return Frame(
        {"rate": _rate_figure(rates, n), "constant": _constant_figure(rates, n)},
        headline=_headline(rates, t, n, excess_at_n),
        readouts=_readouts(rates, n, excess_at_n),
        notes=[_note(rates, w, n_risks)],
        columns=(3, 2),
    )


def prepare_fast(values: Values) -> Iterator[float]:
    for done, n in enumerate(_NS, 1):
        fast_weights_excess(values["w"], values["K"], n)
        yield done / len(_NS)


def _headline(rates: FastRates, t: float, n: int, excess_at_n: float) -> str:
    weights = LEARNER_STYLES["weights"].markup
    pareto = LEARNER_STYLES["pareto"]
    at_t = coloured(f"{pareto.name} at t = {number(t)}", pareto.colour)
    if rates.floor >= _SPAN[0]:
        ending = f"levels off at {_small_number(rates.floor)}"
    else:
        ending = (
            f"holds this target's best model by luck, but levels off for w = {rates.unlucky_w:g}"
        )
    now = _small_number(excess_at_n)
    return f"With {count(n, 'sample')}, {weights} have an excess risk of {now}. {at_t} {ending}."


def _readouts(rates: FastRates, n: int, excess_at_n: float) -> list[Readout]:
    fitted = f"from n = {_FIT_FROM_N} on; −1 is the fast rate"
    return [
        Readout("Slope of exponential weights", _slope(rates, rates.weights), fitted, theme.MU),
        Readout(
            "Slope of Pareto ERM, best t", _slope(rates, rates.erm_at_best_t), fitted, theme.COVER
        ),
        Readout(
            "Pareto ERM at this t levels off at",
            _small_number(rates.floor),
            f"its cover has {count(rates.cover_size, 'model')}",
            theme.COVER,
        ),
        Readout(
            f"n × excess at n = {n:,}",
            number(n * excess_at_n, 2),
            f"its limit (1 − ‖w‖²)/2 is {number(rates.limit, 2)}",
            theme.MU,
        ),
    ]


def _note(rates: FastRates, w: float, n_risks: int) -> str:
    text = (
        "This view uses the quadratic front, whose loss is strongly convex. "
        "The best t is the one that minimises t + log(N/δ)/n."
    )
    if n_risks > 2:
        min_t = number(rates.min_t, 2)
        text += f" The sampled front is too coarse for a t below {min_t}, so the diamonds level off too."
    if w in (0, 1):
        text += " The limit (1 − ‖w‖²)/2 does not apply here, because a weight is 0."
    return text


def _slope(rates: FastRates, excess: Floats) -> str:
    slope = rates.slope(excess, from_n=_FIT_FROM_N)
    if slope is None:
        return "none"
    # The format "z" writes a slope that rounds to zero without a minus sign.
    return f"{slope:z.2f}".replace("-", "−")


def _small_number(value: float) -> str:
    """A number to two digits, with a power of ten if it is below 0.001."""
    if value >= 1e-3 or value < 1e-20:
        return number(round(value, 20), 2)
    digits, power = f"{value:.1e}".split("e")
    return f"{digits} × 10<sup>−{-int(power)}</sup>"


def _rate_figure(rates: FastRates, n: int) -> Figure:
    ns = np.array(rates.ns, dtype=float)
    weights, tuned = rates.weights, rates.erm_at_best_t
    fixed, unlucky = rates.erm_at_t, rates.unlucky_erm_at_t
    slow = 1 / np.sqrt(ns)

    def label(at: int, ys: Floats, text: str, colour: str, side: str) -> Label:
        return Label(rates.ns[at], float(np.clip(ys[at], 2 * _SPAN[0], 1)), text, colour, side)

    low = _SPAN[0] / 100
    return Figure(
        "Mean excess risk",
        [
            plot.line([n, n], _SPAN, theme.MUTED, width=1, dash="dot"),
            plot.line(ns, slow, theme.BEATEN, width=1.5),
            plot.line(ns, unlucky.clip(low), theme.COVER, width=1.5, dash="dot"),
            plot.line(ns, fixed.clip(low), theme.COVER, width=2, dash="dash"),
            plot.line(ns, weights.clip(low), theme.MU, width=3),
            plot.diamonds(ns, tuned.clip(low), size=10),
        ],
        plot.plane(
            plot.axis("target samples n", (rates.ns[0], rates.ns[-1]), log=True),
            plot.axis("excess risk", _SPAN, log=True, exponentformat="power"),
        ),
        labels=[
            label(8, weights, "exponential weights", theme.MU, "left"),
            label(7, tuned, "best t", theme.COVER, "right"),
            label(5, fixed, "this t", theme.COVER, "left"),
            label(8, unlucky, f"this t, at w = {rates.unlucky_w:g}", theme.COVER, "below"),
            label(2, slow, "the slope of 1/√n", theme.MUTED, "right"),
        ],
        caption="Orange is Pareto ERM. The dotted curve is for the target that its cover serves worst.",
    )


def _constant_figure(rates: FastRates, n: int) -> Figure:
    limit = rates.limit
    scaled = np.array(rates.ns) * rates.weights
    return Figure(
        "n × excess of exponential weights",
        [
            plot.line([n, n], _SCALED_SPAN, theme.MUTED, width=1, dash="dot"),
            plot.line([rates.ns[0], rates.ns[-1]], [limit] * 2, theme.TARGET, width=2, dash="dash"),
            plot.line(rates.ns, scaled, theme.MU, width=3),
        ],
        plot.plane(
            plot.axis("target samples n", (rates.ns[0], rates.ns[-1]), log=True),
            plot.axis("n × excess", _SCALED_SPAN),
        ),
        labels=[Label(rates.ns[7], limit + 0.02, "(1 − ‖w‖²)/2", theme.TARGET, "above")],
        caption="Where this curve is level, the excess falls like 1/n.",
    )
