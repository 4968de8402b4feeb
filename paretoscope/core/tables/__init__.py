"""Read a user's file or DataFrame as a table.

There are three ways in: `read_table` for models' scores on benchmarks, `read_items` (in items/) for
their results on single items, and `read_frame` for any table of numbers. Code outside this folder
imports from here alone.

`read_table`, in read.py, runs these steps, and `read_frame` the first three:

    paths → files, and bytes → text        files.py
    text → a grid of cells                 formats.py, grid.py; documents, json_tables, workbook
    grid → a header and numbers            frame.py; cells, syntax, markup
    wide, transposed or long?              layout.py; labels, headers
    → one row a model                      wide.py or long.py; runs, error_bars
    → roles, directions and units          roles.py, scales.py
    → questions                            questions.py
    several files → one table              several.py; join, matching, alike

vocabulary.py has the words that headers are read by. A known tool's file skips the guessing, and
goes from tools/ straight to the record in table.py. edits.py corrects that record's cells.
"""

from paretoscope.core.defaults import LAYOUTS
from paretoscope.core.notes import Edit

from .edits import TASK_COLUMN, apply_edits
from .files import ENCODINGS, MAX_BYTES, File, Source, Sources, decode, load_files
from .formats import read_grid
from .frame import NoTableError, TypedFrame, find_column, read_frame
from .items.meaning import directed
from .items.read import read_items
from .items.results import (
    Clusters,
    FileCounts,
    ItemResults,
    ItemSource,
    NoResults,
)
from .matching import name_key
from .questions import COLUMNS_QUESTION, columns_question, with_questions
from .read import (
    READ_OPTIONS,
    Preview,
    TableSource,
    as_table,
    preview,
    read_table,
)
from .scales import share_a_unit
from .table import BenchmarkTable, Column, Reading

__all__ = [
    "COLUMNS_QUESTION",
    "ENCODINGS",
    "LAYOUTS",
    "MAX_BYTES",
    "READ_OPTIONS",
    "TASK_COLUMN",
    "BenchmarkTable",
    "Clusters",
    "Column",
    "Edit",
    "File",
    "FileCounts",
    "ItemResults",
    "ItemSource",
    "NoResults",
    "NoTableError",
    "Preview",
    "Reading",
    "Source",
    "Sources",
    "TableSource",
    "TypedFrame",
    "apply_edits",
    "as_table",
    "columns_question",
    "decode",
    "directed",
    "find_column",
    "load_files",
    "name_key",
    "preview",
    "read_frame",
    "read_grid",
    "read_items",
    "read_table",
    "share_a_unit",
    "with_questions",
]
