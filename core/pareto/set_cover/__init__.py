"""The set cover problem, which covers of three or more risks come down to."""

from .local_search import greedy_cover, shrink_cover
from .search import SetCover, Work, cheapest_cover, smallest_cover

__all__ = ["SetCover", "Work", "cheapest_cover", "greedy_cover", "shrink_cover", "smallest_cover"]
