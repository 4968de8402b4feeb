"""Numbers and names as they read in a sentence."""

from .names import lines_named, listed, named, quoted, suggestion
from .numbers import count, gap_text, in_unit, number

__all__ = [
    "count",
    "gap_text",
    "in_unit",
    "lines_named",
    "listed",
    "named",
    "number",
    "quoted",
    "suggestion",
]
