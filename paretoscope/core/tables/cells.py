"""From columns of text to numbers. `type_columns` gives each one decimal mark and one unit."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import NormalDist

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import listed, named, quoted

from .markup import MAX_CELL_LENGTH, plain_cell, plain_cells
from .syntax import (
    FAILURES,
    KEEP,
    MISSING,
    NUMBER,
    SPELLINGS,
    ConvertedColumn,
    NumberSyntax,
    convert_to_one_unit,
    family_of,
    parse_number,
    unit_ratio,
)

# Read a column by the shapes of its cells.
#
# With its digits blanked, a column of any length has few distinct cells: 85.2% and 61.7% are both
# 11.1%. Each shape is parsed once, and tells which bytes of its cells make up the number.

_MAX_UNFILTERED_SHAPES = 100
_MIN_LONG_COLUMN = 10_000
_FIRST_CELLS = 1_000
_INFINITIES = [sign + word for sign in ("", "+", "-", "−") for word in ("inf", "infinity", "∞")]


@dataclass(frozen=True, eq=False)
class ColumnShapes:
    """A column before its decimal mark is settled.

    `codes` gives each cell's shape, `counts` each shape's cells, and `syntaxes` the shapes that are
    numbers. `failed` says that a missing cell reports a failed run, such as OOM.
    """

    cells: pa.Array
    shapes: pa.Array
    codes: NDArray[np.int32]
    counts: Indices
    syntaxes: dict[int, NumberSyntax]
    missing: Mask
    failed: bool

    def count(self, test: Callable[[NumberSyntax], object]) -> int:
        """How many cells are numbers that pass `test`."""
        return int(sum(self.counts[code] for code, syntax in self.syntaxes.items() if test(syntax)))

    def rows(self, test: Callable[[NumberSyntax], object]) -> Mask:
        """The cells that are numbers and pass `test`."""
        passed = np.zeros(len(self.shapes), bool)
        passed[[code for code, syntax in self.syntaxes.items() if test(syntax)]] = True
        return passed[self.codes]

    def rows_in(self, unit: str) -> Mask:
        """The cells that are numbers in this unit."""
        return self.rows(lambda syntax: syntax.unit == unit)

    def needs(self, mark: str) -> int:
        """How many cells make sense only with this decimal mark."""
        return self.count(lambda syntax: syntax.marks == mark)

    def ambiguous(self, sign: str) -> int:
        """How many cells have a `sign` that may be either mark, as in 1,234 and 1.234."""
        return self.count(lambda syntax: len(syntax.marks) == 2 and sign in syntax.parts["digits"])

    def values(self, mark: str) -> Floats:
        """The numbers as written, with NaN in the other cells."""
        # A shape's template says for each byte of its cells whether to keep, replace or drop it.
        # Applied to the bytes of the whole column at once, this leaves plain floats to be cast.
        templates = [b""] * len(self.shapes)
        lengths = np.zeros(len(self.shapes), np.int32)
        for code, syntax in self.syntaxes.items():
            templates[code] = syntax.template(mark)
            lengths[code] = len(templates[code]) - templates[code].count(0)
        rows = lengths[self.codes] > 0
        codes = self.codes[rows]
        _, data = _buffers(self.cells if rows.all() else self.cells.filter(pa.array(rows)))
        _, actions = _buffers(pa.array(templates, pa.binary()).take(codes))
        offsets = np.concatenate([[0], lengths[codes].cumsum()]).astype(np.int32)
        plain = _strings(offsets, np.where(actions == KEEP, data, actions)[actions != 0])
        values = np.full(len(rows), np.nan)
        values[rows] = plain.cast(pa.float64()).to_numpy()
        products = self.rows(lambda syntax: syntax.parts["times"])  # These are sizes like 8x7B.
        if products.any():
            times = pc.extract_regex(self.cells.filter(pa.array(products)), "(?P<n>[0-9]+)")
            with np.errstate(all="ignore"):
                values[products] *= times.field("n").cast(pa.float64()).to_numpy()
        return values


def parse_shapes(cells: pa.Array) -> ColumnShapes | None:
    """Parse the shapes of a column; None for a column of text."""
    if _repeats_words(cells) and not _has_number(cells.unique()):
        return None
    cells = plain_cells(cells.cast(pa.string()))
    encoded = _blanked(cells).dictionary_encode()
    shapes, codes = encoded.dictionary, encoded.indices.to_numpy()
    likely = np.arange(len(shapes))
    # A column of names has as many shapes as cells, and Arrow rules them out faster than Python.
    if len(shapes) > _MAX_UNFILTERED_SHAPES:
        likely = likely[pc.match_substring_regex(shapes, NUMBER).to_numpy(zero_copy_only=False)]
    parsed = zip(likely.tolist(), map(parse_number, shapes.take(likely).to_pylist()), strict=True)
    syntaxes = {code: syntax for code, syntax in parsed if syntax}
    lower = pc.utf8_lower(shapes)
    missing, failed, numeric = (
        pc.is_in(lower, pa.array(list(words))).to_numpy(zero_copy_only=False)
        for words in (MISSING, FAILURES, _INFINITIES)
    )
    numeric[list(syntaxes)] = True
    counts = np.bincount(codes, minlength=len(shapes))
    numbers = counts[numeric].sum()
    if not numbers:
        return None
    # Failures repeat ("error", "n.c."), while the words of a text column vary.
    words = len(cells.filter(pa.array((~numeric & ~missing)[codes])).unique())
    if words > 2 * numbers:
        return None
    return ColumnShapes(cells, shapes, codes, counts, syntaxes, missing[codes], bool(failed.any()))


def filled_cells(cells: pa.Array) -> Mask:
    """Mark the `cells`, an array of strings, that are not empty.

    >>> filled_cells(pa.array(["a", "", "bc"])[1:]).tolist()
    [False, True]
    """
    if not len(cells):
        return np.zeros(0, bool)
    offsets = np.frombuffer(cells.buffers()[1], np.int32, len(cells) + 1, 4 * cells.offset)
    return np.asarray(offsets[1:] > offsets[:-1])


def _repeats_words(cells: pa.Array) -> bool:
    """Whether a long column starts with repeated words, so that its distinct cells are likely few."""
    if len(cells) < _MIN_LONG_COLUMN:
        return False
    first = cells[:_FIRST_CELLS].unique()
    return 2 * len(first) <= _FIRST_CELLS and not _has_number(first)


def _has_number(cells: pa.Array) -> bool:
    plain = plain_cells(cells.cast(pa.string()))
    numbers = pc.match_substring_regex(_blanked(plain).unique(), NUMBER)
    return bool(
        numbers.true_count or pc.is_in(pc.utf8_lower(plain), pa.array(_INFINITIES)).true_count
    )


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


# Decide whether a column's decimal mark is the point or the comma.

_NAMES = {".": "point", ",": "comma"}


@dataclass(frozen=True)
class DecimalMark:
    """A column's decimal mark, and the clause, if any, that explains it as a remark or a doubt."""

    mark: str
    remark: str = ""
    doubt: str = ""


def proves_decimal_point(cells: pa.Array) -> bool:
    """Whether a column of plain numbers has a point that cannot separate thousands."""
    pattern = r"^[-+]?(0|[0-9]{4,})?\.|\.([0-9]{1,2}|[0-9]{4,})([eE]|$)"
    return bool(pc.match_substring_regex(cells, pattern).true_count)


def choose_decimal_mark(shapes: ColumnShapes, file_mark: str, hint: str) -> DecimalMark:
    """Go by the column's own cells, then by the other columns, then by the file's format.

    `file_mark` is the mark that the other columns prove, and `hint` the one that the format or its
    separator suggests. Either may be "".
    """
    mark = _likeliest(shapes, file_mark, hint)
    other = "," if mark == "." else "."
    if shapes.ambiguous(other) and (not shapes.needs(mark) or shapes.needs(other) or mark == ","):
        doubt = (
            f"the {_NAMES[other]} in a number like 1{other}234 was read as a thousands "
            f"separator; if it is a decimal mark, write it as a {_NAMES[mark]}"
        )
        return DecimalMark(mark, doubt=doubt)
    if shapes.needs(other):
        remark = "decimal points and decimal commas are mixed; both were read as decimals"
        return DecimalMark(mark, remark)
    if shapes.ambiguous(other):
        return DecimalMark(mark, "the comma was read as a thousands separator")
    if shapes.ambiguous(mark) and not shapes.needs(mark) and not file_mark and "," in (mark, hint):
        doubt = (
            f"the {_NAMES[mark]} was read as a decimal mark; if it separates thousands, remove it"
        )
        return DecimalMark(mark, doubt=doubt)
    if mark == "," and (shapes.needs(mark) or shapes.ambiguous(mark)):
        return DecimalMark(mark, "the comma was read as a decimal mark")
    return DecimalMark(mark)


def _likeliest(shapes: ColumnShapes, file_mark: str, hint: str) -> str:
    points, commas = shapes.needs("."), shapes.needs(",")
    if points or commas:
        return "." if points >= commas else ","
    ambiguous_commas = shapes.ambiguous(",")
    if shapes.count(lambda syntax: syntax.unit == "%"):
        # Nobody writes thousands of per cent, so whichever sign the cells have is a decimal mark.
        return "," if ambiguous_commas else "."
    if not ambiguous_commas:
        return file_mark or "."
    is_in_every_number = ambiguous_commas == shapes.count(lambda syntax: True)
    return file_mark or hint or ("," if is_in_every_number else ".")


# Read the standard error that is written after a value: 85.2 ± 0.3, 85.2 (0.3) or 85.2 [84, 86].

_NUMBER = r"[0-9.,]*[0-9](?:[eE][-+]?[0-9]+)?"
_UNIT = "(?i:" + "|".join(sorted(SPELLINGS, key=len, reverse=True)) + ")"
_GAP = "[ \u00a0\u202f\u2009]*"
_PLUS_MINUS = rf"(?:±|\+/?[-−]){_GAP}[$€£¥]?(?P<a>{_NUMBER}){_GAP}(?P<unit>{_UNIT})?"
_BRACKETS = rf"\((?i:s\.?e\.?m?|sd|std)?[ =:]*(?P<a>{_NUMBER}){_GAP}(?P<unit>{_UNIT})?\)"
_OFFSETS = rf"\+(?P<a>{_NUMBER}){_GAP}[/,]{_GAP}[-−](?P<b>{_NUMBER})"
_BOUNDS = (
    rf"(?:^|[(\[]){_GAP}(?P<a>[-−]?{_NUMBER})%?{_GAP}(?:[,;–-]|to){_GAP}"
    rf"(?P<b>[-−+]?{_NUMBER})%?{_GAP}(?:$|[)\]])"
)
_INTERVAL = re.compile(
    r"(?i)(?<![a-z])(ci|ic(?=\W?9)|conf(idence|\.)?[ _-]?int\w*|interval|margin[ _]of[ _]error|moe)(?![a-z])"
)
_LEVEL = re.compile(
    r"(?i)(?<![\d.])(68|80|90|95|99)(?= ?%|[ _-]?ci)|(?<=ci)[ _-]?(68|80|90|95|99)\b"
)
MAX_ERROR_SHARE = 0.5
"""A number that is usually above this share of its score is another score, unless it says otherwise."""


@dataclass(frozen=True, eq=False)
class Spreads:
    """Standard `errors`, NaN where a cell has none, and the clauses that say how they were read."""

    errors: Floats
    remarks: list[str]


def names_interval(header: str) -> bool:
    """Whether `header` speaks of a confidence interval."""
    return bool(_INTERVAL.search(header))


def interval_level(header: str) -> tuple[int, float]:
    """The confidence in per cent that `header` states, or 95, and its half-width in standard errors.

    >>> interval_level("acc CI"), interval_level("acc (90% CI)")
    ((95, 1.96), (90, 1.64))
    """
    stated = _LEVEL.search(header)
    level = int(stated[1] or stated[2]) if stated else 95
    return level, round(NormalDist().inv_cdf(0.5 + level / 200), 2)


def read_spreads(cells: pa.Array, values: Floats, header: str, *, mark: str = ".") -> Spreads:
    """Read the errors in `cells`, which have no markup, in the unit in which each value is written.

    `values` are the scores as written, `header` may announce an interval, and `mark` is the
    decimal mark.
    """
    level, width = interval_level(header)
    as_interval = f"a {level}% interval, which reaches {width} standard errors each way"
    is_interval = names_interval(header)
    half = f"half of {as_interval}" if is_interval else "one standard error"
    divisor = width if is_interval else 1

    plus_minus = _amounts(cells, _PLUS_MINUS, values, mark)
    bracketed = _amounts(cells, _BRACKETS, values, mark)
    if not _are_errors(bracketed, values):
        bracketed[:] = np.nan
    above, below = _pairs(cells, _OFFSETS, mark)
    low, high = _pairs(cells, _BOUNDS, mark)
    is_around = ((low <= values) & (values <= high)) | ((low < 0) & (high > 0))
    readings = [
        (plus_minus / divisor, f"the number after ± was read as {half}"),
        ((above + below) / 2 / width, f"a pair like +2/−1 was read as {as_interval}"),
        (np.where(is_around, high - low, np.nan) / 2 / width, f"a range was read as {as_interval}"),
        (bracketed / divisor, f"the number in brackets was read as {half}"),
    ]
    errors, remarks = np.full(len(values), np.nan), []
    for found, remark in readings:
        is_new = np.isnan(errors) & np.isfinite(found) & np.isfinite(values)
        if is_new.any():
            errors[is_new] = found[is_new]
            remarks.append(remark)
    return Spreads(errors, remarks)


def _numbers(cells: pa.Array, mark: str) -> Floats:
    shapes = parse_shapes(cells.fill_null(""))
    return np.full(len(cells), np.nan) if shapes is None else shapes.values(mark)


def _pairs(cells: pa.Array, pattern: str, mark: str) -> tuple[Floats, Floats]:
    first, second = pc.extract_regex(cells, pattern).flatten()
    return _numbers(first, mark), _numbers(second, mark)


def _amounts(cells: pa.Array, pattern: str, values: Floats, mark: str) -> Floats:
    """The number that `pattern` finds in each cell, converted if its unit is not the value's."""
    digits, units = pc.extract_regex(cells, pattern).flatten()
    amounts = _numbers(digits, mark)
    spellings = [unit for unit in units.unique().to_pylist() if unit]
    if not spellings:
        return amounts
    own_units = pc.extract_regex(cells, rf"^[^0-9]*{_NUMBER}{_GAP}(?P<unit>{_UNIT})?").flatten()[0]
    for own in own_units.drop_null().unique().to_pylist():
        for spelling in spellings:
            rows: Mask = (
                pc.and_(pc.equal(units, spelling), pc.equal(own_units, own))
                .fill_null(False)
                .to_numpy(zero_copy_only=False)
            )
            unit, target = SPELLINGS.get(spelling.lower(), ""), SPELLINGS.get(own.lower(), "")
            if unit == "%" and target not in ("", "%"):  # As in 120 ms ± 5%.
                amounts[rows] *= np.abs(values[rows]) / 100
            elif target or pattern == _BRACKETS:
                amounts[rows] *= unit_ratio(unit, target)
    return amounts


def _are_errors(bracketed: Floats, values: Floats) -> bool:
    """Whether the numbers in brackets are errors, and not ranks, counts or second scores."""
    given = np.isfinite(bracketed) & np.isfinite(values)
    bracketed, values = bracketed[given], values[given]
    if 2 * (bracketed > MAX_ERROR_SHARE * np.abs(values)).sum() >= len(values):
        return False
    if (bracketed % 1).any():
        return True
    steps = np.diff(values[np.argsort(bracketed)])
    is_ranking = bracketed.min() == 1 < bracketed.max() and (
        (steps <= 0).all() or (steps >= 0).all()
    )
    return not is_ranking and not (values % 1).any()


# Convert cells of text to numbers, with one decimal mark and one unit for each column.

_SAMPLE_CELLS = 50
_MIN_CELLS_TO_SAMPLE = 2_000
_TO_FLOAT = pc.CastOptions.safe(pa.float64())
_INTERVAL_ARMS = re.compile(r"\+[\d.,]+ ?/ ?[-−][\d.,]+")
_DIVIDING_SLASH = re.compile(r"(?<!\+)(?<!\b[nN])/")


@dataclass(frozen=True, eq=False)
class Numbers:
    """A numeric column. `values` is NaN where missing, and at the `unreadable` positions.

    `symbol` is the unit that the cells carried and the values are in, such as %, $, ms or B.
    `errors` are the standard errors written after the values, if they were asked for and there are any.
    `has_pairs` says that some cells hold several values, of which the first was read.
    """

    values: Floats
    unreadable: Indices = field(default_factory=lambda: np.empty(0, np.intp))
    symbol: str = ""
    errors: Floats | None = None
    has_pairs: bool = False


@dataclass(frozen=True, eq=False)
class TypedColumns:
    """The columns that hold numbers, by name. All of the `notes` are of the kind "cells"."""

    numbers: dict[str, Numbers]
    notes: list[Note]


def looks_like_number(cell: str) -> bool:
    """Whether `cell` is a number under either decimal mark.

    >>> [looks_like_number(cell) for cell in ("85,2 %", "−1e-3", "**7B**", "top1")]
    [True, True, True, False]
    """
    return parse_number(plain_cell(cell.strip())) is not None


def looks_like_size(cell: str) -> bool:
    """Whether a cell is a number such as 7B or 128k, which may as well be a header or a name.

    >>> [looks_like_size(cell) for cell in ("7B", "128k", "12 ms", "85")]
    [True, True, False, False]
    """
    syntax = parse_number(plain_cell(cell.strip()))
    return syntax is not None and family_of(syntax.unit) == "magnitude"


def is_missing_mark(cell: str) -> bool:
    """Whether a cell says that there is no value."""
    return plain_cell(cell).lower() in MISSING


def split_values(cell: str) -> list[str]:
    """The numbers or missing marks that slashes divide in `cell`; none if it holds no number.

    >>> split_values("31.2 +/- 1.5 / -"), split_values("5 tok/s"), split_values("n/a")
    (['31.2 +/- 1.5', '-'], ['5 tok/s'], [])
    """
    plain = plain_cell(cell)
    if _INTERVAL_ARMS.fullmatch(plain):
        return [plain]
    values = [value.strip() for value in _DIVIDING_SLASH.split(plain)]
    numbers = [value for value in values if parse_number(value)]
    if numbers and all(value in numbers or value.lower() in MISSING for value in values):
        syntax = parse_number(plain)  # The slash in 85 +1/-2 divides no values.
        return [plain] if syntax and not syntax.parts["pair"] else values
    return [plain] if parse_number(plain) else []


def read_number(text: str) -> float | None:
    """Read one typed cell: its number as written, NaN for a missing mark, or else None.

    >>> [read_number(text) for text in ("85,2 %", "7B", "n/a", "oops", "85.2/90.1")]
    [85.2, 7.0, nan, None, None]
    """
    text = text.strip().encode(errors="backslashreplace").decode()
    if is_missing_mark(text):
        return float("nan")
    syntax = parse_number(plain_cell(text))
    if syntax is None or syntax.parts["pair"] or len(text) > MAX_CELL_LENGTH:
        return None
    column = type_columns({"": pa.array([text])}).numbers.get("")
    return None if column is None or len(column.unreadable) else float(column.values[0])


def read_error(text: str, header: str) -> float:
    """The standard error in the `text` typed under a `header`, or NaN if it gives none.

    >>> read_error("85.2 ± 0.3", "acc"), read_error("85.2", "acc")
    (0.3, nan)
    """
    cells = pa.array([text.strip().encode(errors="backslashreplace").decode()])
    column = type_columns({header: cells}, with_errors=True).numbers.get(header)
    return float("nan") if column is None or column.errors is None else float(column.errors[0])


def type_columns(
    columns: dict[str, pa.Array], *, decimal_hint: str = "", with_errors: bool = False
) -> TypedColumns:
    """Convert those of `columns`, given by header, that are mainly numbers.

    `decimal_hint` is the decimal mark that the file's format suggests, or "". `with_errors` reads
    the errors after the values, which are otherwise ignored.
    """
    # Columns of plain numbers are cast in one step. Only the others need to be parsed.
    cast = {name: _cast(cells) for name, cells in columns.items()}
    plain = [name for name, values in cast.items() if values is not None]
    parsed = _parse(columns, [name for name, values in cast.items() if values is None])
    has_commas = any(shapes.needs(",") for shapes in parsed.values())
    if has_commas or decimal_hint == ",":
        # Beside decimal commas, a plain-looking 1.234 may mean 1234.
        unsure = [name for name in plain if not proves_decimal_point(columns[name][:_SAMPLE_CELLS])]
        parsed |= _parse(columns, unsure)
    has_points = bool(parsed) and (
        any(shapes.needs(".") for shapes in parsed.values())
        or any(proves_decimal_point(columns[name]) for name in plain)
    )
    file_mark = ""
    if has_points != has_commas:
        file_mark = "." if has_points else ","

    numbers = {}
    remarks: dict[str, list[str]] = {}
    doubts: dict[str, list[str]] = {}
    for name, values in cast.items():
        if shapes := parsed.get(name):
            decimal = choose_decimal_mark(shapes, file_mark, decimal_hint)
            remarks[name] = [decimal.remark] if decimal.remark else []
            doubts[name] = [decimal.doubt] if decimal.doubt else []
            numbers[name] = _convert(
                name, shapes, decimal.mark, remarks[name], doubts[name], with_errors=with_errors
            )
        elif values is not None:
            numbers[name] = Numbers(values)
    notes = Notes()
    for clauses, add in ((remarks, notes.add), (doubts, notes.doubt)):
        for clause, names in _by_clause(clauses).items():
            add("cells", f"In {named(names)}, {clause}.", names)
    return TypedColumns(numbers, notes)


def _parse(columns: dict[str, pa.Array], names: list[str]) -> dict[str, ColumnShapes]:
    """Parse the named columns, and leave out those that are text."""
    return {name: shapes for name in names if (shapes := parse_shapes(columns[name]))}


def _by_clause(clauses: dict[str, list[str]]) -> dict[str, list[str]]:
    """The columns that each clause is about, given each column's clauses."""
    columns: dict[str, list[str]] = {}
    for name, own in clauses.items():
        for clause in own:
            columns.setdefault(clause, []).append(name)
    return columns


def _cast(cells: pa.Array) -> Floats | None:
    """The values of a column of plain numbers and empty cells."""
    if not filled_cells(cells).all():
        cells = pc.if_else(pc.equal(cells, ""), None, cells)
    try:
        if len(cells) > _MIN_CELLS_TO_SAMPLE:  # A cast that fails is slow, so fail early.
            _as_floats(cells[:_SAMPLE_CELLS])
        values = _as_floats(cells).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    return None if np.isinf(values).any() or np.isnan(values).all() else values


def _as_floats(cells: pa.Array) -> pa.Array:
    return pc.call_function("cast", [cells], _TO_FLOAT)


def _convert(
    name: str,
    shapes: ColumnShapes,
    mark: str,
    remarks: list[str],
    doubts: list[str],
    *,
    with_errors: bool,
) -> Numbers:
    """A column's numbers in one unit. What was guessed is added to `remarks` and `doubts`."""
    values = shapes.values(mark)
    units = sorted({syntax.unit for syntax in shapes.syntaxes.values()})
    rows = {unit: shapes.rows_in(unit) for unit in units}
    column = convert_to_one_unit(values, rows, name)
    remarks += column.remarks
    doubts += column.doubts
    errors = None
    if any(syntax.parts["aside"] for syntax in shapes.syntaxes.values()):
        is_ignored = shapes.rows(lambda syntax: syntax.parts["aside"])
        if with_errors:
            # After 85.2/90.1, an error may be that of either number.
            single = np.where(shapes.rows(lambda syntax: syntax.parts["pair"]), np.nan, values)
            spreads = read_spreads(shapes.cells, single, name, mark=mark)
            is_ignored &= np.isnan(spreads.errors)
            remarks += spreads.remarks
            if spreads.remarks:
                errors = spreads.errors * _conversion(values, column, rows)
        if is_ignored.any():
            rest = "anything else that" if errors is not None else "what"
            remarks.append(f"{rest} follows a value after ± or in brackets was ignored")
    if any(syntax.parts["bound"] for syntax in shapes.syntaxes.values()):
        remarks.append("a bound or an estimate (<, >, ~) was read as the number itself")
    if shapes.count(lambda syntax: "^" in syntax.parts["footnote"]):
        remarks.append("a raised number after a value was taken for a footnote mark")
    if shapes.failed:
        remarks.append("failed runs (OOM and the like) count as missing")
    if has_pairs := bool(shapes.count(lambda syntax: syntax.parts["pair"])):
        doubts.append(
            "cells hold several numbers divided by “/”, and only the first was read; "
            "to use another, give each a column of its own"
        )
    if shapes.count(lambda syntax: syntax.parts["times"]):
        doubts.append(
            "a size like 8x7B was read as the product, 56B; "
            "experts share weights, so write the true size if you know it"
        )
    currencies = sorted({syntax.currency for syntax in shapes.syntaxes.values()} - {""})
    if len(currencies) > 1:
        signs = listed([quoted(sign) for sign in currencies])
        doubts.append(f"{signs} are mixed and were not converted; write all in one currency")
    elif currencies and shapes.count(lambda syntax: not syntax.currency):
        remarks.append("the cells do not all carry the same unit sign; all were taken as written")
    values = np.where(np.isinf(column.values), np.nan, column.values)
    unreadable = np.flatnonzero(np.isnan(values) & ~shapes.missing)
    return Numbers(values, unreadable, "".join(currencies[:1]) + column.unit, errors, has_pairs)


def _conversion(written: Floats, column: ConvertedColumn, rows: dict[str, Mask]) -> Floats:
    """The factor that took each value as `written` to the unit of `column`. `rows` are by unit."""
    with np.errstate(all="ignore"):
        factors = column.values / written
    for unit, cells in rows.items():  # A value of zero does not show its factor.
        factors[cells & (written == 0)] = unit_ratio(unit, column.unit) if unit else 1
    return factors
