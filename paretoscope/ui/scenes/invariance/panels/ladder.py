"""The ladder: a rung for each candidate, at the height of its margin."""

from typing import Any

import numpy as np

from paretoscope.core.invariance.candidates import MarginStructure, Regime, subset_name
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label
from paretoscope.ui.scenes.invariance.scenario import Scenario
from paretoscope.ui.scenes.invariance.settings import subset_text
from paretoscope.ui.scenes.invariance.styles import MARKS, colour_of

_ZERO_HEIGHT = 2e-5
"""Where the best candidate is drawn, since a logarithmic axis has no place for its margin of 0."""
_MIN_HEIGHT, _MAX_HEIGHT = 7e-5, 100.0
_RUNG_LENGTH = 0.36
_RANK_NAMES = ("best", "Δ<sub>(1)</sub>", "Δ<sub>(2)</sub>")
_POWERS_OF_TEN = [10.0**power for power in range(-4, 3)]
_TICKS: dict[str, Any] = {
    "tickmode": "array",
    "tickvals": [_ZERO_HEIGHT, *_POWERS_OF_TEN],
    "ticktext": ["0", *(f"{value:g}" for value in _POWERS_OF_TEN)],
}


def ladder_figure(scenario: Scenario, structure: MarginStructure, regime: Regime) -> Figure:
    """The margins of the scenario's candidates, against the regime's threshold τ."""
    tau, bottom = regime.threshold, _ZERO_HEIGHT / 2
    heights = np.clip(structure.margins, _MIN_HEIGHT, _MAX_HEIGHT)
    heights[structure.best] = _ZERO_HEIGHT
    names = [subset_name(subset) for subset in scenario.subsets]
    data = [
        plot.rectangles(0, bottom, 1, tau, theme.TWO_STAGE, opacity=0.08),
        plot.line([0, 1], [tau, tau], theme.TWO_STAGE, width=2, dash="dash"),
    ]
    for invariant, mark in MARKS.items():
        group = [index for index in structure.ladder if scenario.invariant[index] == invariant]
        rung_x = plot.strokes(np.tile([0.0, _RUNG_LENGTH], (len(group), 1))).ravel()
        rung_y = plot.strokes(np.column_stack([heights[group], heights[group]])).ravel()
        data += [
            plot.line(rung_x, rung_y, mark.colour, width=2),
            plot.points(
                np.full(len(group), _RUNG_LENGTH),
                heights[group],
                mark.colour,
                size=9,
                symbol=[mark.symbol_if(regime.accepted[index]) for index in group],
                hover=[
                    f"{names[index]}: margin {number(structure.margins[index])}" for index in group
                ],
                customdata=[subset_text(scenario.subsets[index]) for index in group],
            ),
        ]

    labels = []
    for rank, index in zip(_RANK_NAMES, structure.ladder, strict=False):
        colour = colour_of(scenario.invariant[index])
        labels.append(Label(_RUNG_LENGTH, heights[index], f"{rank} {names[index]}", colour))
    labels.append(Label(0.96, tau, "τ", theme.TWO_STAGE, "above"))
    layout = plot.plane(
        plot.axis("", (0, 1), showgrid=False, **plot.NO_TICKS),
        plot.axis("margin Δ, behind the best", (bottom, 1.5 * _MAX_HEIGHT), log=True, **_TICKS),
        margin={"l": 68, "b": 6},
    )
    caption = (
        "Margins below τ are too small for n samples to see. "
        "The guard, a first test of fit, drops the hollow marks."
    )
    return Figure(
        "Each candidate's margin", data, layout, labels=labels, caption=caption, click="subset"
    )
