"""How covers of a smooth front approach μ and the predicted size as t falls."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.cover import Cover
from paretoscope.core.pareto.fronts import Front, Shape, marginal_places, mu_marginal
from paretoscope.core.pareto.readonly import read_only

from .samples import MIN_T, min_resolved_t, sample_for
from .sizes import predicted_size

MAX_T = 0.7
"""The largest t on a curve of `convergence`."""


@dataclass(frozen=True, eq=False)
class LimitComparison:
    """A cover of a smooth front at `t`, beside what the limit says of it.

    `places` are its members on the axis of `mu_marginal`, and `distance` their Kolmogorov distance
    from μ. `scaled_size` is t^(K−1) times their number. `limit` is where that tends for minimal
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
    """The distances and scaled sizes of `compare_with_limit` at each of `ts`."""

    ts: Floats
    distances: Floats
    scaled_sizes: Floats


def compare_with_limit(shape: Shape, t: float, *, quick: bool = False) -> LimitComparison:
    """Cover `shape`, of two or more risks, at `t` or else at the least t that its samples resolve.

    `quick` allows a coarser sample and a shorter search.
    """
    t = max(t, min_resolved_t(shape))
    sample = sample_for(shape, t, quick=quick)
    cover = sample.solver.cover(t, effort="quick" if quick else "normal")
    places = marginal_places(sample.front)[cover.indices]
    predicted, scale = predicted_size(shape, t), t ** (shape.n_risks - 1)
    return LimitComparison(
        t=t,
        front=sample.front,
        cover=cover,
        places=places,
        distance=mu_marginal(shape).distance(places),
        scaled_size=scale * len(places),
        limit=scale * predicted,
        is_limit_known=shape.n_risks <= 3,
        predicted_size=predicted,
    )


@lru_cache(maxsize=128)
def convergence(shape: Shape) -> Convergence:
    """Compare quick covers of `shape` with the limit, at geometrically spaced values of t."""
    low = min(max(MIN_T, min_resolved_t(shape)), MAX_T)
    ts = np.geomspace(low, MAX_T, 12 if shape.n_risks == 2 else 5)
    steps = [compare_with_limit(shape, float(t), quick=True) for t in ts]
    return Convergence(
        read_only(np.array([step.t for step in steps])),
        read_only(np.array([step.distance for step in steps])),
        read_only(np.array([step.scaled_size for step in steps])),
    )
