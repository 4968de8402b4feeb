"""Which models beat which, and by how much."""

from .orthants import OrthantIndex
from .relations import (
    as_indices,
    as_risks,
    beaten_by,
    by_mean,
    gap_table,
    gaps,
    nearest_members,
    nearest_rows,
    pareto_mask,
    pareto_ranks,
)
from .settings import Effort, Tolerance, as_effort, as_size, as_t

__all__ = [
    "Effort",
    "OrthantIndex",
    "Tolerance",
    "as_effort",
    "as_indices",
    "as_risks",
    "as_size",
    "as_t",
    "beaten_by",
    "by_mean",
    "gap_table",
    "gaps",
    "nearest_members",
    "nearest_rows",
    "pareto_mask",
    "pareto_ranks",
]
