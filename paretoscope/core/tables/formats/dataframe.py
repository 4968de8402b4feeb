"""Write a pandas DataFrame's labels and cells as text, as a CSV file would hold them."""

import numpy as np
import pandas as pd
import pyarrow as pa

from paretoscope.core.errors import InputError

from .grid import Grid, text_column
from .limits import check_lines, check_width


def grid_from_dataframe(table: pd.DataFrame) -> Grid:
    """Give the cells of `table` under one row of headers, with the labels of its rows first.

    >>> grid_from_dataframe(pd.DataFrame({"a": [0.5, None]}, index=["A", "B"])).head(3)
    [['', 'a'], ['A', '0.5'], ['B', '']]
    """
    if table.empty:
        raise InputError("The DataFrame is empty; give it rows and columns of numbers.")
    check_lines(len(table))
    levels = [] if has_row_numbers(table) else index_columns(table)
    headers = [*(header for header, _ in levels), *column_headers(table)]
    check_width(len(headers))
    cells = [*(labels for _, labels in levels), *(cells_as_text(c) for _, c in table.items())]
    titles = text_column(headers)
    columns = [pa.concat_arrays([titles[j : j + 1], column]) for j, column in enumerate(cells)]
    lines = np.arange(1, len(table) + 2)
    return Grid(columns, np.full(len(lines), len(columns)), lines, ".", form="dataframe")


def has_row_numbers(table: pd.DataFrame) -> bool:
    """Whether the index of `table` is pandas' own numbering, filtered or sorted as it may be."""
    return table.index.name is None and pd.api.types.is_integer_dtype(table.index.dtype)


def index_columns(table: pd.DataFrame) -> list[tuple[str, pa.Array]]:
    """Each level of the index of `table`, as a header and its cells.

    A level that is also a column, as `set_index(drop=False)` leaves it, is left out.
    """
    levels = [table.index.get_level_values(level) for level in range(table.index.nlevels)]
    return [
        (_text(level.name), cells_as_text(level))
        for level in levels
        if not any(
            np.array_equal(level.astype(str), table.iloc[:, int(at)].astype(str))
            for at in ([] if level.name is None else np.flatnonzero(table.columns == level.name))
        )
    ]


def column_headers(table: pd.DataFrame) -> list[str]:
    """The labels of the columns of `table` as text. The levels of a MultiIndex are joined."""
    if table.columns.nlevels == 1:
        headers: list[str] = cells_as_text(table.columns).to_pylist()
        return headers
    return [" ".join(dict.fromkeys(filter(None, map(_text, parts)))) for parts in table.columns]


def cells_as_text(cells: pd.Series | pd.Index) -> pa.Array:
    """Write `cells` as text, empty where missing. A float gets the digits that give it back exactly."""
    dtype = cells.dtype
    is_number = dtype.kind in "iu" or (dtype.kind == "f" and dtype != np.float16)
    if isinstance(dtype, pd.StringDtype) or (is_number and not isinstance(dtype, pd.SparseDtype)):
        is_numpy = isinstance(dtype, np.dtype)
        array = pa.array(cells.to_numpy() if is_numpy else cells.array, from_pandas=True)
        if isinstance(array, pa.ChunkedArray):
            array = array.combine_chunks()
        text = array.cast(pa.string())
        return text.fill_null("") if text.null_count else text
    values = cells.astype(str) if dtype.kind in "Mm" else cells
    return text_column([_text(value) for value in values.to_numpy(dtype=object)])


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    is_missing = value is None or value is pd.NA or value is pd.NaT
    if is_missing or (isinstance(value, float | np.floating) and np.isnan(value)):
        return ""
    return str(value)
