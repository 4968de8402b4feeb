"""A report to pass on: one printed page with the decision so far, and the detail after it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from paretoscope.core import InputError, Plan, Recommendation, Shortlist, backtest
from paretoscope.core.advice import describe
from paretoscope.core.advice.export import Origin, list_command, plan_command
from paretoscope.core.phrases import listed
from paretoscope.ui.frame import Figure, Frame, Table
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.benchmarks import decision_frame, list_frame, trust_frame

from . import report_detail
from .document import render
from .recording import Recording

_MAX_ROWS = 200
# With no more than these, the first part fits on a sheet of A4 or Letter.
_SUMMARY_ROWS = 6
_SUMMARY_LIMITS = 7
_SUMMARY_LETTERS = 300
_FIGURE_HEIGHT = 340


@dataclass(frozen=True)
class _BacktestSection:
    """The back-test's words and pictures, or the reason why there is no back-test."""

    headline: str = ""
    panels: Sequence[dict[str, Any]] = ()
    notes: Sequence[str] = ()
    problem: str = ""


def report_file(result: Shortlist, origin: Origin, plan: Plan | None = None) -> bytes:
    """An HTML report on a list and the tests so far, laid out by templates/report.html."""
    comparison, panels = result.comparison, list_frame(result, groups=origin.groups).panels
    tested = plan if plan and plan.results else None
    evidence = decision_frame(tested).panels if tested else {}
    limits = describe.report.limits(result, plan)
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
        list_headline=_list_headline(result),
        list_notes=_list_notes(result),
        figures=[_still_view(panel) for panel in panels.values() if isinstance(panel, Figure)],
        backtest=_backtest(result, origin),
        choices=report_detail.choices(result, origin),
        reading=report_detail.reading(comparison),
        reading_notes=comparison.all_notes,
        columns=report_detail.columns(comparison),
        left_out=report_detail.left_out(comparison),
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
            describe.pick.share(one.chance_best),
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


def _list_headline(result: Shortlist) -> str:
    if isinstance(result, Recommendation):
        return describe.recommendation.headline(result)
    return describe.shortlist.headline(result)


def _list_notes(result: Shortlist) -> list[str]:
    if isinstance(result, Recommendation):
        notes = describe.recommendation.caveats(result)
    else:
        notes = describe.shortlist.caveats(result)
    if gaps := result.own_promises:
        notes.append(
            f"In each benchmark's own units the radius is at most {listed(gaps, limit=20)}."
        )
    return notes


def _backtest(result: Shortlist, origin: Origin) -> _BacktestSection:
    try:
        frame = trust_frame(backtest(result, groups=origin.groups))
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
