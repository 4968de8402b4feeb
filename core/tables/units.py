"""Which columns are measured in the same unit."""

from collections.abc import Sequence

from .table import BenchmarkTable


def share_a_unit(table: BenchmarkTable, columns: Sequence[str]) -> bool:
    """Whether a gap of 1 means the same in all of `columns`."""
    return len({table.columns[name].unit for name in columns}) <= 1
