"""The estimators on simulated target samples."""

from .curves import Curves, Experiment
from .single_run import Run, Step, one_run
from .trends import DETECTED, detection_point, peak

__all__ = ["DETECTED", "Curves", "Experiment", "Run", "Step", "detection_point", "one_run", "peak"]
