"""A grid → named columns of cells: find the header and set aside what is no row of the table."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import lines_named, named
from paretoscope.core.tables.cells import is_missing_mark, looks_like_number, looks_like_size
from paretoscope.core.tables.columns import naming_strength
from paretoscope.core.tables.formats import Grid

from .vocabulary import task_strength

_DERIVED = (
    r"(?i)^[^\pL\pN]*((rel\.?|relative|abs\.?|absolute) )?"
    r"(improv\.?|improve(ment)?s?|Δ|∆|diff\.?|difference|p[- ]?values?)"
    r"( ?\(.*\)| (vs\.?|over|from|to) .*)?[^\pL\pN]*$"
)

NO_NUMBERS = "The file holds no table of numbers; it needs a header row and rows of scores."
_HEAD_ROWS = 60


@dataclass(frozen=True, eq=False)
class Body:
    """The cells below the header, trimmed, under unique names. `lines` counts from 1."""

    columns: dict[str, pa.Array]
    lines: NDArray[np.intp]
    notes: list[str]
    header_row: int | None = None


def split_header(grid: Grid, *, header_row: int | None = None) -> Body:
    """Name the grid's columns from its header, which is found unless `header_row` is given."""
    if len(grid.columns) < 2:
        raise InputError(
            "The file holds no table of numbers; "
            "separate its columns by commas, semicolons, tabs or pipes."
        )
    start = None if header_row is None else _given_header(grid, header_row)
    rows = grid.head((start or 0) + _HEAD_ROWS)
    notes = []
    if start is None:
        start = _find_header(rows, grid.widths)
        if skipped := [grid.lines[i] for i in range(start) if any(rows[i])]:
            notes.append(
                f"The table starts on line {grid.lines[start]}; "
                f"what stands above it ({lines_named(skipped)}) was skipped."
            )
    header, width, end = rows[start], int(grid.widths[start]), start + 1
    below = [row for row in rows[end:] if any(row)]
    if lower := _lower_headers(header, rows[end:]):
        end += len(lower)
        header = _join(header, _join(*lower) if len(lower) > 1 else lower[0])
        width = int(grid.widths[start:end].max())
        notes.append(
            f"The header has {'three' if len(lower) > 1 else 'two'} rows "
            f"({lines_named(grid.lines[start:end])}), now joined."
        )
    elif header_row is None and _is_data(header):
        header, end = [""] * len(header), start
        notes.append(
            f"Line {grid.lines[start]} holds numbers, so it was read as data and the columns were "
            f"numbered; if it is the header, set the header row to {grid.lines[start] - 1}."
        )
    elif _lacks_corner(header, width, below):
        header, width = ["", *header[:-1]], width + 1
        notes.append("The header is one cell short, so the first column was taken to have none.")
    elif header_row is None and all(map(looks_like_number, header[1:])):
        notes.append(f"Line {grid.lines[start]} was read as the header, though it holds numbers.")
    found = int(grid.lines[start]) - 1 if end > start else None
    return replace(
        _body(grid, header, width, end, notes, rows[start:end] if lower else []), header_row=found
    )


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


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _has_number(row: list[str]) -> bool:
    return any(map(looks_like_number, row))


def _is_words(row: list[str]) -> bool:
    return not _has_number(row) and sum(not is_missing_mark(cell) for cell in row) > 1


def _find_header(rows: list[list[str]], widths: NDArray[np.intp]) -> int:
    """The first row that is about as full as the rows of numbers, and is no title."""
    counts = [_filled(row) for row in rows if _has_number(row)] or [2]
    usual = float(np.median(counts))
    used = [i for i, row in enumerate(rows) if any(row)]
    for i, following in pairwise(used):
        row, below = rows[i], rows[following]
        if _filled(row) >= max(usual, 2) and _is_words(row) and naming_strength(row[0]) == 3:
            return i
        if not any(row[1:]) or (row[0].startswith("#") and widths[i] != widths[following]):
            continue
        if _filled(row) < 2 < usual and _is_words(below):
            continue
        if _is_words(below) and _filled(below) > _filled(row):
            if row[0] and not _is_second_header(row, [below]):
                continue
            return i
        if _filled(row) + 1 >= usual / 2 and (following == i + 1 or not _is_words(below)):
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
            and _spans(rows[0], rows[1])
            and _is_second_header(header, [_join(rows[0], rows[1]), *rest])
        ):
            return rows[:2]
    return rows[:1] if _is_second_header(header, [row for row in rows if any(row)]) else []


def _is_second_header(header: list[str], below: list[list[str]]) -> bool:
    """Whether the next row tells apart columns that the header repeats or spans."""
    second, rest = below[0], below[1:]
    joined = [name for name in _join(header, second) if name]
    if not _spans(header, second) or len(set(joined)) < len(joined):
        return False
    if second[0] in ("", header[0]):
        return _is_words(second) or (not second[0] and all(row[0] for row in rest))
    return not header[0] and _is_words(second)


def _spans(upper: list[str], lower: list[str]) -> bool:
    return any(upper[j] in ("", upper[j - 1]) and lower[j] for j in range(1, len(upper)))


def _join(upper: list[str], lower: list[str]) -> list[str]:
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


def _body(
    grid: Grid, header: list[str], width: int, end: int, notes: list[str], written: list[list[str]]
) -> Body:
    columns = [_trimmed(column[end:]) for column in grid.columns]
    lines, widths = grid.lines[end:], grid.widths[end:]
    filled = np.array([pc.binary_length(column).to_numpy() > 0 for column in columns])
    keep = filled.any(axis=0)

    aside = keep & (widths == 1) & (width > 2)
    aside |= keep & ~filled[1:].any(axis=0) & _mask(pc.starts_with(columns[0], "#"))
    for row in written or [header]:
        titled = [j for j, title in enumerate(row) if title]
        if len(titled) > 1 and _mask(pc.equal(columns[titled[0]], row[titled[0]])).any():
            aside |= np.all([_mask(pc.equal(columns[j], row[j])) for j in titled], axis=0)
    if aside.any():
        notes.append(f"Skipped as a remark or a repeated header: {lines_named(lines[aside])}.")
    keep &= ~aside
    _refuse_reordered(header, columns, keep, lines)
    # Dropped before the cells are typed, since their % signs would decide a column's unit.
    derived = keep & _mask(pc.match_substring_regex(columns[0], _DERIVED))
    if derived.any() and (keep & ~derived).sum() > 1 and not task_strength(header[0]):
        labels = columns[0].filter(pa.array(derived)).to_pylist()
        notes.append(f"Skipped as worked out from the other rows: {named(labels)}.")
        keep &= ~derived
    if not keep.any():
        raise InputError(NO_NUMBERS)

    if (overfull := keep & filled[width:].any(axis=0)).any():
        first = int(overfull.argmax())
        raise InputError(
            f"Line {lines[first]} has {widths[first]} cells but the header has {width}; put "
            "quotation marks around cells that hold the separator, or set the header row."
        )
    used = [j for j in range(width) if header[j] or filled[j, keep].any()]
    if (short := keep & (widths <= used[-1])).any():
        notes.append(
            f"There are fewer cells than headers on {lines_named(lines[short])}: the last columns "
            "count as missing there, so check that no cell was skipped earlier in the row."
        )
    if (long := keep & (widths > width)).any() and (keep & ~long).any():
        notes.append(
            f"There are extra, empty cells on {lines_named(lines[long])}: "
            "check that no cell there holds the separator."
        )
    if not keep.all():
        columns = [column.filter(pa.array(keep)) for column in columns]

    titles = [" ".join(header[j].split()) for j in used]
    if not titles[0] and all(map(looks_like_number, columns[used[0]][:20].to_pylist())):
        titles[0] = f"column {used[0] + 1}"
    titles[1:] = [title or f"column {j + 1}" for title, j in zip(titles[1:], used[1:], strict=True)]
    if repeated := [title for title, count in Counter(titles).items() if count > 1]:
        notes.append(f"Columns with the same header were numbered: {named(repeated)}.")
    names = number_repeats(titles)
    return Body({n: columns[j] for n, j in zip(names, used, strict=True)}, lines[keep], notes)


def _trimmed(cells: pa.Array) -> pa.Array:
    """Cells without outer spaces. Bytes that are all visible ASCII need no copy."""
    if len(cells):
        _, offsets, data = cells.buffers()
        start, stop = np.frombuffer(offsets, np.int32)[[cells.offset, cells.offset + len(cells)]]
        if start == stop or np.frombuffer(data, np.int8)[start:stop].min() > ord(" "):
            return cells
    return pc.utf8_trim_whitespace(cells)


def _mask(flags: pa.Array) -> NDArray[np.bool_]:
    return flags.to_numpy(zero_copy_only=False)


def _refuse_reordered(
    header: list[str], columns: list[pa.Array], keep: NDArray[np.bool_], lines: NDArray[np.intp]
) -> None:
    """A second block under the same headers in another order would have its scores swapped."""
    titles = [title for title in header if title and not looks_like_number(title)]
    if len(titles) < 2 or len(titles) < sum(map(bool, header)):
        return
    again = keep.copy()
    for column, title in zip(columns, header, strict=False):
        if title and again.any():
            again &= _mask(pc.is_in(column, pa.array(titles, column.type)))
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
