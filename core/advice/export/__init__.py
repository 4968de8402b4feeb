"""The records of `core.advice` as data frames, files and a command line."""

from .command import shortlist_command
from .item_files import EXAMPLE_SIZE, EXAMPLE_TARGET, example_results, template
from .tables import marked_table, pick_table, shortlist_table

__all__ = [
    "EXAMPLE_SIZE",
    "EXAMPLE_TARGET",
    "example_results",
    "marked_table",
    "pick_table",
    "shortlist_command",
    "shortlist_table",
    "template",
]
