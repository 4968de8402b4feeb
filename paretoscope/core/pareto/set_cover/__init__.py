"""The set cover problem, to which covers of three or more risks come down.

A problem is a boolean array in which `covers[s, h]` says that set s covers element h. The sets come
cheapest first, and every element is in at least one. `search` combines the methods of the other
files.
"""

from .local_search import greedy_cover, shrink_cover
from .records import SearchLimits, SetCover
from .search import cheapest_cover, smallest_cover

__all__ = [
    "SearchLimits",
    "SetCover",
    "cheapest_cover",
    "greedy_cover",
    "shrink_cover",
    "smallest_cover",
]
