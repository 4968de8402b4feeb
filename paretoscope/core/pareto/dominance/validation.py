"""Checks of a caller's arguments. Each returns the value in its standard type."""

import math
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arguments import as_real
from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.defaults import EFFORTS, Effort
from paretoscope.core.errors import InputError

# Beyond this, differences and sums of risks could overflow.
_MAX_RISK = 1e300


def as_risks(x: ArrayLike) -> Floats:
    """Return `x` as a finite, non-empty array of models × benchmarks, or raise `InputError`."""
    try:
        given = np.asarray(x)
        if given.dtype.kind not in "biufO" or np.ma.is_masked(x):
            raise TypeError
        risks = np.ascontiguousarray(given, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            "Risks must be real numbers, the same number of them in every row. "
            "Remove text and missing values."
        ) from None
    if risks.size == 0:
        raise InputError("The risks are empty. Give at least one model and one benchmark.")
    if risks.ndim != 2:
        raise InputError(
            f"Risks must have two dimensions, not {given.ndim}. "
            "Give one row a model and one column a benchmark."
        )
    if not -_MAX_RISK <= risks.min() <= risks.max() <= _MAX_RISK:
        row, column = np.argwhere(~(np.abs(risks) <= _MAX_RISK))[0]
        raise InputError(
            f"The risk in row {row}, column {column} is {risks[row, column]}. Risks must be "
            f"finite and at most {_MAX_RISK:g} in size: correct it or leave that row out."
        )
    return risks


def as_indices(indices: ArrayLike, n_rows: int, *, allow_empty: bool = False) -> Indices:
    """Return `indices` as an array of row numbers below `n_rows`, or raise `InputError`.

    An empty list is an error unless `allow_empty` is set.
    """
    message = f"Rows must be given as a list of whole numbers from 0 to {n_rows - 1}."
    try:
        ordered = sorted(indices) if isinstance(indices, set | frozenset) else indices
        rows = np.asarray(ordered)
    except (TypeError, ValueError):
        raise InputError(message) from None
    if rows.size == 0:
        if allow_empty:
            return np.empty(0, dtype=np.intp)
        raise InputError("The list of models is empty. Give at least one row.")
    if rows.ndim != 1 or rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= n_rows:
        raise InputError(message)
    return rows.astype(np.intp)


def as_t(t: float) -> float:
    """Return `t` as a float of at least 0, or raise `InputError`."""
    if not 0 <= as_real(t) < math.inf:
        raise InputError(f"t must be a finite number, 0 or more, not {t!r}.")
    return float(t)


def as_size(size: int) -> int:
    """Return `size` as an int of at least 1, or raise `InputError`. 5.0 counts as 5."""
    whole = isinstance(size, Integral) or (isinstance(size, Real) and float(size).is_integer())
    if isinstance(size, bool) or not whole or size < 1:
        raise InputError(f"The number of models must be a whole number, 1 or more, not {size!r}.")
    return int(size)


def as_effort(effort: Effort) -> Effort:
    """Return `effort` if it is one of the three, or raise `InputError`."""
    if not isinstance(effort, str) or effort not in EFFORTS:
        raise InputError(f'The effort must be "quick", "normal" or "thorough", not {effort!r}.')
    return effort
