"""The page /monotonicity: what the benchmarks say about a new task.

`smooth` draws it for a front family and `table` for a table. The other files serve both.
"""

from .lesson import LESSON
from .scene import monotonicity_scene

__all__ = ["LESSON", "monotonicity_scene"]
