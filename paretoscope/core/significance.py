"""Is this difference clear, or could it be luck? Every such verdict is decided here."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from .arrays import Floats, Indices, Mask
from .defaults import CONFIDENCE


@dataclass(frozen=True, eq=False)
class Difference:
    """An estimated difference, or an array of them.

    It is clear if its confidence interval leaves out zero and it is larger than `negligible`.

    >>> Difference.of([3.0, 1.0, -3.0], standard_error=1.0).sign
    array([ 1,  0, -1])
    """

    value: Floats
    standard_error: Floats
    margin: Floats
    """Half the width of the confidence interval. NaN where there are too few samples for one."""
    negligible: Floats
    """A difference up to this size is rounding error, or too small to speak of."""

    @classmethod
    def of(
        cls,
        value: ArrayLike,
        *,
        standard_error: ArrayLike,
        degrees_of_freedom: ArrayLike = np.inf,
        negligible: ArrayLike = 0.0,
    ) -> "Difference":
        """A difference whose standard error is known, with Student's t interval."""
        quantile = stdtrit(degrees_of_freedom, (1 + CONFIDENCE) / 2)
        error = np.asarray(standard_error, dtype=float)
        return cls(
            value=np.asarray(value, dtype=float),
            standard_error=error,
            margin=quantile * error,
            negligible=np.asarray(negligible, dtype=float),
        )

    @classmethod
    def paired(cls, differences: ArrayLike, *, negligible: ArrayLike = 0.0) -> "Difference":
        """The mean of paired differences along the last axis: a paired t-test. NaN is skipped.

        >>> bool(Difference.paired([1.0, 1.2, 0.9]).is_clear)
        True
        >>> bool(Difference.paired([1.0, -1.2, 0.9]).is_clear)
        False
        """
        pairs = np.asarray(differences, dtype=float)
        is_given = ~np.isnan(pairs)
        return cls.clustered(np.where(is_given, pairs, 0.0), is_given, negligible=negligible)

    @classmethod
    def clustered(
        cls, totals: ArrayLike, sizes: ArrayLike, *, negligible: ArrayLike = 0.0
    ) -> "Difference":
        """The mean of paired differences that come in clusters, which lie along the last axis.

        Each cluster gives the total of its differences, and their number. The standard error is the
        cluster-robust one (CR1). With clusters of one, this is `paired`.
        """
        totals, sizes = np.asarray(totals, dtype=float), np.asarray(sizes, dtype=float)
        n_clusters = np.count_nonzero(sizes, axis=-1)
        n = np.where(n_clusters > 0, sizes.sum(axis=-1), np.nan)
        degrees_of_freedom = np.where(n_clusters > 1, n_clusters - 1, np.nan)
        mean = totals.sum(axis=-1) / n
        squares = np.square(totals - sizes * np.expand_dims(mean, -1)).sum(axis=-1)
        return cls.of(
            mean,
            standard_error=np.sqrt(squares * n_clusters / degrees_of_freedom) / n,
            degrees_of_freedom=degrees_of_freedom,
            negligible=negligible,
        )

    @property
    def is_clear(self) -> Mask:
        return np.abs(self.value) > np.maximum(self.margin, self.negligible)

    @property
    def sign(self) -> Indices:
        """1 where the difference is clearly above zero, −1 where clearly below, and otherwise 0."""
        return np.where(self.is_clear, np.sign(self.value), 0).astype(np.intp)
