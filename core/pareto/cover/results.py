"""The records that cover searches return. Each says how good it is."""

from dataclasses import dataclass, field

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.pareto.dominance import Tolerance, as_t


@dataclass(frozen=True)
class Cover:
    """Models that come within `radius` of every Pareto-optimal model, on every benchmark.

    No cover at the same t has fewer than `size_bound` models, and `is_optimal` says that this one
    has no more. `thinned` says that the front was too large to compare all its pairs; the radius
    and the bound still hold for the whole of it.
    """

    indices: Indices
    radius: float
    size_bound: int
    is_optimal: bool
    thinned: bool = False


@dataclass(frozen=True)
class BudgetCover:
    """The tightest cover found within a budget of models.

    No list within the budget has a radius below `radius_bound`, and `is_optimal` says that this
    one reaches it. `thinned` is as in `Cover`.
    """

    indices: Indices
    radius: float
    radius_bound: float
    is_optimal: bool
    thinned: bool = False


@dataclass(frozen=True)
class CoverCurve:
    """The least radius found at each size, down to 0 with the whole distinct front."""

    sizes: Indices
    radii: Floats
    radius_bounds: Floats
    is_optimal: Mask
    thinned: bool
    tolerance: Tolerance = field(repr=False, compare=False)

    def size_at(self, t: float) -> int:
        """Give the least of `sizes` whose radius is at most `t`."""
        return int(self.sizes[np.argmax(self.radii <= self.tolerance.reach(as_t(t)))])
