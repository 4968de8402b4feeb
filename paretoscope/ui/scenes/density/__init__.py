"""The page /density: where the models of a fine cover sit.

`smooth` draws it for a front family and `table` for a table. The other files serve both.
"""

from .lesson import LESSON
from .scene import density_scene

__all__ = ["LESSON", "density_scene"]
