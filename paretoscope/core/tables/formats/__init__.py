"""From a file's bytes to a `Grid` of text cells, whatever the file's format.

`read_grid` tells the format from the content and calls its reader: delimited.py, workbook.py,
json_text.py, markdown.py, html.py, latex.py or aligned.py. A reader of a format that can hold
several tables returns `RawTable`s, of which sheets.py chooses one. limits.py bounds them all.
dataframe.py makes the same grid of a DataFrame.

A new format is a function that returns `RawTable`s, and a call to it in read.py.
"""

from .dataframe import cells_as_text, column_headers, has_row_numbers, index_columns
from .encoding import ENCODINGS, decode
from .files import File, Sources, load_files
from .grid import Grid
from .limits import MAX_BYTES, MAX_COLUMNS, MAX_MODELS, check_files
from .markup import without_markup
from .read import read_grid
from .source import Source

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_MODELS",
    "File",
    "Grid",
    "Source",
    "Sources",
    "cells_as_text",
    "check_files",
    "column_headers",
    "decode",
    "has_row_numbers",
    "index_columns",
    "load_files",
    "read_grid",
    "without_markup",
]
