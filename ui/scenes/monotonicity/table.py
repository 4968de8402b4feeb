"""Monotonicity on the visitor's table: one column as the target, the others as benchmarks."""

import numpy as np

from paretoscope.core.advice.monotone import HeldOut, example_with_targets, hold_out
from paretoscope.core.examples import example_items
from paretoscope.core.pareto.monotonicity import Neighbourhood
from paretoscope.core.phrases import count, number
from paretoscope.core.tables import BenchmarkTable
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Readout, Table
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.common.fronts import table_tolerance
from paretoscope.ui.settings import Choice, Setting, Values
from paretoscope.ui.workspace import Workspace

from .curves import OMEGA, modulus_figure
from .table_figures import (
    model_name,
    neighbourhood_figure,
    plane_figure,
    subset_figures,
    violations_figure,
    violations_table,
)

VIEWS = {"modulus": "Modulus", "violations": "Violations", "subsets": "Against K"}


def settings(workspace: Workspace) -> list[Setting]:
    names = list(_table(workspace).scores.columns)
    new_tasks = example_items().targets if workspace.is_example else ()
    options = {name: f"{name} (new task)" if name in new_tasks else name for name in names}
    default = (new_tasks or workspace.choices.benchmarks or names)[-1]
    when = {"front": ["table"]}
    return [
        Choice(
            "column", "Target", options, default=default, menu=True, when=when, clears=("from",)
        ),
        Choice("view", "Show", VIEWS, default="modulus", when=when),
    ]


def held_out(workspace: Workspace, column: str) -> HeldOut:
    def make() -> HeldOut:
        higher = {column: column not in workspace.choices.lower}
        comparison, table = workspace.comparison(), _table(workspace)
        return hold_out(comparison, column, table=table, higher_is_better=higher)

    return workspace.memo(("held out", column), make)


def draw(workspace: Workspace, values: Values) -> Frame:
    held, t, view = held_out(workspace, values["column"]), values["table_t"], values["view"]
    study, t_end = held.study, table_tolerance(workspace).stops[-1]
    panels: dict[str, Figure | Table]
    if view == "subsets":
        panels, headline = subset_figures(held, t, t_end), _subsets_headline(held)
    elif view == "violations":
        panels = {"list": violations_table(held), "pairs": violations_figure(held)}
        headline = _violations_headline(held)
    else:
        around = study.around(values["from"], t)
        lower = study.lower([0, min(t_end, study.lower.leads.max(initial=0.0))])
        heights = np.r_[0, lower, study.upper(t_end), t_end * held.shares_unit]
        span = plot.padded(heights[np.isfinite(heights)], 0.12)
        is_plane = len(held.benchmarks) == 2
        panels = {
            "space": plane_figure(held, around, t)
            if is_plane
            else neighbourhood_figure(held, around, t, t_end),
            "modulus": modulus_figure(study, around, t, t_end, span, diagonal=held.shares_unit),
        }
        headline = _modulus_headline(held, around, t)
    return Frame(panels, headline=headline, readouts=_readouts(held, t), notes=_notes(held, view))


def _table(workspace: Workspace) -> BenchmarkTable:
    return example_with_targets() if workspace.is_example else workspace.table


def _modulus_headline(held: HeldOut, around: Neighbourhood, t: float) -> str:
    pair, target = around.pair, plain(held.target, 40)
    is_worst = pair.model == held.study.attaining(t).model
    if pair.loss == 0:
        who = "No front model loses" if is_worst else f"{model_name(held, pair.model)} never loses"
        return f"{who} on {target} to a model that is at most t = {t:g} better on every benchmark."
    model = coloured(model_name(held, pair.model), theme.FRONT)
    loss = coloured(plain(held.amount(pair.loss)), theme.TARGET)
    return (
        f"{'The worst case: ' if is_worst else ''}{model} is nowhere more than {t:g} behind "
        f"<b>{model_name(held, pair.rival)}</b>, yet loses {loss} to it on {target}."
    )


def _violations_headline(held: HeldOut) -> str:
    found, target = held.study.violations, plain(held.target, 40)
    if not found.comparable:
        return "No model is as good as another on every benchmark, so monotonicity says nothing."
    share = coloured(f"{number(100 * found.share, 2)}&#37;", theme.ALERT)
    return (
        f"Of {count(found.comparable, 'pair')} in which one model is no worse on any benchmark, "
        f"it is worse on {target} in {f'{found.count:,} ({share})' if found.count else 'none'}."
    )


def _subsets_headline(held: HeldOut) -> str:
    subsets = held.subsets
    first, last = (count(round(n), "violation") for n in subsets.violations.median[[0, -1]])
    if len(subsets.sizes) == 1:
        return f"The one other benchmark leaves {first}. Choose more to see what K changes."
    return (
        f"One benchmark leaves {first} (the median), and all {subsets.sizes[-1]} leave "
        f"{coloured(last, theme.ALERT)}: adding a benchmark never adds one."
    )


def _readouts(held: HeldOut, t: float) -> list[Readout]:
    study, found = held.study, held.study.violations
    sign = "≥ " if study.upper.thinned else ""
    now, irreducible = (sign + plain(held.amount(study.upper(at))) for at in (t, 0.0))
    return [
        Readout(f"Modulus {OMEGA}(t)", now, f"at t = {t:g}", theme.TARGET),
        Readout(f"Irreducible error {OMEGA}(0)", irreducible, "", theme.ALERT),
        Readout("Floor", plain(held.amount(study.floor)), "best on the front − best of all"),
        Readout(
            "Violations",
            f"{'≥ ' if found.thinned else ''}{found.count:,}",
            f"of {found.comparable:,} comparable pairs",
        ),
    ]


def _notes(held: HeldOut, view: str) -> list[str]:
    both, study = held.comparison, held.study
    better = "higher" if both.higher_is_better[-1] else "lower"
    notes = [
        f"{count(len(both.names), 'model')} on {count(len(held.benchmarks), 'benchmark')}; "
        f"{better} is better on {plain(held.target, 40)}. Noise in the scores also causes "
        "violations."
    ]
    if both.left_out:
        notes.append(f"Left out for a missing score: {count(len(both.left_out), 'model')}.")
    if not held.shares_unit:
        notes.append(f"The target's unit is not t's, so the line {OMEGA} = t is not drawn.")
    if study.upper.thinned:
        notes.append(
            f"The table is too large for every pair: {OMEGA} tries the target's best models and a "
            "sample of the others as rivals, so its true value may be higher."
        )
    if study.violations.thinned:
        sample = count(study.violations.n_models, "model")
        notes.append(f"Violations and the lower modulus are those of a sample of {sample}.")
    if view == "subsets" and held.subsets.thinned:
        notes.append(f"These curves use a sample of {count(held.subsets.n_models, 'model')}.")
    return notes
