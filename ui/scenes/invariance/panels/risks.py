"""Each candidate's risk in the target, against the shift."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.invariance.candidates import MarginStructure, risk_curves, subset_name
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.scenes.invariance.scenario import Scenario
from paretoscope.ui.scenes.invariance.settings import SHIFTS, subset_text
from paretoscope.ui.scenes.invariance.styles import MARKS, colour_of, shift_axis

_CURVE_SHIFTS = SHIFTS[:10:2] + SHIFTS[10::5]
"""The shifts at which the curves are computed, closer together below s = 1."""
_TICKS = [0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.25, 1.5, 2, 3, 4, 6, 8, 12, 20, 50]


class _Background(NamedTuple):
    """The part of the figure that the slider does not move: the curves, and the ends of the axis."""

    lines: list[Trace]
    low: float
    high: float


def risk_figure(scenario: Scenario, structure: MarginStructure, shift: float) -> Figure:
    """The scenario's curves, with a point for each candidate at the chosen shift."""
    lines, low, high = _background(scenario)
    names = [subset_name(subset) for subset in scenario.subsets]
    data = [*lines, plot.line([shift, shift], [low, high], theme.MUTED, width=1)]
    for invariant, mark in MARKS.items():
        group = [index for index, flag in enumerate(scenario.invariant) if flag == invariant]
        data.append(
            plot.points(
                np.full(len(group), shift),
                structure.risks[group],
                mark.colour,
                size=8,
                symbol=mark.symbol,
                hover=[
                    f"{names[index]}: risk {number(structure.risks[index], 4)}" for index in group
                ],
                customdata=[subset_text(scenario.subsets[index]) for index in group],
            )
        )

    picked = [index for index, subset in enumerate(scenario.subsets) if subset == scenario.picked]
    leaders = structure.ladder[:4] if len(names) <= 6 else structure.ladder[:2]
    side = "left" if shift > 0.6 * SHIFTS[-1] else "right"
    # Names stand a little below their points, so that a flat curve does not strike them out.
    heights = structure.risks * (low / high) ** 0.035
    labels = [
        Label(shift, heights[index], names[index], colour_of(scenario.invariant[index]), side)
        for index in dict.fromkeys([*picked, *leaders])
    ]
    y_axis = plot.axis("target risk", (low, high), log=True, tickmode="array", tickvals=_TICKS)
    layout = plot.plane(shift_axis(), y_axis)
    return Figure("Risk against the shift", data, layout, labels=labels, click="subset")


@lru_cache(maxsize=64)
def _background(scenario: Scenario) -> _Background:
    curves = risk_curves(scenario.scm, (*scenario.subsets, scenario.picked), _CURVE_SHIFTS)
    candidates, picked = curves.risks[:-1], curves.risks[-1]
    invariant = np.array(scenario.invariant)
    width = 2.5 if len(candidates) <= 8 else 1.5

    def as_one_trace(risks: Floats, colour: str, name: str) -> Trace:
        x = plot.strokes(np.tile(_CURVE_SHIFTS, (len(risks), 1))).ravel()
        return plot.line(x, plot.strokes(risks).ravel(), colour, name=name, width=width)

    lines = [
        plot.line(_CURVE_SHIFTS, picked, theme.tint(theme.INK, 0.14), width=9, name="picked"),
        as_one_trace(candidates[~invariant], theme.SHIFTED, "not invariant"),
        as_one_trace(candidates[invariant], theme.INVARIANT, "invariant"),
        plot.line(
            _CURVE_SHIFTS,
            curves.best_linear,
            theme.TARGET,
            width=1.5,
            dash="dot",
            name="best linear",
        ),
    ]
    # Steep curves may leave the axis, but every curve's start and the best candidate stay in view.
    highest_start = curves.risks[:, 0].max()
    highest_best = candidates.min(axis=0).max()
    cutoff = max(2 * highest_start, 1.5 * highest_best)
    low = curves.best_linear.min()
    high = max(min(curves.risks.max(), cutoff), 1.3 * low)
    return _Background(lines, 0.93 * low, 1.07 * high)
