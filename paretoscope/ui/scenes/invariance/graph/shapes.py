"""The traces that every drawing of a graph is made of."""

from collections.abc import Iterable

from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Trace

from . import geometry
from .geometry import Points, joined

_HATCHING = {
    "shape": "x",
    "size": 7,
    "solidity": 0.25,
    "bgcolor": theme.tint(theme.PAPER, 0),
    "fgcolor": theme.tint(theme.INK, 0.4),
}


def arrows(lines: list[Points], colour: str, dash: str = "solid") -> list[Trace]:
    heads = [geometry.arrowhead(line) for line in lines]
    return [
        plot.line(*joined(lines), colour, width=2, dash=dash),
        plot.area(*joined(heads), colour, opacity=1),
    ]


def discs(outlines: Iterable[Points], colour: str, name: str = "") -> Trace:
    return plot.area(*joined(outlines), colour, name=name, opacity=0.55, edge=1.5)


def hatching(outlines: Iterable[Points]) -> Trace:
    """The pattern over a hidden node."""
    return plot.area(*joined(outlines), theme.PAPER, opacity=0) | {"fillpattern": _HATCHING}


def texts(places: Points | list[complex], words: list[str], colour: str, size: int) -> Trace:
    font = {"color": colour, "size": size}
    x, y = geometry.coordinates(places)
    return plot.points(x, y, colour, mode="text", text=words, textfont=font)
