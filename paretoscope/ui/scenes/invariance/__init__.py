"""The page /invariance: a causal graph to edit, and the margins of its feature subsets.

`settings` declares the controls, and `scenario` turns their values into a model with its
candidates. `scene` shows that as the clickable `graph`, the other `panels`, and `words`.
The `lesson` has simpler pictures of its own.
"""

from .lesson import LESSON
from .scene import invariance_scene

__all__ = ["LESSON", "invariance_scene"]
