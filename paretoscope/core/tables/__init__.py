"""Read a user's file or DataFrame as a table.

There are three ways in: `read_table` for models' scores on benchmarks, `read_items` for their
results on single items, and `read_frame` for any table of numbers. They are put together from these
packages, each of which imports only those listed below it:

    join/      several tables → one
    tools/     a known tool's file → a table
    guesses/   a table → the questions about its guesses (`with_questions`)
    items/     cells → results on single items
    layout/    cells → a table with one row a model
    formats/   bytes → a grid of text cells
    columns/   the role, direction and unit of each column
    cells/     text → numbers

Code outside this folder imports from here alone.

`read_table` runs these steps, and `read_frame` the first two:

    file → grid of text cells              `read_grid`
    grid → header and columns of numbers   `frame_from_grid`, `type_columns`
    wide, transposed or long?              `detect_layout`
    columns of errors → their scores       `with_companions`
    → one row a model                      `from_wide`, `from_long`, `from_transposed`
    → models with unique names             `model_scores`, `unique_names`
    → roles, directions and units          `assign_roles`
    → questions                            `with_questions`
"""

from paretoscope.core.notes import Edit

from .columns import Column
from .edits import apply_edits
from .formats import ENCODINGS, MAX_BYTES, File, Source, Sources, decode, load_files
from .guesses import with_questions
from .items import Clusters, ItemResults, ItemSource, NoResults, name_key, read_items
from .layout import LAYOUTS, NoTableError, TypedFrame, find_column, read_frame
from .read import READ_OPTIONS, TableSource, as_table, read_table
from .table import BenchmarkTable, share_a_unit

__all__ = [
    "ENCODINGS",
    "LAYOUTS",
    "MAX_BYTES",
    "READ_OPTIONS",
    "BenchmarkTable",
    "Clusters",
    "Column",
    "Edit",
    "File",
    "ItemResults",
    "ItemSource",
    "NoResults",
    "NoTableError",
    "Source",
    "Sources",
    "TableSource",
    "TypedFrame",
    "apply_edits",
    "as_table",
    "decode",
    "find_column",
    "load_files",
    "name_key",
    "read_frame",
    "read_items",
    "read_table",
    "share_a_unit",
    "with_questions",
]
