"""Tables as a terminal shows them: drawn in boxes, or lined up with spaces."""

import re
from itertools import pairwise

import numpy as np

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes
from paretoscope.core.tables.cells import looks_like_number

from .limits import MAX_BYTES, check_cells, check_sheet_rows, check_width
from .sheets import RawTable

_RULE = re.compile(r"(?=.*?[-=─━═]{2})[-=+:| \u2500-\u257f]++")
_BAR = re.compile(r"[|│┃║┆]")
_BOXED = re.compile(r"^ *+(?:\+[-=]{2}[-=+]*\+ *+$|[┌┏╔╒╭][─━═])", re.MULTILINE)
_SEPARATOR = re.compile(r"[;|\t]|,(?!\d)|(?<!\d),")
_SAMPLE_CHARACTERS = 20_000
_NOTE = Note(
    "format", "The columns were told apart by the spaces between them; check them in the preview."
)


def aligned_tables(text: str) -> list[RawTable]:
    """The text as one such table, or nothing if it may be delimited."""
    sample = text[:_SAMPLE_CHARACTERS]
    is_boxed = bool(_BOXED.search(sample) and _BAR.search(sample))
    if not is_boxed and not _is_spaced(sample):
        return []
    lines_per_row = 2 if is_boxed else 1  # A box may have a rule below every row.
    check_sheet_rows(text.count("\n") // lines_per_row)
    kept = {
        number: line.rstrip()
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not _RULE.fullmatch(line)
    }
    if not kept:
        return []
    lines = list(kept.values())
    if is_boxed:
        check_cells(sum(map(text.count, "|│┃║┆")))
        rows = [_between_bars(line.strip()) for line in lines]
    else:
        rows = _by_position(lines) or _by_words(lines)
    if not rows:
        return []
    if any(cell in ("...", "…") for row in rows[:100] for cell in row[1:]):
        raise InputError(
            "The table was shortened for printing (“...”); print all of it, or save it as CSV."
        )
    return [RawTable("aligned", "", rows, list(kept), Notes([] if is_boxed else [_NOTE]))]


def _between_bars(line: str) -> list[str]:
    cells = _BAR.split(line)
    start = 0 if cells[0] else 1
    stop = None if cells[-1] else -1
    return [cell.strip() for cell in cells[start:stop]]


def _is_spaced(sample: str) -> bool:
    """Whether numbers stand between spaces, under a header without any separator."""
    lines = [line for line in sample.split("\n")[:40] if line.strip() and not _RULE.fullmatch(line)]
    if len(lines) < 2 or "," in lines[0] or any(map(_SEPARATOR.search, lines)):
        return False
    with_numbers = sum(any(map(looks_like_number, line.split()[1:])) for line in lines)
    return 2 * with_numbers >= len(lines)


def _by_position(lines: list[str]) -> list[list[str]]:
    """Cut where every line is blank, preferring gaps of two spaces, since names hold single ones."""
    length = max(map(len, lines))
    if length * len(lines) > 2 * MAX_BYTES or length > 100_000:
        return []
    used = np.zeros(length, dtype=bool)
    for line in lines:
        used[: len(line)] |= np.frombuffer(line.encode("ascii", "replace"), np.uint8) != ord(" ")
    marks = "".join(np.where(used, "x", " "))
    for gap in ("  ", " "):
        cuts = [0, *(match.end() for match in re.finditer(f"x{gap} *+", marks)), length]
        check_width(len(cuts) - 1)
        check_cells(len(cuts) * len(lines))
        # A piece without a header belongs to the cell on its left.
        cuts[1:-1] = [start for start, stop in pairwise(cuts[1:]) if lines[0][start:stop].strip()]
        rows = [[line[a:b].strip() for a, b in pairwise(cuts)] for line in lines]
        if _is_plausible(rows) and not (gap == "  " and _first_column_is_two(rows)):
            return rows
    return []


def _is_plausible(rows: list[list[str]]) -> bool:
    """Whether no column is empty, one holds numbers, and none holds several numbers."""
    columns = list(zip(*rows[1:200], strict=True))[1:]
    if not all(map(any, columns)) or not any(any(map(looks_like_number, c)) for c in columns):
        return False
    cells = [cell.split() for column in columns for cell in column]
    return not any(len(words) > 1 and all(map(_is_bare_number, words)) for words in cells)


def _first_column_is_two(rows: list[list[str]]) -> bool:
    """Whether the first column is really two: it has a decimal number at the end of every cell."""
    ends = [row[0].rpartition(" ") for row in rows[1:200]]
    return " " in rows[0][0] and all(
        name and "." in last and _is_bare_number(last) for name, _, last in ends
    )


def _is_bare_number(word: str) -> bool:
    return word[0] not in "(±" and (looks_like_number(word) or word == "NaN")


def _by_words(lines: list[str]) -> list[list[str]]:
    """Split at runs of spaces, or at every space, if all rows then have the same length."""
    for gap in (re.compile(" {2,}"), re.compile(" +")):
        width = len(gap.split(lines[-1].strip()))
        check_width(width)
        check_cells(width * len(lines))
        rows = [gap.split(line.strip(), maxsplit=width) for line in lines]
        if width > 1 and all(len(row) == width for row in rows):
            return rows
    return []
