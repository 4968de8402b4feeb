"""A report to pass on: one printed page with the decision so far, and the detail after it.

It is one small HTML file without scripts, laid out by report.html, which escapes all text.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paretoscope.core.arguments import wrong
from paretoscope.core.errors import InputError
from paretoscope.core.phrases import listed

from . import describe

if TYPE_CHECKING:
    from paretoscope.core.notes import Edit

    from .plan import Plan
    from .recommend import Recommendation

_MAX_ROWS = 100
# With no more than these, the first part fits on a sheet of A4 or Letter.
_SUMMARY_ROWS = 5
_SUMMARY_RISKS = 5


@dataclass(frozen=True)
class Source:
    """What the command and the page can add to a report: where the data came from."""

    name: str = ""
    commands: Sequence[str] = ()
    edits: Sequence[Edit] = ()
    results_warning: str = ""
    credit: str = ""


def report_file(
    result: Recommendation | None,
    plan: Plan | None,
    *,
    task: str = "",
    source: Source | None = None,
) -> bytes:
    """The decision if the plan has results, and otherwise the list or the plan's start."""
    # Imported late: Jinja would add a tenth of a second to every start.
    from jinja2 import Environment, StrictUndefined

    source = source or Source()
    content: dict[str, Any] = {"current": "", "cheaper": "", "spending": "", "test_notes": []}
    if plan and (plan.results or result is None):
        comparison, content = plan.comparison, content | _decision(plan)
    else:
        assert result is not None
        comparison = result.comparison
        promise = describe.recommendation.answer(result).promise
        content |= {
            "answer": (f"Try {listed(result.models, limit=6)}.", promise),
            "summary": _list_rows(result),
            "caption": describe.recommendation.support(result),
            "risks": [
                *dict.fromkeys([*result.warnings, *(plan.warnings if plan else ())]),
                *filter(None, [describe.recommendation.weights(comparison)]),
                describe.report.UNTESTED,
            ],
        }
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    template = environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))
    page = template.render(
        **content,
        task=task,
        date=date.today().isoformat(),
        source=source,
        next_step=describe.report.next_step(plan) if plan or not source.results_warning else "",
        next_round=[["Model", "Items to run"], *plan.next.items()] if plan else [],
        result=result,
        list_rows=_list_rows(result) if result else [],
        comparison=comparison,
        describe=describe,
        max_rows=_MAX_ROWS,
        summary_rows=_SUMMARY_ROWS,
        summary_risks=_SUMMARY_RISKS,
    )
    return page.encode(errors="replace")


def write_report(path: str | os.PathLike[str], content: bytes) -> None:
    if not isinstance(path, str | os.PathLike):
        raise wrong("path", "a file's path", path)
    if Path(path).suffix.lower() not in (
        ".html",
        ".htm",
    ):  # So that it cannot replace a table or a log.
        raise InputError(f"A report is a web page. Give “{path}” the ending .html.")
    try:
        Path(path).expanduser().write_bytes(content)
    except OSError as error:
        raise InputError(
            f"“{path}” cannot be written: {error.strerror}. Write to another file."
        ) from None


def _decision(plan: Plan) -> dict[str, Any]:
    shown = describe.plan.by_interest(plan)
    columns = describe.plan.table(plan, shown)
    return {
        "answer": describe.plan.decision(plan),
        "summary": [
            ["Model", *columns],
            *zip([one.name for one in shown], *columns.values(), strict=True),
        ],
        "caption": describe.plan.ESTIMATES if plan.results and plan.comparison else "",
        "current": describe.plan.against_current(plan),
        "cheaper": describe.plan.cheaper_alternative(plan),
        "spending": describe.plan.spending(plan),
        "risks": describe.report.risks(plan),
        "test_notes": [*describe.plan.notes(plan), *filter(None, [describe.plan.learners(plan)])],
    }


def _list_rows(result: Recommendation) -> list[Sequence[str]]:
    costs = describe.recommendation.main_costs(result.comparison)
    headers, columns = zip(
        *describe.recommendation.table(result, _MAX_ROWS + 1, costs), strict=True
    )
    return [["Model", *headers], *zip(result.models, *columns, strict=False)]
