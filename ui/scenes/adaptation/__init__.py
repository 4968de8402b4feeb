"""The page /adaptation: the estimators compared on simulated target samples."""

from .exercises import EXERCISES
from .figures import SHIFTS
from .scene import N_STOPS, adaptation_scene
from .views import experiment

__all__ = ["EXERCISES", "N_STOPS", "SHIFTS", "adaptation_scene", "experiment"]
