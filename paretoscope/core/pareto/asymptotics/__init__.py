"""How covers behave as t falls. See docs/maths/covers.md and docs/maths/density.md.

`samples` chooses a sample of a smooth front that is fine enough for t. `sizes` counts the models in
its covers, and `limit` compares their places with μ. `tables` does what it can of this for a table.
"""

from .limit import MAX_T, Convergence, LimitComparison, compare_with_limit, convergence
from .samples import MIN_T, SampledFront, min_resolved_t, round_up_to_grid, sample_for
from .sizes import hardest_p, hardest_shape, predicted_size, size_curve, size_rate, sizes_at
from .tables import CoverSeries, cover_series, front_distance, solvers_on_first_columns

__all__ = [
    "MAX_T",
    "MIN_T",
    "Convergence",
    "CoverSeries",
    "LimitComparison",
    "SampledFront",
    "compare_with_limit",
    "convergence",
    "cover_series",
    "front_distance",
    "hardest_p",
    "hardest_shape",
    "min_resolved_t",
    "predicted_size",
    "round_up_to_grid",
    "sample_for",
    "size_curve",
    "size_rate",
    "sizes_at",
    "solvers_on_first_columns",
]
