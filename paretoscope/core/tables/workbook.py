"""Read a sheet of a workbook (xlsx, xls or ods) as the values that its cells show.

calamine gives the values, the errors and the merged cells. It does not tell a percentage from a
fraction or a formula from a number, and it fills the rectangle around a sheet's cells however large
that is. For those, a few patterns are sought in the file. openpyxl knows all of it for xlsx, but takes
three times as long in its quickest mode, and cannot open Strict Open XML."""

import datetime
import io
import posixpath
import re
import struct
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

from .files import XLS, Limit
from .grid import SAMPLE_ROWS, Grid, Span, choose_sheet, count_numbers, fill_spans, grid_from_rows

# From here on, floats no longer hold every whole number.
_MAX_EXACT_INTEGER = 2**53
_BUILT_IN_PERCENT_FORMATS = {"9": "0%", "10": "0.00%"}
# A cell's opening tag, with the letters and the number of its reference, if it has one.
_CELL = rb'<c(?=[\s>])(?=(?:[^<>]*?\sr\s*=\s*"([A-Za-z]{1,9})(\d+))?)'
_IS_FILLED = rb"[^<>]*+(?<!/)>(?!</)"
_FORMULA = re.compile(_CELL + rb"([^<>]*+)>\s*+<f\b[^<>]*+>(?:[^<]*+</f>)?+\s*+(?:<v>([^<]*+))?")
_HIDDEN = re.compile(rb'<(?:row|col) [^<>]{0,300}?hidden="(?:1|true)"')
# The record in which a sheet of an xls file states its last row and column.
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\x00\x00(...\x00)..(..)\x00\x00", re.DOTALL)
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?=[\s/>])([^<>]*+)")
_ODS_REPEATS = re.compile(rb"""-repeated\s*=\s*["'](\d+)""")


def read_workbook(data: bytes, *, sheet: str | int | None = None) -> Grid:
    """The sheet asked for, or else the visible one with most numbers in its first rows."""
    try:
        return _read(data, sheet)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # Their errors are unrelated, and a Rust panic is no Exception.
        raise InputError(
            "The file is a workbook that is damaged or has a password, or another kind of "
            "document; save the table as plain .xlsx or as CSV, or paste it."
        ) from error


def _read(data: bytes, wanted: str | int | None) -> Grid:
    form, xlsx = _open(data)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    paths = _sheet_paths(xlsx) if xlsx else {}

    def merit(at: int) -> tuple[bool, float]:
        is_visible = sheets[at].visible == SheetVisibleEnum.Visible
        if xlsx:
            try:
                _sheet_xml(xlsx, paths[names[at]])
            except InputError:  # It is refused only if it is the one to read.
                return is_visible, xlsx.read(paths[names[at]]).count(b"</v>")
        sheet = book.get_sheet_by_name(names[at], load_merged_cells=False)
        rows = [list(map(_shown, row[:100])) for row in sheet.to_python(nrows=SAMPLE_ROWS)]
        return is_visible, count_numbers([row for row in rows if sum(map(bool, row)) > 1])

    position, notes = choose_sheet(names, wanted, merit, noun="sheet")
    name = names[position]
    xml = _sheet_xml(xlsx, paths[name]) if xlsx else b""
    sheet = book.get_sheet_by_name(name, load_merged_cells=form != "ods")
    values: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    if xlsx:
        _show_percentages(values, xml, xlsx)
    formulas = _clear_uncomputed(values, xml)
    lines = [line for line, row in enumerate(values, 1) if row.count("") < len(row)]
    Limit.ROWS.check(len(lines))
    rows = [list(map(_shown, values[line - 1])) for line in lines]
    if not rows or (formulas and not count_numbers(rows)):
        advice = formulas[0].text if formulas else "Choose another sheet or file."
        raise InputError(f"The sheet {quoted(name)} holds no numbers. {advice}")
    if b"hidden=" in xml and _HIDDEN.search(xml):
        notes.add("hidden", "The sheet's hidden rows or columns were read like the others.")
    if form != "ods":
        notes += fill_spans(rows, lines, _spans(sheet.merged_cell_ranges, lines))
    grid = grid_from_rows(rows, lines)
    grid.widths[:] = len(grid.columns)  # A short row in a sheet has skipped no cell.
    return replace(
        grid,
        decimal_hint=".",
        notes=[*notes, *formulas],
        form=form,
        sheet=name,
        sheets=tuple(names),
        captions=(name,),
    )


def _open(data: bytes) -> tuple[str, ZipFile | None]:
    """The workbook's format, and the archive of an xlsx file, unless it is past a limit.

    calamine loads all sheets of the other formats at once, so their cells are counted together.
    """
    if data.startswith(XLS):
        ends = (struct.unpack("<IH", b"".join(end)) for end in _XLS_DIMENSIONS.findall(data))
        Limit.CELLS.check(sum(rows * columns for rows, columns in ends))
        return "xls", None
    archive = ZipFile(io.BytesIO(data))
    Limit.UNPACKED.check(sum(part.file_size for part in archive.infolist()))
    if damaged := archive.testzip():  # It also finds a part that is larger than it states.
        raise ValueError(damaged)
    if "xl/workbook.xml" in archive.namelist():
        return "xlsx", archive
    _check_ods(archive.read("content.xml"))
    return "ods", None


def _check_ods(xml: bytes) -> None:
    """Count the cells from A1 to each sheet's last filled row and column. One tag may stand for many."""
    earlier = row = column = height = width = 0
    for tag in _ODS_TAG.finditer(xml):
        repeats = _ODS_REPEATS.search(tag[2])
        count = int(repeats[1]) if repeats else 1
        if not tag[1]:
            earlier, row, height, width = earlier + height * width, 0, 0, 0
        elif tag[1] == b"-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value" in tag[2] or b"formula" in tag[2]:
                height, width = row, max(width, column)
                Limit.CELLS.check(earlier + height * width)


def _part(archive: ZipFile, name: str) -> Element:
    Limit.BYTES.check(archive.getinfo(name).file_size)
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
    Limit.ROWS.check(xml.count(b"</c></row>"))  # This spares the wait for a refusal.
    if b":c" in xml[xml.find(b"sheetData") :] or b"'" in xml:  # A few programs write <x:c r='A1'>.
        xml = re.sub(rb"(</?)\w+:", rb"\1", xml).replace(b"'", b'"')
    cells = re.findall(_CELL + _IS_FILLED, xml)
    letters, numbers = {cell[0] for cell in cells}, {cell[1] for cell in cells}
    width = max(map(_column_number, letters), default=0)
    height = max(map(int, numbers - {b""}), default=0)
    if b"" in letters:  # A cell without a reference follows the one before it.
        rows = xml.split(b"<row")
        width += max(len(re.findall(_CELL, row)) for row in rows)
        height = len(rows) + max(map(int, re.findall(rb'r\s*=\s*"[A-Za-z]*(\d+)', xml)), default=0)
    Limit.COLUMNS.check(width)
    Limit.CELLS.check(width * height)
    return xml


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


def _clear_uncomputed(values: list[list[Any]], xml: bytes) -> Notes:
    """Empty the formulas without a saved result, and name them. XlsxWriter stores 0 for every one."""
    formulas = _FORMULA.findall(xml) if b"<f" in xml else []
    no_result = (b"", b"0") if all(value in (b"", b"0") for *_, value in formulas) else (b"",)
    cells = []
    for letters, number, attributes, value in formulas:
        if letters and value in no_result and b't="str"' not in attributes:
            cells.append((letters + number).decode())
            if _value_at(values, letters, number) is not None:
                values[int(number) - 1][_column_number(letters) - 1] = ""
    notes = Notes()
    if cells:
        notes.doubt(
            "formulas",
            f"Formulas that were never computed count as missing: {listed(cells)}; "
            "open the workbook in a spreadsheet program, recalculate it and save it again.",
        )
    return notes


def _value_at(values: list[list[Any]], letters: bytes, number: bytes) -> Any:
    """The value of the cell with this reference, or None if there is no such cell."""
    row, column = int(number or 0) - 1, _column_number(letters) - 1
    return values[row][column] if 0 <= row < len(values) and column < len(values[row]) else None


def _column_number(letters: bytes) -> int:
    """A is 1 and AA is 27."""
    return _column_number(letters[:-1]) * 26 + letters[-1] % 32 if letters else 0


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
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return value.value if isinstance(value, CellError) else str(value)
