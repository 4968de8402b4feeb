"""The excess risks on log–log axes, and n times that of exponential weights."""

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.learning import FastRates
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label

SPAN = (1e-7, 1.0)
_SCALED_SPAN = (0.0, 0.6)


def rate_figure(rates: FastRates, n: int) -> Figure:
    ns = np.array(rates.ns, dtype=float)
    weights, tuned = rates.weights, rates.erm_at_best_t
    fixed, unlucky = rates.erm_at_t, rates.unlucky_erm_at_t
    slow = 1 / np.sqrt(ns)

    def label(at: int, ys: Floats, text: str, colour: str, side: str) -> Label:
        return Label(rates.ns[at], float(np.clip(ys[at], 2 * SPAN[0], 1)), text, colour, side)

    low = SPAN[0] / 100
    return Figure(
        "Mean excess risk",
        [
            plot.line([n, n], SPAN, theme.MUTED, width=1, dash="dot"),
            plot.line(ns, slow, theme.BEATEN, width=1.5),
            plot.line(ns, unlucky.clip(low), theme.COVER, width=1.5, dash="dot"),
            plot.line(ns, fixed.clip(low), theme.COVER, width=2, dash="dash"),
            plot.line(ns, weights.clip(low), theme.MU, width=3),
            plot.points(ns, tuned.clip(low), theme.COVER, size=10, symbol=theme.COVER_SYMBOL),
        ],
        plot.plane(
            plot.axis("target samples n", (rates.ns[0], rates.ns[-1]), log=True),
            plot.axis("excess risk", SPAN, log=True, exponentformat="power"),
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


def constant_figure(rates: FastRates, n: int) -> Figure:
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
