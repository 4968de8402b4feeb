"""The summary of OpenCompass, as CSV, Markdown or aligned text: a row a task, a column a model."""

import csv
import re
from collections.abc import Iterator

from paretoscope.core.tables.cells import read_number

from .file import ToolFile
from .metrics import direction_of
from .report import AVERAGE, PART, Measure, Report
from .rows import headers_of
from .values import is_number, label, number

_KEYS = ["dataset", "version", "metric", "mode"]
_HEADER = re.compile(
    r'^[ |"]*+dataset[\t ,|"]++version[\t ,|"]++metric[\t ,|"]++mode\b', re.MULTILINE
)
_MAX_LINE = 100_000


def read_summary(file: ToolFile) -> Report | None:
    """Read every summary table of the file."""
    if file.frame is not None or file.is_archive:
        if headers_of(file)[:4] != _KEYS:
            return None
        header, *body = file.grid.head(len(file.grid.lines))
        rows, form = [(header, row) for row in body], file.grid.form
    elif found := _HEADER.search(file.head) or _HEADER.search(file.tail):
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
    report = Report("OpenCompass", form)
    # A group has no version, since it has no prompt of its own.
    has_versions = any(row[1] != "-" for _, row in rows)
    is_group = {
        row[0]: row[1] == "-" and (has_versions or row[2].endswith("average"))
        for row, _, _ in entries
    }
    words = {word for task, group in is_group.items() if not group for word in _words(task)}
    main: dict[str, str] = {}
    for (task, _, metric, *_), model, value in entries:
        is_main = main.setdefault(task, metric) == metric
        reason = _reason(task, is_group, words) if is_main else "not the task's main metric"
        is_percent = re.fullmatch(r"acc\w*|score|\w+_average|.*pass@\d+", metric) and value <= 100
        measure = Measure(
            metric,
            role="average" if reason == AVERAGE else "benchmark",
            left_out=reason,
            unit="percent" if is_percent and direction_of(metric) else None,
        )
        report.add(model, task if is_main else f"{task} ({metric})", measure, value)
    return report


def _rows(text: str) -> Iterator[tuple[list[str], list[str]]]:
    """Each row of each table, with that table's header."""
    header: list[str] = []
    separator = ""
    for line in text.splitlines():
        line = line[:_MAX_LINE].replace("\0", "").strip()
        if found := _HEADER.match(line):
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


def _reason(task: str, is_group: dict[str, bool], words: set[str]) -> str:
    """Why a task is no benchmark. The file does not list a group's members, so their names tell."""
    if not is_group[task]:
        return ""
    own = _words(task)
    if own[0] in words or {"average", "avg", "overall"}.intersection(own):
        return AVERAGE
    whole = re.split(r"[-_]", task)[0]
    return PART if whole != task and whole in is_group and "pro" not in own else ""
