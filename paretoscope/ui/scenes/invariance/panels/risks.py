"""Each candidate's risk in the target, against the shift."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.invariance.candidates import MarginStructure, risk_curves, subset_name
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.scenes.invariance.curves import axis_with_names, curves_trace, end_label
from paretoscope.ui.scenes.invariance.scenario import Scenario
from paretoscope.ui.scenes.invariance.settings import SHIFTS, subset_text
from paretoscope.ui.scenes.invariance.styles import MARKS, colour_of

_CURVE_SHIFTS = SHIFTS[:10:2] + SHIFTS[10::5]
"""The shifts at which the curves are computed, closer together below s = 1."""
_TICKS = [0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.25, 1.5, 2, 3, 4, 6, 8, 12, 20, 50]
_HEADROOM = 0.12
"""The room for names above the curves, as a share of their height."""


class _Background(NamedTuple):
    """The part of the figure that the slider does not move: the curves, their names and limits."""

    lines: list[Trace]
    labels: list[Label]
    low: float
    high: float


def risk_figure(scenario: Scenario, structure: MarginStructure, shift: float) -> Figure:
    """The scenario's curves, with a point for each candidate at the chosen shift."""
    lines, end_labels, low, high = _background(scenario)
    names = [subset_name(subset) for subset in scenario.subsets]
    heights = np.where(structure.risks <= high, structure.risks, np.nan)
    data = [*lines, plot.line([shift, shift], [low, high], theme.MUTED, width=1)]
    for invariant, mark in MARKS.items():
        group = [index for index, flag in enumerate(scenario.invariant) if flag == invariant]
        data.append(
            plot.points(
                np.full(len(group), shift),
                heights[group],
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
    leaders = structure.ladder if len(names) <= 6 else structure.ladder[:2]
    labels = [end_labels[index] for index in dict.fromkeys([*picked, *leaders])]
    span = (low, high * (high / low) ** _HEADROOM)
    y_axis = plot.axis("risk in the target", span, log=True, tickmode="array", tickvals=_TICKS)
    layout = plot.plane(axis_with_names(SHIFTS[-1]), y_axis)
    return Figure("Each candidate's risk", data, layout, labels=labels, click="subset")


@lru_cache(maxsize=64)
def _background(scenario: Scenario) -> _Background:
    curves = risk_curves(scenario.scm, (*scenario.subsets, scenario.picked), _CURVE_SHIFTS)
    candidates, picked = curves.risks[:-1], curves.risks[-1]
    invariant = np.array(scenario.invariant)
    width = 2.5 if len(candidates) <= 8 else 1.5

    # Steep curves are cut off, but every curve's start and the best candidate stay in view.
    highest_start = curves.risks[:, 0].max()
    highest_best = candidates.min(axis=0).max()
    cutoff = max(2 * highest_start, 1.5 * highest_best)
    low = curves.best_linear.min()
    high = 1.01 * max(min(curves.risks.max(), cutoff), 1.3 * low)

    def line(risks: Floats, colour: str, name: str, width: float, dash: str = "solid") -> Trace:
        return curves_trace(_CURVE_SHIFTS, risks, high, colour, name=name, width=width, dash=dash)

    lines = [
        line(picked[None], theme.tint(theme.INK, 0.14), "picked", 9),
        line(candidates[~invariant], theme.SHIFTED, "not invariant", width),
        line(candidates[invariant], theme.INVARIANT, "invariant", width),
        line(curves.best_linear[None], theme.TARGET, "best linear model", 1.5, "dot"),
    ]
    labels = [
        end_label(_CURVE_SHIFTS, risks, high, subset_name(subset), colour_of(flag))
        for risks, subset, flag in zip(candidates, scenario.subsets, invariant, strict=True)
    ]
    return _Background(lines, labels, 0.93 * low, high)
