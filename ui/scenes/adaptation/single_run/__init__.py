"""The view that follows one run of the two-stage estimator, a step at a time."""

from .frame import MAX_STEPS, draw

__all__ = ["MAX_STEPS", "draw"]
