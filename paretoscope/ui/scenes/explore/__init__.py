"""The page /explore: the Pareto geometry of a visitor's table.

scene                                            the controls, and the list of pictures
shown                                            what every picture starts from, and their common parts
front, mixture, model, benchmarks, task, samples the six questions
monotonicity, covers, density, tradeoffs         the lessons' pictures, on the table
"""

from .monotonicity import violations_scene
from .samples import FRONT_ONLY_SETTINGS, front_against_all, front_only_scene
from .scene import KEY as EXPLORE_KEY
from .scene import TABLE_SETTINGS, explore_scene, used
from .task import fit_frame

__all__ = [
    "EXPLORE_KEY",
    "FRONT_ONLY_SETTINGS",
    "TABLE_SETTINGS",
    "explore_scene",
    "fit_frame",
    "front_against_all",
    "front_only_scene",
    "used",
    "violations_scene",
]
