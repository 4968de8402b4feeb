"""Several tables as one. See docs/reference/joining.md.

parts.py names what only a file's name tells, matching.py decides which columns are the same, and
merging.py puts the scores together.
"""

from .matching import Matches
from .merging import join_tables
from .parts import Part, short_labels

__all__ = ["Matches", "Part", "join_tables", "short_labels"]
