"""The estimators compared on simulated target samples.

An `Experiment` (in `simulation`) turns random `draws` into `Curves` of excess risk, and `trends`
reads their shape. `one_run` (in `single_run`) follows a single sample through the two-stage estimator.
"""

from .curves import Curves
from .draws import draw_halves
from .simulation import Experiment
from .single_run import Run, RunRound, one_run, target_only_fits
from .trends import DETECTION_LEVEL, detection_point, highest_peak, is_never_worse, peak

__all__ = [
    "DETECTION_LEVEL",
    "Curves",
    "Experiment",
    "Run",
    "RunRound",
    "detection_point",
    "draw_halves",
    "highest_peak",
    "is_never_worse",
    "one_run",
    "peak",
    "target_only_fits",
]
