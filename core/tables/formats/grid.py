"""The grid of text cells that every form of file is first turned into."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from paretoscope.core.errors import InputError

from .limits import MAX_PADDING, check_width


@dataclass(frozen=True, eq=False)
class Grid:
    """Cells as written, title and header rows included, one Arrow string array a column.

    `widths` counts the cells that each row had before it was padded, and `lines` is where it
    stands in the file, from 1. `decimal_hint` is the decimal mark that the file's form suggests.
    `sheets` names the tables of a file that can hold several, and `sheet` is the one that was read.
    """

    columns: list[pa.Array]
    widths: NDArray[np.intp]
    lines: NDArray[np.intp]
    decimal_hint: str = ""
    notes: list[str] = field(default_factory=list)
    form: str = "delimited"
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()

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
    columns = [_column(cells) for cells in zip_longest(*rows, fillvalue="")]
    return Grid(columns, widths, np.array(lines, dtype=np.intp))


def _column(cells: Sequence[str]) -> pa.Array:
    try:
        return pa.array(cells, pa.string())
    except UnicodeEncodeError:  # half of a surrogate pair, from an escape in the file
        return pa.array([cell.encode(errors="replace") for cell in cells], pa.string())
