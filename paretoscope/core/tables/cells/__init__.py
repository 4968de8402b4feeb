"""From the text of cells to numbers.

`type_columns` converts whole columns, and the `looks_like_…` functions judge single cells. Markup
is stripped first (markup.py, with latex.py, markdown.py and scripts.py). syntax.py then says what a
number may look like, shapes.py applies that to a long column quickly, and decimal_marks.py and
units.py give the column one decimal mark and one unit. spreads.py reads the error after a value.
"""

from .latex import Commands, find_commands, group_end, latex_text
from .markdown import markdown_text, tag_text
from .numbers import (
    is_missing_mark,
    looks_like_number,
    looks_like_size,
    read_error,
    read_number,
    split_values,
    type_columns,
)
from .scripts import resolve_markers
from .shapes import filled_cells
from .spreads import MAX_ERROR_SHARE, interval_level, names_interval, read_spreads
from .units import MIXED, family_of, header_unit, standard_unit, unit_ratio

__all__ = [
    "MAX_ERROR_SHARE",
    "MIXED",
    "Commands",
    "family_of",
    "filled_cells",
    "find_commands",
    "group_end",
    "header_unit",
    "interval_level",
    "is_missing_mark",
    "latex_text",
    "looks_like_number",
    "looks_like_size",
    "markdown_text",
    "names_interval",
    "read_error",
    "read_number",
    "read_spreads",
    "resolve_markers",
    "split_values",
    "standard_unit",
    "tag_text",
    "type_columns",
    "unit_ratio",
]
