"""Choosing the few models worth trying. The ways to choose are listed in `methods.py`."""

from paretoscope.core.defaults import DEFAULT_SIZE, EFFORTS

from .choosing import choose, shortlist
from .frames import with_scores
from .methods import METHODS
from .record import Shortlist
from .selection import from_order
from .standings import Distance, Profile, Standing, profile
from .ties import by_mean_then_name

__all__ = [
    "DEFAULT_SIZE",
    "EFFORTS",
    "METHODS",
    "Distance",
    "Profile",
    "Shortlist",
    "Standing",
    "by_mean_then_name",
    "choose",
    "from_order",
    "profile",
    "shortlist",
    "with_scores",
]
