"""A target over a front family's risk space, with the models at most t better than one of them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.pareto.monotonicity import (
    Neighbourhood,
    Study,
    Target,
    UpperModulus,
    contour_lines,
    hypothesis_class,
    target_study,
    to_plane,
)
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import invitation
from paretoscope.ui.scenes.common import triangle
from paretoscope.ui.scenes.common.fronts import handles, risk_box, risk_plane
from paretoscope.ui.scenes.monotonicity.figures import (
    REGION_COLOUR,
    front_points,
    k_axis,
    pair_labels,
    pair_traces,
    plane_region,
)
from paretoscope.ui.scenes.monotonicity.words import CLICK_HINT, OMEGA
from paretoscope.ui.settings import Values

_TOP = 1.2
_HALOES = "Models with a halo lead the marked one by at most t on every benchmark."
_CONTOUR_COLOUR = theme.tint(theme.TARGET, 0.4)
_SHADES = (0.03, 0.08, 0.14, 0.21, 0.29, 0.38)


def space_figure(target: Target, around: Neighbourhood, t: float, values: Values) -> Figure:
    n_risks = target.shape.n_risks
    if n_risks == 1:
        return _line(target, around, t)
    if n_risks == 2:
        return _plane(target, around, t, handles(values))
    if n_risks == 3:
        is_3d = values["picture"] == "3d"
        return _surface(target, around) if is_3d else _triangle(target, around)
    return _projection(target, around)


def _models(places: Floats, study: Study, *, every: int = 1) -> list[Trace]:
    x, y = places[:, ~study.front]
    return [
        plot.points(x, y, theme.BEATEN, size=5),
        front_points(places, np.flatnonzero(study.front)[::every], size=4),
    ]


def _haloes(places: Floats, rows: Mask) -> Trace:
    x, y = places[:, rows]
    return plot.points(x, y, theme.tint(REGION_COLOUR, 0.25), size=9.5)


def contours(target: Target) -> Trace:
    """Thin lines, each through points of equal risk on `target`."""
    x, y = contour_lines(target, -0.05, _TOP).round(3)
    return plot.line(x, y, _CONTOUR_COLOUR, width=1)


def _line(target: Target, around: Neighbourhood, t: float) -> Figure:
    study = target_study(target)
    places, along = np.array([study.risks[:, 0], study.target_risks]), np.linspace(0, 0.5, 60)
    return Figure(
        "One benchmark: the front is its single best model",
        [
            plot.rectangles(places[0, 0] - t, -1, 2, 2, REGION_COLOUR, opacity=0.1, edge=1),
            plot.line(along, target(along[:, None]), _CONTOUR_COLOUR, width=2),
            *_models(places, study),
            *pair_traces(places, study, around),
        ],
        plot.plane(
            plot.axis("risk on the benchmark", (-0.42, 0.5)),
            plot.axis("target risk", (-0.03, 0.55)),
        ),
        labels=pair_labels(places, study, around),
        caption="Rivals lie in the shaded region. No model leads the best one, so t changes nothing.",
    )


def _plane(target: Target, around: Neighbourhood, t: float, dragged: str) -> Figure:
    study = target_study(target)
    places, corner = study.risks.T, study.risks[around.pair.model] - t
    x, y = places[:, study.front]
    labels = [
        Label(max(corner[0], 0) + 0.3, _TOP - 0.04, "rivals: at most t better", REGION_COLOUR)
    ]
    if target.kind == "patch":
        models = hypothesis_class(target.shape)
        right, top = models.patch_centre + 0.7 * models.patch_radius
        labels.append(Label(right, top, "bad patch", theme.ALERT))
    return Figure(
        "Each thin line joins equal target risks",
        [
            contours(target),
            plane_region(corner, 2.0),
            plot.line(x, y, theme.FRONT),
            *_models(places, study, every=4),
            *pair_traces(places, study, around),
        ],
        risk_plane(top=_TOP),
        labels=[*pair_labels(places, study, around), *labels],
        caption=CLICK_HINT,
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
            _haloes(places, around.within & study.front),
            front_points(places, np.flatnonzero(study.front), size=3),
            *pair_traces(places, study, around),
        ],
        triangle.layout(),
        labels=[*pair_labels(places, study, around), *triangle.corner_labels()],
        caption=f"{_HALOES} {CLICK_HINT}",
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
    return Figure(
        "The target on the front: a stronger colour is better",
        [
            {"type": "mesh3d", "opacity": 0.6, **at(study.front), **cells, **shades},
            dots(~study.front & ~around.within, "dominated", theme.BEATEN, 2),
            dots(around.within, "rivals", theme.tint(REGION_COLOUR, 0.6), 2.5),
            dots([pair.model], "marked model", theme.FRONT, 7),
            dots([pair.rival], "strongest rival", theme.INK, 9, "circle-open"),
            dots([study.minimiser], "target's best", theme.TARGET, 7, "cross"),
        ],
        risk_box(_TOP),
        caption=invitation("Drag to turn."),
    )


def _projection(target: Target, around: Neighbourhood) -> Figure:
    study, n_risks = target_study(target), target.shape.n_risks
    places, layout = to_plane(target, study.risks), risk_plane(top=_TOP)
    summary = "worst" if target.kind == "worst" else "mean"
    layout["yaxis"]["title"] = {"text": f"{summary} of the other risks"}
    caption = _HALOES
    if target.c != 0 or target.kind == "patch":
        caption += " The thin lines are exact only for models whose other risks are equal."
    return Figure(
        f"{n_risks} benchmarks, drawn on two axes",
        [
            contours(target),
            _haloes(places, around.within),
            *_models(places, study),
            *pair_traces(places, study, around),
        ],
        layout,
        labels=pair_labels(places, study, around),
        caption=caption,
        click="from",
    )


def against_k(
    sizes: Sequence[int], moduli: Sequence[UpperModulus], t: float, size: int, *, top: float
) -> Figure:
    """ω̄(t) and ω̄(0) at each of `sizes` benchmarks, with a mark at the present `size`."""
    at_t = [modulus(t) for modulus in moduli]
    at_zero = [modulus(0.0) for modulus in moduli]
    return Figure(
        "With more benchmarks",
        [
            plot.line(sizes, at_zero, theme.ALERT, width=1.5, dash="dot"),
            plot.line(sizes, at_t, theme.TARGET),
            plot.points([size], [at_t[sizes.index(size)]], theme.TARGET, size=13),
        ],
        plot.plane(k_axis(sizes), plot.axis("modulus of these models", (-0.05, top))),
        labels=[
            Label(sizes[1], at_t[1], f"{OMEGA}(t)", theme.TARGET, "above"),
            Label(sizes[2], at_zero[2], f"{OMEGA}(0)", theme.ALERT, "below"),
        ],
    )
