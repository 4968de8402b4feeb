"""The digit example in pictures: a digit under each condition, and the funnel of ever fewer models."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paretoscope.core.examples import example_items, sample_digit
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label
from paretoscope.ui.markup import coloured
from paretoscope.ui.settings import Choice

DISTORTIONS = {
    "clean": "left as they are",
    "noise": "speckled with noise",
    "rotation": "tilted",
    "shift": "moved by one pixel",
    "blur": "blurred",
    "occlusion": "partly covered",
    "dropout": "missing some of their pixels",
    "bold": "written with a thicker pen",
    "photo": "tilted, blurred and grainy",
}
"""For each condition, the words that complete "The digits are …"."""

# These are in the digit's pixels. The space above a digit holds its name.
_SIDE = 8
_GAP = 2
_NAME_HEIGHT = 4


def _digits_figure(title: str, rows: Sequence[Sequence[str]], *, marked: str = "") -> Figure:
    """A digit for each condition in `rows`, under its name. The `marked` one gets a frame."""
    width = max(map(len, rows)) * (_SIDE + _GAP) - _GAP
    height = len(rows) * (_SIDE + _NAME_HEIGHT)
    ink = np.full((height, width), np.nan)
    labels, frames = [], []
    for row, names in enumerate(rows):
        top = row * (_SIDE + _NAME_HEIGHT) + _NAME_HEIGHT
        indent = (width + _GAP - len(names) * (_SIDE + _GAP)) // 2
        for column, name in enumerate(names):
            left = indent + column * (_SIDE + _GAP)
            ink[top : top + _SIDE, left : left + _SIDE] = sample_digit(name)
            text, colour = name, theme.MUTED
            if name == marked:
                text, colour = f"<b>{name}</b>", theme.TARGET
                frames.append((left, -top))
            labels.append(Label(left + _SIDE / 2, -top, text, colour, "above"))
    pixels = {
        "type": "heatmap",
        "z": ink.round(2),
        "x0": 0.5,
        "y0": -0.5,
        "dy": -1,
        "zmin": 0,
        "zmax": 1,
        "colorscale": [[0, theme.GRID], [1, theme.INK]],
        "showscale": False,
        "hoverinfo": "skip",
    }
    x, y = np.reshape(frames, (-1, 2, 1)).swapaxes(0, 1)
    x, y = x + _SIDE * np.array([0, 1, 1, 0, 0]), y - _SIDE * np.array([0, 0, 1, 1, 0])
    layout = plot.bare_plane((-1, width + 1), (-height - 1, 0), scaleanchor="x")
    frame = plot.segments(x, y, theme.TARGET, width=3)
    return Figure(title, [pixels, frame], layout, labels=labels)


def all_digits(marked: str) -> Figure:
    """The six benchmarks and the three new tasks, with a frame around the `marked` condition."""
    items = example_items()
    rows = [items.benchmarks[:3], items.benchmarks[3:], items.targets]
    return _digits_figure("6 benchmarks, 3 new tasks", rows, marked=marked)


def task_digit(task: str) -> Figure:
    """A clean digit above the same digit under the condition `task`. It suits a narrow column."""
    return _digits_figure("The new task", [["clean"], [task]], marked=task)


def task_sentence(task: str) -> str:
    """Markup that says what the condition `task` does to the digits."""
    return f"In {coloured(f'“{task}”', theme.TARGET)}, the digits are {DISTORTIONS[task]}."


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
    layout = plot.bare_plane((-across / 2 - 0.5, across / 2 + 0.5), (top - 0.5, 0))
    return Figure(title, traces, layout, labels=labels)
