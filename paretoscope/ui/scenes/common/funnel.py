"""The picture that opens and closes the tour: ever fewer candidates, a dot each, from top to bottom."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paretoscope.core.examples import example_items
from paretoscope.ui import plot
from paretoscope.ui.frame import Figure, Label
from paretoscope.ui.settings import Choice

_LABEL_HEIGHT = 2.9
"""The height of a stage's label, in rows of dots."""


@dataclass(frozen=True)
class Stage:
    """One step of the funnel: `amount` dots under a label.

    It takes up `rows` rows whatever the amount, so that nothing moves in a drag.
    """

    amount: int
    label: str
    colour: str
    symbol: str = "circle"
    size: float = 8
    rows: int = 1


def task_choice() -> Choice:
    return Choice(
        "task",
        "New task",
        {task: task for task in example_items().targets},
        default="photo",
        help="A way of distorting the digits that none of the benchmarks has.",
    )


def funnel(title: str, stages: Sequence[Stage], *, across: int) -> Figure:
    """The stages' dots, centred, at most `across` in a row."""
    traces, labels, top = [], [], 0.0
    for stage in stages:
        top -= _LABEL_HEIGHT
        labels.append(Label(0, top + 0.35, f"<b>{stage.label}</b>", stage.colour, "above"))
        # Larger markers stand further apart, as far as their rows allow.
        width = max(math.ceil(stage.amount / stage.rows), 1)
        pitch = min(stage.size / stages[0].size, across / width)
        row, column = np.divmod(np.arange(stage.amount), width)
        dots_in_row = np.minimum(stage.amount - row * width, width)
        x = pitch * (column - (dots_in_row - 1) / 2)
        traces.append(plot.points(x, top - row, stage.colour, size=stage.size, symbol=stage.symbol))
        top -= stage.rows - 0.4
    layout = plot.plane(
        plot.axis("", (-across / 2 - 0.5, across / 2 + 0.5), visible=False),
        plot.axis("", (top - 0.5, 0), visible=False),
        margin=dict.fromkeys("lrtb", 0),
    )
    return Figure(title, traces, layout, labels=labels)
