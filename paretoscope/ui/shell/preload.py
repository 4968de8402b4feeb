"""Import, in a quiet moment, the libraries that the first drag of K would otherwise wait for."""

from functools import cache
from threading import Timer

# Long enough for the server's first picture to have the machine to itself.
_DELAY_SECONDS = 6


@cache
def start() -> None:
    """Start the timer. Only a server's first call does anything."""
    timer = Timer(_DELAY_SECONDS, _import_slow_libraries)
    timer.daemon = True
    timer.start()


def _import_slow_libraries() -> None:
    from scipy import interpolate, optimize, signal, spatial, stats  # noqa: F401
