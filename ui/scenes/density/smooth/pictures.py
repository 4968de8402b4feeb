"""μ drawn on the front itself: on a curve, a triangle, a surface or a projection."""

from functools import lru_cache

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.asymptotics import LimitComparison
from paretoscope.core.pareto.fronts import (
    Shape,
    lattice,
    points_at,
    quantile_rows,
    relative_density,
)
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common import triangle
from paretoscope.ui.scenes.common.fronts import handles, risk_plane
from paretoscope.ui.scenes.density.settings import CURVE_POINTS, TRIANGLE_POINTS
from paretoscope.ui.scenes.density.traces import cover_markers
from paretoscope.ui.settings import Values

_BAND_WIDTH = 0.1
_ARROW_LENGTH = 0.27
_N_DOTS = 250


def chosen_normal(shape: Shape, values: Values) -> Floats:
    """The unit normal at the point that the user clicked, for two or three risks."""
    if shape.n_risks == 2:
        return np.asarray(shape.front(CURVE_POINTS).normals[min(values["at"], CURVE_POINTS - 1)])
    return np.asarray(points_at(shape, _chosen_coordinates(values)).normals[0])


def front_figure(shape: Shape, found: LimitComparison, values: Values) -> Figure:
    if shape.n_risks == 2:
        return _curve(shape, found, values)
    if shape.n_risks > 3:
        return _projection(shape, found)
    if values["picture"] == "3d":
        return _surface(shape, found, values)
    return _triangle(shape, found, values)


def _chosen_coordinates(values: Values) -> Floats:
    return np.asarray(TRIANGLE_POINTS[min(values["spot"], len(TRIANGLE_POINTS) - 1)])


def _click_targets(x: Floats, y: Floats) -> Trace:
    """Invisible markers that take the user's click."""
    clear = theme.tint(theme.INK, 0)
    return plot.points(
        x, y, clear, size=9, hover="show the normal here", customdata=np.arange(len(x))
    )


def _curve(shape: Shape, found: LimitComparison, values: Values) -> Figure:
    front = shape.front(CURVE_POINTS)
    levels = relative_density(front.normals)
    # The band grows along (1, 1), because along the normal it would fold over at a sharp bend.
    crest = front.risks + _BAND_WIDTH * levels[:, None]
    band = np.r_[front.risks, crest[::-1]]
    normal = chosen_normal(shape, values)
    foot = front.risks[min(values["at"], CURVE_POINTS - 1)]
    tip = foot + _ARROW_LENGTH * normal
    arrow = _arrow(foot, tip, normal)
    diagonal = np.array([foot, foot + _ARROW_LENGTH / np.sqrt(2)])
    risks = found.front.risks[found.cover.indices]
    label_at = int(np.searchsorted(front.mu.cumsum(), 0.8))
    return Figure(
        "μ along the front",
        [
            plot.area(band[:, 0], band[:, 1], theme.MU, opacity=0.3, edge=1),
            plot.line(front.risks[:, 0], front.risks[:, 1], theme.FRONT, width=2),
            cover_markers(*risks.T, size=7),
            plot.line(diagonal[:, 0], diagonal[:, 1], theme.MUTED, width=1, dash="dot"),
            plot.line(arrow[:, 0], arrow[:, 1], theme.INK, width=2),
            _click_targets(*front.risks.T),
        ],
        risk_plane(top=1.15),
        labels=[
            Label(min(tip[0], 1.14), min(tip[1], 1.14), "normal ν"),
            Label(crest[label_at, 0], crest[label_at, 1], "μ", theme.MU),
        ],
        caption="μ is thickest where ν lies along the dotted (1, 1). Click the front to move ν.",
        click="at",
        handles=handles(values),
    )


def _arrow(foot: Floats, tip: Floats, direction: Floats) -> Floats:
    """The points of a line that draws an arrow and its head. `direction` has length 1."""
    across = 0.02 * direction[::-1] * (1, -1)
    base = tip - 0.04 * direction
    return np.array([foot, tip, base + across, tip, base - across])


@lru_cache(maxsize=16)
def _heat_map(shape: Shape) -> tuple[Trace, ...]:
    centres = lattice(36).centres
    return tuple(triangle.shaded(centres, points_at(shape, centres).densities, theme.MU))


def _triangle(shape: Shape, found: LimitComparison, values: Values) -> Figure:
    x, y = triangle.to_plane(_chosen_coordinates(values))
    return Figure(
        "μ on the front, seen face on",
        [
            *_heat_map(shape),
            triangle.outline(),
            cover_markers(*triangle.to_plane(found.places), size=9),
            plot.points(x, y, theme.INK, size=13, symbol="circle-open"),
            _click_targets(*triangle.to_plane(TRIANGLE_POINTS)),
        ],
        triangle.layout(),
        labels=[Label(x[0], y[0], "ν"), *triangle.corner_labels()],
        caption=f"Stronger colour is more {coloured('μ', theme.MU)}; diamonds are "
        f"{coloured('the cover', theme.COVER)}. Click a point for its normal.",
        click="spot",
    )


def _surface(shape: Shape, found: LimitComparison, values: Values) -> Figure:
    grid = lattice(24)
    mesh, spot = points_at(shape, grid.points), points_at(shape, _chosen_coordinates(values))
    normal = spot.risks + np.array([[0], [1.3 * _ARROW_LENGTH]]) * spot.normals

    def in_space(rows: Floats) -> Trace:
        return {"type": "scatter3d", **dict(zip("xyz", rows.T, strict=True)), "hoverinfo": "skip"}

    surface = {
        "type": "mesh3d",
        **dict(zip("ijk", grid.cells.T, strict=True)),
        "intensity": mesh.densities,
        "colorscale": [[0, theme.GRID], [1, theme.MU]],
        "cmin": 0,
        "cmax": 1,
        "showscale": False,
        "opacity": 0.85,
        "lighting": {"ambient": 0.95, "diffuse": 0.2, "specular": 0},
    }
    marker = {"color": theme.COVER, "size": 3.5, "symbol": theme.COVER_SYMBOL}
    pointer = {"mode": "lines+text", "text": ["", "ν"], "line": {"color": theme.INK, "width": 5}}
    axes = {f"{name}axis": plot.axis(f"risk {k}", (0, 1.2)) for k, name in enumerate("xyz", 1)}
    layout = plot.box(axes)
    layout["scene"]["camera"] = plot.CAMERA | {"eye": {"x": 1.8, "y": 0.8, "z": 0.8}}
    return Figure(
        "μ on the front, in risk space",
        [
            in_space(mesh.risks) | surface,
            in_space(found.front.risks[found.cover.indices])
            | {"mode": "markers", "marker": marker},
            in_space(normal) | pointer,
        ],
        layout,
        caption=f"Stronger colour is more {coloured('μ', theme.MU)} per unit of area. Drag to turn.",
    )


def _projection(shape: Shape, found: LimitComparison) -> Figure:
    front = shape.front(1000)
    drawn = quantile_rows(front.mu, _N_DOTS)
    x, y = front.risks[drawn, :2].T
    return Figure(
        f"Two of the {shape.n_risks} risks",
        [
            plot.points(x, y, theme.tint(theme.MU, 0.4), size=6),
            cover_markers(*found.front.risks[found.cover.indices, :2].T),
        ],
        risk_plane(),
        caption=f"Dots are drawn from {coloured('μ', theme.MU)}; diamonds are "
        f"{coloured('the cover', theme.COVER)}.",
    )
