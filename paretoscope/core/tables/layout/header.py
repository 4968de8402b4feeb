"""Find a grid's header, which may stand below titles, span several rows or be missing."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from paretoscope.core.arrays import Indices
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import lines_named
from paretoscope.core.tables.cells import is_missing_mark, looks_like_number, looks_like_size
from paretoscope.core.tables.columns import Naming, naming_strength
from paretoscope.core.tables.formats import Grid

from .body import Body, Header, NoTableError, body_below

_HEAD_ROWS = 60
_TITLE_WORDS = re.compile(
    r"(?i)\b(rankings?|leaderboards?|results|comparison|overview|table|(19|20)\d\d-\d\d)\b"
)
_MAX_GROUP_WORDS = 4


def split_header(grid: Grid, *, header_row: int | None = None) -> Body:
    """Name the grid's columns from its header, which is found unless `header_row` is given."""
    if len(grid.columns) < 2 and grid.form != "dataframe":
        # Text in a wrong encoding may lose its separators.
        hint = f" It was read as {grid.encoding}; if that is wrong, name its encoding."
        raise NoTableError(
            "The file holds no table of numbers; "
            "separate its columns by commas, semicolons, tabs or pipes."
            + ("" if grid.encoding in (None, "utf-8") else hint)
        )
    if grid.form == "dataframe" and header_row in (None, 0):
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
    is_apart = grid.form == "xlsx" and grid.lines[first] > grid.lines[first - 1] + 1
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
