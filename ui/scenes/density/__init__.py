"""The page /density."""

from .scene import density_scene

__all__ = ["density_scene"]
