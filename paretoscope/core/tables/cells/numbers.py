"""Convert cells of text to numbers, with one decimal mark and one unit for each column."""

import re
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import listed, named, quoted

from .decimal_marks import choose_decimal_mark, proves_decimal_point
from .markup import MAX_CELL_LENGTH, plain_cell
from .shapes import ColumnShapes, filled_cells, parse_shapes
from .spreads import read_spreads
from .syntax import MISSING, parse_number
from .units import ConvertedColumn, convert_to_one_unit, family_of, unit_ratio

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
