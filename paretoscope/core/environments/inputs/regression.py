"""Least squares and squared errors, at a cost that does not grow with the number of rows."""

from collections.abc import Sequence

import numpy as np

from paretoscope.core.arrays import Floats

from .problem import Rows


class CompressedRows:
    """The triangular factor R of [X y] = QR.

    Its few rows give every predictor the same sum of squared errors as all the original rows do.
    A predictor is an intercept followed by a slope for each feature.
    """

    def __init__(self, rows: Rows) -> None:
        factor = np.asarray(np.linalg.qr(np.column_stack([rows.X, rows.y]), mode="r"))
        self._X, self._y = factor[:, :-1], factor[:, -1]
        self._count = len(rows)

    def mean_squared_errors(self, coef: Floats) -> Floats:
        """One error for each row of `coef`."""
        return ((coef @ self._X.T - self._y) ** 2).sum(axis=-1) / self._count

    def fit(self, subset: Sequence[int]) -> Floats:
        """Least squares on these features. The others get the slope 0."""
        columns = [0, *(index + 1 for index in subset)]
        coef = np.zeros(self._X.shape[1])
        coef[columns] = np.linalg.lstsq(self._X[:, columns], self._y, rcond=None)[0]
        return coef
