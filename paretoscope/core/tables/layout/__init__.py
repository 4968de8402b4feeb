"""From a grid of cells to a table with one row a model.

header.py and body.py find the header and the rows below it, and frame.py converts their cells to
a `TypedFrame`. detection.py decides whether that is wide, transposed or long, and wide.py,
transposed.py and long.py give it one row a model.
rows.py drops the rows that are no models, and names.py names the rest.
companions.py matches the columns of errors to their scores, and context.py finds a metric or a
unit that stands outside the headers.
"""

from .body import Body, NoNumbersError, NoTableError, unique_headers
from .companions import with_companions
from .detection import LAYOUTS, Layout, check_options, detect_layout
from .frame import TypedFrame, convert_body, find_column, frame_from_grid, read_frame
from .header import split_header
from .long import from_long
from .names import guess_name_column, name_candidates, unique_names, with_named_rows
from .reshape import WideFrame
from .rows import model_scores
from .transposed import from_transposed
from .vocabulary import TaskHeader, is_known_benchmark, names_runs, task_strength
from .wide import from_wide

__all__ = [
    "LAYOUTS",
    "Body",
    "Layout",
    "NoNumbersError",
    "NoTableError",
    "TaskHeader",
    "TypedFrame",
    "WideFrame",
    "check_options",
    "convert_body",
    "detect_layout",
    "find_column",
    "frame_from_grid",
    "from_long",
    "from_transposed",
    "from_wide",
    "guess_name_column",
    "is_known_benchmark",
    "model_scores",
    "name_candidates",
    "names_runs",
    "read_frame",
    "split_header",
    "task_strength",
    "unique_headers",
    "unique_names",
    "with_companions",
    "with_named_rows",
]
