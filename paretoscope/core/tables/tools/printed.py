"""The tables that lm-evaluation-harness and lighteval print, in a log or pasted into a document."""

import re
from collections import Counter
from dataclasses import dataclass, field

from . import lighteval, lm_eval
from .file import ToolFile
from .groups import depth_of, members_of, parents_by_depth, reasons_to_leave_out, tasks_within
from .metrics import preference
from .report import Report, Score
from .values import is_number, label, number

_HEADER = re.compile(r"\| *+(Tasks?|Groups) *+\| *+Version *+\|(?=.{0,80}Metric *+\|)")
_HEADERS = {
    "Tasks",
    "Task",
    "Groups",
    "Version",
    "Filter",
    "n-shot",
    "Metric",
    "Value",
    "Stderr",
    "",
}
_RUN = re.compile(r"\S \((.*?)\), (?:gen_kwargs: .*)?limit: ([^,]*),(?:.* num_fewshot: (\d+))?")
_MAX_LINE = 5_000

_Row = dict[str, str]


@dataclass
class _Table:
    """The `rows` of each task, with the `heading` and the line about the `run` that stand above."""

    heading: str
    run: re.Match[str] | None
    rows: dict[str, list[_Row]] = field(default_factory=dict)
    depths: dict[str, int] = field(default_factory=dict)


def read_tables(file: ToolFile) -> Report | None:
    """Read every printed table of the file. Each is one model's."""
    if file.has_keys() or not (_HEADER.search(file.head) or _HEADER.search(file.tail)):
        return None
    tables = [table for table in _tables(file.text) if table.rows]
    n_rows = sum(len(rows) for table in tables for rows in table.rows.values())
    if not tables or file.has_larger_tables(n_rows):
        return None
    is_lighteval = any("all" in table.rows for table in tables)
    report = Report("lighteval" if is_lighteval else lm_eval.TOOL, "markdown")
    for model, table in zip(_models(tables, file, report), tables, strict=True):
        parents = parents_by_depth(table.depths)
        members = members_of(parents)
        tasks = {task: _scores(table, task, members) for task in table.rows}
        for task, reason in reasons_to_leave_out(tasks, parents).items():
            if is_lighteval:
                reason = lighteval.reason_to_leave_out(task, tasks)
            report.add_task(model, task, tasks[task], left_out=reason)
        if table.run and number(table.run[2]) > 0:
            report.add_limit(model)
    return report


def _tables(text: str) -> list[_Table]:
    tables: list[_Table] = []
    headers: list[str] = []
    heading, run, task = "", None, ""
    for line in text.splitlines():
        line = line[:_MAX_LINE]
        # A logger's time stamp, or the sign of a comment, may stand before every row.
        has_prefix = line.rstrip().endswith("|") and not line.lstrip().startswith("|")
        if headers and has_prefix and line.count("|") > len(headers):
            line = "|" + "|".join(line.rstrip().split("|")[-len(headers) - 1 :])
        cells = line.strip().removeprefix("|").removesuffix("|").split("|")
        if found := _HEADER.search(line):
            headers = [cell.strip() for cell in line[found.start() :].strip()[1:-1].split("|")]
            # The table of groups only repeats rows of the table before it.
            if not set(headers) <= _HEADERS or (found[1] == "Groups" and tables):
                headers = []
            else:
                tables.append(_Table(heading, run))
            heading, run, task = "", None, ""
        elif not line.lstrip().startswith("|"):
            headers = []
            run = _RUN.search(line) or run if "limit: " in line else run
            if line.startswith("#") or not heading:
                heading = label(line.strip("#*`: "))
        elif len(cells) == len(headers) and set(line) - set("|-: "):
            table = tables[-1]
            if name := label(cells[0]).removeprefix("- "):
                # Tasks of different groups may share an alias.
                task = f"{name} ({len(table.rows) + 1})" if _is_taken(table, name, task) else name
                table.depths.setdefault(task, depth_of(cells[0]))
            row = dict(zip(headers, map(label, cells), strict=True))
            row["arrow"] = "".join(sign for sign in "↑↓" if sign in line)
            if task:
                table.rows.setdefault(task, []).append(row)
    return tables


def _is_taken(table: _Table, name: str, last: str) -> bool:
    return name in table.rows and name != last


def _models(tables: list[_Table], file: ToolFile, report: Report) -> list[str]:
    """Name each table's model: by its run, or by its heading if several tables share a task."""
    names = [
        lm_eval.model_name(
            {"config": {"model_args": re.sub(r"'(\w+)': '?([^',}]*)'?", r"\1=\2,", t.run[1])}}
        )
        if t.run
        else ""
        for t in tables
    ]
    own = file.folder_model or file.stem
    uses = Counter((n, task) for n, t in zip(names, tables, strict=True) for task in t.rows)
    shared = {name for (name, _), n in uses.items() if n > 1}
    if not shared:
        return [name or own for name in names]
    report.notes.doubt(
        "names",
        "Several tables in the file have the same task, so each was read as a model of its own, "
        "and named after the text above it.",
    )
    names = [name or table.heading[:80] or own for name, table in zip(names, tables, strict=True)]
    counts = Counter(names)
    return [
        f"{name} (table {at})" if counts[name] > 1 else name for at, name in enumerate(names, 1)
    ]


def _scores(table: _Table, task: str, members: dict[str, list[str]]) -> list[Score]:
    counts = {table.rows[name][0].get("n-shot") for name in tasks_within(task, members)}
    shots = number(counts.pop()) if len(counts) == 1 else 0
    if "n-shot" not in table.rows[task][0] and table.run:
        shots = number(table.run[3])
    found, filter_name = [], ""
    for row in table.rows[task]:
        filter_name = row.get("Filter") or filter_name
        if is_number(row.get("Value")):
            score = Score(
                lm_eval.metric_name(row.get("Metric", ""), filter_name, shots),
                number(row["Value"]),
                number(row.get("Stderr")),
                {"↑": True, "↓": False}.get(row["arrow"]),
            )
            order = preference(row.get("Metric", "")), lm_eval.filter_preference(filter_name)
            found.append((order, score))
    return [score for _, score in sorted(found, key=lambda pair: pair[0])]
