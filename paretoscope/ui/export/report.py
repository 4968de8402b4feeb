"""A report to pass on: one printed page with the decision so far, and the detail after it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from paretoscope.core import InputError, Plan, Recommendation, backtest
from paretoscope.core.advice import describe
from paretoscope.core.advice.commands import Origin, list_command, plan_command
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.phrases import count, listed
from paretoscope.ui.frame import Figure, Frame, Table
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.benchmarks import decision_frame, list_frame, trust_frame

from .document import render
from .recording import Recording

_MAX_ROWS = 200
# With no more than these, the first part fits on a sheet of A4 or Letter.
_SUMMARY_ROWS = 6
_SUMMARY_LIMITS = 7
_SUMMARY_LETTERS = 300
_FIGURE_HEIGHT = 340

Row = Sequence[str]


@dataclass(frozen=True)
class _BacktestSection:
    """The back-test's words and pictures, or the reason why there is no back-test."""

    headline: str = ""
    panels: Sequence[dict[str, Any]] = ()
    notes: Sequence[str] = ()
    problem: str = ""


def report_file(result: Recommendation, origin: Origin, plan: Plan | None = None) -> bytes:
    """An HTML report on a list and the tests so far, laid out by templates/report.html."""
    comparison, panels = result.comparison, list_frame(result).panels
    tested = plan if plan and plan.results else None
    evidence = decision_frame(tested).panels if tested else {}
    limits = describe.report.limits(result, plan)
    list_notes = [*describe.recommendation.caveats(result), describe.radius.in_own_units(result)]
    return render(
        "report.html",
        title="Which model should we use?",
        table_name=origin.name,
        decision=describe.report.decision(result, plan),
        next_step=f"{origin.results_warning} {describe.report.next_step(plan)}".strip(),
        evidence=describe.report.evidence(result, plan),
        candidates=_candidates(tested) if tested else None,
        listing=_marked_up(panels["list"]),
        cost=describe.report.cost(result, plan),
        limits=limits,
        summary_rows=_SUMMARY_ROWS,
        summary_limits=_SUMMARY_LIMITS,
        summary_letters=_SUMMARY_LETTERS,
        leads=_still_view(evidence["leads"]) if tested else None,
        next_round=[(name, f"{items:,}") for name, items in plan.next.items()] if plan else [],
        test_notes=describe.plan.notes(tested) if tested else [],
        list_headline=describe.recommendation.headline(result),
        list_notes=list(filter(None, list_notes)),
        figures=[_still_view(panel) for panel in panels.values() if isinstance(panel, Figure)],
        backtest=_backtest(result),
        choices=_choices(result, origin),
        reading=_reading(comparison),
        reading_notes=comparison.all_notes,
        columns=_columns(comparison),
        left_out=_left_out(comparison),
        commands=[list_command(result, origin), *([plan_command(plan, origin)] if plan else [])],
        credit=origin.credit,
        max_rows=_MAX_ROWS,
    )


def _candidates(plan: Plan) -> Table:
    """The likeliest candidates in plain text, each with its lead and its costs."""
    costs = plan.comparison.cost_columns[:2]
    rows = [
        [
            one.name,
            f"{one.items:,}",
            "untested" if one.score is None else describe.plan.mean_result(plan, one.score),
            describe.plan.lead(plan, one),
            describe.amounts.share(one.chance_best),
            *(describe.models.cost(plan.comparison, one.name, column) for column in costs),
        ]
        for one in plan.candidates
    ]
    header = ["Model", "Items", "Mean result", "Lead (95% interval)", "Chance to be best", *costs]
    return Table("", header, rows)


def _marked_up(table: Figure | Table) -> Table:
    """A frame's words are markup already, in which the user's names are escaped."""
    assert isinstance(table, Table)
    rows = [list(map(Markup, row)) for row in table.rows]
    return replace(table, header=list(map(Markup, table.header)), rows=rows)


def _backtest(result: Recommendation) -> _BacktestSection:
    try:
        frame = trust_frame(backtest(result))
    except InputError as error:
        return _BacktestSection(problem=str(error))
    return _BacktestSection(
        headline=Markup(frame.headline),
        panels=[_still_view(panel) for panel in frame.panels.values()],
        notes=[Markup(note) for note in frame.notes],
    )


def _still_view(panel: Figure | Table) -> dict[str, Any]:
    """One panel as the only step of a view without controls."""
    scene = Scene("panel", (), lambda values, quick: Frame({"panel": panel}))
    return {"recording": Recording(scene, {}, ()).finished().content(height=_FIGURE_HEIGHT)}


def _choices(result: Recommendation, origin: Origin) -> list[str]:
    """The options that the list was chosen with."""
    comparison, constraints = result.comparison, result.comparison.constraints
    if result.t is None:
        asked = f"at most {count(result.size, 'model')}"
    else:
        asked = f"as few models as keep the radius within t = {result.t:g}"
    named: dict[str, Sequence[str]] = {
        "Compared on": comparison.benchmarks,
        "Limits": constraints.limit,
        "Kept in the list": constraints.keep,
        "Ruled out": constraints.exclude,
        "Compared by ratio": constraints.log,
        "Tolerances": constraints.tolerance,
        "Typed in": [f"{e.model}, {e.column}: {e.text or 'missing'}" for e in origin.edits],
        "Hidden together in the back-test": [
            " + ".join(group) for group in dict.fromkeys(result.families.values())
        ],
    }
    return [
        f"Asked for {asked}, chosen as the {result.method_label}.",
        comparison.unit_sentence,
        *(f"{label}: {listed(some, limit=_MAX_ROWS)}." for label, some in named.items() if some),
    ]


def _reading(comparison: Comparison) -> str:
    """The table's size, and the options that it was read with."""
    table, reading = comparison.table, comparison.table.reading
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


def _columns(comparison: Comparison) -> list[Row]:
    """For each column: whether it is compared and why, which way is better and why, and its gaps."""
    table = comparison.table
    directions = table.higher_is_better | comparison.changed_directions
    missing = table.scores.isna().sum()
    rows: list[Row] = []
    for name, column in table.columns.items():
        is_used = name in comparison.benchmarks
        use_was_guessed = is_used == (name in table.benchmarks)
        use_reason = column.reason if use_was_guessed else "your choice"
        is_higher = directions[name]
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
    """Each model that is not compared, with the reason."""
    incomplete = [
        (name, f"no score in {listed(columns, limit=20)}")
        for name, columns in comparison.left_out.items()
    ]
    return [*incomplete, *comparison.ruled_out.items()]
