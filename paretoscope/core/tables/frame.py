"""From a grid to a `TypedFrame`: find the header, take the rows below it, and convert their cells."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import lines_named, named, quoted

from .cells import filled_cells, is_missing_mark, looks_like_number, looks_like_size, type_columns
from .files import Source
from .formats import read_grid, without_markup
from .grid import Grid, number_repeats
from .vocabulary import Naming, naming_strength, task_strength

# Take the rows below a header, and set aside those that are not part of the table.

_DERIVED_ROW = (
    r"(?i)^[^\pL\pN]*((rel\.?|relative|abs\.?|absolute) )?"
    r"(improv\.?|improve(ment)?s?|Δ|∆|diff\.?|difference|p[- ]?values?)"
    r"( ?\(.*\)| (vs\.?|over|from|to) .*)?[^\pL\pN]*$"
)


class NoTableError(InputError):
    """The file was read, but it does not look like a table of numbers."""


class NoNumbersError(NoTableError):
    """The file has rows and columns, but no numbers in them."""

    def __init__(
        self,
        message: str = "The file holds no table of numbers; it needs a header row and rows of scores.",
    ) -> None:
        super().__init__(message)


@dataclass(frozen=True)
class Header:
    """A table's header.

    `titles` has a cell for each column of the grid, of which the header itself had `width`.
    `end` is the position of the first row below it. `rows` are its rows before they were joined.
    """

    titles: list[str]
    width: int
    end: int
    rows: list[list[str]]


@dataclass(frozen=True, eq=False)
class Body:
    """The cells below the header, trimmed, under unique names. `lines` counts from 1.

    `captions` are the titles above the header, nearest first.
    """

    columns: dict[str, pa.Array]
    lines: Indices
    notes: list[Note]
    header_row: int | None = None
    captions: tuple[str, ...] = ()


def body_below(grid: Grid, header: Header, notes: Notes) -> Body:
    """Name the grid's columns and keep the table's rows. What was skipped is added to `notes`."""
    columns = [_trimmed(column[header.end :]) for column in grid.columns]
    lines, widths = grid.lines[header.end :], grid.widths[header.end :]
    filled = np.array([filled_cells(column) for column in columns])
    keep = filled.any(axis=0)

    is_lone_cell = (widths == 1) & (header.width > 2)
    is_comment = ~filled[1:].any(axis=0) & _mask(pc.starts_with(columns[0], "#"))
    skipped = (keep & (is_lone_cell | is_comment)) | _repeated_headers(columns, header)
    if skipped.any():
        notes.add(
            "skipped-rows",
            f"Skipped as a remark or a repeated header: {lines_named(lines[skipped])}.",
        )
    keep &= ~skipped
    _refuse_reordered(header.titles, columns, keep, lines)
    # Rows such as "Improvement" go before the cells are typed, or their % would set a column's unit.
    derived = keep & _mask(pc.match_substring_regex(columns[0], _DERIVED_ROW))
    if derived.any() and (keep & ~derived).sum() > 1 and not task_strength(header.titles[0]):
        labels = columns[0].filter(pa.array(derived)).to_pylist()
        notes.add(
            "summary-rows", f"Skipped as worked out from the other rows: {named(labels)}.", labels
        )
        keep &= ~derived
    if not keep.any():
        raise NoNumbersError

    overfull = keep & filled[header.width :].any(axis=0)
    if overfull.any():
        first = int(overfull.argmax())
        cells = [column[first].as_py() for column in columns]
        if len(" ".join(cells).split()) > 4 and not any(map(looks_like_number, cells)):
            raise InputError(
                f"Line {lines[first]} is a sentence and not a row of the table; "
                "remove the text around the table, or paste the table alone."
            )
        raise InputError(
            f"Line {lines[first]} has {widths[first]} cells but the header has {header.width}; put "
            "quotation marks around cells that hold the separator, or set the header row."
        )
    used = [j for j in range(header.width) if header.titles[j] or filled[j, keep].any()]
    notes += _ragged_row_notes(lines[keep], widths[keep], used[-1] + 1, header.width)
    columns = [columns[j] for j in used]
    if not keep.all():
        columns = [column.filter(pa.array(keep)) for column in columns]
    names = unique_headers(header.titles, used, columns[0], notes)
    return Body(dict(zip(names, columns, strict=True)), lines[keep], notes)


def _repeated_headers(columns: list[pa.Array], header: Header) -> Mask:
    """Mark the rows that repeat a row of the header."""
    repeated = np.zeros(len(columns[0]), bool)
    for row in header.rows:
        titled = [j for j, title in enumerate(row) if title]
        if len(titled) > 1 and _mask(pc.equal(columns[titled[0]], row[titled[0]])).any():
            repeated |= np.all([_mask(pc.equal(columns[j], row[j])) for j in titled], axis=0)
    return repeated


def _ragged_row_notes(lines: Indices, widths: Indices, min_width: int, max_width: int) -> Notes:
    notes = Notes()
    short, long = widths < min_width, widths > max_width
    if short.any():
        notes.add(
            "ragged-rows",
            f"There are fewer cells than headers on {lines_named(lines[short])}: the last columns "
            "count as missing there, so check that no cell was skipped earlier in the row.",
        )
    if long.any() and not long.all():
        notes.add(
            "ragged-rows",
            f"There are extra, empty cells on {lines_named(lines[long])}: "
            "check that no cell there holds the separator.",
        )
    return notes


def unique_headers(
    written: list[str], used: Sequence[int], first: pa.Array, notes: Notes
) -> list[str]:
    """Give each `used` column a unique name, from the `written` ones, and add any change to `notes`.

    The column with the cells `first` may go without a name if it holds names.
    """
    titles = [" ".join(written[j].split()) for j in used]
    if not titles[0] and all(map(looks_like_number, first[:20].to_pylist())):
        titles[0] = f"column {used[0] + 1}"
    titles[1:] = [title or f"column {j + 1}" for title, j in zip(titles[1:], used[1:], strict=True)]
    if len(set(titles)) == len(titles):
        return titles
    repeated = [title for title, count in Counter(titles).items() if count > 1]
    notes.add("header", f"Columns with the same header were numbered: {named(repeated)}.", repeated)
    return number_repeats(titles)


def _trimmed(cells: pa.Array) -> pa.Array:
    """Cells without outer spaces. Bytes that are all visible ASCII need no copy."""
    if len(cells):
        _, offsets, data = cells.buffers()
        start, stop = np.frombuffer(offsets, np.int32)[[cells.offset, cells.offset + len(cells)]]
        if start == stop or np.frombuffer(data, np.int8)[start:stop].min() > ord(" "):
            return cells
    return pc.utf8_trim_whitespace(cells)


def _mask(flags: pa.Array) -> Mask:
    return flags.to_numpy(zero_copy_only=False)


def _refuse_reordered(
    header: list[str], columns: list[pa.Array], keep: Mask, lines: Indices
) -> None:
    """Refuse a second block under the same headers in another order, whose scores would be swapped."""
    titles = [title for title in header if title and not looks_like_number(title)]
    if len(titles) < 2 or len(titles) < sum(map(bool, header)):
        return
    again, known = keep.copy(), pa.array(titles, pa.string())
    for column, title in zip(columns, header, strict=False):
        if title and again.any():
            again &= _mask(pc.is_in(column, known))
    if again.any():
        raise InputError(
            f"Line {lines[again][0]} repeats the header in another order; give every block the "
            "same order of columns, or keep one block."
        )


# Find a grid's header, which may stand below titles, span several rows or be missing.

_HEAD_ROWS = 60
_TITLE_WORDS = re.compile(
    r"(?i)\b(rankings?|leaderboards?|results|comparison|overview|table|(19|20)\d\d-\d\d)\b"
)
_MAX_GROUP_WORDS = 4


def split_header(grid: Grid, *, header_row: int | None = None) -> Body:
    """Name the grid's columns from its header, which is found unless `header_row` is given."""
    if len(grid.columns) < 2 and grid.form not in ("dataframe", "parquet"):
        # Text in a wrong encoding may lose its separators.
        hint = f" It was read as {grid.encoding}; if that is wrong, name its encoding."
        raise NoTableError(
            "The file holds no table of numbers; "
            "separate its columns by commas, semicolons, tabs or pipes."
            + ("" if grid.encoding in (None, "utf-8") else hint)
        )
    if grid.form in ("dataframe", "parquet") and header_row in (None, 0):
        titles = grid.head(1)[0]
        return replace(
            body_below(grid, Header(titles, len(titles), 1, [titles]), Notes()), header_row=0
        )
    start = None if header_row is None else _given_header(grid, header_row)
    rows = grid.head((start or 0) + _HEAD_ROWS)
    notes = Notes()
    if start is None:
        start = _find_header(_without_titles(rows, grid), grid.widths)
        if skipped := [grid.lines[i] for i in range(start) if any(rows[i])]:
            notes.add(
                "header",
                f"The table starts on line {grid.lines[start]}; "
                f"what stands above it ({lines_named(skipped)}) was skipped.",
            )
    header, width, end = rows[start], int(grid.widths[start]), start + 1
    below = [row for row in rows[end:] if any(row)]
    lower = _lower_headers(header, rows[end:])
    if lower:
        end += len(lower)
        header = _join_headers(header, _join_headers(*lower) if len(lower) > 1 else lower[0])
        width = int(grid.widths[start:end].max())
        notes.add(
            "header",
            f"The header has {'three' if len(lower) > 1 else 'two'} rows "
            f"({lines_named(grid.lines[start:end])}), now joined.",
        )
    elif header_row is None and _is_data(header):
        header, end = [""] * len(header), start
        notes.add(
            "header",
            f"Line {grid.lines[start]} holds numbers, so it was read as data and the columns were "
            f"numbered; if it is the header, set the header row to {grid.lines[start] - 1}.",
        )
    elif _lacks_corner(header, width, below):
        header, width = ["", *header[:-1]], width + 1
        notes.add(
            "header", "The header is one cell short, so the first column was taken to have none."
        )
    elif header_row is None and all(map(looks_like_number, header[1:])):
        notes.add(
            "header", f"Line {grid.lines[start]} was read as the header, though it holds numbers."
        )
    has_header = end > start
    written = rows[start:end] if lower else [header]
    body = body_below(grid, Header(header, width, end, written), notes)
    return replace(
        body,
        header_row=int(grid.lines[start]) - 1 if has_header else None,
        captions=tuple(" ".join(_texts(row)) for row in reversed(rows[:start]) if any(row)),
    )


def _texts(row: list[str]) -> list[str]:
    """The different texts in a row. A merged cell gives one."""
    return [cell for cell in dict.fromkeys(row) if cell]


def _without_titles(rows: list[list[str]], grid: Grid) -> list[list[str]]:
    """The rows with the titles emptied that would otherwise pass for the header's upper half.

    One text above a row of words is a title, unless it sets some of the columns apart as a group.
    """
    first = next((i for i, row in enumerate(rows) if len(_texts(row)) > 1), 0)
    header = rows[first] if rows else []
    if not first or not (_is_words(header) or naming_strength(_texts(header)[0]) == Naming.CLEAR):
        return rows
    row = rows[first - 1]
    is_apart = grid.form in ("xlsx", "xls", "ods") and grid.lines[first] > grid.lines[first - 1] + 1
    if any(row) and not is_apart:
        text = _texts(row)[0]
        titled = [j for j, cell in enumerate(header) if cell]
        covered = [j for j in titled if (row[j] if row.count(text) > 1 else j >= row.index(text))]
        is_group = len(covered) < len(titled) - bool(header[0]) and not row[0]
        if is_group and len(text.split()) <= _MAX_GROUP_WORDS and not _TITLE_WORDS.search(text):
            first -= 1
    return [[""] * len(header)] * first + rows[first:]


def _given_header(grid: Grid, header_row: int) -> int:
    last = int(grid.lines[-1]) - 1
    if not isinstance(header_row, int | np.integer) or not 0 <= header_row < last:
        raise InputError(
            f"The header row counts from 0 and needs a row below it; this file's last is {last}."
        )
    start = int(np.searchsorted(grid.lines, header_row + 1))
    if not any(column[start].as_py().strip() for column in grid.columns):
        raise InputError(f"Row {header_row} (counting from 0) is empty; choose another header row.")
    return start


def _count_filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _has_number(row: list[str]) -> bool:
    return any(map(looks_like_number, row))


def _is_words(row: list[str]) -> bool:
    return not _has_number(row) and sum(not is_missing_mark(cell) for cell in row) > 1


def _find_header(rows: list[list[str]], widths: Indices) -> int:
    """The first row that is about as full as the rows of numbers, and is no title."""
    counts = [_count_filled(row) for row in rows if _has_number(row)] or [2]
    usual_filled = float(np.median(counts))
    used = [i for i, row in enumerate(rows) if any(row)]
    for i, following in pairwise(used):
        row, below = rows[i], rows[following]
        if (
            _count_filled(row) >= max(usual_filled, 2)
            and _is_words(row)
            and naming_strength(row[0]) == Naming.CLEAR
        ):
            return i
        is_comment = row[0].startswith("#") and widths[i] != widths[following]
        if not any(row[1:]) or is_comment:
            continue
        if _count_filled(row) < 2 < usual_filled and _is_words(below):
            continue
        # Above a fuller row of words, this is a title unless it is the upper half of the header.
        if _is_words(below) and _count_filled(below) > _count_filled(row):
            if row[0] and not _is_second_header(row, [below]):
                continue
            return i
        if _count_filled(row) + 1 >= usual_filled / 2 and (
            following == i + 1 or not _is_words(below)
        ):
            return i
    return used[0] if used else 0


def _lower_headers(header: list[str], rows: list[list[str]]) -> list[list[str]]:
    """The one or two rows right below the header that belong to it."""
    if not rows or not any(rows[0]):
        return []
    if len(rows) > 2 and any(rows[0][1:]) and not _has_number(rows[0]):
        rest = [row for row in rows[2:] if any(row)]
        if (
            (rows[0][0] in ("", header[0]) or not header[0])
            and (_is_words(rows[1]) or not rows[1][0])
            and _has_spanning_cell(rows[0], rows[1])
            and _is_second_header(header, [_join_headers(rows[0], rows[1]), *rest])
        ):
            return rows[:2]
    return rows[:1] if _is_second_header(header, [row for row in rows if any(row)]) else []


def _is_second_header(header: list[str], below: list[list[str]]) -> bool:
    """Whether the next row tells apart columns that the header repeats or spans."""
    second, rest = below[0], below[1:]
    joined = [name for name in _join_headers(header, second) if name]
    if not _has_spanning_cell(header, second) or len(set(joined)) < len(joined):
        return False
    if second[0] in ("", header[0]):
        return _is_words(second) or (not second[0] and all(row[0] for row in rest))
    return not header[0] and _is_words(second)


def _has_spanning_cell(upper: list[str], lower: list[str]) -> bool:
    """Whether a cell of the upper row, by being empty or repeated, covers two of the lower."""
    return any(upper[j] in ("", upper[j - 1]) and lower[j] for j in range(1, len(upper)))


def _join_headers(upper: list[str], lower: list[str]) -> list[str]:
    """Join two header rows. An empty upper cell continues the group on its left."""
    names, group = [], ""
    for top, bottom in zip(upper, lower, strict=True):
        group = top or (group if bottom else "")
        names.append(bottom if group == bottom else f"{group} {bottom}".strip())
    return names


def _is_data(row: list[str]) -> bool:
    """Whether a first row is data. Years and other rising whole numbers can be headers."""
    numbers = [cell for cell in row if looks_like_number(cell)]
    words = [cell for cell in row if not is_missing_mark(cell) and not looks_like_number(cell)]
    if not numbers or not row[0] or len(words) > 1 or any(map(naming_strength, words)):
        return False
    if all(map(looks_like_size, numbers)):
        return False
    if all(cell.isdecimal() and len(cell) == 4 for cell in numbers):
        return not all(1900 <= int(cell) <= 2100 for cell in numbers)
    return numbers != [str(i) for i in range(len(row))]


def _lacks_corner(header: list[str], width: int, below: list[list[str]]) -> bool:
    """Whether the rows start with a name that has no header cell, as R writes them."""
    if len(header) != width + 1 or not below or not all(row[-1] for row in below):
        return False
    if naming_strength(header[0]):
        return not any(looks_like_number(row[1]) for row in below)
    return True


# A table's cells under their headers, as text and as numbers, whatever its rows and columns mean.


@dataclass(frozen=True, eq=False)
class TypedFrame:
    """A table's cells, indexed by their line in the file (from 1), under unique headers.

    `text` has every column as written, so that a name such as 007 survives. `numbers` has those
    that are mainly numbers, as floats: NaN where missing, never infinite. `unreadable` maps
    (line, column) to the text of its cells that are neither numbers nor missing marks, and
    `symbols` gives the sign (%, $) that a column's cells carried. `header_row` is where the
    header starts, from 0. `errors` has the standard errors of those columns that have any, where
    they were asked for, and `companions` maps each column of errors to that of its scores.
    `captions` are the titles, captions and headings that introduce the table, nearest first.
    `paired` are the columns in which some cells hold several values.
    """

    text: pd.DataFrame
    numbers: pd.DataFrame
    unreadable: dict[tuple[int, str], str]
    symbols: dict[str, str]
    notes: list[Note]
    header_row: int | None = None
    decimal_hint: str = ""
    errors: dict[str, Floats] = field(default_factory=dict)
    companions: dict[str, str] = field(default_factory=dict)
    captions: tuple[str, ...] = ()
    paired: frozenset[str] = frozenset()
    _factorized: dict[Hashable, tuple[pa.Array, Indices, pd.Index]] = field(
        default_factory=dict, init=False, repr=False
    )

    def factorize(self, labels: pd.Series) -> tuple[Indices, pd.Index]:
        """`pd.factorize` for `labels` from a column of `text`. It is slow, and several steps need it."""
        cells, known = pa.array(labels), self._factorized.get(labels.name)
        if known is None or not known[0].equals(cells):
            known = self._factorized[labels.name] = (cells, *pd.factorize(labels))
        return known[1:]


def read_frame(
    path_or_bytes: Source | pd.DataFrame,
    *,
    header_row: int | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
) -> TypedFrame:
    r"""Read any table that has a column of numbers, without judging what it is about.

    `path_or_bytes`, `header_row`, `sheet` and `encoding` are as in `read_table`.

    >>> frame = read_frame(b"site;y\n007;0,5\nnorth;n/a\nsouth;2\neast;1")
    >>> frame.text["site"].tolist(), frame.numbers["y"].tolist()
    (['007', 'north', 'south', 'east'], [0.5, nan, 2.0, 1.0])
    """
    grid = read_grid(path_or_bytes, sheet=sheet, encoding=encoding)
    return frame_from_grid(grid, header_row=header_row)


def frame_from_grid(
    grid: Grid, *, header_row: int | None = None, with_errors: bool = False
) -> TypedFrame:
    """Find the header of `grid`, unless `header_row` gives it, and convert its columns.

    `with_errors` reads the standard errors that follow the values.
    """
    grid = without_markup(grid)
    body = split_header(grid, header_row=header_row)
    body = replace(body, notes=[*grid.notes, *body.notes], captions=body.captions + grid.captions)
    return frame_from_body(body, decimal_hint=grid.decimal_hint, with_errors=with_errors)


def frame_from_body(body: Body, *, decimal_hint: str = "", with_errors: bool = False) -> TypedFrame:
    """Convert named columns of cells, of which one at least must hold numbers."""
    frame = convert_body(body, decimal_hint=decimal_hint, with_errors=with_errors)
    if frame.numbers.columns.empty:
        raise NoNumbersError
    return frame


def convert_body(body: Body, *, decimal_hint: str = "", with_errors: bool = False) -> TypedFrame:
    """Convert named columns of cells, whatever they hold."""
    typed = type_columns(body.columns, decimal_hint=decimal_hint, with_errors=with_errors)
    index = pd.Index(body.lines, name="line")
    text = {name: pd.arrays.ArrowExtensionArray(cells) for name, cells in body.columns.items()}
    values = np.array([column.values for column in typed.numbers.values()])
    values = values.reshape(len(typed.numbers), len(index)).T
    return TypedFrame(
        text=pd.DataFrame(text, index=index, copy=False),
        numbers=pd.DataFrame(values, index, list(typed.numbers), copy=False),
        unreadable={
            (line, name): cell
            for name, column in typed.numbers.items()
            if len(column.unreadable)
            for line, cell in zip(
                body.lines[column.unreadable].tolist(),
                body.columns[name].take(column.unreadable).to_pylist(),
                strict=True,
            )
        },
        symbols={name: column.symbol for name, column in typed.numbers.items() if column.symbol},
        notes=[*body.notes, *typed.notes],
        header_row=body.header_row,
        decimal_hint=decimal_hint,
        errors={name: c.errors for name, c in typed.numbers.items() if c.errors is not None},
        captions=body.captions,
        paired=frozenset(name for name, column in typed.numbers.items() if column.has_pairs),
    )


def with_rows(frame: TypedFrame, keep: Mask) -> TypedFrame:
    """Return `frame` with only the rows that `keep` marks."""
    text = frame.text[keep]
    return replace(
        frame,
        text=text,
        numbers=frame.numbers[keep],
        unreadable={at: cell for at, cell in frame.unreadable.items() if at[0] in text.index},
        errors={header: errors[keep] for header, errors in frame.errors.items()},
    )


def shape_notes(frame: TypedFrame) -> list[Note]:
    """The notes of `frame` that still hold when its cells are converted again."""
    return [note for note in frame.notes if note.kind != "cells"]


def find_column(frame: TypedFrame, wanted: str) -> str:
    """Return the header of `frame` that `wanted` means, forgiving case and spacing where that is safe."""
    headers = list(frame.text.columns)
    if wanted in headers:
        return wanted
    key = str(wanted).casefold().split()
    alike = [header for header in headers if header.casefold().split() == key]
    if len(alike) != 1:
        raise InputError(
            f"There is no column {quoted(str(wanted))}; choose from {named(headers, limit=12)}."
        )
    return alike[0]
