"""The records that cover searches return. Each says how good it is."""

from dataclasses import dataclass, field

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.pareto.dominance import Tolerance, as_t


@dataclass(frozen=True)
class Cover:
    """Models that come within `radius` of every Pareto-optimal model, on every benchmark.

    Attributes
    ----------
    indices
        The chosen rows, in rising order.
    radius
        The least t at which they cover the front.
    size_bound
        No cover at the t that was asked for has fewer models than this.
    is_optimal
        Whether this cover is proved smallest, by having `size_bound` models.
    thinned
        Whether the front was too large to compare all its pairs. Radii and bounds still hold for
        the whole of it.

    Examples
    --------
    >>> from paretoscope.core import pareto_cover
    >>> pareto_cover([[0, 10], [1, 1], [10, 0]], t=2)
    Cover(indices=array([1]), radius=1.0, size_bound=1, is_optimal=True, thinned=False)
    """

    indices: Indices
    radius: float
    size_bound: int
    is_optimal: bool
    thinned: bool = False


@dataclass(frozen=True)
class BudgetCover:
    """The tightest cover found within a budget of models.

    Attributes
    ----------
    indices
        The chosen rows, in rising order. There may be fewer than the budget allows.
    radius
        The least t at which they cover the front.
    radius_bound
        No list within the budget has a smaller radius than this.
    is_optimal
        Whether this cover is proved tightest, by reaching `radius_bound`.
    thinned
        Whether the front was too large to compare all its pairs. Radii and bounds still hold for
        the whole of it.

    Examples
    --------
    >>> from paretoscope.core import best_cover
    >>> best_cover([[0, 10], [1, 1], [10, 0]], size=1)
    BudgetCover(indices=array([1]), radius=1.0, radius_bound=1.0, is_optimal=True, thinned=False)
    """

    indices: Indices
    radius: float
    radius_bound: float
    is_optimal: bool
    thinned: bool = False


@dataclass(frozen=True)
class CoverCurve:
    """The least radius found at each size, down to 0 with the whole distinct front.

    Attributes
    ----------
    sizes
        Rising numbers of models.
    radii
        The least radius found at each size.
    radius_bounds
        A proved lower bound on each radius.
    is_optimal
        For each size, whether its radius reaches its bound.
    thinned
        Whether the front was too large to compare all its pairs. Radii and bounds still hold for
        the whole of it.
    tolerance
        The allowance for rounding with which `size_at` compares a radius with t.

    Examples
    --------
    >>> from paretoscope.core import cover_curve
    >>> curve = cover_curve([[0, 10], [1, 1], [10, 0]])
    >>> curve.sizes, curve.size_at(1)
    (array([1, 2, 3]), 1)
    """

    sizes: Indices
    radii: Floats
    radius_bounds: Floats
    is_optimal: Mask
    thinned: bool
    tolerance: Tolerance = field(repr=False, compare=False)

    def size_at(self, t: float) -> int:
        """Give the least of `sizes` whose radius is at most `t`."""
        return int(self.sizes[np.argmax(self.radii <= self.tolerance.reach(as_t(t)))])


@dataclass(frozen=True)
class RadiusBounds:
    """For each of some sizes, the least radius found and a proved lower bound on it."""

    radii: Floats
    bounds: Floats
