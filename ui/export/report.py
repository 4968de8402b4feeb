"""A table's shortlist as one file to pass on: the answer, its grounds, and how to get it again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from paretoscope.core import InputError
from paretoscope.core.advice import describe
from paretoscope.core.advice.backtest import quick_summary
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.export import shortlist_command
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.core.phrases import count, listed
from paretoscope.ui.frame import Figure, Frame, Table
from paretoscope.ui.scenes.benchmarks import result_of, shortlist_scene, trust_scene
from paretoscope.ui.settings import Values, resolve
from paretoscope.ui.workspace import Workspace

from .document import render
from .recording import Recording

_MAX_ROWS = 200
_MAX_NAMED = 20
_FIGURE_HEIGHT = 340

Row = Sequence[str]


@dataclass(frozen=True)
class _BacktestSection:
    """The back-test's words and pictures, or the reason why there is no back-test."""

    headline: str = ""
    panels: Sequence[dict[str, Any]] = ()
    notes: Sequence[str] = ()
    problem: str = ""


def report_file(workspace: Workspace, values: Values) -> bytes:
    """An HTML report on the shortlist of a workspace's table, laid out by templates/report.html.

    `values` are settings of the shortlist scene, such as `size`. Those left out take their defaults.
    """
    scene = shortlist_scene(workspace)
    values = resolve(scene.settings, values)
    result = result_of(workspace.comparison(), values)
    comparison, panels = result.comparison, scene.frame(values).panels
    command = shortlist_command(result, workspace.name, workspace.read_options, workspace.edits)
    return render(
        "report.html",
        title=f"Which models of {workspace.name} to try",
        doubts=workspace.table.doubts,
        headline=describe.shortlist.headline(result),
        held_out=describe.backtest.summary(
            comparison, quick_summary(result, groups=workspace.groups)
        ),
        members=[(m.name, m.strength, m.deficit, f"{m.stands_for:,}") for m in result.members],
        shortlist_notes=_shortlist_notes(result),
        figures=[_still_view(panels["front"]), _still_view(panels["curve"])],
        backtest=_backtest(workspace, result),
        choices=_choices(workspace, result),
        reading=_reading(workspace),
        reading_notes=comparison.all_notes,
        columns=_columns(workspace, comparison),
        left_out=_left_out(comparison),
        command=command,
        max_rows=_MAX_ROWS,
    )


def _shortlist_notes(result: Shortlist) -> list[str]:
    comparison = result.comparison
    notes = []
    if result.own_promises:
        gaps = listed(result.own_promises, limit=_MAX_NAMED)
        notes.append(f"In each benchmark's own units the gap is at most {gaps}.")
    notes += describe.shortlist.caveats(result)
    notes.append(
        f"The Pareto front, the models that no other beats, holds {len(comparison.front):,} of "
        f"the {count(len(comparison.names), 'model')} compared."
    )
    return notes


def _backtest(workspace: Workspace, result: Shortlist) -> _BacktestSection:
    try:
        frame = trust_scene(workspace, result).frame()
    except InputError as error:
        return _BacktestSection(problem=str(error))
    # A frame's words are markup already, in which the user's names are escaped.
    return _BacktestSection(
        headline=Markup(frame.headline),
        panels=[_still_view(panel) for panel in frame.panels.values()],
        notes=[Markup(note) for note in frame.notes],
    )


def _choices(workspace: Workspace, result: Shortlist) -> list[str]:
    comparison, constraints = result.comparison, result.comparison.constraints
    if result.t is None:
        asked = f"at most {count(result.size or len(result.indices), 'model')}"
    else:
        asked = f"as few models as keep the gap within t = {result.t:g}"
    named: dict[str, Sequence[str]] = {
        "Compared on": comparison.benchmarks,
        "Limits": constraints.limit,
        "Kept in the list": constraints.keep,
        "Ruled out": constraints.exclude,
        "Compared by ratio": constraints.log,
        "Tolerances": constraints.tolerance,
        "Typed in": [f"{e.model}, {e.column}: {e.text or 'missing'}" for e in workspace.edits],
        "Hidden together in the back-test": [" + ".join(group) for group in workspace.groups],
    }
    return [
        f"Asked for {asked}, chosen as the {result.method_label}.",
        comparison.unit_sentence,
        *(f"{label}: {listed(some, limit=_MAX_ROWS)}." for label, some in named.items() if some),
    ]


def _reading(workspace: Workspace) -> str:
    table, reading = workspace.table, workspace.table.reading
    facts = {
        "form": reading.form,
        "sheet": reading.sheet,
        "layout": reading.layout,
        "models named by": table.model_column,
        "benchmarks named by": reading.benchmark_column,
        "scores from": reading.value_column,
    }
    models = count(len(table.scores), "model")
    columns = count(table.scores.shape[1], "numeric column")
    details = "; ".join(f"{label}: {fact}" for label, fact in facts.items() if fact)
    return f"{models} and {columns} ({details})."


def _columns(workspace: Workspace, comparison: Comparison) -> list[Row]:
    """For each column: whether it is compared and why, which way is better and why, and its gaps."""
    table = workspace.table
    missing = table.scores.isna().sum()
    rows: list[Row] = []
    for name, column in table.columns.items():
        is_used = name in comparison.benchmarks
        use_was_guessed = is_used == (name in table.benchmarks)
        use_reason = column.reason if use_was_guessed else "your choice"
        is_higher = name not in workspace.choices.lower
        direction_was_guessed = is_higher == table.higher_is_better[name]
        direction_reason = column.direction_reason if direction_was_guessed else "your choice"
        direction = "higher" if is_higher else "lower"
        if is_used:
            compared, better = f"yes: {use_reason}", f"{direction}: {direction_reason}"
        else:
            compared, better = f"no: {use_reason}", ""
        rows.append((name, compared, better, f"{missing[name]:,}"))
    return rows


def _left_out(comparison: Comparison) -> list[Row]:
    incomplete = [
        (name, f"no score in {listed(columns, limit=_MAX_NAMED)}")
        for name, columns in comparison.left_out.items()
    ]
    return [*incomplete, *comparison.ruled_out.items()]


def _still_view(panel: Figure | Table) -> dict[str, Any]:
    """One panel as the content of a live view without controls."""
    recording = Recording({0: Frame({"panel": panel})})
    return recording.content() | {"look": {"answerFirst": False, "height": _FIGURE_HEIGHT}}
