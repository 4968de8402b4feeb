"""Read a sheet of an xlsx workbook as the values that its cells show."""

import datetime
import io
import re
import warnings
from bisect import bisect_left
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import listed, quoted

from .grid import Grid, grid_from_rows
from .limits import check_cells, check_width
from .openpyxl_internals import sheet_path, stored_rows
from .sheets import SAMPLE_ROWS, choice_note, count_numbers, find_sheet
from .spans import Span, fill_spans
from .workbook_xml import SheetSurvey, open_archive, read_part, survey_sheet


class _Cells(NamedTuple):
    """The rows of a sheet that hold anything, their numbers, and the cells that show an error."""

    rows: list[list[str]]
    lines: list[int]
    errors: list[str]


def read_workbook(data: bytes, *, sheet: str | int | None = None) -> Grid:
    """The sheet asked for, or else the visible one with most numbers in its first rows."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _read(data, sheet)
    except InputError:
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl raise unrelated errors.
        raise InputError(
            "The workbook is damaged and cannot be opened; save it again as .xlsx or as CSV."
        ) from error


def _read(data: bytes, wanted: str | int | None) -> Grid:
    archive = open_archive(data)
    from openpyxl import load_workbook  # It is slow to import, and most files never need it.

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets = book.worksheets
    names = [sheet.title for sheet in sheets]
    notes = []
    if wanted not in (None, ""):
        position = find_sheet(names, wanted or 0, noun="sheet")
    elif len(sheets) == 1:
        position = 0
    else:
        scores = [(s.sheet_state == "visible", _count_sheet_numbers(s)) for s in sheets]
        position = scores.index(max(scores))
        notes.append(choice_note(names, position, noun="sheet"))
    sheet = sheets[position]
    survey = survey_sheet(read_part(archive, sheet_path(sheet)))
    rows, lines, errors = _cells(sheet, survey.width)
    remedy = "Choose another sheet or file."
    if survey.uncomputed:
        remedy = (
            f"Formulas without a saved result count as missing: {listed(survey.uncomputed)}; "
            "open the workbook in a spreadsheet program and save it again."
        )
        notes.append(remedy)
    if not rows:
        raise InputError(f"The sheet {quoted(sheet.title)} is empty. {remedy}")
    if errors:
        notes.append(f"Cells that show an error count as missing: {listed(errors)}.")
    if survey.has_hidden:
        notes.append("The sheet has hidden rows or columns, which were read like the others.")
    notes += fill_spans(rows, lines, _spans(survey, lines))
    grid = grid_from_rows(rows, lines)
    grid.widths[:] = len(grid.columns)  # A short row in a sheet has skipped no cell.
    return replace(
        grid, decimal_hint=".", notes=notes, form="xlsx", sheet=sheet.title, sheets=tuple(names)
    )


def _count_sheet_numbers(sheet: Any) -> float:
    sheet.reset_dimensions()
    rows = [list(map(_shown, row)) for row in sheet.iter_rows(max_row=SAMPLE_ROWS, max_col=100)]
    return count_numbers([row for row in rows if sum(map(bool, row)) > 1])


def _cells(sheet: Any, width: int | None) -> _Cells:
    sheet.reset_dimensions()  # Some programs declare a wrong size.
    rows, lines, errors, count = [], [], [], 0
    for line, cells in stored_rows(sheet, width):
        count += len(cells)
        check_cells(count)
        errors += [f"{c.coordinate} ({c.value})" for c in cells if c.data_type == "e"]
        row = list(map(_shown, cells))
        if any(row):
            check_width(len(row))
            rows.append(row)
            lines.append(line)
    return _Cells(rows, lines, errors)


def _spans(survey: SheetSurvey, lines: list[int]) -> list[Span]:
    spans = []
    for top, left, bottom, right in survey.merged:
        first, stop = bisect_left(lines, top), bisect_left(lines, bottom + 1)
        if first < stop and lines[first] == top:
            spans.append(Span(first, left - 1, stop - first, right - left + 1))
    return spans


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        if _is_percent(cell.number_format):
            return f"{Decimal(repr(value)).scaleb(2):f}%"
        return repr(value)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)


@lru_cache(maxsize=256)
def _is_percent(number_format: str) -> bool:
    """Whether a format multiplies by 100. A quoted or escaped sign is only a label."""
    return "%" in re.sub(r'"[^"]*"|[\\_*].', "", number_format)
