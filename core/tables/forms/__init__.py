"""A file of any form → a grid of text cells. The form is told from the content alone."""

from dataclasses import replace

from ..delimited import read_delimited
from ..encoding import decode
from ..grid import Grid
from ..source import Source, load_bytes


def read_grid(path_or_bytes: Source, *, sheet: str | int | None = None) -> Grid:
    """Read one table of a file."""
    text = decode(load_bytes(path_or_bytes))
    grid = read_delimited(text.content)
    return replace(grid, notes=[*grid.notes, *text.notes])
