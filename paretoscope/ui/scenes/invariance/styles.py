"""What the page's figures share: the marks of invariant and other subsets, and their axes."""

from typing import Any, NamedTuple

from paretoscope.ui import plot, theme


class Mark(NamedTuple):
    colour: str
    symbol: str

    def symbol_if(self, is_filled: bool) -> str:
        """The symbol, either filled or hollow."""
        return self.symbol if is_filled else f"{self.symbol}-open"


MARKS = {True: Mark(theme.INVARIANT, "circle"), False: Mark(theme.SHIFTED, "square")}
"""The mark of a subset, by whether it is invariant."""


def colour_of(is_invariant: bool) -> str:
    return MARKS[is_invariant].colour


def diagram_layout(
    x_span: tuple[float, float], y_span: tuple[float, float], **y_options: Any
) -> dict[str, Any]:
    """The layout of a figure that is clicked and not read off: no axes, margins or zoom."""
    hidden: dict[str, Any] = {"visible": False, "fixedrange": True}
    return plot.plane(
        plot.axis("", x_span, **hidden),
        plot.axis("", y_span, **y_options, **hidden),
        margin=dict.fromkeys("lrtb", 0),
        dragmode=False,
    )
