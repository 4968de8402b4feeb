"""The traces that the lesson and the full view share: a cover, μ on its front, and a normal."""

from functools import lru_cache

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.fronts import Front, Shape, lattice, points_at, relative_density
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Label, Trace
from paretoscope.ui.scenes.common import triangle

ARROW_LENGTH = 0.27
_BAND_WIDTH = 0.1


def cover_markers(x: Floats, y: Floats, *, size: float = 8) -> Trace:
    """The size does not depend on the number of models, because a change of style slows a drag."""
    return plot.points(x, y, theme.COVER, size=size, symbol=theme.COVER_SYMBOL)


def mu_band(front: Front) -> tuple[Trace, Label]:
    """A band along a `front` of two risks, as thick as μ is high, and its label."""
    # The band grows along (1, 1), because along the normal it would fold over at a sharp bend.
    crest = front.risks + _BAND_WIDTH * relative_density(front.normals)[:, None]
    x, y = np.r_[front.risks, crest[::-1]].T
    label_x, label_y = crest[np.searchsorted(front.mu.cumsum(), 0.8)]
    return plot.area(x, y, theme.MU, opacity=0.3, edge=1), Label(
        label_x, label_y, "density μ", theme.MU
    )


def normal_arrows(foot: Floats, normal: Floats, name: str) -> tuple[list[Trace], Label]:
    """The unit `normal` as an arrow from `foot`, the dotted diagonal, and the label `name`."""
    tip = foot + ARROW_LENGTH * normal
    base, across = tip - 0.04 * normal, 0.02 * normal[::-1] * (1, -1)
    arrow = np.array([foot, tip, base + across, tip, base - across])
    diagonal = np.array([foot, foot + ARROW_LENGTH / np.sqrt(2)])
    traces = [
        plot.line(diagonal[:, 0], diagonal[:, 1], theme.MUTED, width=1.5, dash="dot"),
        plot.line(arrow[:, 0], arrow[:, 1], theme.INK, width=2),
    ]
    return traces, Label(min(tip[0], 1.14), min(tip[1], 1.14), name)


@lru_cache(maxsize=16)
def mu_heat_map(shape: Shape) -> tuple[Trace, ...]:
    """μ on the triangle, for a `shape` of three risks."""
    centres = lattice(36).centres
    return tuple(triangle.shaded(centres, points_at(shape, centres).densities, theme.MU))
