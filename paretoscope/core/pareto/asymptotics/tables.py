"""What a table has in place of a limit: covers that fill up its front as t falls."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.cover import CoverSolver


@dataclass(frozen=True, eq=False)
class CoverSeries:
    """A table's quick cover at each of `ts`, and its distance from the table's whole front."""

    ts: Floats
    members: tuple[Indices, ...]
    distances: Floats


def cover_series(solver: CoverSolver, ts: ArrayLike) -> CoverSeries:
    """Cover the table of `solver` at each of `ts`."""
    tolerances = np.array(ts, dtype=float)
    members = tuple(solver.cover(float(t), effort="quick").indices for t in tolerances)
    return CoverSeries(
        tolerances, members, np.array([front_distance(solver, rows) for rows in members])
    )


def front_distance(solver: CoverSolver, rows: Indices) -> float:
    """Give the largest Kolmogorov distance, over the risks, from `rows` to the front of `solver`.

    >>> front_distance(CoverSolver([[0, 3], [1, 2], [2, 1], [3, 0]]), np.array([1, 2]))
    0.25
    """
    whole, part = np.sort(solver.risks[solver.distinct].T), np.sort(solver.risks[rows].T)

    def share_up_to(values: Floats, levels: Floats) -> Floats:
        return np.asarray(np.searchsorted(values, levels, side="right") / len(values))

    return max(
        float(np.abs(share_up_to(some, every) - share_up_to(every, every)).max())
        for some, every in zip(part, whole, strict=True)
    )


def solvers_on_first_columns(
    solver: CoverSolver, counts: Iterable[int], *, order: Indices | None = None
) -> list[CoverSolver]:
    """For each of `counts`, a solver of the table of `solver` on that many of its first columns.

    Only the front's rows are kept where columns are left out, since no other row can be needed.
    `order` lists the columns from first to last, if the solver has them in another order.
    """
    front = solver.risks[solver.distinct]
    if order is not None:
        front = front[:, order]
    n_risks = front.shape[1]
    return [solver if count == n_risks else CoverSolver(front[:, :count]) for count in counts]
