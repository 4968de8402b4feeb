"""μ and a cover, drawn on the front itself: on a curve, a triangle or a surface."""

from functools import lru_cache

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.asymptotics import LimitComparison
from paretoscope.core.pareto.fronts import Front, Shape
from paretoscope.core.pareto.mu import points_at, relative_density
from paretoscope.core.pareto.surfaces import lattice
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import coloured, invitation
from paretoscope.ui.scenes.common import triangle
from paretoscope.ui.scenes.common.covers import cover_rows
from paretoscope.ui.scenes.common.fronts import handles, risk_box, risk_plane
from paretoscope.ui.settings import Values

# A click chooses one of these points of a curve, or of the triangle.
CURVE_POINTS = 101
_TRIANGLE_POINTS = lattice(12).points
CENTRE_POINT = int(_TRIANGLE_POINTS.min(axis=1).argmax())

_ARROW_LENGTH = 0.27
_BAND_WIDTH = 0.1


def chosen_normal(shape: Shape, values: Values) -> Floats:
    """The unit normal at the point that the user clicked, for two or three risks."""
    if shape.n_risks == 2:
        return np.asarray(shape.front(CURVE_POINTS).normals[min(values["at"], CURVE_POINTS - 1)])
    return np.asarray(points_at(shape, _chosen_coordinates(values)).normals[0])


def front_figure(shape: Shape, found: LimitComparison, values: Values) -> Figure:
    if shape.n_risks == 2:
        return _curve(shape, found, values)
    if shape.n_risks > 3:
        return cover_rows(found.front.risks[found.cover.indices])
    if values["picture"] == "3d":
        return _surface(shape, found, values)
    return _triangle(shape, found, values)


def _chosen_coordinates(values: Values) -> Floats:
    return np.asarray(_TRIANGLE_POINTS[min(values["spot"], len(_TRIANGLE_POINTS) - 1)])


def _click_targets(x: Floats, y: Floats) -> Trace:
    """Invisible markers that take the user's click."""
    clear = theme.tint(theme.INK, 0)
    return plot.points(
        x, y, clear, size=9, hover="show the normal here", customdata=np.arange(len(x))
    )


def _curve(shape: Shape, found: LimitComparison, values: Values) -> Figure:
    front = shape.front(CURVE_POINTS)
    band, band_label = mu_band(front)
    foot = front.risks[min(values["at"], CURVE_POINTS - 1)]
    arrows, arrow_label = normal_arrows(foot, chosen_normal(shape, values), "normal ν")
    return Figure(
        "μ along the front",
        [
            band,
            plot.line(front.risks[:, 0], front.risks[:, 1], theme.FRONT, width=2),
            plot.diamonds(*found.front.risks[found.cover.indices].T, size=7),
            *arrows,
            _click_targets(*front.risks.T),
        ],
        risk_plane(top=1.15),
        labels=[arrow_label, band_label],
        caption="The band of μ is thickest where the normal follows the dotted diagonal. "
        + invitation("Click the front to move the normal."),
        click="at",
        handles=handles(values),
    )


def _triangle(shape: Shape, found: LimitComparison, values: Values) -> Figure:
    x, y = triangle.to_plane(_chosen_coordinates(values))
    return triangle.figure(
        "μ on the front, seen face on",
        [
            *mu_heat_map(shape),
            triangle.outline(),
            plot.diamonds(*triangle.to_plane(found.places), size=9),
            plot.rings(x, y, size=13),
            _click_targets(*triangle.to_plane(_TRIANGLE_POINTS)),
        ],
        [Label(x[0], y[0], "ν")],
        caption=f"A stronger colour means more {coloured('μ', theme.MU)}. The diamonds are "
        f"{coloured('the cover', theme.COVER)}. " + invitation("Click a point to read its normal."),
        click="spot",
    )


def _surface(shape: Shape, found: LimitComparison, values: Values) -> Figure:
    grid = lattice(24)
    mesh, spot = points_at(shape, grid.points), points_at(shape, _chosen_coordinates(values))
    normal = spot.risks + np.array([[0], [1.3 * _ARROW_LENGTH]]) * spot.normals
    shades = {
        "intensity": mesh.densities,
        "colorscale": [[0, theme.GRID], [1, theme.MU]],
        "cmin": 0,
        "cmax": 1,
        "showscale": False,
        "opacity": 0.85,
        "lighting": {"ambient": 0.95, "diffuse": 0.2, "specular": 0},
    }
    members = found.front.risks[found.cover.indices]
    pointer = {"mode": "lines+text", "text": ["", "ν"], "line": {"color": theme.INK, "width": 5}}
    layout = risk_box(1.2)
    layout["scene"]["camera"] = plot.CAMERA | {"eye": {"x": 1.8, "y": 0.8, "z": 0.8}}
    return Figure(
        "μ on the front, in risk space",
        [
            plot.surface(mesh.risks, grid.cells) | shades,
            plot.dots_3d(members, theme.COVER, size=3.5, symbol=theme.COVER_SYMBOL),
            plot.in_space(normal, "scatter3d") | pointer,
        ],
        layout,
        caption=f"A stronger colour means more {coloured('μ', theme.MU)} per unit of area. "
        + invitation("Drag to turn."),
    )


def mu_band(front: Front) -> tuple[Trace, Label]:
    """A band along a `front` of two risks, as thick as μ is high, and its label."""
    # The band grows along (1, 1), because along the normal it would fold over at a sharp bend.
    crest = front.risks + _BAND_WIDTH * relative_density(front.normals)[:, None]
    x, y = np.r_[front.risks, crest[::-1]].T
    label_x, label_y = crest[np.searchsorted(front.mu.cumsum(), 0.8)]
    label = Label(label_x, label_y, "density μ", theme.MU)
    return plot.area(x, y, theme.MU, opacity=0.3, edge=1), label


def normal_arrows(foot: Floats, normal: Floats, name: str) -> tuple[list[Trace], Label]:
    """The unit `normal` as an arrow from `foot`, the dotted diagonal, and the label `name`."""
    tip = foot + _ARROW_LENGTH * normal
    base, across = tip - 0.04 * normal, 0.02 * normal[::-1] * (1, -1)
    arrow = np.array([foot, tip, base + across, tip, base - across])
    diagonal = np.array([foot, foot + _ARROW_LENGTH / np.sqrt(2)])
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
