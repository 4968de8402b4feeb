"""Read the files of known evaluation and tuning tools by what they state, without guessing.

read.py offers a `ToolFile` (file.py) to each tool's reader, which answers None unless the file has
that tool's signature. A reader lists what it found as a `Report` (report.py), and build.py makes a
table of that. values.py takes values out of JSON that may have any shape, and rows.py has what
the tools that write a row a run share. Results on single items are listed as an `ItemLog`.
"""

from .file import UNNAMED
from .helm import repeats_in_suites
from .lm_eval import filter_preference
from .lm_eval_samples import with_run_models
from .metrics import direction_of
from .read import holds_scores, read_tool_items, read_tool_table
from .report import ItemLog

__all__ = [
    "UNNAMED",
    "ItemLog",
    "direction_of",
    "filter_preference",
    "holds_scores",
    "read_tool_items",
    "read_tool_table",
    "repeats_in_suites",
    "with_run_models",
]
