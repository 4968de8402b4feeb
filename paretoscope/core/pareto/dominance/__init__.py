"""Which models beat which, and by how much.

`front` finds the Pareto front, and `gap` measures how far models are behind one another.
`validation` and `tolerance` hold the checks and the allowance for rounding that all of Part I uses.
"""

from .front import beaten_by, pareto_mask, pareto_ranks
from .gap import gap_table, gaps, nearest_members, nearest_rows
from .ordering import by_mean
from .orthants import OrthantIndex
from .tolerance import Tolerance
from .validation import Effort, as_effort, as_indices, as_risks, as_size, as_t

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
