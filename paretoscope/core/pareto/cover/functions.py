"""The public functions. Each asks a new `CoverSolver` one question."""

from numpy.typing import ArrayLike

from paretoscope.core.pareto.dominance import Effort, as_effort, as_size, as_t

from .results import BudgetCover, Cover, CoverCurve
from .solver import CoverSolver


def pareto_cover(risks: ArrayLike, t: float, *, effort: Effort = "normal") -> Cover:
    """Find a smallest t-Pareto set: rows that come within t of every Pareto-optimal row.

    The answer is exact in O(m log m) for two risks, and a set cover above. Between covers of the
    same size, the better mean risk wins.

    Parameters
    ----------
    risks
        Finite numbers, one row a model and one column a benchmark. Lower is better.
    t
        The most that the nearest chosen row may be behind on any benchmark. It is 0 or more.
    effort
        "quick", "normal" or "thorough": how long to search where there are over two benchmarks.

    Returns
    -------
    Cover
        The rows, their radius, and a proved lower bound on their number.

    Examples
    --------
    >>> pareto_cover([[0.0, 1.0], [0.1, 0.1], [1.0, 0.0]], t=0.1).indices
    array([1])
    """
    t, effort = as_t(t), as_effort(effort)
    return CoverSolver(risks).cover(t, effort=effort)


def best_cover(risks: ArrayLike, size: int, *, effort: Effort = "normal") -> BudgetCover:
    """Find the least radius that `size` rows can reach, and the fewest rows that reach it.

    Parameters
    ----------
    risks
        Finite numbers, one row a model and one column a benchmark. Lower is better.
    size
        The most rows to choose. It is 1 or more.
    effort
        "quick", "normal" or "thorough": how long to search where there are over two benchmarks.

    Returns
    -------
    BudgetCover
        The rows, their radius, and a proved lower bound on that radius.

    Examples
    --------
    >>> best = best_cover([[0, 10], [1, 1], [10, 0]], size=2)
    >>> best.indices, best.radius
    (array([1]), 1.0)
    """
    size, effort = as_size(size), as_effort(effort)
    return CoverSolver(risks).best(size, effort=effort)


def cover_radius(risks: ArrayLike, indices: ArrayLike) -> float:
    """Give the least t at which some rows cover the front: the additive ε-indicator.

    Parameters
    ----------
    risks
        Finite numbers, one row a model and one column a benchmark. Lower is better.
    indices
        One or more row numbers, from 0. The rows need not be on the front.

    Returns
    -------
    float
        The largest gap from the nearest of those rows to a row of the front.

    Examples
    --------
    >>> cover_radius([[0, 10], [1, 1], [10, 0]], [0])
    10.0
    """
    return CoverSolver(risks).radius(indices)


def cover_curve(risks: ArrayLike, *, effort: Effort = "normal") -> CoverCurve:
    """Find the least radius at each number of models.

    A front of up to 100 models gets every size. A larger one gets 1 to 20, and then sizes that
    grow geometrically.

    Parameters
    ----------
    risks
        Finite numbers, one row a model and one column a benchmark. Lower is better.
    effort
        "quick", "normal" or "thorough": how long to search where there are over two benchmarks.

    Returns
    -------
    CoverCurve
        The sizes, their radii, and a proved lower bound on each radius.

    Examples
    --------
    >>> curve = cover_curve([[0, 10], [1, 1], [10, 0]])
    >>> curve.radii, curve.size_at(0.5)
    (array([1., 1., 0.]), 3)
    """
    effort = as_effort(effort)
    return CoverSolver(risks).curve(effort=effort)
