"""The page for a table, with one of its columns as the target."""

from .view import draw, violations_scene

__all__ = ["draw", "violations_scene"]
