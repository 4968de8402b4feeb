"""μ drawn on the front itself: on a curve, a triangle or a surface. Above that, the cover's rows."""

from dataclasses import replace

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.asymptotics import LimitComparison
from paretoscope.core.pareto.fronts import (
    Shape,
    lattice,
    points_at,
)
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import coloured, invitation
from paretoscope.ui.scenes.common import triangle
from paretoscope.ui.scenes.common.fronts import handles, risk_plane
from paretoscope.ui.scenes.common.member_rows import ROWS_NOTE, member_rows
from paretoscope.ui.scenes.density.settings import CURVE_POINTS, TRIANGLE_POINTS
from paretoscope.ui.scenes.density.traces import (
    ARROW_LENGTH,
    cover_markers,
    mu_band,
    mu_heat_map,
    normal_arrows,
)
from paretoscope.ui.settings import Values


def chosen_normal(shape: Shape, values: Values) -> Floats:
    """The unit normal at the point that the user clicked, for two or three risks."""
    if shape.n_risks == 2:
        return np.asarray(shape.front(CURVE_POINTS).normals[min(values["at"], CURVE_POINTS - 1)])
    return np.asarray(points_at(shape, _chosen_coordinates(values)).normals[0])


def front_figure(shape: Shape, found: LimitComparison, values: Values) -> Figure:
    if shape.n_risks == 2:
        return _curve(shape, found, values)
    if shape.n_risks > 3:
        return _rows(found)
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
    band, band_label = mu_band(front)
    foot = front.risks[min(values["at"], CURVE_POINTS - 1)]
    arrows, arrow_label = normal_arrows(foot, chosen_normal(shape, values), "normal ν")
    return Figure(
        "μ along the front",
        [
            band,
            plot.line(front.risks[:, 0], front.risks[:, 1], theme.FRONT, width=2),
            cover_markers(*found.front.risks[found.cover.indices].T, size=7),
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
    return Figure(
        "μ on the front, seen face on",
        [
            *mu_heat_map(shape),
            triangle.outline(),
            cover_markers(*triangle.to_plane(found.places), size=9),
            plot.points(x, y, theme.INK, size=13, symbol="circle-open"),
            _click_targets(*triangle.to_plane(TRIANGLE_POINTS)),
        ],
        triangle.layout(),
        labels=[Label(x[0], y[0], "ν"), *triangle.corner_labels()],
        caption=f"A stronger colour means more {coloured('μ', theme.MU)}. The diamonds are "
        f"{coloured('the cover', theme.COVER)}. " + invitation("Click a point to read its normal."),
        click="spot",
    )


def _surface(shape: Shape, found: LimitComparison, values: Values) -> Figure:
    grid = lattice(24)
    mesh, spot = points_at(shape, grid.points), points_at(shape, _chosen_coordinates(values))
    normal = spot.risks + np.array([[0], [1.3 * ARROW_LENGTH]]) * spot.normals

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
        caption=f"A stronger colour means more {coloured('μ', theme.MU)} per unit of area. "
        + invitation("Drag to turn."),
    )


def _rows(found: LimitComparison) -> Figure:
    risks = found.front.risks[found.cover.indices]
    return replace(member_rows("The models of the cover", risks, theme.COVER), caption=ROWS_NOTE)
