"""Read a sheet of an xlsx workbook as the values that its cells show."""

import datetime
import io
import zipfile
from bisect import bisect_left
from dataclasses import replace
from decimal import Decimal

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import listed, quoted

from .grid import Grid, grid_from_rows
from .sheet_xml import SheetSurvey, check_extent, survey_sheet
from .sheets import SAMPLE_ROWS, choice_note, count_numbers, find_sheet
from .spans import Span, fill_spans
from .workbook_xml import Package, open_archive, read_package, read_part

# From here on, floats no longer hold every whole number.
_MAX_EXACT_INTEGER = 2**53


def read_workbook(data: bytes, *, sheet: str | int | None = None) -> Grid:
    """The sheet asked for, or else the visible one with most numbers in its first rows."""
    try:
        return _read(data, sheet)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # Their errors are unrelated, and a Rust panic is no Exception.
        raise InputError(
            "The workbook is damaged and cannot be opened; save it again as .xlsx or as CSV."
        ) from error


def _read(data: bytes, wanted: str | int | None) -> Grid:
    archive = open_archive(data)
    package = read_package(archive)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    notes, doubts = [], []
    if wanted not in (None, ""):
        position = find_sheet(names, wanted or 0, noun="sheet")
    elif len(sheets) == 1:
        position = 0
    else:
        scores = [
            (s.visible == SheetVisibleEnum.Visible, _count_numbers(book, archive, package, s.name))
            for s in sheets
        ]
        position = scores.index(max(scores))
        notes.append(choice_note(names, position, noun="sheet"))
    name = names[position]
    xml = read_part(archive, package.sheet_paths[name])
    check_extent(xml)
    survey = survey_sheet(xml, package)
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    rows, lines = _shown_rows(sheet.to_python(skip_empty_area=False), survey)
    if survey.uncomputed:
        doubts.append(
            f"Formulas without a saved result count as missing: {listed(list(survey.uncomputed.values()))}; "
            "open the workbook in a spreadsheet program, recalculate it and save it again."
        )
        if not count_numbers(rows):
            raise InputError(f"The sheet {quoted(name)} holds no numbers. {doubts[0]}")
    if not rows:
        raise InputError(f"The sheet {quoted(name)} is empty. Choose another sheet or file.")
    if survey.zero_formulas:
        doubts.append(
            f"Every formula in its column gives 0, as if never computed: {listed(survey.zero_formulas)}; "
            "recalculate the workbook and save it again."
        )
    notes += doubts
    if survey.errors:
        notes.append(f"Cells that show an error count as missing: {listed(survey.errors)}.")
    if survey.has_hidden:
        notes.append("The sheet has hidden rows or columns, which were read like the others.")
    notes += fill_spans(rows, lines, _spans(sheet.merged_cell_ranges or [], lines))
    grid = grid_from_rows(rows, lines)
    grid.widths[:] = len(grid.columns)  # A short row in a sheet has skipped no cell.
    return replace(
        grid,
        decimal_hint=".",
        notes=notes,
        doubts=doubts,
        form="xlsx",
        sheet=name,
        sheets=tuple(names),
        captions=(name,),
    )


def _count_numbers(
    book: CalamineWorkbook, archive: zipfile.ZipFile, package: Package, name: str
) -> float:
    xml = read_part(archive, package.sheet_paths[name])
    try:
        check_extent(xml)
    except InputError:  # It is refused only if it is the one to read.
        return xml.count(b"</v>")
    values = book.get_sheet_by_name(name, load_merged_cells=False).to_python(nrows=SAMPLE_ROWS)
    rows = [list(map(_shown, row[:100])) for row in values]
    return count_numbers([row for row in rows if sum(map(bool, row)) > 1])


def _shown_rows(values: list[list], survey: SheetSurvey) -> tuple[list[list[str]], list[int]]:
    """The rows that show anything, and their numbers from 1."""
    for row, column in survey.percentages:
        if row < len(values) and column < len(values[row]):
            value = values[row][column]
            if type(value) in (int, float):
                values[row][column] = f"{Decimal(_shown(value)).scaleb(2):f}%"
    for row, column in survey.uncomputed:
        if row < len(values) and column < len(values[row]):
            values[row][column] = ""
    lines = [line for line, row in enumerate(values, 1) if row.count("") < len(row)]
    return [list(map(_shown, values[line - 1])) for line in lines], lines


def _spans(merged: list[tuple[tuple[int, int], tuple[int, int]]], lines: list[int]) -> list[Span]:
    spans = []
    for (top, left), (bottom, right) in merged:
        first, stop = bisect_left(lines, top + 1), bisect_left(lines, bottom + 2)
        if first < stop and lines[first] == top + 1:
            spans.append(Span(first, left, stop - first, right - left + 1))
    return spans


def _shown(value: object) -> str:
    if isinstance(value, float):
        is_whole = value.is_integer() and abs(value) < _MAX_EXACT_INTEGER
        return str(int(value)) if is_whole else repr(value)
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)
