"""The page /environments."""

from .scene import environments_scene, rows_used
from .state import Dataset, Upload

__all__ = ["Dataset", "Upload", "environments_scene", "rows_used"]
