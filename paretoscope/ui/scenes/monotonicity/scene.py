"""The page /monotonicity: its controls, and a target over the risk space of a smooth front."""

from functools import lru_cache
from typing import Any

import numpy as np

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.pareto.monotonicity import Neighbourhood, Study
from paretoscope.core.pareto.targets import (
    DEFAULT_C,
    Target,
    contour_lines,
    hypothesis_class,
    moduli_by_risk_count,
    target_study,
    to_plane,
)
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Trace
from paretoscope.ui.markup import coloured, invitation
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common import triangle
from paretoscope.ui.scenes.common.fronts import (
    MAX_RISKS,
    WITH_THREE_RISKS,
    front_settings,
    handles,
    risk_box,
    risk_plane,
    shape_of,
)
from paretoscope.ui.settings import Choice, Pick, Setting, Slider, Values, steps
from paretoscope.ui.workspace import Workspace

from .modulus import (
    CLICK_HINT,
    OMEGA,
    REGION_COLOUR,
    front_points,
    k_axis,
    modulus_figure,
    plane_region,
    study_readouts,
    with_pair,
)

_TARGETS = {
    "approximate": "nearly monotone",
    "mixture": "mixture",
    "worst": "worst risk",
    "patch": "bad patch",
}
_T_END = 0.4


_MODULUS_SPAN = (-0.25, 0.56)

_TOP = 1.2
_HALOES = "Models with a halo lead the marked one by at most t on every benchmark."
_SHADED_TITLE = "The target on the front: a stronger colour is better"
_CONTOUR_COLOUR = theme.tint(theme.TARGET, 0.4)
_SHADES = (0.03, 0.08, 0.14, 0.21, 0.29, 0.38)


def monotonicity_scene(workspace: Workspace) -> Scene:
    return Scene("monotonicity", _page_settings(), _draw)


def _page_settings() -> list[Setting]:
    return [
        Slider(
            "t",
            "Tolerance t",
            steps(0.0, _T_END, 0.005),
            default=0.1,
            help="How far behind a rival you accept to be, on each benchmark.",
        ),
        Slider(
            "c",
            "Pull c",
            steps(0.0, 8.0, 0.1),
            default=DEFAULT_C,
            when={"target": ["approximate"]},
            help="How strongly the target is pulled toward a point behind the front. At 0 it is monotone.",
        ),
        Slider(
            "w",
            "Weight w",
            steps(0.0, 1.0, 0.01),
            default=0.5,
            when={"target": ["approximate", "mixture", "patch"]},
            help="The first benchmark's weight in the target. The others share the rest.",
        ),
        Choice("target", "Target", _TARGETS, default="approximate", menu=True),
        *front_settings(),
        Choice(
            "picture",
            "Picture",
            {"triangle": "Triangle", "3d": "3D"},
            default="triangle",
            when=WITH_THREE_RISKS,
        ),
        Pick("from", "The marked model on the front"),
    ]


def _draw(values: Values, quick: bool) -> Frame:
    target = Target(shape_of(values), values["target"], w=values["w"], c=values["c"])
    study, t = target_study(target), values["t"]
    around = study.around(values["from"], t)
    resolution = hypothesis_class(target.shape).front.resolution
    panels = {
        "space": _space_figure(target, around, t, values),
        "modulus": modulus_figure(study, around, t, _T_END, _MODULUS_SPAN, resolution=resolution),
    }
    if target.shape.n_risks > 3:
        panels["K"] = _against_k(target, t)
    return Frame(
        panels,
        headline=_headline(study, around, t),
        readouts=study_readouts(study, t, number),
        notes=[_note(study, t, resolution)],
        columns=(1, 1.15, 0.8)[: len(panels)],
    )


def _headline(study: Study, around: Neighbourhood, t: float) -> str:
    loss = coloured(number(study.upper(t), 2), theme.TARGET)
    if around.pair.model != study.attaining(t).model:
        return (
            f"The {coloured('marked model', theme.FRONT)} loses {number(around.pair.loss, 2)} on the "
            f"target to its strongest rival at t = {t:g}. No front model loses over {loss}."
        )
    opening = (
        f"A front model that trails another by at most {t:g} on every benchmark can lose {loss} to "
        "it on the target"
    )
    irreducible = study.upper(0.0)
    if irreducible > 0:
        return f"{opening}, and {coloured(number(irreducible, 2), theme.ALERT)} even at t = 0."
    if study.violations.count:
        return f"{opening}. At t = 0 it loses nothing, although the target is not monotone."
    return f"{opening}, and nothing at t = 0: the target is monotone on these models."


def _note(study: Study, t: float, resolution: float) -> str:
    text = (
        f"The numbers are exact for these {len(study.risks)} models: "
        f"{count(int(study.front.sum()), 'point')} of the front, and some dominated ones behind it."
    )
    if t < resolution:
        text += (
            f" Neighbours lie up to {number(resolution, 2)} apart, which is more than t. With more "
            f"models between them, {OMEGA}(t) could be much higher."
        )
    return text


def _space_figure(target: Target, around: Neighbourhood, t: float, values: Values) -> Figure:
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
    traces = [
        plot.rectangles(places[0, 0] - t, -1, 2, 2, REGION_COLOUR, opacity=0.1, edge=1),
        plot.line(along, target(along[:, None]), _CONTOUR_COLOUR, width=2),
        *_models(places, study),
    ]
    figure = Figure(
        "One benchmark: the front is its single best model",
        traces,
        plot.plane(
            plot.axis("risk on the benchmark", (-0.42, 0.5)),
            plot.axis("target risk", (-0.03, 0.55)),
        ),
        caption="Rivals lie in the shaded region. No model leads the best one, so t changes nothing.",
    )
    return with_pair(figure, places, study, around)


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
    front = plot.line(x, y, theme.FRONT)
    figure = Figure(
        "Each thin line joins equal target risks",
        [contours(target), plane_region(corner, 2.0), front, *_models(places, study, every=4)],
        risk_plane(top=_TOP),
        labels=labels,
        caption=CLICK_HINT,
        click="from",
        handles=dragged,
    )
    return with_pair(figure, places, study, around)


@lru_cache(maxsize=32)
def _shading(target: Target) -> list[Trace]:
    front = target.shape.front(1500)
    values = target(front.risks)
    levels = (values.max() - values) / (np.ptp(values) or 1.0)
    return triangle.shaded(front.coordinates, levels, theme.TARGET, opacities=_SHADES)


def _triangle(target: Target, around: Neighbourhood) -> Figure:
    study, models = target_study(target), hypothesis_class(target.shape)
    places = triangle.to_plane(models.front.coordinates[models.bases])
    traces = [
        *_shading(target),
        triangle.outline(),
        _haloes(places, around.within & study.front),
        front_points(places, np.flatnonzero(study.front), size=3),
    ]
    figure = triangle.figure(_SHADED_TITLE, traces, caption=f"{_HALOES} {CLICK_HINT}", click="from")
    return with_pair(figure, places, study, around)


def _surface(target: Target, around: Neighbourhood) -> Figure:
    study, pair = target_study(target), around.pair

    def dots(rows: Any, name: str, colour: str, size: float, symbol: str = "circle") -> Trace:
        return plot.dots_3d(study.risks[rows], colour, name=name, size=size, symbol=symbol)

    shades = {
        "intensity": study.target_risks[study.front],
        "colorscale": [[0, theme.TARGET], [1, theme.GRID]],
        "showscale": False,
    }
    triangles = hypothesis_class(target.shape).triangles
    traces = [
        plot.surface(study.risks[study.front], triangles, opacity=0.6) | shades,
        dots(~study.front & ~around.within, "dominated", theme.BEATEN, 2),
        dots(around.within, "rivals", theme.tint(REGION_COLOUR, 0.6), 2.5),
        dots([pair.model], "marked model", theme.FRONT, 7),
        dots([pair.rival], "strongest rival", theme.INK, 9, "circle-open"),
        dots([study.minimiser], "target's best", theme.TARGET, 7, "cross"),
    ]
    return Figure(_SHADED_TITLE, traces, risk_box(_TOP), caption=invitation("Drag to turn."))


def _projection(target: Target, around: Neighbourhood) -> Figure:
    study = target_study(target)
    places, layout = to_plane(target, study.risks), risk_plane(top=_TOP)
    summary = "worst" if target.kind == "worst" else "mean"
    layout["yaxis"]["title"] = {"text": f"{summary} of the other risks"}
    caption = _HALOES
    if target.c != 0 or target.kind == "patch":
        caption += " The thin lines are exact only for models whose other risks are equal."
    title = f"{target.shape.n_risks} benchmarks, drawn on two axes"
    traces = [contours(target), _haloes(places, around.within), *_models(places, study)]
    figure = Figure(title, traces, layout, caption=caption, click="from")
    return with_pair(figure, places, study, around)


def _against_k(target: Target, t: float) -> Figure:
    """ω̄(t) and ω̄(0) at each number of benchmarks, with a mark at the target's own."""
    sizes, size = range(1, MAX_RISKS + 1), target.shape.n_risks
    moduli = moduli_by_risk_count(target, sizes)
    at_t = [modulus(t) for modulus in moduli]
    at_zero = [modulus(0.0) for modulus in moduli]
    return Figure(
        "With more benchmarks",
        [
            plot.line(sizes, at_zero, theme.ALERT, width=1.5, dash="dot"),
            plot.line(sizes, at_t, theme.TARGET),
            plot.points([size], [at_t[sizes.index(size)]], theme.TARGET, size=13),
        ],
        plot.plane(k_axis(sizes), plot.axis("modulus of these models", (-0.05, _MODULUS_SPAN[1]))),
        labels=[
            Label(sizes[1], at_t[1], f"{OMEGA}(t)", theme.TARGET, "above"),
            Label(sizes[2], at_zero[2], f"{OMEGA}(0)", theme.ALERT, "below"),
        ],
    )
