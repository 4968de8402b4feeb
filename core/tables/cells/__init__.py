"""From the text of cells to numbers.

`type_columns` converts whole columns, and the `looks_like_…` functions judge single cells. Markup
is stripped first (markup.py, with latex.py, markdown.py and scripts.py). syntax.py then says what a
number may look like, shapes.py applies that to a long column quickly, and decimal_marks.py and
units.py give the column one decimal mark and one unit.
"""

from .latex import Commands, find_commands, group_end, latex_text
from .markdown import markdown_text, tag_text
from .numbers import is_missing_mark, looks_like_number, looks_like_size, read_number, type_columns
from .scripts import resolve_markers
from .units import MIXED, family_of

__all__ = [
    "MIXED",
    "Commands",
    "family_of",
    "find_commands",
    "group_end",
    "is_missing_mark",
    "latex_text",
    "looks_like_number",
    "looks_like_size",
    "markdown_text",
    "read_number",
    "resolve_markers",
    "tag_text",
    "type_columns",
]
