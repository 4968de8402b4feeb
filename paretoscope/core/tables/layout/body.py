"""Take the rows below a header, and set aside those that are not part of the table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Indices, Mask
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import lines_named, named
from paretoscope.core.tables.cells import filled_cells, looks_like_number
from paretoscope.core.tables.formats import Grid

from .vocabulary import task_strength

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
