"""The page /covers: how few models stand for a front.

`smooth` draws it for a front family and `table` for a table. The other files serve both.
"""

from .lesson import LESSON
from .scene import covers_scene

__all__ = ["LESSON", "covers_scene"]
