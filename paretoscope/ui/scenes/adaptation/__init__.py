"""The page /adaptation: the estimators compared on simulated target samples.

`scene` declares the settings. Most of its `views` show curves: `simulations` says which, `figures`
draws them in the estimators' `styles`, and `words` and `readouts` describe them. The package
`single_run` is the view that follows one sample step by step, and `lesson` is the guided lesson.
"""

from .lesson import LESSON
from .scene import N_STOPS, adaptation_scene
from .simulations import SHIFTS, experiment

__all__ = ["LESSON", "N_STOPS", "SHIFTS", "adaptation_scene", "experiment"]
