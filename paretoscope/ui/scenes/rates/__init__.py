"""The page /rates: how many target samples each learner needs.

`views` lists its views. Each is a sub-package, except that `curves` holds four.
"""

from .lesson import LESSON
from .scene import rates_scene

__all__ = ["LESSON", "rates_scene"]
