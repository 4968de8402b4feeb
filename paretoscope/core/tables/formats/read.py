"""Read a file of any format as a grid. The format is told from the content, never the name."""

import re
from dataclasses import replace

import pandas as pd

from paretoscope.core.errors import InputError

from .aligned import aligned_tables
from .blocks import block_tables, refuse_document
from .dataframe import grid_from_dataframe
from .delimited import read_delimited
from .documents import document_tables
from .files import File
from .grid import Grid
from .json_text import json_tables
from .limits import check_lines
from .sheets import choose_table, count_numbers
from .source import Source, load_bytes
from .workbook import read_workbook

_OPENING_FENCE = re.compile(r"\s*+```\w*+ *+(?=\n)")
_COLOUR = re.compile(r"\x1b\[[0-9;]*+m")
_XML = re.compile(r"\s*+<(!doctype|\?xml|html|table)", re.IGNORECASE)


def read_grid(
    path_or_bytes: Source | File | pd.DataFrame,
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
) -> Grid:
    r"""Read one table of a file, given by its path or as bytes, or a DataFrame.

    `sheet` is the table's name or its number from 0, and by default the one with most numbers.
    `encoding` is that of a text file, and is detected by default.

    >>> grid = read_grid(b"| model | a |\n|---|---|\n| **A** | 1 |")
    >>> grid.form, grid.head(2)
    ('markdown', [['model', 'a'], ['A', '1']])
    """
    if isinstance(path_or_bytes, pd.DataFrame):
        if sheet is not None:
            raise InputError("A DataFrame is one table and has no sheets; leave the sheet out.")
        return grid_from_dataframe(path_or_bytes)
    file = path_or_bytes if isinstance(path_or_bytes, File) else File("", load_bytes(path_or_bytes))
    if file.content.startswith(b"PK\x03\x04"):
        return read_workbook(file.content, sheet=sheet)
    text = file.text(encoding)
    grid = _read_text(_unfenced(text.content), sheet)
    return replace(grid, encoding=text.encoding, notes=[*grid.notes, *text.notes])


def _read_text(text: str, sheet: str | int | None) -> Grid:
    check_lines(text.count("\n"))
    if tables := json_tables(text):
        return choose_table(tables, sheet)
    plain = _COLOUR.sub("", text) if "\x1b" in text else text
    tables = document_tables(plain)
    if not any(count_numbers(table.rows) for table in tables):
        tables += block_tables(plain)
    if tables := tables or aligned_tables(plain):
        return choose_table(tables, sheet)
    refuse_document(text)
    if _XML.match(text):
        raise InputError("The file is HTML or XML without a table; save the table as CSV.")
    if sheet not in (None, 0, "0", ""):
        raise InputError("The file is one table and has no sheets; leave the sheet out.")
    return read_delimited(text)


def _unfenced(text: str) -> str:
    """The text without a code fence around all of it, on the same lines."""
    opening = _OPENING_FENCE.match(text)
    if opening and text.count("```") == 2 and text.rstrip().endswith("\n```"):
        inner = text[opening.end() :].rstrip()[:-3]
        if inner.strip():
            return "\n" * opening[0].count("\n") + inner
    return text
