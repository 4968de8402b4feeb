"""From a user's file to a table: bytes → text → grid → typed frame → names → roles."""

from .edits import Edit, apply_edits
from .frame import TypedFrame, find_column, read_frame
from .items import ItemResults, name_key, read_items
from .limits import MAX_BYTES
from .read import read_table
from .reading import LAYOUTS
from .source import Source
from .table import BenchmarkTable, Column
from .units import share_a_unit

__all__ = [
    "LAYOUTS",
    "MAX_BYTES",
    "BenchmarkTable",
    "Column",
    "Edit",
    "ItemResults",
    "Source",
    "TypedFrame",
    "apply_edits",
    "find_column",
    "name_key",
    "read_frame",
    "read_items",
    "read_table",
    "share_a_unit",
]
