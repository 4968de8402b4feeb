"""The grid of text cells that every format becomes, and what the formats share in making one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Indices
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import lines_named, named, quoted

from .cells import filled_cells, looks_like_number
from .files import Limit

# A table starts within this many rows.
_MAX_TOP = 2_000
_MAX_TITLE_ROWS = 10
# Empty cells that may be added to make ragged rows a rectangle.
_MAX_PADDING = 5_000_000


@dataclass(frozen=True, eq=False)
class Grid:
    """Cells as written, title and header rows included, in one Arrow string array for each column.

    `widths` counts the cells that each row had before it was padded, and `lines` is where it
    stands in the file, from 1. `form` names the file's format, and `encoding` that of its text.
    `decimal_hint` is the decimal mark that the format suggests. `sheets` names the tables of a file
    that can hold several, and `sheet` is the one that was read. `captions` are the texts that
    introduce the table, such as a caption or a heading, nearest first.
    """

    columns: list[pa.Array]
    widths: Indices
    lines: Indices
    decimal_hint: str = ""
    notes: list[Note] = field(default_factory=list)
    form: str = "delimited"
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    captions: tuple[str, ...] = ()

    def head(self, count: int) -> list[list[str]]:
        """The first rows, without the spaces around their cells."""
        return self.rows_at(range(min(count, len(self.lines))))

    def down_to_header(self) -> list[list[str]]:
        """The rows down to a tool's header: the first that is mostly filled, below any title."""
        rows = self.head(_MAX_TITLE_ROWS + 1) or [[]]
        is_full = [2 * sum(map(bool, row)) > len(row) for row in rows]
        return rows[: is_full.index(True) + 1 if any(is_full) else 1]

    def rows_at(self, positions: Sequence[int] | Indices) -> list[list[str]]:
        """The rows at these `positions`, without the spaces around their cells."""
        taken = pa.array(positions, pa.int64())
        columns = [column.take(taken).to_pylist() for column in self.columns if len(taken)]
        return [[cell.strip() for cell in row] for row in zip(*columns, strict=True)]

    def filled_rows(self, first: int, count: int) -> Indices:
        """The positions of the first `count` rows from `first` on that are not empty."""
        cells = pa.concat_arrays(
            [column[first : first + _MAX_TOP] for column in self.columns[:100]]
        )
        is_filled = filled_cells(pc.utf8_trim_whitespace(cells))
        return (
            first
            + np.flatnonzero(is_filled.reshape(len(self.columns[:100]), -1).any(axis=0))[:count]
        )


def grid_from_rows(rows: Sequence[Sequence[str]], lines: Sequence[int]) -> Grid:
    """Pad rows of any lengths into a grid.

    >>> grid_from_rows([["a", "b"], ["1"]], [1, 2]).head(2)
    [['a', 'b'], ['1', '']]
    """
    widths = np.fromiter(map(len, rows), np.intp, len(rows))
    width = int(widths.max(initial=0))
    Limit.COLUMNS.check(width)
    if width * len(rows) - widths.sum() > _MAX_PADDING:
        raise InputError(
            f"Line {lines[int(widths.argmax())]} has {width:,} cells, far more than most others; "
            "give every row the same columns."
        )
    # Arrow turns rows into columns far faster than Python, which would jump about in memory.
    cells = text_column([*chain.from_iterable(rows), ""])
    starts = widths.cumsum() - widths
    columns = [cells.take(np.where(j < widths, starts + j, len(cells) - 1)) for j in range(width)]
    return Grid(columns, widths, np.array(lines, dtype=np.intp))


def text_column(cells: Sequence[str]) -> pa.Array:
    """Make an Arrow array of `cells`."""
    try:
        return pa.array(cells, pa.string())
    except UnicodeEncodeError:  # An escape in JSON can leave half of a surrogate pair.
        return pa.array([cell.encode(errors="replace") for cell in cells], pa.string())


# The tables found in a file, and the choice of one.

SAMPLE_ROWS = 200
_MAX_NAME_LENGTH = 60


@dataclass(frozen=True, eq=False)
class RawTable:
    """One table of a file: the format, its name, its rows, and the line on which each starts.

    `lead` is the line of prose right above it.
    """

    form: str
    name: str
    rows: list[list[str]]
    lines: Sequence[int]
    notes: Notes = field(default_factory=Notes)
    lead: str = ""


def count_numbers(rows: Sequence[Sequence[str]]) -> float:
    """How many cells are numbers, estimated from the first rows."""
    sample = rows[:SAMPLE_ROWS]
    count = sum(looks_like_number(cell) for row in sample for cell in row[:100])
    return count * len(rows) / max(len(sample), 1)


def number_repeats(names: list[str]) -> list[str]:
    """Make `names` unique: the first keeps its name, and later ones are numbered.

    >>> number_repeats(["a", "a", "a (2)"])
    ['a', 'a (3)', 'a (2)']
    """
    taken = set(names)
    last: dict[str, int] = {}
    result = []
    for name in names:
        unique = name
        if name in last:
            while unique in taken:
                last[name] += 1
                unique = f"{name} ({last[name]})"
            taken.add(unique)
        last.setdefault(name, 1)
        result.append(unique)
    return result


def choose_sheet(
    names: Sequence[str], wanted: str | int | None, merit: Callable[[int], Any], *, noun: str
) -> tuple[int, Notes]:
    """The position that a name or a number from 0 means, or else the one of greatest `merit`."""
    Limit.SHEETS.check(len(names))
    if wanted in (None, ""):
        if len(names) == 1:
            return 0, Notes()
        at = max(range(len(names)), key=merit)
        text = (
            f"Of the file's {len(names)} {noun}s, {quoted(names[at])} was read, as none has more "
            f"numbers; set the sheet to read another: {named([*names[:at], *names[at + 1 :]])}."
        )
        return at, Notes([Note("sheet", text)])
    numbers = [str(at) for at in range(len(names))]
    # A name wins over a number.
    for choices in (names, numbers) if isinstance(wanted, str) else (numbers,):
        if (found := find_name(choices, str(wanted))) is not None:
            return choices.index(found), Notes()
    raise InputError(
        f"There is no {noun} {quoted(str(wanted))}; choose from {named(names, limit=12)}, "
        "by name or by number from 0."
    )


def find_name(names: Sequence[str], wanted: str) -> str | None:
    """The one of `names` that `wanted` means, forgiving case and spacing where that is safe."""
    if wanted in names:
        return wanted
    alike = [name for name in names if name.casefold().split() == wanted.casefold().split()]
    return alike[0] if len(alike) == 1 else None


def choose_table(tables: Sequence[RawTable], sheet: str | int | None) -> Grid:
    """The grid of the table asked for, or else of the one with most numbers."""
    written = [" ".join(table.name.split())[:_MAX_NAME_LENGTH].strip() for table in tables]
    names = number_repeats([name or f"Table {number}" for number, name in enumerate(written, 1)])
    merit = cache(lambda at: count_numbers(tables[at].rows))
    position, notes = choose_sheet(names, sheet, merit, noun="table")
    table = tables[position]
    # A smaller table may be the one that she means, such as a summary above its details.
    if notes and any(merit(at) > 1 for at in range(len(tables)) if at != position):
        notes[0] = replace(notes[0], doubt=notes[0].text)
    # Rows that share a line still need a number each.
    steps = np.arange(len(table.lines))
    lines = np.maximum.accumulate(np.maximum(np.array(table.lines) - steps, 1)) + steps
    return replace(
        grid_from_rows(table.rows, lines.tolist()),
        decimal_hint="." if table.form in ("json", "jsonl", "yaml") else "",
        notes=[*notes, *table.notes],
        form=table.form,
        sheet=names[position] if len(names) > 1 else None,
        sheets=tuple(names) if len(names) > 1 else (),
        captions=tuple(filter(None, (table.lead, table.name))),
    )


# Cells that span several columns or rows, in workbooks, LaTeX and HTML.


class Span(NamedTuple):
    """The cell at `row` and `column` covers `rows` (upwards if negative) and `columns`."""

    row: int
    column: int
    rows: int
    columns: int


def fill_spans(rows: list[list[str]], lines: Sequence[int], spans: Sequence[Span]) -> Notes:
    """Copy each spanning cell into the empty cells it covers, in place, and return notes.

    A title across a row of its own stays one cell, and a number is never copied sideways.

    >>> rows = [["model", "QA", ""], ["", "EM", "F1"]]
    >>> fill_spans(rows, [1, 2], [Span(0, 0, 2, 1), Span(0, 1, 1, 2)]), rows
    ([], [['model', 'QA', 'QA'], ['model', 'EM', 'F1']])
    """
    Limit.MERGED.check(sum(min(abs(span.rows), len(rows)) * span.columns for span in spans))
    width = max(map(len, rows), default=0)
    filled = {i: sum(map(bool, rows[i])) for i in {span.row for span in spans}}
    shared, titles = set(), []
    for top, left, height, across in spans:
        text = rows[top][left] if left < len(rows[top]) else ""
        if not text:
            continue
        is_alone = across > 1 and filled[top] == 1
        # In the first two rows, a lone cell right of the corner is a header above its columns.
        if is_alone and (left == 0 or (top > 1 and across >= width - 1)):
            titles.append((top, text))
            continue
        if across > 1 and looks_like_number(text):
            across = 1
            if top:
                shared.add(lines[top])
        first = max(top + height + 1, 0) if height < 0 else top
        for row in rows[first : top + max(height, 1)]:
            right = min(left + across, width)
            row.extend([""] * (right - len(row)))
            row[left:right] = [cell or text for cell in row[left:right]]
    for top, text in titles:
        rows[top] = [text]
    notes = Notes()
    if shared:
        where = lines_named(sorted(shared))
        notes.add("format", f"A number spans several columns on {where}; it counts for the first.")
    return notes


# Write a pandas DataFrame's labels and cells as text, as a CSV file would hold them.


def grid_from_dataframe(table: pd.DataFrame) -> Grid:
    """Give the cells of `table` under one row of headers, with the labels of its rows first.

    >>> grid_from_dataframe(pd.DataFrame({"a": [0.5, None]}, index=["A", "B"])).head(3)
    [['', 'a'], ['A', '0.5'], ['B', '']]
    """
    if table.empty:
        raise InputError("The DataFrame is empty; give it rows and columns of numbers.")
    Limit.LINES.check(len(table))
    levels = [] if has_row_numbers(table) else index_columns(table)
    headers = [*(header for header, _ in levels), *column_headers(table)]
    Limit.COLUMNS.check(len(headers))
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


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "" if pd.isna(value) is True else str(value)
