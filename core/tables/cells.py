"""Columns of text → numbers: missing marks, signs of units, and the decimal mark by column."""

import re
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .wording import named

_MISSING = frozenset(
    {"", "-", "--", "---", "–", "—", "−", "?", ".", "..", "...", "…", "/", "\\n", "tbd", "missing"}
    | {"na", "n/a", "n.a.", "#n/a", "<na>", "nan", "-nan", "null", "none", "nil", "unknown"}
)
_GAP = " \u00a0\u202f\u2009"
# One pattern for both `re` and Arrow's RE2.
_NUMBER = (
    rf"^'?[*]*(?P<sign>[-+−–]?)(?P<before>[$€£¥]?)[{_GAP}]?(?P<late_sign>[-−]?)"
    rf"(?P<digits>[0-9]{{1,3}}(?:[{_GAP}'’][0-9]{{3}})+(?:[.,][0-9]+)?|[.,]?[0-9][0-9.,]*)"
    rf"(?P<exponent>(?:[eE][-+]?[0-9]+)?)[{_GAP}]?(?P<after>[%$€£¥]?)[*]*"
    rf"(?P<spread>(?:[{_GAP}]*(?:(?:±|\+/?-)[{_GAP}]*[0-9.,]+[{_GAP}]?%?|\(±?[0-9.,]+%?\)))?)"
    r"[*†‡§]*$"
)
_NUMBER_PATTERN = re.compile(_NUMBER)
_INFINITY = r"(?i)^[-+−]?(inf|infinity|∞)$"
_DIGITS = {
    ".": r"^(([0-9]+|[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3})(\.[0-9]*)?|\.[0-9]+)$",
    ",": r"^(([0-9]+|[1-9][0-9]{0,2}(\.[0-9]{3})+)(,[0-9]+)?|,[0-9]+)$",
}
_MARK_NAMES = {".": "point", ",": "comma"}
_PROBE = 50

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Numbers:
    """A numeric column. `values` is NaN where missing, and at the `unreadable` positions."""

    values: NDArray[np.float64]
    unreadable: NDArray[np.intp] = field(default_factory=lambda: np.empty(0, np.intp))
    symbol: str = ""


@dataclass(frozen=True, eq=False)
class TypedColumns:
    """The columns that hold numbers, by name."""

    numbers: dict[str, Numbers]
    notes: list[str]
    doubts: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class _Scan:
    """A column split into the parts of its numbers, before the decimal mark is settled."""

    parts: dict[str, pa.Array]
    missing: Mask
    valid: dict[str, Mask]

    def needs(self, mark: str) -> int:
        """How many cells make sense only with this decimal mark."""
        return int((self.valid[mark] & ~self.valid[_other(mark)]).sum())

    def ambiguous(self) -> Mask:
        """Cells such as 1,234 and 1.234."""
        return self.valid["."] & self.valid[","] & _matches(self.parts["digits"], "[.,]")


def looks_like_number(cell: str) -> bool:
    """Whether a cell is a number under some decimal mark.

    >>> [looks_like_number(cell) for cell in ("85,2 %", "−1e-3", "top1")]
    [True, True, False]
    """
    return len(cell) < 100 and _NUMBER_PATTERN.match(cell.strip()) is not None


def read_number(text: str) -> float | None:
    """One typed cell: its number, NaN for a missing mark, or None if it is neither."""
    if is_missing_mark(text.strip()):
        return float("nan")
    column = type_columns({"": pa.array([text.strip()])}).numbers.get("")
    return None if column is None or len(column.unreadable) else float(column.values[0])


def is_missing_mark(cell: str) -> bool:
    """Whether a cell says that there is no value."""
    return cell.lower() in _MISSING


def type_columns(columns: dict[str, pa.Array], *, decimal_hint: str = "") -> TypedColumns:
    """Convert the columns that are mainly numbers. Clean ones are cast in one step."""
    clean = {name: _cast(cells) for name, cells in columns.items()}
    scans = {name: _scan(columns[name]) for name, values in clean.items() if values is None}
    file_mark = ""
    if any(scan and scan.needs(",") for scan in scans.values()):
        file_mark = ","
        # Beside decimal commas, a clean-looking 1.234 may be a thousand and more.
        scans |= {name: _scan(columns[name]) for name in clean if name not in scans}
    if any(scan and scan.needs(".") for scan in scans.values()):
        file_mark = "" if file_mark else "."
    elif any(scans.values()) and any(
        _matches(columns[name], r"^-?0\.|\.([0-9]{1,2}|[0-9]{4,})$").any()
        for name in clean
        if name not in scans
    ):
        file_mark = "."

    numbers = {}
    remarks: dict[str, list[str]] = {}
    for name, values in clean.items():
        if scan := scans.get(name):
            mark = _decimal_mark(scan, file_mark, decimal_hint)
            numbers[name] = _convert(scan, mark)
            for remark in _remarks(scan, mark):
                remarks.setdefault(remark, []).append(name)
        elif values is not None:
            numbers[name] = Numbers(values)
    notes = [f"In {named(names)}, {remark}." for remark, names in remarks.items()]
    return TypedColumns(numbers, notes)


def _other(mark: str) -> str:
    return "," if mark == "." else "."


def _matches(cells: pa.Array, pattern: str) -> Mask:
    return pc.match_substring_regex(cells, pattern).to_numpy(zero_copy_only=False)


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


def _scan(cells: pa.Array) -> _Scan | None:
    """Take the numbers of a column apart; None for a column of text."""
    if _matches(cells, "[０-９]").any():
        cells = pc.utf8_normalize(cells, "NFKC")
    infinite = _matches(cells, _INFINITY)
    if not infinite.any() and not _matches(cells, _NUMBER).any():
        return None
    found = pc.extract_regex(cells, _NUMBER)
    parts = {
        part.name: values.fill_null("")
        for part, values in zip(found.type, found.flatten(), strict=True)
    }
    parts["digits"] = pc.replace_substring_regex(parts["digits"], f"[{_GAP}'’]", "")
    valid = {mark: _matches(parts["digits"], pattern) for mark, pattern in _DIGITS.items()}
    marks = pc.is_in(pc.utf8_lower(cells), pa.array(sorted(_MISSING)))
    missing = marks.to_numpy(zero_copy_only=False)
    numeric = valid["."] | valid[","] | infinite
    # Failures repeat ("OOM", "timeout"), while the words of a text column vary.
    words = len(cells.filter(pa.array(~numeric & ~missing)).unique())
    if not numeric.any() or words > 2 * numeric.sum():
        return None
    return _Scan(parts, missing, valid)


def _decimal_mark(scan: _Scan, file_mark: str, hint: str) -> str:
    """Ask the column's own cells, then the other columns, then the separator."""
    points, commas = scan.needs("."), scan.needs(",")
    if points or commas:
        return "." if points >= commas else ","
    if file_mark:
        return file_mark
    with_comma = _matches(scan.parts["digits"], ",")
    if not with_comma.any():
        return "."
    return hint or ("," if with_comma[scan.valid[","]].all() else ".")


def _convert(scan: _Scan, mark: str) -> Numbers:
    parts = scan.parts
    values = np.full(len(scan.missing), np.nan)
    for decimal, rows in (
        (mark, scan.valid[mark]),
        (_other(mark), scan.valid[_other(mark)] & ~scan.valid[mark]),
    ):
        chosen = pa.array(rows)
        digits = pc.replace_substring(parts["digits"].filter(chosen), _other(decimal), "")
        digits = pc.replace_substring(digits, decimal, ".")
        plain = pc.binary_join_element_wise(digits, parts["exponent"].filter(chosen), "")
        values[rows] = plain.cast(pa.float64()).to_numpy()
    values[_matches(parts["sign"], "[-−–]") | _matches(parts["late_sign"], ".")] *= -1
    values[np.isinf(values)] = np.nan
    symbols = sorted(_symbols(scan) - {""})
    return Numbers(values, np.flatnonzero(np.isnan(values) & ~scan.missing), "".join(symbols[:1]))


def _symbols(scan: _Scan) -> set[str]:
    """The signs of units on the column's numbers, with "" for a bare number."""
    signs = pc.binary_join_element_wise(scan.parts["before"], scan.parts["after"], "")
    return set(signs.filter(pa.array(scan.valid["."] | scan.valid[","])).unique().to_pylist())


def _remarks(scan: _Scan, mark: str) -> list[str]:
    remarks = []
    if scan.needs(".") and scan.needs(","):
        remarks.append("decimal points and decimal commas are mixed; both were read as decimals")
    elif not scan.needs(mark) and (ambiguous := scan.ambiguous()).any():
        digits = scan.parts["digits"].filter(pa.array(ambiguous))
        if _matches(digits, f"[{_other(mark)}]").any():
            remarks.append(
                f"the {_MARK_NAMES[_other(mark)]} was read as a thousands separator; "
                f"if it is a decimal mark, write it as a {_MARK_NAMES[mark]}"
            )
        elif mark == ",":
            remarks.append(
                "the comma was read as a decimal mark; if it separates thousands, remove it"
            )
    elif mark == ",":
        remarks.append("the comma was read as a decimal mark")
    if len(_symbols(scan)) > 1:
        remarks.append("the cells do not all carry the same unit sign; all were taken as written")
    if _matches(scan.parts["spread"], ".").any():
        remarks.append("what follows a value after ± or in brackets was ignored")
    return remarks
