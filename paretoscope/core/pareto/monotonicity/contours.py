"""A target's contour lines, in closed form, on the plane where all risks but the first agree."""

from math import pi, sqrt

import numpy as np

from paretoscope.core.arrays import Floats

from .models import hypothesis_class
from .targets import Target

_N_LINES = 9
_ARC_POINTS = 48


def to_plane(target: Target, risks: Floats) -> Floats:
    """Project `risks` to two rows, x and y: the first risk, and a summary of the others.

    The summary is the largest of them if `target` is the worst risk, and otherwise their mean.
    This loses nothing of a mixture or of the worst risk, so their contours hold for every model.
    """
    rest = risks[:, 1:]
    summary = rest.max(axis=1) if target.kind == "worst" else rest.mean(axis=1)
    return np.array([risks[:, 0], summary])


def contour_lines(target: Target, low: float, high: float) -> Floats:
    """Contours across the square from `low` to `high`: two rows, x and y, with NaN between lines.

    Lines may run past the square. `target` must have two risks or more.
    """
    levels = np.linspace(low, high, _N_LINES + 2)[1:-1, None]
    if target.kind == "worst":
        # Each contour runs from (low, level) to the corner (level, level), and on to (level, low).
        edge = np.full_like(levels, low)
        lines = np.array([np.hstack([edge, levels, levels]), np.hstack([levels, levels, edge])])
    elif target.c == 0:
        along = 2 * (high - low) * np.array([-1.0, 1.0])
        lines = np.array([levels + along * (1 - target.w), levels - along * target.w])
    else:
        lines = _ellipses(target, low, high)
    joined = np.pad(lines, ((0, 0), (0, 0), (0, 1)), constant_values=np.nan).reshape(2, -1)
    return np.hstack([joined, _rim(target)]) if target.kind == "patch" else joined


def _rim(target: Target) -> Floats:
    """The edge of the patch, where the target jumps."""
    models, angles = hypothesis_class(target.shape), np.linspace(-pi, pi, _ARC_POINTS)
    around = np.array([np.cos(angles), np.sin(angles) / sqrt(target.shape.n_risks - 1)])
    return models.patch_centre[:2, None] + models.patch_radius * around


def _ellipses(target: Target, low: float, high: float) -> Floats:
    # R·w + c‖R − z‖² is c‖R − (z − w/2c)‖² plus a constant. The second axis stands for K − 1 risks,
    # so the contours are circles once it is stretched by √(K − 1). Points are complex numbers.
    stretch = np.array([1.0, sqrt(target.shape.n_risks - 1)])
    lowest = hypothesis_class(target.shape).centre - target.weights / (2 * target.c)
    centre = complex(*(lowest[:2] * stretch))
    corners = np.array([complex(*(stretch * (x, y))) for x in (low, high) for y in (low, high)])
    nearest = abs(complex(*(np.clip(lowest[:2], low, high) * stretch)) - centre)
    radii = np.linspace(nearest, np.abs(corners - centre).max(), _N_LINES + 2)[:-1]
    # The innermost contour would only touch the square, so it is moved outward.
    radii[0] += (radii[1] - radii[0]) / 3
    if nearest == 0:
        angles = np.linspace(-pi, pi, _ARC_POINTS)
    else:
        # The centre is outside the square, so only the arcs that face the square are drawn.
        toward = corners.mean() - centre
        seen = np.angle((corners - centre) / toward)
        angles = np.angle(toward) + np.linspace(seen.min(), seen.max(), _ARC_POINTS)
    arcs = centre + radii[:, None] * np.exp(1j * angles)
    return np.array([arcs.real, arcs.imag / stretch[1]])
