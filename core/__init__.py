"""Paretoscope's mathematics and file reading. The names in `__all__` are the public interface."""

from .errors import InputError

__all__ = ["InputError"]
