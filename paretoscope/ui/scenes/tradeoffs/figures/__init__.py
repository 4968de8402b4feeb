"""The three panels of the page, for a smooth front and for a table."""

from .smooth import smooth_panels
from .table import table_panels

__all__ = ["smooth_panels", "table_panels"]
