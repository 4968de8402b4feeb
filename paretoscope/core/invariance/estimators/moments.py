"""Sufficient statistics of linear regression, and least squares from them, in batches."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import fdtri

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.caching import cached_property
from paretoscope.core.invariance.models import Subset

_ZERO_EIGENVALUE = 1e-12
"""An eigenvalue of the unit-diagonal Gram matrix below this is rounding error."""
_MIN_PIVOT = 1e-3
"""With a smaller Cholesky pivot the matrix may be singular, and its eigenvalues must decide."""
_MIN_SQUARES = 0.1
"""A direction with a smaller sum of squares, in units of `Moments.scales`, is nearly singular: an
error in its slope would add ten times the noise's variance to that of a prediction."""
_CLEAR = 0.999
"""The confidence with which a nearly singular direction must show a slope in order to get one."""


@dataclass(frozen=True, eq=False)
class LeastSquares:
    """The fit in each repetition, its residual sum of squares and the rank of its design.

    `rss` is kept above rounding error, so that one may divide by it.
    """

    coef: Floats
    rss: Floats
    rank: Indices
    blind: Floats | None = None
    """Projects a change of the coefficients on the directions of which the rows say nothing."""

    def completed(self, coef: Floats, other: Floats) -> Floats:
        """`coef`, but as `other` in the directions of which the rows say nothing."""
        if self.blind is None:
            return coef
        return coef + np.einsum("rde,re->rd", self.blind, other - coef)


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
    """The number of rows or, if they depend on each other, of independent ones that they are worth."""
    scales: Floats | None = None
    """How much each column varies where predictions are made, with 0 for an intercept, which comes
    first. Without them, the design is taken to be far from singular or to have no intercept."""
    noise: float | None = None
    """The noise's variance, if it is known."""
    corrections: Floats | None = None
    """For a loss that is only nearly quadratic, what each candidate's exceeds the quadratic by."""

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
        return replace(
            self,
            gram=self.gram + other.gram,
            cross=self.cross + other.cross,
            square=self.square + other.square,
            n=self.n + other.n,
            corrections=None if self.corrections is None else self.corrections + other._correction,
        )

    def take(self, repetitions: Indices | Mask) -> "Moments":
        """Only the given repetitions."""
        return replace(
            self,
            gram=self.gram[repetitions],
            cross=self.cross[repetitions],
            square=self.square[repetitions],
            corrections=None if self.corrections is None else self.corrections[repetitions],
        )

    @property
    def _correction(self) -> Floats | float:
        return 0.0 if self.corrections is None else self.corrections

    @cached_property
    def least_squares(self) -> LeastSquares:
        if self.scales is None:
            (coef, rank), blind = solve_normal_equations(self.gram, self.cross), None
        else:
            coef, rank, blind = self._solve_where_informed(self.scales)
        rounding = np.where(self.square > 0, 1e-14 * self.square, 1e-100)
        rss = self.square - (coef * self.cross).sum(axis=1)
        if self.noise is not None:
            rss = self.noise * (self.n - rank)
        return LeastSquares(coef, np.maximum(rss, rounding), rank, blind)

    def _solve_where_informed(self, scales: Floats) -> tuple[Floats, Indices, Floats]:
        """Least squares with no slope in a singular direction, nor in a nearly singular one unless
        it is clear. The intercept is always free, so an absent category takes no part of it."""
        free = int(scales[0] == 0)
        size, total = self.gram[:, :free, :1], self.cross[:, :free]
        # Each column of `basis` is one centred and standardised feature, and then one eigenvector.
        basis = np.tile(np.eye(len(scales))[:, free:], (len(size), 1, 1))
        basis[:, :free] = -self.gram[:, :free, free:] / size
        basis /= scales[free:]
        squares, vectors = np.linalg.eigh(basis.swapaxes(1, 2) @ self.gram @ basis)
        basis = basis @ vectors
        cross = np.einsum("rd,rde->re", self.cross, basis)
        diagonal = np.einsum("rii->ri", self.gram)[:, free:] / scales[free:] ** 2
        exists = squares > 1e-14 * diagonal.sum(axis=1, keepdims=True) + 1e-20
        slopes = np.divide(cross, squares, out=np.zeros_like(cross), where=exists)

        mean = total / size[:, :, 0]
        rss = self.square - (mean * total).sum(axis=1) - (slopes * cross).sum(axis=1)
        spare = self.n - free - exists.sum(axis=1)
        limit = fdtri(1, np.maximum(spare, 1), _CLEAR) * np.maximum(rss, 1e-14 * self.square)
        is_clear = slopes * cross * spare[:, None] > limit[:, None]
        kept = exists & (is_clear | (squares >= _MIN_SQUARES))

        coef = np.einsum("rde,re->rd", basis, slopes * kept)
        coef[:, :free] += mean
        blind = np.zeros_like(self.gram)
        blind[:, :, free:] = (basis * ~kept[:, None]) @ vectors.swapaxes(1, 2) * scales[free:]
        return coef, free + kept.sum(axis=1), blind

    def excess(self, candidates: Floats) -> Floats:
        """How far each candidate's loss is above that of least squares, shaped (repetitions, m)."""
        distances = self.distances(candidates, self.least_squares.coef)
        return np.maximum(distances + self._correction, 0.0)

    def places(self, candidates: Floats) -> Floats:
        """The candidates in each repetition. One whose loss the quadratic overstates is moved toward
        least squares until it does not, so that its distances from the others are not overstated."""
        if self.corrections is None:
            return np.broadcast_to(candidates, (len(self.gram), *candidates.shape))
        # Both sides gain d, the excess that luck alone gives, so that near candidates stay put.
        centres, d = self.least_squares.coef, self.cross.shape[1]
        ratios = (self.excess(candidates) + d) / (self.distances(candidates, centres) + d)
        return centres[:, None] + np.sqrt(np.minimum(ratios, 1))[..., None] * (
            candidates - centres[:, None]
        )

    def distances(self, candidates: Floats, centres: Floats) -> Floats:
        """‖X(candidate − centre)‖², shaped (repetitions, m), with one centre for each repetition."""
        offsets = candidates - centres[:, None]
        return np.maximum(np.einsum("rmd,rmd->rm", offsets @ self.gram, offsets), 0.0)

    def losses(self, candidates: Floats) -> Floats:
        """‖y − X·candidate‖², shaped (repetitions, m)."""
        fitted = np.einsum("rmd,md->rm", candidates @ self.gram, candidates)
        return fitted - 2 * self.cross @ candidates.T + self.square[:, None] + self._correction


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
