"""Columns of text → numbers, with one decimal mark and one unit a column."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from paretoscope.core.phrases import listed, named, quoted

from .markup import MAX_CELL_LENGTH, plain_cell
from .shapes import ColumnShapes, scan_column
from .syntax import MISSING, parse_number
from .units import convert_to_one_unit, family_of

_MARK_NAMES = {".": "point", ",": "comma"}
_PROBE = 50
_REMARKS = {
    "aside": "what follows a value after ± or in brackets was ignored",
    "bound": "a bound or an estimate (<, >, ~) was read as the number itself",
}


@dataclass(frozen=True, eq=False)
class Numbers:
    """A numeric column. `values` is NaN where missing, and at the `unreadable` positions.

    `symbol` is the unit that the cells carried and the values are in, such as %, $, ms or B.
    """

    values: NDArray[np.float64]
    unreadable: NDArray[np.intp] = field(default_factory=lambda: np.empty(0, np.intp))
    symbol: str = ""


@dataclass(frozen=True, eq=False)
class TypedColumns:
    """The columns that hold numbers, by name. `doubts`, unlike `notes`, may mean a misreading."""

    numbers: dict[str, Numbers]
    notes: list[str]
    doubts: list[str] = field(default_factory=list)


def looks_like_number(cell: str) -> bool:
    """Whether a cell is a number under some decimal mark.

    >>> [looks_like_number(cell) for cell in ("85,2 %", "−1e-3", "**7B**", "top1")]
    [True, True, True, False]
    """
    return parse_number(plain_cell(cell.strip())) is not None


def looks_like_size(cell: str) -> bool:
    """Whether a cell is a number such as 7B or 128k, which may as well be a header or a name.

    >>> [looks_like_size(cell) for cell in ("7B", "128k", "12 ms", "85")]
    [True, True, False, False]
    """
    form = parse_number(plain_cell(cell.strip()))
    return form is not None and family_of(form.unit) == "magnitude"


def is_missing_mark(cell: str) -> bool:
    """Whether a cell says that there is no value."""
    return plain_cell(cell).lower() in MISSING


def read_number(text: str) -> float | None:
    """One typed cell: its number as written, NaN for a missing mark, or None if it is neither.

    >>> [read_number(text) for text in ("85,2 %", "7B", "n/a", "oops", "85.2/90.1")]
    [85.2, 7.0, nan, None, None]
    """
    text = text.strip().encode(errors="backslashreplace").decode()
    if is_missing_mark(text):
        return float("nan")
    form = parse_number(plain_cell(text))
    if form is None or form.parts["pair"] or len(text) > MAX_CELL_LENGTH:
        return None
    column = type_columns({"": pa.array([text])}).numbers.get("")
    return None if column is None or len(column.unreadable) else float(column.values[0])


def type_columns(columns: dict[str, pa.Array], *, decimal_hint: str = "") -> TypedColumns:
    """Convert the columns that are mainly numbers. Clean ones are cast in one step."""
    clean = {name: _cast(cells) for name, cells in columns.items()}
    scans = {
        name: scan
        for name, values in clean.items()
        if values is None and (scan := scan_column(columns[name]))
    }
    plain = [name for name, values in clean.items() if values is not None]
    commas = any(scan.needs(",") for scan in scans.values())
    if commas or decimal_hint == ",":
        # Beside decimal commas, a clean-looking 1.234 may be a thousand and more.
        unsure = [name for name in plain if not _shows_point(columns[name][:_PROBE])]
        scans |= {name: scan for name in unsure if (scan := scan_column(columns[name]))}
    points = bool(scans) and (
        any(scan.needs(".") for scan in scans.values())
        or any(_shows_point(columns[name]) for name in plain)
    )
    file_mark = "" if points == commas else "." if points else ","

    numbers = {}
    remarks: dict[str, list[str]] = {}
    doubts: dict[str, list[str]] = {}
    for name, values in clean.items():
        if scan := scans.get(name):
            mark = _decimal_mark(scan, file_mark, decimal_hint)
            said, doubted = _about_mark(scan, mark, file_mark, decimal_hint)
            numbers[name] = _convert(name, scan, mark, said, doubted)
            for found, sentences in ((remarks, said), (doubts, doubted)):
                for sentence in sentences:
                    found.setdefault(sentence, []).append(name)
        elif values is not None:
            numbers[name] = Numbers(values)
    return TypedColumns(numbers, _sentences(remarks), _sentences(doubts))


def _sentences(remarks: dict[str, list[str]]) -> list[str]:
    return [f"In {named(names)}, {remark}." for remark, names in remarks.items()]


def _cast(cells: pa.Array) -> NDArray[np.float64] | None:
    """The values of a column of plain numbers and empty cells."""
    if not pc.binary_length(cells).to_numpy().all():
        cells = pc.if_else(pc.equal(cells, ""), None, cells)
    try:
        cells[:_PROBE].cast(pa.float64())  # a cast that fails is slow, so fail early
        values = cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    return None if np.isinf(values).any() or np.isnan(values).all() else values


def _shows_point(cells: pa.Array) -> bool:
    """Whether a clean column has a point that cannot separate thousands."""
    pattern = r"^[-+]?(0|[0-9]{4,})?\.|\.([0-9]{1,2}|[0-9]{4,})([eE]|$)"
    return bool(pc.match_substring_regex(cells, pattern).true_count)


def _decimal_mark(scan: ColumnShapes, file_mark: str, hint: str) -> str:
    """Ask the column's own cells, then the other columns, then the separator."""
    points, commas = scan.needs("."), scan.needs(",")
    if points or commas:
        return "." if points >= commas else ","
    if not scan.ambiguous(","):
        # Nobody writes thousands of per cent.
        return "." if scan.count(lambda form: form.unit == "%") else file_mark or "."
    if scan.count(lambda form: form.unit == "%"):
        return ","
    return file_mark or hint or ("," if scan.ambiguous(",") == scan.count(bool) else ".")


def _about_mark(
    scan: ColumnShapes, mark: str, file_mark: str, hint: str
) -> tuple[list[str], list[str]]:
    """The remarks and the doubts on a column's decimal mark."""
    other = "," if mark == "." else "."
    if scan.ambiguous(other) and (not scan.needs(mark) or scan.needs(other) or mark == ","):
        return [], [
            f"the {_MARK_NAMES[other]} in a number like 1{other}234 was read as a thousands "
            f"separator; if it is a decimal mark, write it as a {_MARK_NAMES[mark]}"
        ]
    if scan.needs(other):
        return ["decimal points and decimal commas are mixed; both were read as decimals"], []
    if scan.ambiguous(other):
        return ["the comma was read as a thousands separator"], []
    if scan.ambiguous(mark) and not scan.needs(mark) and not file_mark and "," in (mark, hint):
        return [], [
            f"the {_MARK_NAMES[mark]} was read as a decimal mark; "
            "if it separates thousands, remove it"
        ]
    if mark == "," and (scan.needs(mark) or scan.ambiguous(mark)):
        return ["the comma was read as a decimal mark"], []
    return [], []


def _rows_in(scan: ColumnShapes, unit: str) -> NDArray[np.bool_]:
    return scan.rows(lambda form: form.unit == unit)


def _convert(
    name: str, scan: ColumnShapes, mark: str, remarks: list[str], doubts: list[str]
) -> Numbers:
    """A column's numbers in one unit. What was guessed is added to `remarks` and `doubts`."""
    values = scan.values(mark)
    rows = {
        unit: _rows_in(scan, unit) for unit in sorted({form.unit for form in scan.forms.values()})
    }
    column = convert_to_one_unit(values, rows, name)
    remarks += column.remarks
    doubts += column.doubts
    for part, remark in _REMARKS.items():
        if any(form.parts[part] for form in scan.forms.values()):
            remarks.append(remark)
    if scan.count(lambda form: "^" in form.parts["footnote"]):
        remarks.append("a raised number after a value was taken for a footnote mark")
    if scan.failed:
        remarks.append("failed runs (OOM and the like) count as missing")
    if scan.count(lambda form: form.parts["pair"]):
        doubts.append(
            "cells hold several numbers divided by “/”, and only the first was read; "
            "to use another, give each a column of its own"
        )
    if scan.count(lambda form: form.parts["times"]):
        doubts.append(
            "a size like 8x7B was read as the product, 56B; "
            "experts share weights, so write the true size if you know it"
        )
    currencies = sorted({form.currency for form in scan.forms.values()} - {""})
    if len(currencies) > 1:
        signs = listed([quoted(sign) for sign in currencies])
        doubts.append(f"{signs} are mixed and were not converted; write all in one currency")
    elif currencies and scan.count(lambda form: not form.currency):
        remarks.append("the cells do not all carry the same unit sign; all were taken as written")
    values = np.where(np.isinf(column.values), np.nan, column.values)
    unreadable = np.flatnonzero(np.isnan(values) & ~scan.missing)
    return Numbers(values, unreadable, "".join(currencies[:1]) + column.unit)
