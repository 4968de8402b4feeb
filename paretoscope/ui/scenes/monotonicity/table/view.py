"""The frames for the visitor's table: one column is the target, and the others are benchmarks."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from paretoscope.core.advice.monotone import HeldOut, hold_out
from paretoscope.core.pareto.monotonicity import Neighbourhood
from paretoscope.ui import plot
from paretoscope.ui.frame import Figure, Frame, Table
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.digits import all_digits
from paretoscope.ui.scenes.common.fronts import table_tolerance
from paretoscope.ui.scenes.monotonicity.figures import modulus_figure
from paretoscope.ui.scenes.monotonicity.settings import column_choice, table_with_targets
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import figures, words


def draw(workspace: Workspace, values: Values) -> Frame:
    held = _held_out(workspace, values["column"])
    t, view = values["table_t"], values["view"]
    t_end = table_tolerance(workspace).stops[-1]
    panels: Mapping[str, Figure | Table]
    if view == "subsets":
        panels = figures.subset_figures(held, t, t_end)
        headline = words.subsets_headline(held)
    elif view == "violations":
        panels = {"list": figures.violations_table(held), "pairs": figures.violations_figure(held)}
        headline = words.violations_headline(held)
    else:
        around = held.study.around(values["from"], t)
        panels = _modulus_panels(held, around, t, t_end)
        headline = words.modulus_headline(held, around, t)
    columns = [1.0] * len(panels)
    if workspace.example_key == "digits":
        panels, columns = {**panels, "digits": all_digits(held.target)}, [*columns, 0.65]
    return Frame(
        panels,
        headline=headline,
        readouts=words.readouts(held, t),
        notes=words.notes(held, view),
        columns=columns,
    )


def violations_scene(workspace: Workspace) -> Scene:
    """The violations alone, for a lecture that has not come to the modulus yet."""

    def draw_violations(values: Values, quick: bool) -> Frame:
        held = _held_out(workspace, values["column"])
        return Frame(
            {"pairs": figures.violations_figure(held), "counts": figures.violations_by_size(held)},
            headline=words.subsets_headline(held),
            notes=words.notes(held, "subsets"),
        )

    column = replace(column_choice(workspace), when={}, clears=())
    return Scene("violations", [column], draw_violations)


def _held_out(workspace: Workspace, column: str) -> HeldOut:
    def make() -> HeldOut:
        higher = {column: column not in workspace.choices.lower}
        table = table_with_targets(workspace)
        return hold_out(workspace.comparison(), column, table=table, higher_is_better=higher)

    return workspace.memo(("held out", column), make)


def _modulus_panels(
    held: HeldOut, around: Neighbourhood, t: float, t_end: float
) -> dict[str, Figure]:
    if len(held.benchmarks) == 2:
        space = figures.plane_figure(held, around, t)
    else:
        space = figures.neighbourhood_figure(held, around, t, t_end)
    span = _modulus_span(held, t_end)
    modulus = modulus_figure(held.study, around, t, t_end, span, diagonal=held.shares_unit)
    return {"space": space, "modulus": modulus}


def _modulus_span(held: HeldOut, t_end: float) -> tuple[float, float]:
    """A vertical range that holds both moduli up to `t_end`, and the line ω̄ = t if it is drawn."""
    study = held.study
    last_lead = min(t_end, study.lower.leads.max(initial=0.0))
    diagonal_end = t_end if held.shares_unit else 0.0
    heights = np.r_[0, study.lower([0, last_lead]), study.upper(t_end), diagonal_end]
    return plot.padded(heights[np.isfinite(heights)], 0.12)
