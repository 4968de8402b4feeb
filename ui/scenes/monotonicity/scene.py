"""When do benchmarks say something about a new task? The settings, and the front families."""

from dataclasses import replace
from functools import partial

from paretoscope.core.pareto.monotonicity import (
    PULL,
    Neighbourhood,
    Study,
    Target,
    hypothesis_class,
    target_study,
)
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Figure, Frame, Readout
from paretoscope.ui.markup import coloured
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.fronts import (
    MOST_RISKS,
    SMOOTH,
    front_settings,
    shape_of,
    table_tolerance,
)
from paretoscope.ui.settings import Choice, Pick, Setting, Slider, Values, steps
from paretoscope.ui.workspace import Workspace

from . import table
from .curves import OMEGA, against_k, modulus_figure
from .space import space_figure

KEY = "monotonicity"
TARGETS = {
    "approximate": "nearly monotone",
    "mixture": "mixture",
    "worst": "worst risk",
    "patch": "bad patch",
}
T_END = 0.4


def monotonicity_scene(workspace: Workspace) -> Scene:
    smooth = {"front": list(SMOOTH)}
    settings: list[Setting] = [
        Slider("t", "Tolerance t", steps(0.0, T_END, 0.005), default=0.1, when=smooth),
        table_tolerance(workspace),
        Slider(
            "c",
            "Off monotone c",
            steps(0.0, 8.0, 0.1),
            default=PULL,
            when=smooth | {"target": ["approximate"]},
            help="How strongly the target prefers a point behind the front. At 0 it is monotone.",
        ),
        Slider(
            "w",
            "Weight w",
            steps(0.0, 1.0, 0.01),
            default=0.5,
            when=smooth | {"target": ["approximate", "mixture", "patch"]},
            help="The first benchmark's weight in the target. The others share the rest.",
        ),
        Choice("target", "Target", TARGETS, default="approximate", menu=True, when=smooth),
        *table.settings(workspace),
        *front_settings(),
        Choice(
            "picture",
            "Picture",
            {"triangle": "Triangle", "3d": "3D"},
            default="triangle",
            when={"front": ["lp", "quadratic"], "K": [3]},
        ),
        Pick("from", "The front model to look from"),
    ]
    return Scene(KEY, settings, partial(_draw, workspace))


def _draw(workspace: Workspace, values: Values, quick: bool) -> Frame:
    if values["front"] == "table":
        return table.draw(workspace, values)
    target = Target(shape_of(values), values["target"], w=values["w"], c=values["c"])
    study, t, n_risks = target_study(target), values["t"], target.shape.n_risks
    around = study.around(values["from"], t)
    resolution = hypothesis_class(target.shape).front.resolution
    panels = {
        "space": space_figure(target, around, t, values),
        "modulus": modulus_figure(study, around, t, T_END, (-0.25, 0.56), resolution=resolution),
    }
    if n_risks > 3:
        panels["K"] = _against_k(target, t)
    notes = [
        f"The numbers are exact for these {len(study.risks)} models: "
        f"{count(int(study.front.sum()), 'point')} of the front, and copies moved back from it."
    ]
    if t < resolution:
        notes[0] += (
            f" They lie up to {number(resolution, 2)} apart, which is more than t, so the whole "
            f"front's {OMEGA}(t) may be well above theirs."
        )
    return Frame(
        panels,
        headline=_headline(study, around, t),
        readouts=_readouts(study, t),
        notes=notes,
        columns=(1, 1.15, 0.8)[: len(panels)],
    )


def _against_k(target: Target, t: float) -> Figure:
    sizes = range(1, MOST_RISKS + 1)
    moduli = [
        target_study(replace(target, shape=replace(target.shape, n_risks=size))).upper
        for size in sizes
    ]
    at_t, at_zero = ([modulus(at) for modulus in moduli] for at in (t, 0.0))
    return against_k(sizes, at_t, at_zero, target.shape.n_risks, top=0.56)


def _headline(study: Study, around: Neighbourhood, t: float) -> str:
    loss = coloured(number(study.upper(t), 2), theme.TARGET)
    if around.pair.model != study.attaining(t).model:
        return (
            f"The {coloured('model you chose', theme.FRONT)} loses {number(around.pair.loss, 2)} on "
            f"the target to the best one at most {t:g} better. No front model loses over {loss}."
        )
    opening = (
        f"A front model at most {t:g} behind on every benchmark loses up to {loss} on the target"
    )
    if (irreducible := study.upper(0.0)) > 0:
        return f"{opening}, and {coloured(number(irreducible, 2), theme.ALERT)} even at t = 0."
    if study.violations.count:
        return f"{opening}. At t = 0 it loses nothing, although the target is not monotone."
    return f"{opening}, and nothing at t = 0: the target is monotone on these models."


def _readouts(study: Study, t: float) -> list[Readout]:
    found = study.violations
    return [
        Readout(f"Modulus {OMEGA}(t)", number(study.upper(t)), f"at t = {t:g}", theme.TARGET),
        Readout(f"Irreducible error {OMEGA}(0)", number(study.upper(0.0)), "", theme.ALERT),
        Readout("Floor", number(study.floor), "best on the front − best of all"),
        Readout("Violations", f"{found.count:,}", f"of {found.comparable:,} comparable pairs"),
    ]
