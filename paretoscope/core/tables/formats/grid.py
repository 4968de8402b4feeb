"""The grid of text cells that a file of any format is first turned into."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

import numpy as np
import pyarrow as pa

from paretoscope.core.arrays import Indices
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note

from .limits import MAX_PADDING, check_width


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
        columns = [column[:count].to_pylist() for column in self.columns]
        return [[cell.strip() for cell in row] for row in zip(*columns, strict=True)]


def grid_from_rows(rows: Sequence[Sequence[str]], lines: Sequence[int]) -> Grid:
    """Pad rows of any lengths into a grid.

    >>> grid_from_rows([["a", "b"], ["1"]], [1, 2]).head(2)
    [['a', 'b'], ['1', '']]
    """
    widths = np.array([len(row) for row in rows], dtype=np.intp)
    width = int(widths.max(initial=0))
    check_width(width)
    if width * len(rows) - widths.sum() > MAX_PADDING:
        raise InputError(
            f"Line {lines[int(widths.argmax())]} has {width:,} cells, far more than most others; "
            "give every row the same columns."
        )
    columns = [text_column(cells) for cells in zip_longest(*rows, fillvalue="")]
    return Grid(columns, widths, np.array(lines, dtype=np.intp))


def text_column(cells: Sequence[str]) -> pa.Array:
    """Make an Arrow array of `cells`."""
    try:
        return pa.array(cells, pa.string())
    except UnicodeEncodeError:  # An escape in JSON can leave half of a surrogate pair.
        return pa.array([cell.encode(errors="replace") for cell in cells], pa.string())
