"""The markers of a cover, for a smooth front and for a table."""

from paretoscope.core.arrays import Floats
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Trace


def cover_markers(x: Floats, y: Floats, *, size: float = 8) -> Trace:
    """The size does not depend on the number of models, because a change of style slows a drag."""
    return plot.points(x, y, theme.COVER, size=size, symbol=theme.COVER_SYMBOL)
