"""How covers close in on μ as t falls, and what a table has in its place."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.cover import Cover, CoverSolver
from paretoscope.core.pareto.readonly import read_only

from .density_law import law_of, places_of
from .families import Front, Shape
from .smooth import least_t, predicted_size, sampled

LEAST_T, MOST_T = 0.001, 0.7


@dataclass(frozen=True, eq=False)
class Approach:
    """A cover of a smooth front at `t`, beside what the limit says of it.

    `places` are its members on the axis of `law_of`, and `distance` their Kolmogorov distance from
    that law. `scaled_size` is t^(K−1) times their number. `limit` is where that tends for minimal
    covers, or a lower bound on it unless `is_limit_known`; `predicted_size` is the size it implies.
    """

    t: float
    front: Front
    cover: Cover
    places: Floats
    distance: float
    scaled_size: float
    limit: float
    is_limit_known: bool
    predicted_size: float


@dataclass(frozen=True, eq=False)
class Convergence:
    """The distances and scaled sizes of `approach` at each of `ts`."""

    ts: Floats
    distances: Floats
    scaled_sizes: Floats


def approach(shape: Shape, t: float, *, quick: bool = False) -> Approach:
    """Cover a front of two or more risks at `t`, or at the least t that its samples resolve."""
    t = max(t, least_t(shape))
    sample = sampled(shape, t, quick=quick)
    cover = sample.solver.cover(t, effort="quick" if quick else "normal")
    places = places_of(sample.front)[cover.indices]
    predicted, scale = predicted_size(shape, t), t ** (shape.n_risks - 1)
    return Approach(
        t=t,
        front=sample.front,
        cover=cover,
        places=places,
        distance=law_of(shape).distance(places),
        scaled_size=scale * len(places),
        limit=scale * predicted,
        is_limit_known=shape.n_risks <= 3,
        predicted_size=predicted,
    )


@lru_cache(maxsize=128)
def convergence(shape: Shape) -> Convergence:
    """Follow `approach` down a ladder of t, with quick covers."""
    low = min(max(LEAST_T, least_t(shape)), MOST_T)
    ts = np.geomspace(low, MOST_T, 12 if shape.n_risks == 2 else 5)
    steps = [approach(shape, float(t), quick=True) for t in ts]
    return Convergence(
        read_only(np.array([step.t for step in steps])),
        read_only(np.array([step.distance for step in steps])),
        read_only(np.array([step.scaled_size for step in steps])),
    )


@dataclass(frozen=True, eq=False)
class Ladder:
    """A table's quick cover at each of `ts`, and its distance from the table's whole front."""

    ts: Floats
    members: tuple[Indices, ...]
    distances: Floats


def table_ladder(solver: CoverSolver, ts: ArrayLike) -> Ladder:
    """Cover a table at each of `ts`."""
    rungs = np.array(ts, dtype=float)
    members = tuple(solver.cover(float(t), effort="quick").indices for t in rungs)
    return Ladder(rungs, members, np.array([front_distance(solver, rows) for rows in members]))


def front_distance(solver: CoverSolver, rows: Indices) -> float:
    """Give the largest Kolmogorov distance, over the risks, between `rows` and the whole front.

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
