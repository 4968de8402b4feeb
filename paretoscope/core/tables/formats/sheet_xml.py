"""What a sheet's raw XML says and calamine does not: its size, percentages, errors and formulas."""

import re
from dataclasses import dataclass
from functools import lru_cache

from .limits import check_cells, check_width
from .workbook_xml import PREFIX, ROW_END, Package

_REFERENCE = rb"""r\s*=\s*["']([A-Za-z]+)(\d+)"""
_CELL_TAG = rb"<%bc(?=[\s>])" % PREFIX
_HAS_CONTENT = rb"[^<>]*+(?<!/)>(?!</)"
_FILLED_CELL = re.compile(_CELL_TAG + rb"(?:[^<>]*?\s%b)?" % _REFERENCE + _HAS_CONTENT)
_ROW_NUMBER = re.compile(rb"""<%brow\s(?:[^<>]*?\s)?r\s*=\s*["'](\d+)""" % PREFIX)
_CELL_AT = _CELL_TAG + rb"(?=[^<>]*?\s%b)" % _REFERENCE
_VALUE = rb"(?:<%bv ?/>|<%bv>([^<]*+)</%bv>)?+" % ((PREFIX,) * 3)
_FORMULA = rb"<%bf\b[^<>]*+>(?:[^<]*+</%bf>)?+" % (PREFIX, PREFIX)
_FORMULA_CELL = re.compile(_CELL_AT + rb"([^<>]*+)>\s*+" + _FORMULA + rb"\s*+" + _VALUE)
_ERROR_CELL = re.compile(_CELL_AT + rb'[^<>]*?\st="e"[^<>]*+>(?:%b)?+' % _FORMULA + _VALUE)
_HIDDEN = re.compile(rb'<%b(?:row|col) [^<>]{0,300}?hidden="(?:1|true)"' % PREFIX)

Position = tuple[int, int]
"""A cell's row and column, from 0."""


@dataclass(frozen=True)
class SheetSurvey:
    """The cells of a sheet that do not show the value that they store.

    `percentages` have a percent format. `uncomputed` names the formulas without a saved result, and
    `zero_formulas` those in a column where all give 0. `errors` names the cells that show an error.
    """

    percentages: list[Position]
    uncomputed: dict[Position, str]
    zero_formulas: list[str]
    errors: list[str]
    has_hidden: bool


def check_extent(xml: bytes) -> None:
    """Refuse a sheet whose cells lie too far apart, since calamine fills the rectangle around them."""
    cells = _FILLED_CELL.findall(xml)
    columns, rows = {cell[0] for cell in cells}, {cell[1] for cell in cells}
    if b"" in columns:  # A cell without a reference follows the one before it.
        columns = {letters for letters, _ in re.findall(_REFERENCE, xml)}
        pieces = ROW_END.split(xml)
        width = max(map(_column_number, columns), default=0)
        width += max(len(re.findall(_CELL_TAG, piece)) for piece in pieces)
        height = max(map(int, [*_ROW_NUMBER.findall(xml), *(rows - {b""})]), default=0)
        height += len(re.findall(rb"<%brow(?![^<>]*\sr\s*=)" % PREFIX, xml))
    else:
        width, height = max(map(_column_number, columns), default=0), max(map(int, rows), default=0)
    check_width(width)
    check_cells(width * height)


def survey_sheet(xml: bytes, package: Package) -> SheetSurvey:
    """Find the cells in the sheet's `xml` that need more than their value, given its `package`."""
    percentages = []
    if package.percent_styles:
        styles = "|".join(map(str, package.percent_styles)).encode()
        found = re.findall(_CELL_AT + rb'[^<>]*?\ss="(?:%b)"' % styles + _HAS_CONTENT, xml)
        percentages = [_position(*cell) for cell in found]
    formulas = _FORMULA_CELL.findall(xml) if b"<f" in xml or b":f" in xml else []
    computed = {letters for letters, _, _, value in formulas if value not in (b"", b"0")}
    uncomputed, zero_formulas = {}, []
    for letters, row, attributes, value in formulas:
        # XlsxWriter stores 0 for every formula, and asks for them to be computed on opening.
        is_zero = value == b"0" and letters not in computed
        if (is_zero and package.is_uncomputed) or (not value and b't="str"' not in attributes):
            uncomputed[_position(letters, row)] = (letters + row).decode()
        elif is_zero:
            zero_formulas.append((letters + row).decode())
    errors = _ERROR_CELL.findall(xml) if b't="e"' in xml else []
    return SheetSurvey(
        percentages=percentages,
        uncomputed=uncomputed,
        zero_formulas=zero_formulas if len(zero_formulas) > 1 else [],
        errors=[(b"%b%b (%b)" % cell).decode(errors="replace") for cell in errors],
        has_hidden=b"hidden=" in xml and bool(_HIDDEN.search(xml)),
    )


def _position(letters: bytes, row: bytes) -> Position:
    return int(row) - 1, _column_number(letters) - 1


@lru_cache(maxsize=4_096)
def _column_number(letters: bytes) -> int:
    """A is 1 and AA is 27."""
    return sum((letter - 64) * 26**power for power, letter in enumerate(letters.upper()[:9][::-1]))
