"""A target over a front family's risk space, with the models at most t better than one of them."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.monotonicity import (
    Neighbourhood,
    Study,
    Target,
    contour_lines,
    hypothesis_class,
    target_study,
    to_plane,
)
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.scenes.common import triangle
from paretoscope.ui.scenes.common.fronts import handles, risk_plane
from paretoscope.ui.settings import Values

REGION = theme.FRONT
HINT = "Click a front model to look from it."
_TOP = 1.2
_CONTOUR = theme.tint(theme.TARGET, 0.4)
_SHADES = (0.03, 0.08, 0.14, 0.21, 0.29, 0.38)


def space_figure(target: Target, around: Neighbourhood, t: float, values: Values) -> Figure:
    n_risks = target.shape.n_risks
    if n_risks == 1:
        return _line(target, around, t)
    if n_risks == 2:
        return _plane(target, around, t, handles(values))
    if n_risks == 3:
        return (_surface if values["picture"] == "3d" else _triangle)(target, around)
    return _projection(target, around)


def front_points(
    places: Floats,
    rows: NDArray[np.intp],
    *,
    size: float,
    hover: str | list[str] = "look from here",
) -> Trace:
    """Front models that a click chooses."""
    x, y = places[:, rows]
    return plot.points(x, y, theme.FRONT, size=size, hover=hover, customdata=rows)


def pair_traces(places: Floats, study: Study, around: Neighbourhood) -> list[Trace]:
    """The front model, the rival that it loses most to, and the target's minimiser."""
    x, y = places[:, [around.pair.model, around.pair.rival, study.minimiser]]
    return [
        plot.line(x[:2], y[:2], theme.INK, width=1.5),
        plot.points(x[:1], y[:1], theme.FRONT, size=14),
        plot.points(x[2:], y[2:], theme.TARGET, size=16, symbol=theme.TARGET_SYMBOL),
        plot.points(x[1:2], y[1:2], theme.INK, size=19, symbol="circle-open"),
    ]


def pair_labels(
    places: Floats, study: Study, around: Neighbourhood, model: str = "h′", rival: str = "h"
) -> list[Label]:
    pair = around.pair
    x, y = places[:, [pair.model, pair.rival, study.minimiser]].tolist()
    labels = [Label(x[0], y[0], model, theme.FRONT, "left")]
    if pair.rival == study.minimiser and pair.rival != pair.model:
        return [*labels, Label(x[1], y[1], f" {rival}, the target's best", theme.TARGET)]
    if pair.rival != pair.model:
        labels.append(Label(x[1], y[1], f" {rival}", theme.INK))
    return [*labels, Label(x[2], y[2], " the target's best", theme.TARGET)]


def plane_region(corner: NDArray[np.float64], far: NDArray[np.float64] | float) -> Trace:
    """All that lies above and to the right of a corner."""
    right, top = np.broadcast_to(far, 2)
    return plot.rectangles(corner[0], corner[1], right, top, REGION, opacity=0.1, edge=1)


def _models(places: Floats, study: Study, *, every: int = 1) -> list[Trace]:
    x, y = places[:, ~study.front]
    return [
        plot.points(x, y, theme.BEATEN, size=5),
        front_points(places, np.flatnonzero(study.front)[::every], size=4),
    ]


def _rings(places: Floats, rows: NDArray[np.bool_]) -> Trace:
    x, y = places[:, rows]
    return plot.points(x, y, theme.tint(REGION, 0.25), size=9.5)


def _contours(target: Target) -> Trace:
    x, y = contour_lines(target, -0.05, _TOP).round(3)
    return plot.line(x, y, _CONTOUR, width=1)


def _line(target: Target, around: Neighbourhood, t: float) -> Figure:
    study = target_study(target)
    places, along = np.array([study.risks[:, 0], study.target_risks]), np.linspace(0, 0.5, 60)
    return Figure(
        "One benchmark: the front is its single best model",
        [
            plot.rectangles(places[0, 0] - t, -1, 2, 2, REGION, opacity=0.1, edge=1),
            plot.line(along, target(along[:, None]), _CONTOUR, width=2),
            *_models(places, study),
            *pair_traces(places, study, around),
        ],
        plot.plane(
            plot.axis("risk R<sub>1</sub>", (-0.42, 0.5)), plot.axis("target risk", (-0.03, 0.55))
        ),
        labels=pair_labels(places, study, around),
        caption="Shaded: at most t better than h′. No model is better, so t changes nothing.",
    )


def _plane(target: Target, around: Neighbourhood, t: float, dragged: str) -> Figure:
    study = target_study(target)
    places, corner = study.risks.T, study.risks[around.pair.model] - t
    x, y = places[:, study.front]
    words = [Label(max(corner[0], 0) + 0.3, _TOP - 0.04, "at most t better than h′", REGION)]
    if target.kind == "patch":
        models = hypothesis_class(target.shape)
        right, top = models.patch_centre + 0.7 * models.patch_radius
        words.append(Label(right, top, "bad patch", theme.ALERT))
    return Figure(
        "The target's contours over the risk plane",
        [
            _contours(target),
            plane_region(corner, 2.0),
            plot.line(x, y, theme.FRONT),
            *_models(places, study, every=4),
            *pair_traces(places, study, around),
        ],
        risk_plane(top=_TOP),
        labels=[*pair_labels(places, study, around), *words],
        caption=HINT,
        click="from",
        handles=dragged,
    )


@lru_cache(maxsize=32)
def _shading(target: Target) -> list[Trace]:
    front = target.shape.front(1500)
    values = target(front.risks)
    levels = (values.max() - values) / (np.ptp(values) or 1.0)
    return triangle.shaded(front.coordinates, levels, theme.TARGET, opacities=_SHADES)


def _triangle(target: Target, around: Neighbourhood) -> Figure:
    study, models = target_study(target), hypothesis_class(target.shape)
    places = triangle.to_plane(models.front.coordinates[models.bases])
    return Figure(
        "The target on the front: a stronger colour is better",
        [
            *_shading(target),
            triangle.outline(),
            _rings(places, around.within & study.front),
            front_points(places, np.flatnonzero(study.front), size=3),
            *pair_traces(places, study, around),
        ],
        triangle.layout(),
        labels=[*pair_labels(places, study, around), *triangle.corner_labels()],
        caption=f"Haloed: at most t better than h′. {HINT}",
        click="from",
    )


def _surface(target: Target, around: Neighbourhood) -> Figure:
    study, pair = target_study(target), around.pair

    def at(rows: Any) -> dict[str, Any]:
        return dict(zip("xyz", study.risks[rows].T, strict=True)) | {"hoverinfo": "skip"}

    def dots(rows: Any, name: str, colour: str, size: float, symbol: str = "circle") -> Trace:
        marker = {"color": colour, "size": size, "symbol": symbol}
        return {"type": "scatter3d", "mode": "markers", "name": name, "marker": marker, **at(rows)}

    cells = dict(zip("ijk", hypothesis_class(target.shape).triangles.T, strict=True))
    shades = {
        "intensity": study.target_risks[study.front],
        "colorscale": [[0, theme.TARGET], [1, theme.GRID]],
        "showscale": False,
    }
    box = {
        f"{name}axis": plot.axis(f"R<sub>{k}</sub>", (0, _TOP)) for k, name in enumerate("xyz", 1)
    }
    return Figure(
        "The target on the front: a stronger colour is better",
        [
            {"type": "mesh3d", "opacity": 0.6, **at(study.front), **cells, **shades},
            dots(~study.front & ~around.within, "beaten", theme.BEATEN, 2),
            dots(around.within, "at most t better", theme.tint(REGION, 0.6), 2.5),
            dots([pair.model], "h′", theme.FRONT, 7),
            dots([pair.rival], "h", theme.INK, 9, "circle-open"),
            dots([study.minimiser], "target's best", theme.TARGET, 7, "cross"),
        ],
        {
            "scene": {"aspectmode": "cube", "camera": plot.CAMERA, **box},
            "margin": dict.fromkeys("lrtb", 0),
            "dragmode": "turntable",
        },
        caption="Drag to turn.",
    )


def _projection(target: Target, around: Neighbourhood) -> Figure:
    study, n_risks = target_study(target), target.shape.n_risks
    places, layout = to_plane(target, study.risks), risk_plane(top=_TOP)
    summary = "worst" if target.kind == "worst" else "mean"
    layout["yaxis"]["title"] = {"text": f"{summary} of R<sub>2</sub> to R<sub>{n_risks}</sub>"}
    exact = (
        ""
        if target.c == 0 and target.kind != "patch"
        else " Contours hold where the other risks agree."
    )
    return Figure(
        f"{n_risks} risks, projected",
        [
            _contours(target),
            _rings(places, around.within),
            *_models(places, study),
            *pair_traces(places, study, around),
        ],
        layout,
        labels=pair_labels(places, study, around),
        caption=f"Haloed: at most t better than h′.{exact}",
        click="from",
    )
