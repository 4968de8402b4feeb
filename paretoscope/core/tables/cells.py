"""From columns of text to numbers. `type_columns` gives each one decimal mark and one unit."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import listed, named

from .markup import plain_cell, plain_cells
from .syntax import (
    FAMILY,
    KEEP,
    MISSING,
    MIXED,
    NUMBER,
    SIZE,
    NumberSyntax,
    header_unit,
    parse_number,
    unit_ratio,
)

# One cell.

_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,20}(\.[0-9]{1,20})?")
_MAY_BE_NUMBER = re.compile(r"^[^A-Za-z\d]*\d")


def looks_like_number(cell: str) -> bool:
    """Whether `cell` is a number under either decimal mark.

    >>> [looks_like_number(cell) for cell in ("85,2 %", "−1e-3", "**7B**", "top1")]
    [True, True, True, False]
    """
    return bool(_PLAIN_NUMBER.fullmatch(cell) or _syntax_of(cell))


def looks_like_size(cell: str) -> bool:
    """Whether a cell is a number such as 7B or 128k, which may as well be a header or a name."""
    syntax = _syntax_of(cell)
    return syntax is not None and FAMILY.get(syntax.unit) == "magnitude"


def is_missing_mark(cell: str) -> bool:
    """Whether a cell says that there is no value."""
    return plain_cell(cell).lower() in MISSING


def _syntax_of(cell: str) -> NumberSyntax | None:
    cell = plain_cell(cell.strip())
    return parse_number(cell) if _MAY_BE_NUMBER.match(cell) else None


def read_number(text: str) -> float | None:
    """Read one typed cell: its number as written, NaN for a missing mark, or else None.

    >>> [read_number(text) for text in ("85,2 %", "7B", "n/a", "oops", "85.2/90.1")]
    [85.2, 7.0, nan, None, None]
    """
    text = text.strip().encode(errors="backslashreplace").decode()
    if is_missing_mark(text):
        return float("nan")
    column = type_columns({"": pa.array([text])}, Notes()).get("")
    is_single = column is not None and not len(column.unreadable) and not column.has_pairs
    return float(column.values[0]) if column is not None and is_single else None


# Read a column by the shapes of its cells.
#
# With its digits blanked, a column of any length has few distinct cells: 85.2% and 61.7% are both
# 11.1%. Each shape is parsed once, and tells which bytes of its cells make up the number.

_SAMPLE_CELLS = 100
_INFINITIES = [sign + word for sign in ("", "+", "-", "−") for word in ("inf", "infinity", "∞")]
_Test = Callable[[NumberSyntax], object]


@dataclass(frozen=True, eq=False)
class Shapes:
    """A column before its decimal mark is settled.

    `cells` are its distinct cells without their markup, and `at` says which stands in each row.
    `codes` gives the shape of each, `counts` each shape's rows, and `syntaxes` the shapes that are
    numbers. `missing` marks the shapes that say that there is no value.
    """

    cells: pa.Array
    at: NDArray[np.int32]
    codes: NDArray[np.int32]
    counts: Indices
    syntaxes: dict[int, NumberSyntax]
    missing: Mask

    def count(self, test: _Test) -> int:
        """How many rows hold numbers that pass `test`."""
        return int(sum(self.counts[code] for code, syntax in self.syntaxes.items() if test(syntax)))

    def each(self, measure: _Test) -> Floats:
        """What `measure` gives for the number in each row, and NaN in the other rows."""
        found = np.full(len(self.counts), np.nan)
        found[list(self.syntaxes)] = list(map(measure, self.syntaxes.values()))
        return found[self.codes][self.at]

    def needs(self, mark: str) -> int:
        """How many rows make sense only with this decimal mark."""
        return self.count(lambda syntax: syntax.marks == mark)

    def ambiguous(self, sign: str) -> int:
        """How many rows have a `sign` that may be either mark, as in 1,234 and 1.234."""
        return self.count(lambda syntax: len(syntax.marks) == 2 and sign in syntax.parts["digits"])

    def values(self, mark: str) -> Floats:
        """The numbers as written, with NaN in the other rows."""
        # A shape's template says for each byte of its cells whether to keep, replace or drop it.
        # Applied to the bytes of the whole column at once, this leaves plain floats to be cast.
        templates = [b""] * len(self.counts)
        lengths = np.zeros(len(self.counts), np.int32)
        for code, syntax in self.syntaxes.items():
            templates[code] = syntax.template(mark)
            lengths[code] = len(templates[code]) - templates[code].count(0)
        is_number = lengths[self.codes] > 0
        codes = self.codes[is_number]
        _, data = _buffers(self.cells.filter(pa.array(is_number)))
        _, actions = _buffers(pa.array(templates, pa.binary()).take(codes))
        offsets = np.concatenate([[0], lengths[codes].cumsum()]).astype(np.int32)
        plain = _strings(offsets, np.where(actions == KEEP, data, actions)[actions != 0])
        values = np.full(len(is_number), np.nan)
        values[is_number] = plain.cast(pa.float64()).to_numpy()
        return values[self.at]


def parse_shapes(column: pa.Array) -> Shapes | None:
    """Parse the shapes of a `column`; None for a column of text."""
    # Names are slow to parse and vary freely, so a sample rules them out.
    sample = set(column[:: len(column) // _SAMPLE_CELLS + 1].to_pylist())
    is_varied = len(column) <= _SAMPLE_CELLS or len(sample) > _SAMPLE_CELLS / 4
    if is_varied and not any(looks_like_number(c) or c.lower() in _INFINITIES for c in sample):
        return None
    distinct = column.cast(pa.string()).dictionary_encode()
    cells, at = plain_cells(distinct.dictionary), distinct.indices.to_numpy()
    encoded = _blanked(cells).dictionary_encode()
    shapes, codes = encoded.dictionary, encoded.indices.to_numpy()
    likely = np.arange(len(shapes))
    if len(shapes) > _SAMPLE_CELLS:  # Arrow rules out words faster than Python does.
        likely = likely[pc.match_substring_regex(shapes, NUMBER).to_numpy(zero_copy_only=False)]
    parsed = zip(likely.tolist(), map(parse_number, shapes.take(likely).to_pylist()), strict=True)
    syntaxes = {code: syntax for code, syntax in parsed if syntax}
    missing, numeric = (
        pc.is_in(pc.utf8_lower(shapes), pa.array(list(words))).to_numpy(zero_copy_only=False)
        for words in (MISSING, _INFINITIES)
    )
    numeric[list(syntaxes)] = True
    if not numeric.any():
        return None
    counts = np.bincount(codes[at], minlength=len(shapes))
    # Failures repeat ("error", "n.c."), while the words of a text column vary.
    if (~numeric & ~missing)[codes].sum() > 2 * counts[numeric].sum():
        return None
    return Shapes(cells, at, codes, counts, syntaxes, missing)


def filled_cells(cells: pa.Array) -> Mask:
    """Mark the `cells`, an array of strings, that are not empty.

    >>> filled_cells(pa.array(["a", "", "bc"])[1:]).tolist()
    [False, True]
    """
    return np.asarray(pc.binary_length(cells)) > 0


def trimmed(cells: pa.Array) -> pa.Array:
    """The `cells` without outer spaces. Bytes that are all visible ASCII need no copy."""
    is_visible = _buffers(cells)[1].view(np.int8).min(initial=127) > ord(" ")
    return cells if is_visible else pc.utf8_trim_whitespace(cells)


def _buffers(cells: pa.Array) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """Where each cell starts, and the bytes of all."""
    if not len(cells):
        return np.zeros(1, np.int32), np.empty(0, np.uint8)
    _, starts, data = cells.buffers()
    offsets = np.frombuffer(starts, np.int32, len(cells) + 1, 4 * cells.offset)
    return offsets - offsets[0], np.frombuffer(data or b"", np.uint8)[offsets[0] : offsets[-1]]


def _strings(offsets: NDArray[np.int32], data: NDArray[np.uint8]) -> pa.Array:
    return pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(data))


def _blanked(cells: pa.Array) -> pa.Array:
    """Every digit as 1, except a leading 0, which tells 0,685 from 1,685."""
    offsets, data = _buffers(cells)
    digit = (data >= ord("0")) & (data <= ord("9"))
    follows_digit = np.concatenate([[False], digit])
    follows_digit[offsets] = False
    blank = digit & (follows_digit[:-1] | (data != ord("0")))
    return _strings(offsets, np.where(blank, np.uint8(ord("1")), data))


# Convert whole columns.

_MARKS = {".": "point", ",": "comma"}
_PROVES_A_POINT = r"^[-+]?(0|[0-9]{4,})?\.|\.([0-9]{1,2}|[0-9]{4,})([eE]|$)"
_TO_FLOAT = pc.CastOptions.safe(pa.float64())


@dataclass(frozen=True, eq=False)
class Numbers:
    """A numeric column. `values` is NaN where missing, and at the `unreadable` positions.

    `symbol` is the unit that the cells carried and the values are in, such as %, $, ms or B. If some
    cells hold more than a number, `cells` has them all without markup, `mark` is their decimal mark,
    and `factors` took each to that unit. `has_pairs` says that some hold several values.
    """

    values: Floats
    unreadable: Indices = field(default_factory=lambda: np.empty(0, np.intp))
    symbol: str = ""
    cells: pa.Array | None = None
    mark: str = "."
    factors: Floats | float = 1.0
    has_pairs: bool = False


def type_columns(
    columns: dict[str, pa.Array], notes: Notes, *, decimal_hint: str = ""
) -> dict[str, Numbers]:
    """Convert those of `columns`, given by header, that are mainly numbers, and add to `notes`.

    `decimal_hint` is the decimal mark that the file's format suggests, or "".
    """

    def proves_a_point(cells: pa.Array) -> bool:
        return bool(pc.match_substring_regex(cells[:_SAMPLE_CELLS], _PROVES_A_POINT).true_count)

    # Columns of plain numbers are cast in one step. Only the others need to be parsed.
    cast = {name: _cast(cells) for name, cells in columns.items()}
    plain = [name for name, values in cast.items() if values is not None]
    parsed = {name: parse_shapes(columns[name]) for name in columns if cast[name] is None}
    has_commas = any(shapes and shapes.needs(",") for shapes in parsed.values())
    if has_commas or decimal_hint == ",":  # A plain-looking 1.234 may then mean 1234.
        parsed |= {n: parse_shapes(columns[n]) for n in plain if not proves_a_point(columns[n])}
    has_points = any(parsed.values()) and (
        any(shapes and shapes.needs(".") for shapes in parsed.values())
        or any(proves_a_point(columns[name]) for name in plain)
    )
    file_mark = "" if has_points == has_commas else "." if has_points else ","

    numbers = {}
    columns_of: dict[Note, list[str]] = {}
    for name, values in cast.items():
        if shapes := parsed.get(name):
            clauses = Notes()
            mark = _decimal_mark(shapes, file_mark, decimal_hint, clauses)
            numbers[name] = _convert(name, shapes, mark, clauses)
            for clause in clauses:
                columns_of.setdefault(clause, []).append(name)
        elif values is not None:
            numbers[name] = Numbers(values)
    for clause, names in columns_of.items():
        add = notes.doubt if clause.doubt else notes.add
        add("cells", f"In {named(names)}, {clause.text}.", names)
    return numbers


def _cast(cells: pa.Array) -> Floats | None:
    """The values of a column of plain numbers and empty cells."""
    try:
        # A cast that fails is slow, so the first cells of a long column are tried alone.
        for part in (cells[:_SAMPLE_CELLS], cells)[len(cells) < 20 * _SAMPLE_CELLS :]:
            offsets, _ = _buffers(part)
            if (offsets[1:] == offsets[:-1]).any():
                part = pc.if_else(pc.equal(part, ""), None, part)
            values = pc.call_function("cast", [part], _TO_FLOAT).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    return None if np.isinf(values).any() or np.isnan(values).all() else values


def _decimal_mark(shapes: Shapes, file_mark: str, hint: str, clauses: Notes) -> str:
    """Go by the column's own cells, then by the `file_mark` that the others prove, then by the `hint`."""
    points, commas, unsure = shapes.needs("."), shapes.needs(","), shapes.ambiguous(",")
    if points or commas:
        mark = "." if points >= commas else ","
    elif shapes.count(lambda syntax: syntax.unit == "%"):
        mark = "," if unsure else "."  # Nobody writes thousands of per cent.
    elif unsure:
        mark = file_mark or hint or ("," if unsure == shapes.count(bool) else ".")
    else:
        mark = file_mark or "."
    other = "," if mark == "." else "."
    if shapes.ambiguous(other) and (not points or commas):
        clauses.doubt(
            "cells",
            f"the {_MARKS[other]} in a number like 1{other}234 was read as a thousands "
            f"separator; if it is a decimal mark, write it as a {_MARKS[mark]}",
        )
    elif points and commas:
        clauses.add("cells", "decimal points and commas are mixed; both were read as decimals")
    elif shapes.ambiguous(mark) and not (points or commas or file_mark) and "," in (mark, hint):
        said = (
            f"the {_MARKS[mark]} was read as a decimal mark; if it separates thousands, remove it"
        )
        clauses.doubt("cells", said)
    elif mark == "," and (commas or unsure):
        clauses.add("cells", "the comma was read as a decimal mark")
    return mark


def _convert(name: str, shapes: Shapes, mark: str, clauses: Notes) -> Numbers:
    """A column's numbers in one unit. What was guessed is added to `clauses`."""
    written = shapes.values(mark)
    unit, factors = _one_unit(name, shapes, written, clauses)
    with np.errstate(all="ignore"):
        values = written * factors
        if np.any(factors != 1):  # To 15 digits, so that 1.1 s ties with 1100 ms.
            places = 14 - np.floor(np.log10(np.abs(values)))
            is_scaled = (factors != 1) & (places >= 0) & (places <= 22)
            values = np.where(is_scaled, np.round(values * 10**places) / 10**places, values)
    values[np.isinf(values)] = np.nan
    parts = [syntax.parts for syntax in shapes.syntaxes.values()]
    if any(part["bound"] for part in parts):
        clauses.add("cells", "a bound or an estimate (<, >, ~) was read as the number itself")
    if has_asides := any(part["aside"] for part in parts):
        clauses.add("cells", "what follows a value after ± or in brackets is no part of it")
    if has_pairs := any(part["pair"] for part in parts):
        said = "cells hold several numbers divided by “/”, and only the first was read"
        clauses.doubt("cells", f"{said}; to use another, give each a column of its own")
    currencies = sorted({part["before"] or part["after"] or "" for part in parts} - {""})
    if len(currencies) > 1:
        said = f"{named(currencies)} are mixed and were not converted; write all in one currency"
        clauses.doubt("cells", said)
    unreadable = np.flatnonzero(np.isnan(values) & ~shapes.missing[shapes.codes][shapes.at])
    cells = shapes.cells.take(shapes.at) if has_asides or has_pairs else None
    symbol = "".join(currencies[:1]) + unit
    return Numbers(values, unreadable, symbol, cells, mark, factors, has_pairs)


def _is_like_metres(syntax: NumberSyntax) -> bool:
    return bool(re.search(r"\d\sm\b", syntax.parts.string))


def _one_unit(
    header: str, shapes: Shapes, written: Floats, clauses: Notes
) -> tuple[str, Floats | float]:
    """The unit that `header` states, or else the commonest, and the factor that takes each row to it."""
    units = {syntax.unit for syntax in shapes.syntaxes.values()} - {""}
    # Where all numbers are like "0.5 m" they are metres, although "125m" is a size.
    are_metres = units == {"M"} and shapes.count(_is_like_metres) == shapes.count(bool)
    if not units or are_metres:
        return "", 1.0
    # Beside other times, "2m" is two minutes and not two million.
    has_times = any(FAMILY[unit] == "time" for unit in units)
    meant = {unit: "min" if unit == "M" and has_times else unit for unit in units}
    counts = dict.fromkeys(meant.values(), 0)
    for code, syntax in shapes.syntaxes.items():
        if syntax.unit:
            counts[meant[syntax.unit]] += int(shapes.counts[code])
    unit = max(sorted(counts), key=lambda unit: (counts[unit], SIZE[unit]))
    if is_stated := FAMILY.get(header_unit(header)) == FAMILY[unit] != "%":
        unit = header_unit(header)
    if others := sorted(other for other in counts if other != unit):
        clauses.add("cells", f"values in {listed(others)} were converted to {unit} where possible")
    factors = shapes.each(lambda syntax: unit_ratio(meant.get(syntax.unit, unit), unit))
    is_marked = shapes.each(lambda syntax: bool(syntax.unit)) == 1
    # Zero is the same in every unit, and −1 may mean "unknown", so neither needs a unit.
    is_bare = ~is_marked & np.isfinite(written) & (written != 0) & (written != -1)
    if is_stated or not is_bare.any():
        return unit, factors
    least = np.fmin.reduce(np.abs(written * factors)[is_marked])
    if unit == "%":
        fractions = is_bare & (written > 0) & (written <= 1) & (least > 5)
        if fractions.any():
            said = "fractions stand beside percentages, so 0.85 was read as 85%"
            clauses.doubt("cells", f"{said}; if it means 0.85%, give every cell its % sign")
        return MIXED if fractions.any() else unit, np.where(fractions, 100.0, factors)
    # Bare numbers may fit the others better as they are (900 by 1.2k) than in the unit (7 by 13B).
    if FAMILY[unit] == "magnitude" and np.abs(written[is_bare]).max() > least * SIZE[unit] ** 0.5:
        said = f"{unit} was multiplied out to match the bare numbers; if these are in {unit}"
        clauses.doubt("cells", f"{said}, give every cell its unit")
        return "", np.where(is_marked, factors * SIZE[unit], factors)
    said = f"the bare numbers were taken to be in {unit} like the rest; if they are not"
    clauses.doubt("cells", f"{said}, give every cell its unit")
    return unit if is_marked.sum() >= is_bare.sum() else "", factors
