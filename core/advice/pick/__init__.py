"""Picking the winner from results on the user's own items. See docs/pick.md."""

from .evidence import CONFIDENCE, RESAMPLES
from .winner import PRIORS, Entry, Pick, pick

__all__ = ["CONFIDENCE", "PRIORS", "RESAMPLES", "Entry", "Pick", "pick"]
