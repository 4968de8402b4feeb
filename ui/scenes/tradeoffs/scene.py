"""Model space beside risk space: dominance, the front, and which trade-offs are proper."""

from functools import partial

import numpy as np

from paretoscope.core.pareto.fronts import gain_to_loss, is_proper, model_space, relations
from paretoscope.core.phrases import count
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Frame, Readout
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common import fronts
from paretoscope.ui.settings import Choice, Pick, Slider, Values, steps
from paretoscope.ui.workspace import Workspace

from .figures import Marks, Models, family_panels, ratio_text, table_panels

_LIMITS = (*steps(1.0, 4.9, 0.1), *steps(5.0, 19.5, 0.5), *steps(20.0, 100.0, 5.0))
_MOST_DRAWN = 400


def tradeoffs_scene(workspace: Workspace) -> Scene:
    limit = Slider("limit", "Gain-to-loss limit", _LIMITS, default=5.0)
    shape, *rest = fronts.front_settings(p=2.5)
    three: Values = {"front": ["lp", "quadratic"], "K": [3]}
    view = Choice("view", "Risks", {"flat": "Flat", "3d": "3D"}, default="flat", when=three)
    axes = [
        Choice(
            key,
            f"{key} axis",
            {name: name for name in names},
            default=names[min(at, len(names) - 1)],
            menu=True,
            when={"front": ["table"]},
        )
        for names in [workspace.choices.benchmarks or ("",)]
        for at, key in enumerate("xy")
    ]
    settings = [shape, limit, *rest, view, *axes, Pick("model", "Clicked model")]
    return Scene("tradeoffs", settings, partial(_draw, workspace))


def _draw(workspace: Workspace, values: Values, quick: bool) -> Frame:
    if values["front"] == "table":
        marks = _marks(workspace.memo("tradeoffs", lambda: _table_models(workspace)), values)
        panels = table_panels(workspace, marks, values)
    else:
        space = model_space(fronts.shape_of(values))
        front, beaten = np.split(np.arange(len(space.risks)), [len(space.ratios)])
        marks = _marks(Models(space.risks, front, beaten, space.ratios, len(front)), values)
        panels = family_panels(marks, values)
    return Frame(
        panels,
        headline=_headline(marks),
        readouts=_readouts(marks),
        notes=_notes(marks, values),
        columns=(1, 1.4, 1)[: len(panels)],
    )


def _marks(models: Models, values: Values) -> Marks:
    picked = values["model"]
    if picked is None or picked >= len(models.risks):
        rows = models.beaten if len(models.beaten) else models.front
        centre = np.quantile(models.risks[rows], 0.42, axis=0)
        picked = int(rows[np.abs(models.risks[rows] - centre).max(axis=1).argmin()])
    return Marks(models, values["limit"], picked, relations(models.risks, picked))


def _table_models(workspace: Workspace) -> Models:
    comparison = workspace.comparison()
    drawn = plot.at_most(np.arange(len(comparison.front)), _MOST_DRAWN)
    ratios = gain_to_loss(comparison.risks[comparison.front], drawn)
    beaten = plot.at_most(np.flatnonzero(~comparison.solver.front), _MOST_DRAWN)
    size = len(comparison.front)
    return Models(comparison.risks, comparison.front[drawn], beaten, ratios, size, comparison.names)


def _picked_ratio(marks: Marks) -> float | None:
    at = np.flatnonzero(marks.models.front == marks.picked)
    return float(marks.models.ratios[at[0]]) if len(at) else None


def _headline(marks: Marks) -> str:
    better, worse = int(marks.related.better.sum()), int(marks.related.worse.sum())
    name = plain(marks.models.names[marks.picked], 50) if marks.models.names else "Your model"
    beats = f"dominates {coloured(count(worse, 'model'), theme.ALERT)}"
    if better:
        return (
            f"<b>{name}</b> {beats} but is dominated by {coloured(f'{better:,}', theme.BETTER)}, "
            f"so it is not in the {coloured('Pareto set', theme.FRONT)}. Click another model."
        )
    opening = f"<b>{name}</b> {beats} and none dominates it: it is {coloured('Pareto-optimal', theme.FRONT)}."
    if not (ratio := _picked_ratio(marks)):
        return opening
    verdict = "a proper" if is_proper(np.array(ratio), marks.limit) else "an improper"
    return (
        f"{opening} Leaving it can gain {ratio_text(ratio)} times as much on one risk as it loses on "
        f"another: <b>{verdict} trade-off</b> at the limit {marks.limit:g}."
    )


def _readouts(marks: Marks) -> list[Readout]:
    models = marks.models
    total = f"of {count(len(models.risks), 'model')}"
    return [
        Readout("In the Pareto set", f"{models.front_size:,}", total, theme.FRONT),
        Readout(
            "Proper trade-offs", f"{marks.proper.mean():.0%}", "of the front's models", theme.FRONT
        ),
        Readout(
            "Best gain-to-loss ratio",
            ratio_text(models.ratios.min()) if models.ratios.any() else "none",
            "on the front",
            theme.FRONT,
        ),
    ]


def _notes(marks: Marks, values: Values) -> list[str]:
    models, n_risks = marks.models, marks.models.risks.shape[1]
    notes = []
    if values["front"] == "drawn":
        notes.append(
            "Drag the three squares in risk space; your front carries over to the next pages."
        )
    if not models.ratios.any():
        notes.append("The front is a single point, so there is nothing to trade off.")
    elif n_risks > 2:
        notes.append("Dominance counts every risk, so in a picture of two it can look wrong.")
    if n_risks > 2 and not models.names:
        notes.append("Ratios come from a sample of the front, and the true ones may be higher.")
    if len(models.front) + len(models.beaten) < len(models.risks):
        notes.append(
            f"Only some models are drawn, and the share of proper ones is from {len(models.front):,} "
            f"of the front's {models.front_size:,}."
        )
    return notes
