"""Sufficient statistics of linear regression, and least squares from them, in batches."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.caching import cached_property
from paretoscope.core.invariance.models import Subset

_ZERO_EIGENVALUE = 1e-12
"""An eigenvalue of the unit-diagonal Gram matrix below this is rounding error."""
_MIN_PIVOT = 1e-3
"""With a smaller Cholesky pivot the matrix may be singular, and its eigenvalues must decide."""


@dataclass(frozen=True, eq=False)
class LeastSquares:
    """The fit in each repetition, its residual sum of squares and the rank of its design.

    `rss` is kept above rounding error, so that one may divide by it.
    """

    coef: Floats
    rss: Floats
    rank: Indices


@dataclass(frozen=True, eq=False)
class Moments:
    """All that a linear fit needs to know of `n` rows, for a batch of samples.

    `gram` is XᵀX (repetitions, d, d), `cross` is Xᵀy (repetitions, d) and `square` is yᵀy
    (repetitions,). They are sums and not means, so the moments of two samples can be added.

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
        return cls(
            gram=X.swapaxes(1, 2) @ X,
            cross=(y[:, None] @ X)[:, 0],
            square=(y * y).sum(axis=1),
            n=X.shape[1],
        )

    def __add__(self, other: "Moments") -> "Moments":
        return Moments(
            self.gram + other.gram,
            self.cross + other.cross,
            self.square + other.square,
            self.n + other.n,
        )

    def take(self, repetitions: Indices | Mask) -> "Moments":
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
        """‖X(candidate − centre)‖², shaped (repetitions, m), with one centre for each repetition."""
        offsets = candidates - centres[:, None]
        return np.maximum(np.einsum("rmd,rmd->rm", offsets @ self.gram, offsets), 0.0)

    def losses(self, candidates: Floats) -> Floats:
        """‖y − X·candidate‖², shaped (repetitions, m)."""
        fitted = np.einsum("rmd,md->rm", candidates @ self.gram, candidates)
        return fitted - 2 * self.cross @ candidates.T + self.square[:, None]


def solve_normal_equations(gram: Floats, cross: Floats) -> tuple[Floats, Indices]:
    """Each system's solution and rank.

    A singular system gets the solution that is shortest when every column has length 1, so that
    the result does not depend on the columns' units.
    """
    d = gram.shape[-1]
    lengths = np.sqrt(np.einsum("rii->ri", gram))
    lengths = np.where(lengths > 0, lengths, 1.0)
    matrix = gram / lengths[:, :, None] / lengths[:, None]
    right = (cross / lengths)[..., None]
    try:
        pivots = np.einsum("rii->ri", np.linalg.cholesky(matrix + _ZERO_EIGENVALUE * np.eye(d)))
        regular = (pivots > _MIN_PIVOT).all(axis=1)
    except np.linalg.LinAlgError:
        regular = np.zeros(len(gram), dtype=bool)
    coef, rank = np.zeros_like(right), np.full(len(gram), d)
    coef[regular] = np.linalg.solve(matrix[regular], right[regular])
    if not regular.all():
        # The pseudo-inverse is much slower, so only the doubtful systems use it.
        values, vectors = np.linalg.eigh(matrix[~regular])
        nonzero = values > _ZERO_EIGENVALUE
        inverse = np.divide(1.0, values, out=np.zeros_like(values), where=nonzero)
        rotated = vectors.swapaxes(1, 2) @ right[~regular]
        coef[~regular] = vectors @ (inverse[..., None] * rotated)
        rank[~regular] = nonzero.sum(axis=1)
    return coef[..., 0] / lengths, rank


def subset_fits(gram: Floats, cross: Floats, subsets: Sequence[Subset]) -> Floats:
    """Least squares on each of `subsets`, from one sample's XᵀX (`gram`) and Xᵀy (`cross`).

    The result has a row for each subset, with zeros for the features outside it.
    """
    fits = np.zeros((len(subsets), len(cross)))
    sizes = np.array([len(subset) for subset in subsets])
    # Subsets of one size give systems of one shape, which are solved as a batch.
    for size in np.unique(sizes[sizes > 0]):
        rows = np.flatnonzero(sizes == size)
        columns = np.array([subsets[row] for row in rows.tolist()])
        blocks = gram[columns[:, :, None], columns[:, None]]
        fits[rows[:, None], columns], _ = solve_normal_equations(blocks, cross[columns])
    return fits
