"""The ways to choose a shortlist. To add one, write its function and give it a line in `METHODS`.

The library, the commands, the page's menu and the back-test all work from `METHODS`.
"""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.arrays import Indices
from paretoscope.core.pareto.cover import greedy_portfolio

from .selection import Request, Selection, Selector, from_order
from .ties import by_mean_then_name, earliest_names


@dataclass(frozen=True)
class Method:
    """`label` names the method in menus and, after "the", in sentences."""

    label: str
    select: Selector
    front_only: bool = False
    """Whether it takes only models of the Pareto front, so that its list may come out short."""


def tightest_cover(comparison: Comparison, request: Request) -> Selection:
    """The fewest models that reach t or, given a size, the least radius."""
    if request.t is not None:
        cover = comparison.search.cover(request.t, effort=request.effort)
        return Selection(
            earliest_names(comparison, cover.indices, cover.radius),
            radius=float(cover.radius),
            is_optimal=bool(cover.is_optimal),
            size_bound=int(cover.size_bound),
            thinned=bool(cover.thinned),
        )
    best = comparison.search.best(request.size, effort=request.effort)
    needed = earliest_names(comparison, best.indices, best.radius)
    rows = greedy_portfolio(comparison.solver, request.size, first=needed)
    added = frozenset(np.setdiff1d(rows, needed).tolist())
    radius = float(comparison.solver.radius(rows) if added else best.radius)
    return Selection(
        rows,
        radius=radius,
        is_optimal=bool(best.is_optimal or radius <= best.radius_bound),
        radius_bound=float(best.radius_bound),
        # Filling can tighten a cover that was not the best. Then no member is spare.
        filled_rows=added if radius >= best.radius else frozenset(),
        thinned=bool(best.thinned),
    )


def portfolio_order(comparison: Comparison, size: int) -> Indices:
    """Keep adding the model that most improves the mean, over benchmarks, of the list's best."""
    return greedy_portfolio(comparison.solver, size, first=comparison.kept)


def mean_order(comparison: Comparison, size: int) -> Indices:
    """The best mean first, as a leaderboard has it."""
    return by_mean_then_name(comparison, np.arange(len(comparison.names)))[:size]


METHODS = {
    "cover": Method("cover", tightest_cover, front_only=True),
    "portfolio": Method("greedy portfolio", from_order(portfolio_order), front_only=True),
    "mean": Method("top by mean", from_order(mean_order)),
}
