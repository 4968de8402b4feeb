"""Load, in a quiet moment, the libraries that the first drag of K would otherwise wait for."""

from functools import cache
from importlib import import_module
from threading import Timer

_SLOW_TO_LOAD = (
    "scipy.spatial",
    "scipy.optimize",
    "scipy.interpolate",
    "scipy.signal",
    "scipy.stats",
)
_AFTER_SECONDS = 6


@cache
def warm_up() -> None:
    """Once for each server, after its first picture has had the machine to itself."""
    timer = Timer(_AFTER_SECONDS, lambda: [import_module(name) for name in _SLOW_TO_LOAD])
    timer.daemon = True
    timer.start()
