"""The page /adaptation."""

from .figures import SHIFTS
from .scene import N_STOPS, adaptation_scene
from .views import experiment

__all__ = ["N_STOPS", "SHIFTS", "adaptation_scene", "experiment"]
