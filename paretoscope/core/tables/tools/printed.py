"""The tables that lm-evaluation-harness, lighteval and OpenCompass print."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from paretoscope.core.tables.cells import read_number

from .file import ToolFile, is_number, label, number
from .harnesses import LM_EVAL, harness_results, mark_averages, model_name
from .report import direction_of
from .runs import Result, Run, Score

# The tables that lm-evaluation-harness and lighteval print, in a log or pasted into a document.

_HEADER = re.compile(r"\| *+(Tasks?|Groups) *+\| *+Version *+\|(?=.{0,80}Metric *+\|)")
_HEADERS = {"Tasks", "Task", "Groups", "Version", "Filter", "n-shot", "Metric", "Value", "Stderr"}
_RUN = re.compile(
    r"\S \((?P<model_args>.*?)\), (?:gen_kwargs: .*)?limit: (?P<limit>[^,]*),"
    r"(?:.* num_fewshot: (?P<num_fewshot>\d+))?"
)
_PAIR = r"'(\w+)': '?([^',}]*)'?"
_MAX_LINE = 5_000

_Table = dict[str, Any]
"""A table in the form of the harness's JSON, with the `heading` that stands above it."""


def read_printed(file: ToolFile) -> Run | None:
    """Read every printed table of the file. Each is one model's."""
    if file.is_json or not file.shows(_HEADER):
        return None
    tables = [table for table in _tables(file.text) if table["results"]]
    if not tables or file.has_larger_tables(sum(table["n_rows"] for table in tables)):
        return None
    is_lighteval = any("all" in table["results"] for table in tables)
    run = Run("lighteval" if is_lighteval else LM_EVAL, form="markdown")
    for model, table in zip(_models(tables, file, run), tables, strict=True):
        results = harness_results(table, Result(model, "", []))
        if is_lighteval:
            mark_averages(results)
        run.results += results.values()
    return run


def _tables(text: str) -> list[_Table]:
    tables: list[_Table] = []
    headers: list[str] = []
    heading, config, task, filter_name = "", dict[str, str](), "", ""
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
                tables.append(defaultdict(dict, heading=heading, config=config, n_rows=0))
            heading, config, task = "", {}, ""
        elif not line.lstrip().startswith("|"):
            headers = []
            # Newer versions print the model's arguments as a dictionary.
            if "limit: " in line and (found := _RUN.search(re.sub(_PAIR, r"\1=\2,", line))):
                config = found.groupdict()
            if line.startswith("#") or not heading:
                heading = label(line.strip("#*`: "))
        elif len(cells) == len(headers) and set(line) - set("|-: "):
            table, row = tables[-1], dict(zip(headers, map(label, cells), strict=True))
            if (name := label(cells[0]).removeprefix("- ")) not in ("", task):
                # Tasks of different groups may share an alias.
                results, filter_name = table["results"], ""
                task = f"{name} ({len(results) + 1})" if name in results else name
                results[task] = {"alias": cells[0]}
                table["versions"][task] = row.get("Version")
                table["n-shot"][task] = row.get("n-shot", table["config"].get("num_fewshot"))
            if task:
                metric, filter_name = row.get("Metric", ""), row.get("Filter") or filter_name
                table["results"][task][f"{metric},{filter_name}"] = row.get("Value")
                table["results"][task][f"{metric}_stderr,{filter_name}"] = row.get("Stderr")
                higher = True if "↑" in line else False if "↓" in line else None
                table["higher_is_better"].setdefault(task, {})[metric] = higher
                table["n_rows"] += 1
    return tables


def _models(tables: list[_Table], file: ToolFile, run: Run) -> list[str]:
    """Name each table's model: by its run, or by its heading if several tables share a task."""
    names, own = [model_name(table["config"]) for table in tables], file.folder_model or file.stem
    pairs = [(n, task) for n, table in zip(names, tables, strict=True) for task in table["results"]]
    if len(set(pairs)) == len(pairs):
        return [name or own for name in names]
    run.notes.doubt(
        "names",
        "Several tables in the file have the same task, so each was read as a model of its own, "
        "and named after the text above it.",
    )
    names = [n or table["heading"][:80] or own for n, table in zip(names, tables, strict=True)]
    counts = Counter(names)
    return [f"{n} (table {at})" if counts[n] > 1 else n for at, n in enumerate(names, 1)]


# The summary of OpenCompass, as CSV, Markdown or aligned text: a row a task, a column a model.

_KEYS = ["dataset", "version", "metric", "mode"]
_SUMMARY_HEADER = re.compile(
    r'^[ |"]*+dataset[\t ,|"]++version[\t ,|"]++metric[\t ,|"]++mode\b', re.MULTILINE
)
_MAX_SUMMARY_LINE = 100_000


def read_opencompass(file: ToolFile) -> Run | None:
    """Read every summary table of the file."""
    if not file.text and file.grid.down_to_header()[0][:4] == _KEYS:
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
