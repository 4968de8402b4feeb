"""Picking the winner from results on the user's own items. See docs/pick.md."""

from .evidence import RESAMPLES
from .record import Entry, Pick
from .winner import PRIORS, pick

__all__ = ["PRIORS", "RESAMPLES", "Entry", "Pick", "pick"]
