"""Read a sheet of an xlsx workbook as the values that its cells show.

calamine gives the values, the errors and the merged cells. It does not tell a percentage from a
fraction or a formula from a number, and it fills the rectangle around a sheet's cells however large
that is. For those, a few patterns are sought in the sheet's XML. openpyxl knows all of it, but takes
three times as long in its quickest mode, and cannot open Strict Open XML."""

import datetime
import io
import posixpath
import re
from bisect import bisect_left
from dataclasses import replace
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import listed, quoted

from .files import (
    MAX_UNPACKED_BYTES,
    check_cells,
    check_sheet_rows,
    check_sheets,
    check_size,
    check_width,
)
from .grid import (
    SAMPLE_ROWS,
    Grid,
    Span,
    choice_note,
    count_numbers,
    fill_spans,
    find_sheet,
    grid_from_rows,
)

# From here on, floats no longer hold every whole number.
_MAX_EXACT_INTEGER = 2**53
_BUILT_IN_PERCENT_FORMATS = {"9": "0%", "10": "0.00%"}
# A cell's opening tag, with the letters and the number of its reference, if it has one.
_CELL = rb'<c(?=[\s>])(?=(?:[^<>]*?\sr\s*=\s*"([A-Za-z]{1,9})(\d+))?)'
_IS_FILLED = rb"[^<>]*+(?<!/)>(?!</)"
_FORMULA = re.compile(_CELL + rb"([^<>]*+)>\s*+<f\b[^<>]*+>(?:[^<]*+</f>)?+\s*+(?:<v>([^<]*+))?")
_HIDDEN = re.compile(rb'<(?:row|col) [^<>]{0,300}?hidden="(?:1|true)"')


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
    archive = _open(data)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    check_sheets(len(sheets))
    names, paths = [sheet.name for sheet in sheets], _sheet_paths(archive)
    notes = Notes()
    if wanted not in (None, ""):
        position = find_sheet(names, wanted or 0, noun="sheet")
    elif len(sheets) == 1:
        position = 0
    else:
        scores = [
            (s.visible == SheetVisibleEnum.Visible, _count_numbers(book, s.name, archive, paths))
            for s in sheets
        ]
        position = scores.index(max(scores))
        notes.append(choice_note(names, position, noun="sheet"))
    name = names[position]
    xml = _sheet_xml(archive, paths[name])
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    values: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    _show_percentages(values, xml, archive)
    uncomputed, zeros = _clear_uncomputed(values, xml, archive)
    errors = _clear_errors(values) if b't="e"' in xml else []
    lines = [line for line, row in enumerate(values, 1) if row.count("") < len(row)]
    rows = [list(map(_shown, values[line - 1])) for line in lines]
    if uncomputed:
        notes.doubt(
            "formulas",
            f"Formulas without a saved result count as missing: {listed(uncomputed)}; "
            "open the workbook in a spreadsheet program, recalculate it and save it again.",
        )
        if not count_numbers(rows):
            raise InputError(f"The sheet {quoted(name)} holds no numbers. {notes[-1]}")
    if not rows:
        raise InputError(f"The sheet {quoted(name)} is empty. Choose another sheet or file.")
    if len(zeros) > 1:
        notes.doubt(
            "formulas",
            f"Every formula in its column gives 0, as if never computed: {listed(zeros)}; "
            "recalculate the workbook and save it again.",
        )
    if errors:
        notes.add("error-cells", f"Cells that show an error count as missing: {listed(errors)}.")
    if b"hidden=" in xml and _HIDDEN.search(xml):
        notes.add(
            "hidden", "The sheet has hidden rows or columns, which were read like the others."
        )
    notes += fill_spans(rows, lines, _spans(sheet.merged_cell_ranges, lines))
    grid = grid_from_rows(rows, lines)
    grid.widths[:] = len(grid.columns)  # A short row in a sheet has skipped no cell.
    return replace(
        grid,
        decimal_hint=".",
        notes=notes,
        form="xlsx",
        sheet=name,
        sheets=tuple(names),
        captions=(name,),
    )


def _open(data: bytes) -> ZipFile:
    """The workbook's archive, if it is one and within the limit."""
    archive = ZipFile(io.BytesIO(data))
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError(
            "The file is an archive or a document other than an xlsx workbook (such as .ods, .xlsb "
            "or .docx); save the table as .xlsx or as CSV, or paste it."
        )
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB; "
            "remove sheets from it, or save the sheet as CSV."
        )
    if damaged := archive.testzip():  # It also finds a part that is larger than it states.
        raise ValueError(damaged)
    return archive


def _part(archive: ZipFile, name: str) -> Element:
    check_size(archive.getinfo(name).file_size)
    root: Element = fromstring(archive.read(name))
    return root


def _sheet_paths(archive: ZipFile) -> dict[str, str]:
    """Where each sheet lies in the archive. Namespaces are left open: Strict Open XML has its own."""
    links = _part(archive, "xl/_rels/workbook.xml.rels")
    targets = {link.get("Id"): posixpath.join("/xl", link.attrib["Target"]) for link in links}
    return {
        sheet.attrib["name"]: posixpath.normpath(targets.get(value, "")).lstrip("/")
        for sheet in _part(archive, "xl/workbook.xml").iterfind("{*}sheets/{*}sheet")
        for key, value in sheet.attrib.items()
        if key.endswith("}id")
    }


def _sheet_xml(archive: ZipFile, path: str) -> bytes:
    """A sheet's XML, written as the patterns expect it, unless the sheet is past a limit."""
    xml = archive.read(path)
    check_sheet_rows(xml.count(b"</c></row>"))  # This spares the wait for a refusal.
    if b":c" in xml[xml.find(b"sheetData") :] or b"'" in xml:  # A few programs write <x:c r='A1'>.
        xml = re.sub(rb"(</?)\w+:", rb"\1", xml).replace(b"'", b'"')
    cells = re.findall(_CELL + _IS_FILLED, xml)
    letters, numbers = {cell[0] for cell in cells}, {cell[1] for cell in cells}
    check_sheet_rows(len(numbers))
    width = max(map(_column_number, letters), default=0)
    height = max(map(int, numbers - {b""}), default=0)
    if b"" in letters:  # A cell without a reference follows the one before it.
        rows = xml.split(b"<row")
        width += max(len(re.findall(_CELL, row)) for row in rows)
        height = len(rows) + max(map(int, re.findall(rb'r\s*=\s*"[A-Za-z]*(\d+)', xml)), default=0)
    check_width(width)
    check_cells(width * height)
    return xml


def _count_numbers(
    book: CalamineWorkbook, name: str, archive: ZipFile, paths: dict[str, str]
) -> float:
    try:
        _sheet_xml(archive, paths[name])
    except InputError:  # It is refused only if it is the one to read.
        return archive.read(paths[name]).count(b"</v>")
    values = book.get_sheet_by_name(name, load_merged_cells=False).to_python(nrows=SAMPLE_ROWS)
    rows = [list(map(_shown, row[:100])) for row in values]
    return count_numbers([row for row in rows if sum(map(bool, row)) > 1])


def _show_percentages(values: list[list[Any]], xml: bytes, archive: ZipFile) -> None:
    """Write 0.85 as 85% where its format does. A quoted or escaped sign is only a label."""
    if "xl/styles.xml" not in archive.namelist():
        return
    styles = _part(archive, "xl/styles.xml")
    codes = _BUILT_IN_PERCENT_FORMATS | {
        form.get("numFmtId", ""): form.get("formatCode", "")
        for form in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    percent = b"|".join(
        b"%d" % number
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if "%" in re.sub(r'"[^"]*"|[\\_*].', "", codes.get(style.get("numFmtId", ""), ""))
    )
    pattern = _CELL + rb'[^<>]*?\ss="(?:%b)"' % percent + _IS_FILLED
    for letters, number in re.findall(pattern, xml) if percent else []:
        if type(value := _value_at(values, letters, number)) in (int, float):
            shown = f"{Decimal(_shown(value)).scaleb(2):f}%"
            values[int(number) - 1][_column_number(letters) - 1] = shown


def _clear_uncomputed(
    values: list[list[Any]], xml: bytes, archive: ZipFile
) -> tuple[list[str], list[str]]:
    """Empty the formulas without a saved result. Name them, and those in a column where all give 0."""
    formulas = _FORMULA.findall(xml) if b"<f" in xml else []
    computed = {letters for letters, _, _, value in formulas if value not in (b"", b"0")}
    # XlsxWriter stores 0 for every formula, and asks for them to be computed on opening.
    is_stale = re.search(rb'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml"))
    uncomputed, zeros = [], []
    for letters, number, attributes, value in formulas:
        is_zero = value == b"0" and letters not in computed
        if letters and ((is_zero and is_stale) or (not value and b't="str"' not in attributes)):
            uncomputed.append((letters + number).decode())
            if _value_at(values, letters, number) is not None:
                values[int(number) - 1][_column_number(letters) - 1] = ""
        elif letters and is_zero:
            zeros.append((letters + number).decode())
    return uncomputed, zeros


def _clear_errors(values: list[list[Any]]) -> list[str]:
    """Empty the cells that show an error, and name them."""
    errors = []
    for line, row in enumerate(values, 1):
        for at, value in enumerate(row):
            if isinstance(value, CellError):
                errors.append(f"{_column_letters(at + 1)}{line} ({value.value})")
                row[at] = ""
    return errors


def _value_at(values: list[list[Any]], letters: bytes, number: bytes) -> Any:
    """The value of the cell with this reference, or None if there is no such cell."""
    row, column = int(number or 0) - 1, _column_number(letters) - 1
    return values[row][column] if 0 <= row < len(values) and column < len(values[row]) else None


def _column_number(letters: bytes) -> int:
    """A is 1 and AA is 27."""
    return _column_number(letters[:-1]) * 26 + letters[-1] % 32 if letters else 0


def _column_letters(number: int) -> str:
    return _column_letters((number - 1) // 26) + chr(65 + (number - 1) % 26) if number else ""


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
