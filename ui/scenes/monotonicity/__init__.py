"""The page /monotonicity: what the benchmarks say about a new task.

`smooth` draws it for a front family and `table` for a table. The other files serve both.
"""

from .exercises import EXERCISES
from .scene import monotonicity_scene

__all__ = ["EXERCISES", "monotonicity_scene"]
