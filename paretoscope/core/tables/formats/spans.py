"""Cells that span several columns or rows, in workbooks, LaTeX and HTML."""

from collections.abc import Sequence
from typing import NamedTuple

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import lines_named
from paretoscope.core.tables.cells import looks_like_number

from .limits import MAX_PADDING


class Span(NamedTuple):
    """The cell at `row` and `column` covers `rows` (upwards if negative) and `columns`."""

    row: int
    column: int
    rows: int
    columns: int


def check_area(area: int) -> None:
    """Refuse merged cells that cover far more than the file holds."""
    if area > MAX_PADDING:
        raise InputError(f"Merged cells cover more than {MAX_PADDING:,} cells; unmerge them.")


def fill_spans(rows: list[list[str]], lines: Sequence[int], spans: Sequence[Span]) -> Notes:
    """Copy each spanning cell into the empty cells it covers, in place, and return notes.

    A title across a row of its own stays one cell, and a number is never copied sideways.

    >>> rows = [["model", "QA", ""], ["", "EM", "F1"]]
    >>> fill_spans(rows, [1, 2], [Span(0, 0, 2, 1), Span(0, 1, 1, 2)]), rows
    ([], [['model', 'QA', 'QA'], ['model', 'EM', 'F1']])
    """
    check_area(sum(min(abs(span.rows), len(rows)) * span.columns for span in spans))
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
