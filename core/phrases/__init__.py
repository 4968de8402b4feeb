"""Numbers and names as they read in a sentence."""

from .names import lines_named, listed, named, quoted
from .numbers import count, in_unit, number, suggestion

__all__ = ["count", "in_unit", "lines_named", "listed", "named", "number", "quoted", "suggestion"]
