"""Convert the cells of item results to numbers, from a file or from a DataFrame."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes
from paretoscope.core.tables.cells import is_missing_mark, looks_like_number
from paretoscope.core.tables.columns import naming_strength
from paretoscope.core.tables.formats import (
    MAX_COLUMNS,
    Grid,
    cells_as_text,
    column_headers,
    has_row_numbers,
    index_columns,
)
from paretoscope.core.tables.layout import (
    Body,
    NoNumbersError,
    TypedFrame,
    convert_body,
    split_header,
    unique_headers,
    with_named_rows,
)

from .results import NoResults
from .vocabulary import CLUSTER, ITEM, cluster_labels, says, which_say

_TRUE = ("true", "yes", "y", "pass", "passed", "correct", "solved", "success", "ok", "✓", "✔", "✅")
_FALSE = ("false", "no", "n", "fail", "failed", "incorrect", "wrong", "unsolved", "✗", "✘", "❌")
# A first row of nothing but these is data. "y" and "n" are likely enough as headers.
_NEVER_HEADERS = {*_TRUE, *_FALSE} - {"y", "n"}
_VERDICTS = pa.array(_TRUE + _FALSE)
_DIGITS = pa.array(["1"] * len(_TRUE) + ["0"] * len(_FALSE))
_VERDICT_NOTE = Note("verdicts", "True, yes and pass were read as 1; false, no and fail as 0.")
_LABEL = re.compile(f"{ITEM.pattern}|{CLUSTER.pattern}")
_LEADING_COLUMNS = 6
_NUMERIC_OBJECTS = ("floating", "integer", "mixed-integer-float", "boolean", "empty")


@dataclass(frozen=True, eq=False)
class Sheet:
    """The cells of item results, under their `headers`.

    Unlike other frames, this `frame` has the empty columns among its numbers, since they await
    results. Of a DataFrame's numeric columns, its text has only those that may be labels.
    """

    frame: TypedFrame
    headers: list[str]


def sheet_from_grid(grid: Grid) -> Sheet:
    """Convert the cells of a file's `grid`."""
    grid, converted = _verdicts_as_digits(grid)
    try:
        body = split_header(grid)
    except NoNumbersError:
        raise NoResults from None
    notes = [*grid.notes, *body.notes, *([_VERDICT_NOTE] if converted else [])]
    frame = convert_body(replace(body, notes=notes), decimal_hint=grid.decimal_hint)
    return Sheet(replace(frame, numbers=_with_empty_columns(frame)), list(body.columns))


def sheet_from_dataframe(table: pd.DataFrame, cluster_name: str | None) -> Sheet:
    """Convert `table`, whose numbers never become text. `cluster_name` may head a column of labels."""
    if table.empty:
        raise NoResults
    table = with_named_rows(table, "item")
    is_plain, values, has_booleans = _plain_numbers(table)
    if (~is_plain).sum() > MAX_COLUMNS:
        raise InputError(
            f"More than {MAX_COLUMNS:,} columns of the DataFrame hold text or infinities. Turn "
            "them into numbers, and give any clusters through `clusters`."
        )
    levels = [] if has_row_numbers(table) and not is_plain.all() else index_columns(table)
    titles = [*(header for header, _ in levels), *column_headers(table)]
    cells = [labels for _, labels in levels]
    notes = Notes()
    first = cells[0] if cells else cells_as_text(table.iloc[:20, 0])
    headers = unique_headers(titles, range(len(titles)), first, notes)
    own = headers[len(levels) :]

    as_text = ~is_plain | which_say(_LABEL, own)
    as_text[:_LEADING_COLUMNS] |= [
        len(own) <= 3 or bool(naming_strength(header)) for header in own[:_LEADING_COLUMNS]
    ]
    if cluster_name is not None:
        as_text[[own.index(header) for header in cluster_labels(own, cluster_name)]] = True
    as_text[0] |= not levels
    columns = dict(zip(headers, cells, strict=False))
    columns |= {own[j]: cells_as_text(table.iloc[:, j]) for j in np.flatnonzero(as_text).tolist()}
    for header, column in columns.items():
        digits = _digits(column, header) if header else None
        has_booleans |= digits is not None
        columns[header] = pc.utf8_trim_whitespace(column if digits is None else digits)
    notes += [_VERDICT_NOTE] if has_booleans else []

    frame = convert_body(Body(columns, np.arange(2, len(table) + 2), notes), decimal_hint=".")
    index, labels = frame.text.index, pd.Index(own)
    numbers = pd.DataFrame(values, index, labels[is_plain], copy=False)
    parsed = _with_empty_columns(frame)
    parsed = parsed.loc[:, ~parsed.columns.isin(numbers.columns)]
    if len(parsed.columns):
        numbers = pd.concat([parsed, numbers], axis=1)
        order = pd.Index(headers)
        numbers = numbers[order[order.isin(numbers.columns)]]
    return Sheet(replace(frame, numbers=numbers), headers)


def _plain_numbers(table: pd.DataFrame) -> tuple[Mask, Floats, bool]:
    """Which columns hold only finite numbers, booleans and gaps; their values; if any are booleans."""
    codes, dtypes = pd.factorize(table.dtypes.to_numpy())
    is_plain = np.array([dtype.kind in "biuf" for dtype in dtypes])[codes]
    is_boolean = np.array([dtype.kind == "b" for dtype in dtypes])[codes]
    has_booleans = bool(table.iloc[:, is_boolean].notna().to_numpy().any())
    objects = np.flatnonzero(np.array([dtype == np.dtype(object) for dtype in dtypes])[codes])
    for j, column in zip(objects, table.iloc[:, objects].to_numpy().T, strict=True):
        kind = pd.api.types.infer_dtype(column[pd.notna(column)])
        is_plain[j] = kind in _NUMERIC_OBJECTS
        has_booleans |= kind == "boolean"
    plain = table if is_plain.all() else table.iloc[:, is_plain]
    if is_plain[objects].any():
        cells = plain.to_numpy(dtype=object)
        values = np.where(pd.isna(cells), np.nan, cells).astype(np.float64)
    else:
        values = plain.to_numpy(np.float64, na_value=np.nan)
    # A float32 0.1 means 0.1, as it does in a file, and not 0.10000000149.
    is_single = np.array([str(dtype).lower() == "float32" for dtype in dtypes])[codes][is_plain]
    if is_single.any():
        digits = pa.array(values[:, is_single].astype(np.float32).ravel()).cast(pa.string())
        values = values.copy()
        values[:, is_single] = digits.cast(pa.float64()).to_numpy().reshape(len(values), -1)
    is_finite = ~np.isinf(values).any(axis=0)
    is_plain[is_plain] = is_finite
    return is_plain, values if is_finite.all() else values[:, is_finite], has_booleans


def _with_empty_columns(frame: TypedFrame) -> pd.DataFrame:
    """The numbers of `frame`, and a column of NaN for each column in which nothing is written yet."""

    def is_empty(cells: pd.Series) -> bool:
        return is_missing_mark(cells.iloc[0]) and all(map(is_missing_mark, cells.unique()))

    text, numbers = frame.text, frame.numbers
    headers = [header for header in text.columns if header in numbers or is_empty(text[header])]
    return numbers.reindex(columns=headers)


def _verdicts_as_digits(grid: Grid) -> tuple[Grid, bool]:
    """Turn pass and fail into 1 and 0, outside the header and the names, and say if there were any."""
    rows = grid.head(20)
    first = next((i for i, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
    is_data = bool(rows) and {cell.lower() for cell in rows[first][1:]} <= _NEVER_HEADERS
    has_header = not is_data or naming_strength(rows[first][0]) or says(ITEM, rows[first][0])
    start = first + 1 if has_header else first
    columns, converted = list(grid.columns), False
    for j, column in enumerate(columns):
        digits = _digits(column[start:], rows[first][j]) if j > 0 or has_header else None
        if digits is not None:
            columns[j], converted = pa.concat_arrays([column[:start], digits]), True
    return replace(grid, columns=columns), converted


def _digits(cells: pa.Array, header: str) -> pa.Array | None:
    """`cells` with 1 and 0 for their verdicts, or None if they are no column of verdicts."""
    words = pc.utf8_lower(pc.utf8_trim_whitespace(cells))
    found = pc.index_in(words, _VERDICTS)
    verdicts = len(found) - found.null_count
    if not verdicts or naming_strength(header):
        return None
    rest = words.filter(found.is_null()).unique()[:1000].to_pylist()
    others = sum(not (is_missing_mark(cell) or looks_like_number(cell)) for cell in rest)
    return pc.coalesce(_DIGITS.take(found), cells) if others <= verdicts else None
