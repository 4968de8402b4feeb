"""The page /density: where the models of a fine cover sit.

`smooth` draws it for a front family and `table` for a table. The other files serve both.
"""

from .exercises import EXERCISES
from .scene import density_scene

__all__ = ["EXERCISES", "density_scene"]
