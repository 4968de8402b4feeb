"""Picking the winner from results on the user's own items. See docs/reference/pick.md."""

from .evidence import RESAMPLES
from .names import Matching, match_results
from .record import Entry, Pick
from .winner import PRIORS, as_direction, pick

__all__ = [
    "PRIORS",
    "RESAMPLES",
    "Entry",
    "Matching",
    "Pick",
    "as_direction",
    "match_results",
    "pick",
]
