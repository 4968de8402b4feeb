"""From a grid to a `TypedFrame`: find the header, take the rows below it, and convert their cells."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes, Option
from paretoscope.core.phrases import lines_named, named, quoted

from .cells import (
    Numbers,
    filled_cells,
    is_missing_mark,
    looks_like_number,
    looks_like_size,
    trimmed,
    type_columns,
)
from .files import Source
from .formats import read_grid, without_markup
from .grid import Grid, find_name, number_repeats
from .vocabulary import announces, leaning, naming_strength


class NoTableError(InputError):
    """The file was read, but it does not look like a table of numbers."""


class NoNumbersError(NoTableError):
    """The file has rows and columns, but no numbers in them."""

    def __init__(self, cell: str = "") -> None:
        """`cell` is one that has a number among other text."""
        remedy = "it needs a header row and rows of scores"
        if cell:
            remedy = (
                f"a cell such as {quoted(cell)} is text, so write each number alone in its cell"
            )
        super().__init__(f"The file holds no table of numbers; {remedy}.")


# Find the header. Every start and height is tried, and the one that leaves fewest cells unexplained wins.

MAX_HEADER_ROWS = 10
_MAX_GUESSED_HEADER_ROWS = 3
_SAMPLE_ROWS = 60
_WORDED_NUMBER = re.compile(r"=-?\d|\d[.,]\d")
_MEASURED = re.compile(r"(?=.*[.,])[1-9](?:[.,]?\d){2}|[.,]0*[1-9]\d\d")
_SAMPLE_COLUMNS = 30
_TITLE = re.compile(
    r"(?i)\b(rankings?|leaderboards?|results|comparison|table)\b|(\S+ ){4}|20\d\d-\d"
)


class _Top:
    """A grid's filled rows from its row `first`, and what each reading of them leaves unexplained.

    A reading skips the rows before `start`, and takes `height` rows for the header.
    """

    def __init__(self, grid: Grid, first: int) -> None:
        self.grid = grid
        self.at = grid.filled_rows(
            first, _SAMPLE_ROWS if len(grid.columns) < 200 else _SAMPLE_ROWS // 4
        )
        self.rows = grid.rows_at(self.at)
        self.used = [j for j, cells in enumerate(zip(*self.rows, strict=True)) if any(cells)]
        self.numbers: list[set[int]] = [set() for _ in self.rows]
        self.words: list[set[int]] = [set() for _ in self.rows]
        for row, numbers, words in zip(self.rows, self.numbers, self.words, strict=True):
            for j in self.used[:_SAMPLE_COLUMNS]:
                if looks_like_number(row[j]):
                    numbers.add(j)
                elif not is_missing_mark(row[j]):
                    words.add(j)
        self.numeric = {j for j in self.used[:_SAMPLE_COLUMNS] if self._holds_numbers(j)}
        self.labels = [j for j in self.used[:_SAMPLE_COLUMNS] if j not in self.numeric][:3]
        self.most_cells = max((sum(map(bool, row)) for row in self.rows), default=0)

    def _holds_numbers(self, j: int) -> bool:
        rows = [i for i, numbers in enumerate(self.numbers) if j in numbers]
        return bool(rows) and len(rows) >= sum(j in words for words in self.words[rows[0] :])

    def best(self, starts: range, heights: Sequence[int]) -> tuple[int, int]:
        """The start and the height of the best header, and on a tie the earliest."""
        misfits = [len(words & self.numeric) for words in self.words]
        least, best, skipped = np.inf, (0, heights[0]), 0.0
        for start in starts:
            for height in (height for height in heights if start + height < len(self.rows)):
                cost = skipped + sum(misfits[start + height :])
                if cost < least and (cost := cost + self._as_header(start, height)) < least:
                    least, best = cost, (start, height)
            skipped += self._as_title(start)
        return best

    def _as_title(self, i: int) -> float:
        """Titles, comments and pairs such as "Date, May" are expected above a table. Full rows are not."""
        row, widths = self.rows[i], self.grid.widths[self.at]
        texts = 1 + len(set(row[self.used[0] + 1 :]) - {"", row[self.used[0]]})
        is_comment = row[0].startswith("#") and widths[i] != widths[min(i + 1, len(widths) - 1)]
        is_sparse = texts < self.most_cells and texts <= max(2, self.most_cells / 2)
        return 0.5 if is_sparse or is_comment else texts

    def _as_header(self, start: int, height: int) -> float:
        if not height:
            return 1 + 0.75 * len(self.numeric) if self.numbers[start] else np.inf
        cost, faults = float(self._numbers_in(start)), self._faults(start, 1)
        for i in range(start + 1, start + height):
            # A further row must tell columns apart. A title or a model's name speaks against it.
            before, faults = faults, self._faults(start, i + 1 - start)
            cost += 0.25 + (faults >= before) * len(self.used) + 1.5 * self._is_title(i - 1)
            if not self.labels:  # The names stand further right, so only decimals show a model.
                cost += sum("." in self.rows[i][j] for j in self.numbers[i])
            for upper, lower in ((self.rows[i - 1][j], self.rows[i][j]) for j in self.labels[:1]):
                is_clash = upper and lower not in ("", upper)
                cost += 2 * bool(is_clash and not (leaning(upper) and leaning(lower)))
                cost += bool(lower) * self._numbers_in(i)
        return cost + faults

    def _faults(self, start: int, height: int) -> float:
        """Count the columns without a name of their own, and one more if none is headed like "model"."""
        titles = self.titles(start, height)
        names = {titles[j] for j in self.used[1:]} - {"", titles[self.used[0]]}
        leanings = [leaning(titles[j]) for j in self.labels]
        return len(self.used) - len(names) - any(leanings) - 0.5 * (1 in leanings)

    def _numbers_in(self, i: int) -> int:
        """Count the numbers in a row, unless they are labels, such as years, sizes or 0, 1, 2."""
        cells = [self.rows[i][j] for j in sorted(self.numbers[i])]
        corner = self.rows[i][self.used[0]]
        # A row's name may be like a header, as "eval_f1" is, but no column is called 57.46.
        are_measured = i > 0 and 2 * len(list(filter(_MEASURED.search, cells))) > len(cells)
        is_header = not corner or (
            not are_measured and (leaning(corner) or naming_strength(corner))
        )
        if is_header or (len(self.words[i]) > len(cells) and self.numbers[i] != self.numeric):
            return 0
        are_years = all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells)
        is_numbering = cells == [str(j) for j in range(len(self.used))][:_SAMPLE_COLUMNS]
        # Under groups, the same few labels come round again, as in 10, 20, 10, 20.
        period = list(dict.fromkeys(cells))
        is_cycle = 1 < len(period) < len(cells) and cells == period * (len(cells) // len(period))
        is_numbering |= is_cycle and i > 0 and not self.numbers[i - 1]
        return 0 if are_years or is_numbering or all(map(looks_like_size, cells)) else len(cells)

    def _is_title(self, i: int) -> bool:
        """Whether a row is one text that stands apart, or over all the columns and not a group of them."""
        row, lines, first = self.rows[i], self.grid.lines[self.at], self.used[0]
        if len(set(row[first + 1 :]) - {""}) > 1 or leaning(row[first]):
            return False
        text = next(cell for cell in reversed(row) if cell)
        is_document = self.grid.form in ("latex", "html", "markdown")  # Its rules take lines too.
        is_apart = lines[i + 1] > lines[i] + 1 and not is_document
        covered = [
            j for j in self.used if (row[j] if row.count(text) > 1 else j >= row.index(text))
        ]
        return is_apart or set(covered) >= self.numeric or bool(_TITLE.search(text))

    def titles(self, start: int, height: int) -> list[str]:
        """Each column's name, made of its cells in the header's rows."""
        names = [""] * len(self.grid.columns)
        for row in reversed(self.rows[start : start + height]):
            # Unless the groups are merged cells, an empty cell continues the group on its left.
            is_merged, group = any(cell and cell == left for left, cell in pairwise(row)), ""
            for j, (cell, below) in enumerate(zip(row, names, strict=True)):
                group = cell or ("" if is_merged or not below else group)
                if not (j in self.labels and leaning(below)) and group != below:
                    names[j] = f"{group} {below}".strip()
        return names


@dataclass(frozen=True, eq=False)
class Body:
    """The cells below the header, trimmed, under unique names. `lines` counts from 1.

    The header has `header_rows` rows from `header_row`, which counts from 0. `captions` are the
    titles above it, nearest first. `positions` says where each column stands in the grid.
    `remarks` has the text of the first rows that were skipped for having one cell, by their line.
    """

    columns: dict[str, pa.Array]
    lines: Indices
    notes: list[Note]
    header_row: int | None = None
    header_rows: int = 1
    captions: tuple[str, ...] = ()
    positions: Sequence[int] = ()
    remarks: Mapping[int, str] = field(default_factory=dict)


def split_header(
    grid: Grid, *, header_row: int | None = None, header_rows: int | None = None
) -> Body:
    """Name the grid's columns from its header, whose first row and height are found unless given."""
    if grid.form in ("dataframe", "parquet"):
        header_row, header_rows = header_row or 0, 1 if header_rows is None else header_rows
    elif len(grid.columns) < 2:
        # Text in a wrong encoding may lose its separators.
        hint = f" It was read as {grid.encoding}; if that is wrong, name its encoding."
        raise NoTableError(
            "The file holds no table of numbers; "
            "separate its columns by commas, semicolons, tabs or pipes."
            + ("" if grid.encoding in (None, "utf-8") else hint)
        )
    top = _Top(grid, _given_row(grid, header_row))
    heights = [*range(1, _MAX_GUESSED_HEADER_ROWS + 1), *([0] if header_row is None else [])]
    heights = heights if header_rows is None else [header_rows]
    start, height = top.best(range(len(top.rows) if header_row is None else 1), heights)
    if start + height >= len(top.rows):
        raise NoNumbersError
    lines, titles = grid.lines[top.at], top.titles(start, height)
    width = int(grid.widths[top.at[start : start + max(height, 1)]].max())
    notes = Notes()
    if start:
        notes.add(
            "header", f"What stands above the table was skipped: {lines_named(lines[:start])}."
        )
    if height > 1:
        notes.add("header", f"The header is made of {lines_named(lines[start : start + height])}.")
    if height == 1 and _lacks_corner(titles, width, top.rows[start + 1 :]):
        titles, width = ["", *titles[:-1]], width + 1
        notes.add("header", "The header is one cell short, so the first column has none.")
    if not height and header_rows is None:
        notes.append(_header_question(int(lines[start])))
    headers = [titles] if height == 1 else top.rows[start : start + height]
    first = int(top.at[start + height - 1]) + 1 if height else int(top.at[start])
    above = [row for row in grid.rows_at(range(top.at[start])[-_SAMPLE_ROWS:]) if any(row)]
    return replace(
        _body_from(grid, first, titles, width, headers, notes),
        header_row=int(lines[start]) - 1 if height or header_row is not None else None,
        header_rows=height,
        captions=tuple(" ".join(filter(None, dict.fromkeys(row))) for row in reversed(above)),
    )


def _given_row(grid: Grid, header_row: int | None) -> int:
    last = int(grid.lines[-1]) - 1
    if header_row is None:
        return 0
    if not 0 <= header_row < last:
        raise InputError(
            f"The header row counts from 0 and needs a row below it; this file's last is {last}."
        )
    at = int(np.searchsorted(grid.lines, header_row + 1))
    if not any(grid.rows_at([at])[0]):
        raise InputError(f"Row {header_row} (counting from 0) is empty; choose another header row.")
    return at


def _header_question(line: int) -> Note:
    other = Option("It is the header", read_options={"header_row": line - 1, "header_rows": 1})
    doubt = (
        f"Line {line} holds numbers, so it was read as data and the columns were numbered; "
        f"if it is the header, set the header row to {line - 1}."
    )
    options = (Option("It holds data"), other)
    return Note("header", f"Is line {line} the header?", doubt=doubt, options=options)


def _lacks_corner(titles: list[str], width: int, below: list[list[str]]) -> bool:
    """Whether the rows start with a name that has no header cell, as R writes them."""
    if len(titles) != width + 1 or not all(row[-1] for row in below):
        return False
    return not naming_strength(titles[0]) or not any(looks_like_number(row[1]) for row in below)


# Take the rows below a header, and set aside those that are not part of the table.

_PAPER_ROWS = 2_000
_DERIVED_ROW = (
    r"(?i)^[^\pL\pN]*((rel\.?|relative|abs\.?|absolute) )?"
    r"(improv\.?|improve(ment)?s?|Δ|∆|diff\.?|difference|p[- ]?values?)"
    r"( ?\(.*\)| (vs\.?|over|from|to) .*)?[^\pL\pN]*$"
)


def _body_from(
    grid: Grid, first: int, titles: list[str], width: int, headers: list[list[str]], notes: Notes
) -> Body:
    """The rows from `first` on, under `titles` for `width` cells. `headers` are the header's rows."""
    columns = [trimmed(column[first:]) for column in grid.columns]
    lines, widths = grid.lines[first:], grid.widths[first:]
    filled = np.array([filled_cells(column) for column in columns])
    keep = filled.any(axis=0)
    is_comment = ~filled[1:].any(axis=0) & np.asarray(pc.starts_with(columns[0], "#"))
    skipped = keep & (((widths == 1) & (width > 2)) | is_comment)
    remarks = {
        int(lines[at]): columns[0][at].as_py() for at in np.flatnonzero(skipped)[:_SAMPLE_ROWS]
    }
    for header in headers:
        skipped |= _repeats(header, columns, lines)
    # Rows such as "Improvement" go before the cells are typed, or their % would set a column's unit.
    derived = np.zeros_like(keep)
    derived[:_PAPER_ROWS] = np.asarray(
        pc.match_substring_regex(columns[0][:_PAPER_ROWS], _DERIVED_ROW)
    )
    if (keep & ~derived).sum() > 1 and not announces(titles[0], "task", "metric"):
        skipped |= derived
    if skipped.any():
        notes.add(
            "skipped-rows",
            f"Skipped as a remark, a repeated header or a difference: {lines_named(lines[skipped])}.",
        )
    keep &= ~skipped
    if not keep.any():
        raise NoNumbersError
    if (at := _second_header(titles, columns, keep)) is not None:
        raise InputError(
            f"Line {lines[at]} is the header of another table, with other columns. "
            "Save each table as a file of its own, and give them all: they are joined by the models' names."
        )
    if (overfull := keep & filled[width:].any(axis=0)).any():
        at = int(overfull.argmax())
        raise InputError(
            f"Line {lines[at]} has {widths[at]} cells but the header has {width}; put quotation marks "
            "around cells that hold the separator, remove any text around the table, or set the header row."
        )
    used = [j for j in range(width) if titles[j] or filled[j, keep].any()]
    short, long = keep & (widths <= used[-1]), keep & (widths > width)
    if (ragged := short | (long & ~long[keep].all())).any():
        notes.add(
            "ragged-rows",
            f"There are fewer cells than headers, or extra empty ones, on {lines_named(lines[ragged])}; "
            "check that none there was skipped or holds the separator.",
        )
    columns = [columns[j] if keep.all() else columns[j].filter(pa.array(keep)) for j in used]
    names = unique_headers(titles, used, columns[0], notes)
    return Body(
        dict(zip(names, columns, strict=True)), lines[keep], notes, positions=used, remarks=remarks
    )


_NAME_TITLES = ("model", "method", "system", "algorithm", "name")


def _second_header(titles: list[str], columns: list[pa.Array], keep: Mask) -> int | None:
    """A row among those to `keep` that starts like the header, and has new titles above more numbers."""
    rows = np.flatnonzero(keep[:_PAPER_ROWS])
    corners = [titles[0].lower(), *(_NAME_TITLES if naming_strength(titles[0]) else ())]
    starts = np.asarray(pc.is_in(pc.utf8_lower(columns[0][:_PAPER_ROWS]), pa.array(corners)))[rows]
    for at in np.flatnonzero(starts[1:-1])[:_SAMPLE_ROWS] + 1:
        own, below = (
            [c[row].as_py() for c in columns[1:_SAMPLE_COLUMNS]] for row in rows[at : at + 2]
        )
        pairs = [(title, cell) for title, cell in zip(own, below, strict=True) if cell]
        are_titles = not any(looks_like_number(t) or is_missing_mark(t) for t, _ in pairs)
        # Under an empty corner, only a row of numbers alone shows that the words are no remark.
        is_above_numbers = (any if titles[0] else all)(looks_like_number(c) for _, c in pairs)
        if are_titles and is_above_numbers and len(dict(pairs)) == len(pairs) > 0:
            return int(rows[at])
    return None


def _repeats(header: list[str], columns: list[pa.Array], lines: Indices) -> Mask:
    """Mark the rows that repeat a row of the header. Refuse one in another order, which would swap scores."""
    titled = [j for j, title in enumerate(header) if title]
    same, known = np.full(len(lines), len(titled) > 1), pa.array(header, pa.string())
    alike = same.copy()
    for j in titled:
        if not alike.any():
            break
        alike &= np.asarray(pc.is_in(columns[j], known)) & filled_cells(columns[j])
        same &= np.asarray(pc.equal(columns[j], header[j]))
    if (alike & ~same).any() and not any(map(looks_like_number, header)):
        raise InputError(
            f"Line {lines[alike & ~same][0]} repeats the header in another order; give every block "
            "the same order of columns, or keep one block."
        )
    return same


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
    if repeated := [title for title, count in Counter(titles).items() if count > 1]:
        notes.add("header", f"Columns with one header were numbered: {named(repeated)}.", repeated)
    return number_repeats(titles)


# A table's cells under their headers, as text and as numbers, whatever its rows and columns mean.


@dataclass(frozen=True, eq=False)
class TypedFrame:
    """A table's cells, indexed by their line in the file (from 1), under unique headers.

    `text` has every column as written, so that a name such as 007 survives. `numbers` has those
    that are mainly numbers, as floats: NaN where missing, never infinite. `unreadable` maps
    (line, column) to the text of its cells that are neither numbers nor missing marks, and
    `symbols` gives the sign (%, $) that a column's cells carried. `annotated` has the columns whose
    cells hold more than a number, such as an error or a second value.
    """

    text: pd.DataFrame
    numbers: pd.DataFrame
    unreadable: dict[tuple[int, str], str]
    symbols: dict[str, str]
    notes: list[Note]
    decimal_hint: str = ""
    annotated: dict[str, Numbers] = field(default_factory=dict)
    _factorized: dict[Hashable, tuple[pa.Array, Indices, pd.Index]] = field(
        default_factory=dict, init=False, repr=False
    )

    @property
    def label_headers(self) -> list[str]:
        """The columns that may hold labels or flags: the first few, and all that start without decimals."""
        first = self.numbers.to_numpy()[:1].ravel().tolist()
        starts = dict(zip(self.numbers.columns.tolist(), first, strict=False))
        return [
            h
            for at, h in enumerate(self.text.columns.tolist())
            if at < 5 or not starts.get(h, 0) % 1 > 0
        ]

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
    grid = without_markup(read_grid(path_or_bytes, sheet=sheet, encoding=encoding))
    frame = frame_of(grid, split_header(grid, header_row=header_row))
    # Only `read_table` takes the options that answer a question about the header.
    return replace(frame, notes=[replace(note, options=()) for note in frame.notes])


def frame_of(grid: Grid, body: Body) -> TypedFrame:
    """Convert the `body` of a `grid`, of which one column at least must hold numbers."""
    body = replace(body, notes=[*grid.notes, *body.notes])
    frame = convert_body(body, decimal_hint=grid.decimal_hint)
    if frame.numbers.columns.empty:
        cells = [cell for column in body.columns.values() for cell in column[:1].to_pylist()]
        raise NoNumbersError(next(filter(_WORDED_NUMBER.search, reversed(cells[1:])), ""))
    return frame


def convert_body(body: Body, *, decimal_hint: str = "") -> TypedFrame:
    """Convert named columns of cells, whatever they hold."""
    notes = Notes(body.notes)
    typed = type_columns(body.columns, notes, decimal_hint=decimal_hint)
    index = pd.Index(body.lines, name="line")
    text = {name: pd.arrays.ArrowExtensionArray(cells) for name, cells in body.columns.items()}
    values: Floats = np.array([column.values for column in typed.values()])
    values = values.reshape(len(typed), len(index)).T
    return TypedFrame(
        text=pd.DataFrame(text, index=index, copy=False),
        numbers=pd.DataFrame(values, index, list(typed), copy=False),
        unreadable={
            (line, name): cell
            for name, column in typed.items()
            if len(column.unreadable)
            for line, cell in zip(
                body.lines[column.unreadable].tolist(),
                body.columns[name].take(column.unreadable).to_pylist(),
                strict=True,
            )
        },
        symbols={name: column.symbol for name, column in typed.items() if column.symbol},
        notes=notes,
        decimal_hint=decimal_hint or min((column.mark for column in typed.values()), default=""),
        annotated={name: column for name, column in typed.items() if column.cells is not None},
    )


def find_column(frame: TypedFrame, wanted: str) -> str:
    """Return the header of `frame` that `wanted` means, forgiving case and spacing where that is safe."""
    headers = list(frame.text.columns)
    if wanted == "column 1" and headers[0] == "":
        return ""
    if (found := find_name(headers, str(wanted))) is None:
        raise InputError(
            f"There is no column {quoted(str(wanted))}; choose from {named(headers, limit=12)}."
        )
    return found
