"""The ways to choose a list of models. To add one, write its function and give it a line in `METHODS`.

The library, the commands, the page's menu, the bound and the back-test all work from `METHODS`. A
comparison's rows are sorted by name, so between equally good models the lower row wins.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.defaults import Effort
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.dominance import Tolerance, nearest_rows

from .comparison import Comparison

# Sums of gaps are equal if they agree in this many bits. The measure is their own size and never the
# table's range, which one diverged score can make so large that all other models would tie.
_BITS = 32
# Refuse a portfolio whose length × the table's cells is more than this, which takes a few seconds.
_MAX_PORTFOLIO_WORK = 1_000_000_000
# Give up on reaching t above this many cell comparisons: each radius costs len(list) × table size.
_MAX_RADIUS_WORK = 50_000_000
# A list up to this length is tried on a table of any size.
_SHORT_LIST = 32
# Each swap for an earlier name costs one radius, so only this many are tried.
_MAX_SWAPS = 40


@dataclass(frozen=True)
class Request:
    """At most `size` models or, if `t` is given, as few as bring the radius down to it."""

    method: str
    size: int
    t: float | None = None
    effort: Effort = "normal"


@dataclass(frozen=True, eq=False)
class Selection:
    """The rows that a method chose, in the order to try them. `Recommendation` explains the rest."""

    indices: Indices
    radius: float
    is_optimal: bool
    size_bound: int | None = None
    radius_bound: float | None = None
    filled_rows: frozenset[int] = frozenset()
    thinned: bool = False


Selector = Callable[[Comparison, Request], Selection]
Order = Callable[[Comparison, int], Indices]


@dataclass(frozen=True)
class Method:
    """`label` names the method in menus and, after "the", in sentences."""

    label: str
    select: Selector


def select(comparison: Comparison, request: Request) -> Selection:
    """The list that the request's method gives. It holds every model that the user keeps."""
    size = max(min(request.size, len(comparison.names)), len(comparison.kept))
    return METHODS[request.method].select(comparison, replace(request, size=size))


def portfolio_order(comparison: Comparison, size: int) -> Indices:
    """The first `size` rows of the weighted greedy portfolio, or all if there are fewer."""
    size = min(size, len(comparison.names))
    if size * comparison.risks.size > _MAX_PORTFOLIO_WORK:
        most = _MAX_PORTFOLIO_WORK // comparison.risks.size
        raise InputError(f"On so large a table a list can hold {most:,} models. Ask for fewer.")
    weights = comparison.weight_array[None, comparison.name_order]
    (rows,) = portfolios(comparison.risks_by_name, size, weights, kept=comparison.kept)
    return np.array(rows, dtype=np.intp)


def portfolios(
    risks: Floats, size: int, weights: Floats, *, kept: Indices, allowed: Mask | None = None
) -> list[list[int]]:
    """For each row of `weights`, `size` rows of `risks` in the order to try them.

    After the `kept` rows, each step adds the model that most lowers the weighted mean, over the
    benchmarks, of the list's best risk. Ties go to the better weighted mean, then to the earlier
    row. Once no model can lower it, the rest of the list is a new portfolio of the other models.
    `allowed` has a row of the models to choose from for each row of `weights`.

    >>> risks = np.array([[0.0, 9.0], [2.0, 2.0], [3.0, 2.0]])
    >>> portfolios(risks, 3, np.array([[1.0, 1.0], [1.0, 0.0]]), kept=np.array([], dtype=int))
    [[1, 0, 2], [0, 1, 2]]
    """
    gaps, slack = risks - risks.min(axis=0), 1 + 2.0**-_BITS
    alone = weights @ gaps.T
    is_free = np.ones(alone.shape, dtype=bool) if allowed is None else allowed.copy()
    lists: list[list[int]] = [kept[free[kept]].tolist() for free in is_free]
    is_free[:, kept] = False
    starts = [0] * len(lists)
    reached = np.empty_like(gaps)

    for _ in range(size):
        # Lists that hold the same models share the costly part of the step.
        alike = defaultdict(list)
        for at, chosen in enumerate(lists):
            if len(chosen) < size:
                alike[frozenset(chosen[starts[at] :])].append(at)
        for members, group in alike.items():
            best = gaps[list(members)].min(axis=0) if members else gaps.max(axis=0)
            left = weights[group] @ np.minimum(best, gaps, out=reached).T
            left = np.where(is_free[group], left, np.inf)
            least = left.min(axis=1, keepdims=True)
            means = np.where(left <= least * slack, alone[group], np.inf)
            rows = (means <= means.min(axis=1, keepdims=True) * slack).argmax(axis=1)
            for at, row, gap in zip(group, rows.tolist(), least[:, 0].tolist(), strict=True):
                if gap == np.inf:
                    continue
                if gap * slack >= weights[at] @ best:
                    starts[at] = len(lists[at])
                lists[at].append(row)
                is_free[at, row] = False
    return lists


def mean_order(comparison: Comparison, size: int) -> Indices:
    """The best weighted mean first, as a leaderboard has it."""
    return by_mean_then_name(comparison, np.arange(len(comparison.names)))[:size]


def by_mean_then_name(comparison: Comparison, rows: Indices) -> Indices:
    """The rows with the best weighted mean first."""
    return rows[np.lexsort((rows, _totals(comparison, rows)))]


def _totals(comparison: Comparison, rows: Indices) -> Floats:
    """Weighted sums of risks, rounded so that 0.1 + 0.2 ties with 0.3."""
    columns = comparison.name_order
    above = comparison.risks_by_name[rows] - comparison.best_risks[columns]
    digits, powers = np.frexp((above * comparison.weight_array[columns]).sum(axis=1))
    return np.ldexp(np.ldexp(digits, _BITS).round(), powers - _BITS)


def tightest_cover(comparison: Comparison, request: Request) -> Selection:
    """The fewest models that reach t or, given a size, the least radius. The best mean comes first."""
    if request.t is not None:
        cover = comparison.search.cover(request.t, effort=request.effort)
        return Selection(
            by_mean_then_name(comparison, _earliest_names(comparison, cover.indices, cover.radius)),
            radius=float(cover.radius),
            is_optimal=bool(cover.is_optimal),
            size_bound=int(cover.size_bound),
            thinned=bool(cover.thinned),
        )
    best = comparison.search.best(request.size, effort=request.effort)
    needed = _earliest_names(comparison, best.indices, best.radius)
    rows = _filled_up(comparison, needed, request.size) if best.radius > 0 else needed
    added = frozenset(np.setdiff1d(rows, needed).tolist())
    radius = float(comparison.solver.radius(rows) if added else best.radius)
    return Selection(
        by_mean_then_name(comparison, rows),
        radius=radius,
        is_optimal=bool(best.is_optimal or radius <= best.radius_bound),
        radius_bound=float(best.radius_bound),
        # Filling can tighten a cover that was not the best. Then no member is spare.
        filled_rows=added if radius >= best.radius else frozenset(),
        thinned=bool(best.thinned),
    )


def _filled_up(comparison: Comparison, members: Indices, size: int) -> Indices:
    """Go on from these members as the portfolio does, among the front's points that they lack."""
    if len(members) >= size:
        return members
    risks, front = comparison.risks_by_name, comparison.solver.distinct
    rows = np.union1d(members, front[nearest_rows(risks[members], risks[front]).gap > 0])
    weights = comparison.weight_array[None, comparison.name_order]
    (places,) = portfolios(risks[rows], size, weights, kept=np.searchsorted(rows, members))
    return rows[places]


def _earliest_names(comparison: Comparison, rows: Indices, radius: float) -> Indices:
    """Swap members for front models of equal mean and earlier name, at the same radius."""
    solver, front = comparison.solver, comparison.front
    if radius == 0:
        return rows
    totals, members = _totals(comparison, front), rows.copy()
    swaps = (
        (place, other)
        for place, total in enumerate(_totals(comparison, rows[:_MAX_SWAPS]))
        if rows[place] not in comparison.kept
        for other in front[(totals == total) & (front < rows[place])]
    )
    for place, other in islice(swaps, _MAX_SWAPS):
        if other < members[place] and other not in members:
            trial = np.where(members == members[place], other, members)
            if abs(solver.radius(trial) - radius) <= radius * 2.0**-_BITS:
                members = trial
    return members


def from_order(order: Order) -> Selector:
    """Make a method of `order(comparison, size)`, which gives the `size` rows that it likes best.

    The models that the user keeps come first. Given t, the method takes the shortest start of the
    order that reaches it.
    """

    def start(comparison: Comparison, size: int) -> Indices:
        rows, kept = order(comparison, size), comparison.kept
        return np.concatenate([kept, rows[~np.isin(rows, kept)]])[:size]

    def selector(comparison: Comparison, request: Request) -> Selection:
        if request.t is None:
            rows = start(comparison, request.size)
            # A beaten model is never further from the list than the one that beats it. So the radius
            # over all models is that over the front, which takes far longer to find.
            radius = float(nearest_rows(comparison.risks[rows], comparison.risks).gap.max())
            return Selection(rows, radius, is_optimal=radius == 0)
        rows = _shortest_start(comparison, start, request.t)
        is_shortest_possible = len(rows) <= max(len(comparison.kept), 1)
        return Selection(rows, float(comparison.solver.radius(rows)), is_shortest_possible)

    return selector


def _shortest_start(comparison: Comparison, start: Order, t: float) -> Indices:
    """Double the list until it reaches t, then bisect: the radius never rises as a list grows."""
    n_models = len(comparison.names)
    reach = Tolerance(comparison.risks[comparison.front]).reach(t)

    def reaches_t(rows: Indices) -> bool:
        return comparison.solver.radius(rows) <= reach

    size = min_size = max(len(comparison.kept), 1)
    rows = start(comparison, size)
    while size < n_models and not reaches_t(rows):
        if size * comparison.risks.size > _MAX_RADIUS_WORK and size >= _SHORT_LIST:
            raise InputError(
                f"On so large a table, a list chosen this way needs over {size:,} models to reach "
                "this t. Raise t, or choose by cover."
            )
        size = min(2 * size, n_models)
        rows = start(comparison, size)
    last = bisect_left(range(len(rows)), True, key=lambda end: reaches_t(rows[: end + 1]))
    return rows[: max(last + 1, min_size)]


METHODS = {
    "portfolio": Method("greedy portfolio", from_order(portfolio_order)),
    "cover": Method("cover", tightest_cover),
    "mean": Method("top by mean", from_order(mean_order)),
}
