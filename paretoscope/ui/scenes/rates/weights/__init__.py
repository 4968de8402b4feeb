"""The view of exponential weights on the front: the prior μ turning into the posterior."""

from .figures import curve_figure
from .view import draw, prepare
from .words import headline

__all__ = ["curve_figure", "draw", "headline", "prepare"]
