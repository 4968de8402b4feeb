"""The view that follows one run of the two-stage estimator, a step at a time."""

from . import figures, narration
from .frame import N_STEPS, draw

__all__ = ["N_STEPS", "draw", "figures", "narration"]
