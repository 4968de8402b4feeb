"""The records of `core.advice` as data frames, files and a command line."""

from .command import Origin, list_command, plan_command
from .item_files import (
    EXAMPLE_SIZE,
    EXAMPLE_TARGET,
    example_results,
    next_runs,
    simulated_round,
    template,
)
from .marked import marked_table

__all__ = [
    "EXAMPLE_SIZE",
    "EXAMPLE_TARGET",
    "Origin",
    "example_results",
    "list_command",
    "marked_table",
    "next_runs",
    "plan_command",
    "simulated_round",
    "template",
]
