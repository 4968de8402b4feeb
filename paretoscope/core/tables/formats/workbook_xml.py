"""Open a workbook's archive, refuse what is too large before any cell is built, and find its parts."""

import io
import posixpath
import re
import zipfile
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from paretoscope.core.errors import InputError

from .limits import MAX_UNPACKED_BYTES, MAX_WORKBOOK_ROWS, check_sheet_rows, check_sheets

_OTHER_ARCHIVES = {
    "content.xml": "an OpenDocument file (.ods); save it as .xlsx or as CSV",
    "xl/workbook.bin": "a binary workbook (.xlsb); save it as .xlsx or as CSV",
    "word/document.xml": "a Word document; copy the table and paste it",
    "Index/Document.iwa": "a Numbers document; export it as .xlsx or as CSV",
}
# Parts such as the styles are held in memory at once, so their tags are limited.
_MAX_TAGS = 1_000_000
# Parts that are streamed or skipped, such as the shared strings, may be larger.
_MAX_STREAMED_TAGS = 6_000_000
_MAX_PARTS = 20_000
PREFIX = rb"(?:\w++:)?+"
ROW_END = re.compile(rb"</%brow>" % PREFIX)
_VALUE_END = re.compile(rb"</%b(?:v|is|f)>" % PREFIX)
_BUILT_IN_PERCENT_FORMATS = {"9": "0%", "10": "0.00%"}


@dataclass(frozen=True)
class Package:
    """What a workbook says about all its sheets.

    `sheet_paths` gives each sheet's part in the archive, and `percent_styles` the numbers of the styles
    that show percentages. `is_uncomputed` says that its formulas are to be computed on opening.
    """

    sheet_paths: dict[str, str]
    percent_styles: list[int]
    is_uncomputed: bool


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
    for end in ROW_END.finditer(xml):
        if _VALUE_END.search(xml, start, end.start()):
            rows += 1
            check_sheet_rows(rows, limit=MAX_WORKBOOK_ROWS)
        if end.start() - start > _MAX_TAGS:
            tags = max(tags, xml.count(b"<", start, end.start()))
        start = end.end()
    tags = max(tags, xml.count(b"<", start))
    is_streamed = "sharedStrings" in name or "calcChain" in name or "pivotCache" in name
    if tags > (_MAX_STREAMED_TAGS if is_streamed else _MAX_TAGS):
        raise InputError("The workbook holds too much beside its rows; save the sheet as CSV.")


def read_package(archive: zipfile.ZipFile) -> Package:
    """Read where the sheets of a workbook's `archive` are, and which styles show percentages."""
    parts = _related_parts(archive, "")
    path = next(path for kind, path in parts.values() if kind == "officeDocument")
    book, parts = _parse(archive, path), _related_parts(archive, path)
    # The namespaces are left open, since Strict Open XML has its own.
    sheet_paths = {
        sheet.attrib["name"]: parts[value][1]
        for sheet in book.iterfind("{*}sheets/{*}sheet")
        for key, value in sheet.attrib.items()
        if key.endswith("}id") and value in parts
    }
    styles = [_parse(archive, path) for kind, path in parts.values() if kind == "styles"]
    return Package(
        sheet_paths=sheet_paths,
        percent_styles=_percent_styles(styles[0]) if styles else [],
        is_uncomputed=any(
            settings.get("fullCalcOnLoad") in ("1", "true")
            for settings in book.iterfind("{*}calcPr")
        ),
    )


def _parse(archive: zipfile.ZipFile, name: str) -> Element:
    root: Element = fromstring(read_part(archive, name))
    return root


def _related_parts(archive: zipfile.ZipFile, name: str) -> dict[str, tuple[str, str]]:
    """The kind and the path of each part that the part `name` refers to, by its identifier."""
    folder, file = posixpath.split(name)
    return {
        link.attrib["Id"]: (
            link.attrib["Type"].rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
        )
        for link in _parse(archive, posixpath.join(folder, "_rels", f"{file}.rels"))
    }


def _percent_styles(styles: Element) -> list[int]:
    """The styles whose format multiplies by 100. A quoted or escaped sign is only a label."""
    codes = _BUILT_IN_PERCENT_FORMATS | {
        form.get("numFmtId", ""): form.get("formatCode", "")
        for form in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    return [
        number
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if "%" in re.sub(r'"[^"]*"|[\\_*].', "", codes.get(style.get("numFmtId", ""), ""))
    ]
