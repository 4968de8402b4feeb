"""Sufficient statistics of linear regression, and least squares from them, in batches."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats
from paretoscope.core.invariance.models import Subset

_FLAT = 1e-12
"""An eigenvalue of the unit-diagonal Gram matrix below this is rounding error."""


@dataclass(frozen=True, eq=False)
class LeastSquares:
    """One fit a repetition. `rss` is kept above rounding error, so that one may divide by it."""

    coef: Floats
    rss: Floats
    rank: NDArray[np.int_]


@dataclass(frozen=True, eq=False)
class Moments:
    """Sums, not means, over n rows: XᵀX (repetitions, d, d), Xᵀy (repetitions, d) and yᵀy.

    >>> Moments.of(np.ones((1, 4, 1)), np.array([[1.0, 2, 3, 6]])).least_squares.coef
    array([[3.]])
    """

    gram: Floats
    cross: Floats
    square: Floats
    n: int

    @classmethod
    def of(cls, X: Floats, y: Floats) -> "Moments":
        """From X (repetitions, n, d) and y (repetitions, n)."""
        return cls(X.swapaxes(1, 2) @ X, (y[:, None] @ X)[:, 0], (y * y).sum(axis=1), X.shape[1])

    def __add__(self, other: "Moments") -> "Moments":
        return Moments(
            self.gram + other.gram,
            self.cross + other.cross,
            self.square + other.square,
            self.n + other.n,
        )

    def take(self, repetitions: NDArray) -> "Moments":
        """Only the given repetitions."""
        return Moments(
            self.gram[repetitions], self.cross[repetitions], self.square[repetitions], self.n
        )

    @cached_property
    def least_squares(self) -> LeastSquares:
        coef, rank = solve_normal_equations(self.gram, self.cross)
        rounding = np.where(self.square > 0, 1e-14 * self.square, 1e-100)
        rss = np.maximum(self.square - (coef * self.cross).sum(axis=1), rounding)
        return LeastSquares(coef, rss, rank)

    def distances(self, candidates: Floats, centres: Floats) -> Floats:
        """‖X(candidate − centre)‖², shaped (repetitions, m), for one centre a repetition."""
        offsets = candidates - centres[:, None]
        return np.maximum(np.einsum("rmd,rmd->rm", offsets @ self.gram, offsets), 0.0)

    def losses(self, candidates: Floats) -> Floats:
        """‖y − X·candidate‖², shaped (repetitions, m)."""
        fitted = np.einsum("rmd,md->rm", candidates @ self.gram, candidates)
        return fitted - 2 * self.cross @ candidates.T + self.square[:, None]


def solve_normal_equations(gram: Floats, cross: Floats) -> tuple[Floats, NDArray[np.int_]]:
    """Each system's solution and rank. A singular one gets the shortest in standardised units."""
    d = gram.shape[-1]
    lengths = np.sqrt(np.einsum("rii->ri", gram))
    lengths = np.where(lengths > 0, lengths, 1.0)
    unit, right = gram / lengths[:, :, None] / lengths[:, None], (cross / lengths)[..., None]
    try:
        pivots = np.einsum("rii->ri", np.linalg.cholesky(unit + _FLAT * np.eye(d)))
        regular = (pivots > 1e-3).all(axis=1)
    except np.linalg.LinAlgError:
        regular = np.zeros(len(gram), dtype=bool)
    coef, rank = np.zeros_like(right), np.full(len(gram), d)
    coef[regular] = np.linalg.solve(unit[regular], right[regular])
    if not regular.all():
        values, vectors = np.linalg.eigh(unit[~regular])
        kept = values > _FLAT
        inverse = np.divide(1.0, values, out=np.zeros_like(values), where=kept)
        coef[~regular] = vectors @ (inverse[..., None] * (vectors.swapaxes(1, 2) @ right[~regular]))
        rank[~regular] = kept.sum(axis=1)
    return coef[..., 0] / lengths, rank


def subset_fits(gram: Floats, cross: Floats, subsets: Sequence[Subset]) -> Floats:
    """Least squares on each subset of one sample's features: a row each, 0 outside the subset."""
    fits = np.zeros((len(subsets), len(cross)))
    sizes = np.array([len(subset) for subset in subsets])
    for size in np.unique(sizes[sizes > 0]):
        rows = np.flatnonzero(sizes == size)
        columns = np.array([subsets[row] for row in rows.tolist()])
        blocks = gram[columns[:, :, None], columns[:, None]]
        fits[rows[:, None], columns], _ = solve_normal_equations(blocks, cross[columns])
    return fits
