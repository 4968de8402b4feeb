"""The tables that lm-evaluation-harness, lighteval and OpenCompass print."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from paretoscope.core.tables.cells import read_number

from .file import ToolFile, is_number, label, number
from .harnesses import (
    LM_EVAL,
    mark_averages,
    mark_groups,
    members_by_indent,
    model_name,
    task_scores,
    tasks_within,
    version_of,
)
from .report import direction_of
from .runs import Result, Run, Score
from .trials import headers_of

# The tables that lm-evaluation-harness and lighteval print, in a log or pasted into a document.

_HEADER = re.compile(r"\| *+(Tasks?|Groups) *+\| *+Version *+\|(?=.{0,80}Metric *+\|)")
_HEADERS = {"Tasks", "Task", "Groups", "Version", "Filter", "n-shot", "Metric", "Value", "Stderr"}
_RUN = re.compile(r"\S \((.*?)\), (?:gen_kwargs: .*)?limit: ([^,]*),(?:.* num_fewshot: (\d+))?")
_MAX_LINE = 5_000

_Row = dict[str, str]


@dataclass
class _Table:
    """The `rows` of each task, with the `heading` and the line about the `run` that stand above."""

    heading: str
    run: re.Match[str] | None
    rows: dict[str, list[_Row]] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)


def read_printed(file: ToolFile) -> Run | None:
    """Read every printed table of the file. Each is one model's."""
    if file.is_json or not file.shows(_HEADER):
        return None
    tables = [table for table in _tables(file.text) if table.rows]
    n_rows = sum(len(rows) for table in tables for rows in table.rows.values())
    if not tables or file.has_larger_tables(n_rows):
        return None
    is_lighteval = any("all" in table.rows for table in tables)
    run = Run("lighteval" if is_lighteval else LM_EVAL, form="markdown")
    for model, table in zip(_models(tables, file, run), tables, strict=True):
        members = members_by_indent(table.aliases)
        results = {
            task: Result(
                model,
                task,
                _scores(table, task, members),
                version=version_of(rows[0].get("Version")),
                is_limited=bool(table.run and number(table.run[2]) > 0),
            )
            for task, rows in table.rows.items()
        }
        mark_groups(results, members)
        if is_lighteval:
            mark_averages(results)
        run.results += results.values()
    return run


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
            if not set(headers) <= {*_HEADERS, ""} or (found[1] == "Groups" and tables):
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
                is_taken = name in table.rows and name != task
                task = f"{name} ({len(table.rows) + 1})" if is_taken else name
                table.aliases.setdefault(task, cells[0])
            row = dict(zip(headers, map(label, cells), strict=True))
            row["arrow"] = "".join(sign for sign in "↑↓" if sign in line)
            if task:
                table.rows.setdefault(task, []).append(row)
    return tables


def _models(tables: list[_Table], file: ToolFile, run: Run) -> list[str]:
    """Name each table's model: by its run, or by its heading if several tables share a task."""
    names = [
        model_name(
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
    run.notes.doubt(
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
    found, filter_name = {}, ""
    for row in table.rows[task]:
        filter_name = row.get("Filter") or filter_name
        if is_number(value := row.get("Value")):
            higher = {"↑": True, "↓": False}.get(row["arrow"])
            error = number(row.get("Stderr"))
            found[row.get("Metric", ""), filter_name] = number(value), error, higher
    return task_scores(found, shots)


# The summary of OpenCompass, as CSV, Markdown or aligned text: a row a task, a column a model.

_KEYS = ["dataset", "version", "metric", "mode"]
_SUMMARY_HEADER = re.compile(
    r'^[ |"]*+dataset[\t ,|"]++version[\t ,|"]++metric[\t ,|"]++mode\b', re.MULTILINE
)
_MAX_SUMMARY_LINE = 100_000


def read_opencompass(file: ToolFile) -> Run | None:
    """Read every summary table of the file."""
    if file.frame is not None or file.is_archive:
        if headers_of(file)[:4] != _KEYS:
            return None
        header, *body = file.grid.head(len(file.grid.lines))
        rows, form = [(header, row) for row in body], file.grid.form
    elif found := file.shows(_SUMMARY_HEADER):
        rows = list(_rows(file.text))
        form = "markdown" if "|" in found[0] else "delimited" if "," in found[0] else "aligned"
    else:
        return None
    entries = [
        (row, model, value)
        for header, row in rows
        for model, cell in zip(header[4:], row[4:], strict=True)
        if model != "total_count" and is_number(value := _value(cell))
    ]
    if not entries or file.has_larger_tables(len(rows)):
        return None
    # A group has no version, since it has no prompt of its own.
    has_versions = any(row[1] != "-" for _, row in rows)
    is_group = {
        row[0]: row[1] == "-" and (has_versions or row[2].endswith("average"))
        for row, _, _ in entries
    }
    words = {word for task, group in is_group.items() if not group for word in _words(task)}
    results: dict[tuple[str, str, str], Result] = {}
    for (task, version, metric, *_), model, value in entries:
        result = results.setdefault((model, task, version), Result(model, task, []))
        is_percent = re.fullmatch(r"acc\w*|score|\w+_average|.*pass@\d+", metric) and value <= 100
        unit = "percent" if is_percent and direction_of(metric) else None
        result.scores = [*result.scores, Score(metric, value, unit=unit)]
        result.version = version.strip("-")
        if is_group[task]:
            # The file does not list a group's members, so their names tell.
            own, whole = _words(task), re.split(r"[-_]", task)[0]
            result.is_average = own[0] in words or bool({"average", "avg", "overall"} & {*own})
            result.group = whole if whole != task and whole in is_group and "pro" not in own else ""
    return Run("OpenCompass", list(results.values()), form)


def _rows(text: str) -> Iterator[tuple[list[str], list[str]]]:
    """Each row of each table, with that table's header."""
    header: list[str] = []
    separator = ""
    for line in text.splitlines():
        line = line[:_MAX_SUMMARY_LINE].replace("\0", "").strip()
        if found := _SUMMARY_HEADER.match(line):
            separator = next((sign for sign in "|,\t" if sign in found[0]), "")
            header = _cells(line, separator)
        elif not line:
            header = []
        elif len(header) > 4 and len(row := _cells(line, separator)) == len(header):
            yield header, row


def _cells(line: str, separator: str) -> list[str]:
    if not separator:
        return re.split(r"\s{2,}", line)
    return list(map(label, next(csv.reader([line.strip("|")], delimiter=separator), [])))


def _value(cell: str) -> float:
    """The number in a cell, which a document may have set in bold."""
    return number(cell) if is_number(cell) or cell == "-" else number(read_number(cell))


def _words(task: str) -> list[str]:
    return re.split(r"[-_ ]", task.lower())
