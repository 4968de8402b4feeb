"""What a method is asked and what it answers, and how an order of the models becomes an answer."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.arrays import Indices
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.dominance import Effort, Tolerance

# Give up above this many cell comparisons: each radius costs len(list) × table size.
_MAX_WORK = 50_000_000
# A list up to this length is tried on a table of any size.
_SHORT_LIST = 32


@dataclass(frozen=True)
class Request:
    """At most `size` models or, if `t` is given, as few as bring the radius down to it."""

    size: int
    t: float | None
    effort: Effort


@dataclass(frozen=True, eq=False)
class Selection:
    """The rows that a method chose, and what it can say about them. See `Shortlist`."""

    rows: Indices
    radius: float
    is_optimal: bool
    size_bound: int | None = None
    radius_bound: float | None = None
    filled_rows: frozenset[int] = frozenset()
    thinned: bool = False


Selector = Callable[[Comparison, Request], Selection]
Order = Callable[[Comparison, int], Indices]


def from_order(order: Order) -> Selector:
    """Make a method of `order(comparison, size)`, which gives the `size` rows that it likes best.

    The models that the user keeps come first. Given t, the method takes the shortest start of the
    order that reaches it.
    """

    def start(comparison: Comparison, size: int) -> Indices:
        rows, kept = order(comparison, size), comparison.kept
        return np.concatenate([kept, rows[~np.isin(rows, kept)]])[:size]

    def select(comparison: Comparison, request: Request) -> Selection:
        if request.t is None:
            rows = start(comparison, request.size)
            radius = float(comparison.solver.radius(rows))
            return Selection(rows, radius, is_optimal=radius == 0)
        rows = _shortest_start(comparison, start, request.t)
        is_shortest_possible = len(rows) <= max(len(comparison.kept), 1)
        return Selection(rows, float(comparison.solver.radius(rows)), is_shortest_possible)

    return select


def _shortest_start(comparison: Comparison, start: Order, t: float) -> Indices:
    """Double the list until it reaches t, then bisect: the radius never rises as a list grows."""
    n_models = len(comparison.names)
    reach = Tolerance(comparison.risks[comparison.front]).reach(t)

    def reaches_t(rows: Indices) -> bool:
        return comparison.solver.radius(rows) <= reach

    size = min_size = max(len(comparison.kept), 1)
    rows = start(comparison, size)
    while size < n_models and not reaches_t(rows):
        if size * comparison.risks.size > _MAX_WORK and size >= _SHORT_LIST:
            raise InputError(
                f"On so large a table, a list chosen this way needs over {size:,} models to reach "
                "this t. Raise t, or choose by cover."
            )
        size = min(2 * size, n_models)
        rows = start(comparison, size)
    last = bisect_left(range(len(rows)), True, key=lambda end: reaches_t(rows[: end + 1]))
    return rows[: max(last + 1, min_size)]
