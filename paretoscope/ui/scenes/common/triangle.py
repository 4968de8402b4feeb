"""A front of three risks, seen face on: each corner is the model that is best on one risk."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Mask
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace

_CORNERS = np.array([[0.0, 0.0], [1.0, 0.0], [0.5, np.sqrt(3) / 2]])
_CELLS_PER_SIDE = 36


def to_plane(coordinates: ArrayLike) -> Floats:
    """Rows of three shares as two rows, x and y: `plot.points(*to_plane(shares), colour)`."""
    return (np.atleast_2d(np.asarray(coordinates, dtype=float)) @ _CORNERS).T


def outline() -> Trace:
    x, y = _CORNERS[[0, 1, 2, 0]].T
    return plot.line(x, y, theme.MUTED, width=1)


def figure(
    title: str, traces: Sequence[Trace], labels: Sequence[Label] = (), **options: Any
) -> Figure:
    """A figure of `traces` on the triangle, whose corners are named after the `labels`."""
    places = [(0.17, -0.005, "below"), (0.83, -0.005, "below"), (0.5, 0.87, "above")]
    corners = [
        Label(x, y, f"best on benchmark {k}", theme.MUTED, side)
        for k, (x, y, side) in enumerate(places, 1)
    ]
    layout = plot.bare_plane((-0.08, 1.08), (-0.12, 0.99), margin=2, scaleanchor="x")
    return Figure(title, traces, layout, labels=[*labels, *corners], **options)


def shaded(
    coordinates: ArrayLike,
    levels: ArrayLike,
    colour: str,
    *,
    opacities: Sequence[float] = (0.06, 0.16, 0.28, 0.42, 0.58, 0.76),
) -> list[Trace]:
    """A heat map of `levels` (0 to 1, one for each sampled point), darker where they are higher.

    It is made of a few filled traces, which follow a drag far faster than Plotly's heat map.
    """
    from scipy.spatial import KDTree  # This is slow to import, and most pages never need it.

    cells = _cells()
    _, nearest = KDTree(to_plane(coordinates).T).query(cells.mean(axis=1))
    bands = np.clip(np.asarray(levels)[nearest] * len(opacities), 0, len(opacities) - 1).astype(int)
    return [
        _filled(cells, bands == band, colour, opacity) for band, opacity in enumerate(opacities)
    ]


@lru_cache(maxsize=1)
def _cells() -> Floats:
    """The corners of small triangles, row by row, alternately pointing up and down."""
    cells = []
    for j in range(_CELLS_PER_SIDE):
        for i in range(_CELLS_PER_SIDE - j):
            cells.append([(i, j), (i, j + 1), (i + 1, j), (i, j + 1)])
            if i + j < _CELLS_PER_SIDE - 1:
                cells.append([(i + 1, j), (i, j + 1), (i + 1, j), (i + 1, j + 1)])
    # Each cell is held as: lower left, upper left, lower right, upper right.
    return np.array(cells) / _CELLS_PER_SIDE @ _CORNERS[1:]


def _filled(cells: Floats, chosen: Mask, colour: str, opacity: float) -> Trace:
    """Fill the chosen cells. Neighbours in a row make one shape, which keeps the frame small."""
    is_same_row = cells[1:, 0, 1] == cells[:-1, 0, 1]
    joined = chosen[1:] & chosen[:-1] & is_same_row
    first = cells[chosen & np.r_[True, ~joined]]
    last = cells[chosen & np.r_[~joined, True]]
    shapes = np.stack([first[:, 0], first[:, 1], last[:, 3], last[:, 2]], axis=1).round(4)
    x, y = plot.strokes(shapes[..., 0]), plot.strokes(shapes[..., 1])
    return plot.area(x, y, colour, opacity=opacity)
