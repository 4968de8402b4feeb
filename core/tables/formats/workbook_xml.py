"""A look at a workbook's raw XML, to refuse what is too large before any cell is built."""

import io
import re
import zipfile
from dataclasses import dataclass

from paretoscope.core.errors import InputError

from .limits import MAX_UNPACKED_BYTES, check_cells, check_sheet_rows, check_sheets, check_width

_OTHER_ARCHIVES = {
    "content.xml": "an OpenDocument file (.ods); save it as .xlsx or as CSV",
    "xl/workbook.bin": "a binary workbook (.xlsb); save it as .xlsx or as CSV",
    "word/document.xml": "a Word document; copy the table and paste it",
    "Index/Document.iwa": "a Numbers document; export it as .xlsx or as CSV",
}
# openpyxl holds a whole row, or all of the styles, in memory at once, so their tags are limited.
_MAX_TAGS = 1_000_000
# Parts that it streams or skips, such as the shared strings, may be larger.
_MAX_STREAMED_TAGS = 6_000_000
_MAX_PARTS = 20_000
_PREFIX = rb"(?:\w{1,9}:)?"
_ROW_END = re.compile(rb"</%brow>" % _PREFIX)
_VALUE_END = re.compile(rb"</%b(?:v|is|f)>" % _PREFIX)
_CELL = rb'<%bc (?:[^<>]{0,80}? )?r="([A-Z]{1,3})(\d{1,7})"[^<>/]{0,200}+>' % _PREFIX
_COLUMN = re.compile(_CELL.replace(rb"(\d{1,7})", rb"\d{1,7}") + rb"(?!</)")
_UNCOMPUTED = re.compile(
    _CELL + rb"<%bf\b[^<>]*+>(?:[^<]*+</%bf>)?+(?:<%bv ?/>|<%bv></%bv>)?+</" % ((_PREFIX,) * 5)
)
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})"')
_HIDDEN = re.compile(rb'<%b(?:row|col) [^<>]{0,300}?hidden="(?:1|true)"' % _PREFIX)


@dataclass(frozen=True)
class SheetSurvey:
    """What openpyxl's streaming reader does not tell about a sheet.

    `width` is the last column with content, and `merged` has each merged range as its top, left,
    bottom and right, all from 1. `uncomputed` names the formulas without a saved result.
    """

    width: int | None
    merged: list[tuple[int, int, int, int]]
    uncomputed: list[str]
    has_hidden: bool


def open_archive(data: bytes) -> zipfile.ZipFile:
    """The workbook's archive, if it is one and within the limits."""
    if data.count(b"PK\x01\x02") > _MAX_PARTS:  # Each entry of a zip's directory starts so.
        raise InputError("The archive has too many parts for a workbook; save the sheet as CSV.")
    archive = zipfile.ZipFile(io.BytesIO(data))
    names = archive.namelist()
    for name, kind in _OTHER_ARCHIVES.items():
        if name in names:
            raise InputError(f"The file is {kind}.")
    if "[Content_Types].xml" not in names:
        raise InputError("The file is a zip archive, not a workbook; unpack it first.")
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB; "
            "remove sheets from it, or save the sheet as CSV."
        )
    for name in names:
        if name.endswith((".xml", ".rels")):
            _check_part(name, read_part(archive, name))
    return archive


def read_part(archive: zipfile.ZipFile, name: str) -> bytes:
    """A part's bytes, never more than the archive declares."""
    with archive.open(name) as part:
        return part.read(archive.getinfo(name).file_size)


def _check_part(name: str, xml: bytes) -> None:
    """Refuse a part with too many sheets, too many filled rows, or too many tags in one piece."""
    if name.endswith("workbook.xml"):
        check_sheets(xml.count(b"<sheet "))
    start = rows = tags = 0
    for end in _ROW_END.finditer(xml):
        if _VALUE_END.search(xml, start, end.start()):
            rows += 1
            check_sheet_rows(rows)
        if end.start() - start > _MAX_TAGS:
            tags = max(tags, xml.count(b"<", start, end.start()))
        start = end.end()
    tags = max(tags, xml.count(b"<", start))
    is_streamed = "sharedStrings" in name or "calcChain" in name or "pivotCache" in name
    if tags > (_MAX_STREAMED_TAGS if is_streamed else _MAX_TAGS):
        raise InputError("The workbook holds too much beside its rows; save the sheet as CSV.")


def _column_number(letters: bytes) -> int:
    """A is 1 and AA is 27."""
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def survey_sheet(xml: bytes) -> SheetSurvey:
    """Measure a sheet by the cells that have content, whatever size it declares."""
    width = max(map(_column_number, set(_COLUMN.findall(xml))), default=0)
    check_width(width)
    check_cells(width * len(_ROW_END.findall(xml)))
    has_formulas = b"<f" in xml or b":f" in xml
    return SheetSurvey(
        width=width or None,
        merged=[
            (int(top), _column_number(left), int(bottom), _column_number(right))
            for left, top, right, bottom in _MERGED.findall(xml)
        ],
        uncomputed=[
            (match[1] + match[2]).decode()
            for match in (_UNCOMPUTED.finditer(xml) if has_formulas else ())
            if b't="str"' not in match[0]
        ],
        has_hidden=b"hidden=" in xml and bool(_HIDDEN.search(xml)),
    )
