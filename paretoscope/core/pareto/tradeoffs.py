"""Proper and improper trade-offs, and a small space of models to see them in."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.pareto.dominance import as_risks, gap_table

from .fronts import Front, Shape
from .mu import area_sample

_BLOCK_CELLS = 2_000_000
_TUNING_ERRORS = np.array([-0.8, -0.55, -0.3, 0.3, 0.55, 0.8])
_N_MIXES = 11
_AREA_POINTS = 2**12


@dataclass(frozen=True, eq=False)
class Relations:
    """Which rows dominate a given row, and which it dominates."""

    better: Mask
    worse: Mask


@dataclass(frozen=True, eq=False)
class ModelSpace:
    """Models with two dials: `mixes` share their focus between the risks, and `tuning_errors` spoil all.

    A model's risks are those of the front at its mix, plus half its squared tuning error on each. For
    the quadratic front with two risks that is exactly its learning problem: the error is the distance
    from the segment between the two best models. The first `len(ratios)` rows are the Pareto set.
    """

    mixes: Floats
    tuning_errors: Floats
    risks: Floats
    ratios: Floats


def relations(risks: Floats, row: int) -> Relations:
    """Compare one `row` of `risks` with all the others.

    >>> relations(np.array([[0, 0], [1, 1], [1, 2], [0, 3]]), 1).worse
    array([False, False,  True, False])
    """
    no_worse = (risks <= risks[row]).all(axis=1)
    no_better = (risks >= risks[row]).all(axis=1)
    return Relations(no_worse & ~no_better, no_better & ~no_worse)


def gain_to_loss(front: ArrayLike, rows: Indices | None = None) -> Floats:
    """The most that leaving each point of a front can gain per unit lost: max g(h, h′) / g(h′, h).

    With `rows`, only those points of `front` get a ratio. The ratio is 0 where there is no other
    point to leave for. Takes O(rows · m · K) time, in blocks.

    >>> gain_to_loss([[0, 10], [1, 1], [10, 0]]).round(2)
    array([9.  , 0.11, 9.  ])
    """
    points = as_risks(front)
    asked = points if rows is None else points[rows]
    ratios = []
    n_blocks = math.ceil(len(asked) * len(points) / _BLOCK_CELLS)
    for block in np.array_split(asked, n_blocks):
        gains, losses = gap_table(block, points), gap_table(points, block).T
        each = np.divide(gains, losses, out=np.zeros(gains.shape), where=losses > 0)
        ratios.append(each.max(axis=1))
    return np.concatenate(ratios)


@lru_cache(maxsize=128)
def model_space(shape: Shape) -> ModelSpace:
    """A sample of the front `shape`, and a grid of dominated models behind it."""
    front = shape.front(41 if shape.n_risks == 2 else 136)
    ratios = _smooth_ratios(shape, front.risks, front.normals)
    bases = _spread_points(front)
    rows = np.r_[np.arange(len(ratios)), np.repeat(bases, len(_TUNING_ERRORS))]
    tuning_errors = np.r_[np.zeros(len(ratios)), np.tile(_TUNING_ERRORS, len(bases))]
    risks = front.risks[rows] + tuning_errors[:, None] ** 2 / 2
    return ModelSpace(front.coordinates[rows], tuning_errors, risks, ratios)


def _smooth_ratios(shape: Shape, risks: Floats, normals: Floats) -> Floats:
    """The gain-to-loss ratios of some points of `shape`, against the whole of that front."""
    if shape.n_risks == 1:
        return np.zeros(len(risks))
    if shape.family == "lp" and shape.p <= 1:
        return _hollow_ratios(1 - risks, shape.p)
    # On a bulging front the best move is a tiny one. It gains on the benchmark with the normal's
    # smallest entry, and loses equally on all the others.
    least = normals.min(axis=1)
    tiny_moves = (normals.sum(axis=1) - least) / least.clip(min=1e-9)
    if shape.family == "drawn":
        return np.asarray(np.maximum(tiny_moves, gain_to_loss(risks)))
    return np.asarray(tiny_moves)


def _hollow_ratios(u: Floats, p: float) -> Floats:
    """The ratios of the points 1 − `u` of a flat or hollow ℓp front.

    A best move lowers all coordinates of u but one by the same loss, stopping at 0. The gain is
    convex in that loss until a coordinate reaches 0, so the best loss equals one of them.
    """
    best = np.zeros(len(u))
    for loss in u.T[:, :, None]:
        kept = (u - loss).clip(min=0) ** p
        raised = (1 - kept.sum(axis=1, keepdims=True) + kept).clip(min=0) ** (1 / p)
        ratios = np.divide(raised - u, loss, out=np.zeros(u.shape), where=loss > 1e-9)
        best = np.maximum(best, ratios.max(axis=1))
    return best


def _spread_points(front: Front) -> Indices:
    """The points nearest to even steps of the first coordinate, where the others are all equal."""
    first = np.linspace(0, 1, _N_MIXES)[:, None]
    n_others = front.risks.shape[1] - 1
    wanted = np.hstack([first, np.repeat((1 - first) / max(n_others, 1), n_others, axis=1)])
    distances = np.abs(front.coordinates[:, None] - wanted).sum(axis=2)
    return np.unique(distances.argmin(axis=0))


def is_proper(ratios: Floats, limit: float) -> Mask:
    """Whether each of `ratios` is at most `limit`, rounding aside."""
    return ratios <= limit * (1 + 1e-9)


def proper_share(shape: Shape, limit: float) -> float:
    """The share of the front `shape` whose gain-to-loss ratio is at most `limit`.

    For a curve it is a share of the points of `model_space`, and otherwise of the front's area.
    """
    if shape.n_risks <= 2:
        return float(is_proper(model_space(shape).ratios, limit).mean())
    return _proper_area(shape, limit)


def _proper_area(shape: Shape, limit: float) -> float:
    ratios, shares = _ratios_by_area(shape)
    return float(shares[is_proper(ratios, limit)].sum())


@lru_cache(maxsize=128)
def _ratios_by_area(shape: Shape) -> tuple[Floats, Floats]:
    sample = area_sample(shape, _AREA_POINTS)
    return _smooth_ratios(shape, sample.risks, sample.normals), sample.shares


def proper_shares(shape: Shape, limit: float, risk_counts: range) -> Floats:
    """The share of the area of `shape` that is proper at `limit`, for each of `risk_counts`."""
    return np.array([_proper_area(replace(shape, n_risks=count), limit) for count in risk_counts])
