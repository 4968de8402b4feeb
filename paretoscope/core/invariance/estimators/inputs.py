"""Checks on regression data, given as arrays, lists or data frames."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from paretoscope.core.arguments import as_real
from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError

Columns = tuple[Hashable, ...]
_MAX_MAGNITUDE = 1e50
"""Sums of squares of larger numbers may overflow, and those of their inverses may vanish."""


def as_alpha(alpha: float) -> float:
    """Check that `alpha` can be the significance level of a test."""
    if not 1e-12 <= as_real(alpha) < 1:
        raise InputError(f"alpha must lie between 1e-12 and 1, such as 0.05, not {alpha!r}.")
    return float(alpha)


def as_numbers(values: Any, name: str) -> Floats:
    """Check that `values` are finite real numbers of moderate size. Errors call them `name`."""
    try:
        given = np.asarray(values)
        if given.dtype.kind not in "biufO" or given.ndim == 0:
            raise TypeError
        numbers = given.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            f"{name} must hold only real numbers, in rows of equal length. "
            "Encode or remove any text, dates and gaps."
        ) from None
    if np.ma.is_masked(values):
        numbers = np.where(np.ma.getmaskarray(values), np.nan, numbers)
    size = max(numbers.max(initial=0.0), -numbers.min(initial=0.0))
    if not np.isfinite(size):
        row = np.argwhere(~np.isfinite(numbers))[0, 0]
        raise InputError(
            f"{name} has a missing or infinite value in row {row}, counting from 0. "
            "Fill it in or remove the row."
        )
    if size > _MAX_MAGNITUDE or 0 < size < 1 / _MAX_MAGNITUDE:
        raise InputError(f"{name} has values of size {size:.0e}. Change its units.")
    return numbers


def columns_of(X: Any) -> Columns | None:
    """The column names of `X` if it is a data frame, and otherwise None."""
    return tuple(X.columns) if hasattr(X, "columns") else None


def as_features(X: Any, name: str, *, columns: Columns | None = None) -> Floats:
    """A matrix; a flat list is one feature. A data frame is put in the order of `columns`."""
    matrix = as_numbers(X, name)
    own = columns_of(X)
    if matrix.ndim > 2:
        raise InputError(f"{name} is shaped {matrix.shape}. Give it as (rows, features).")
    if own is not None and columns is not None and own != columns:
        is_reordering = set(own) == set(columns) and len(own) == len(columns) == len(set(own))
        if not is_reordering:
            raise InputError(
                f"{name} has the columns {list(own)}, where {list(columns)} are expected. "
                "Give every table the same columns, each once."
            )
        return matrix[:, [own.index(column) for column in columns]]
    return matrix[:, None] if matrix.ndim == 1 else matrix


def as_sample(
    X: Any, y: Any, name: str, *, columns: Columns | None = None, width: int | None = None
) -> tuple[Floats, Floats]:
    """Check a sample, and return `X` shaped (rows, features) and `y` shaped (rows,).

    Errors call the sample `name`. A data frame is put in the order of `columns`. If `width` is
    given, there must be that many features.
    """
    matrix = as_features(X, f"The X of {name}", columns=columns)
    response = as_numbers(y, f"The y of {name}")
    if response.shape[1:] not in ((), (1,)):
        raise InputError(f"The y of {name} is shaped {response.shape}. Give one value a row.")
    if len(matrix) != len(response):
        raise InputError(
            f"In {name}, X has {len(matrix)} rows and y has {len(response)}. "
            "Give one value of y for each row of X."
        )
    if width is not None and not len(matrix):
        matrix = np.empty((0, width))
    if not matrix.shape[1]:
        raise InputError(f"The X of {name} has no feature. Give at least one column.")
    if width is not None and matrix.shape[1] != width:
        raise InputError(
            f"The X of {name} has {matrix.shape[1]} features, where {width} are expected. "
            "Give every table the same features, in the same order."
        )
    return matrix, response.reshape(-1)


def centre_of(values: Floats) -> Floats:
    """The column means of `values`, computed so that a constant column centres to exactly 0."""
    if not len(values):
        return np.zeros(values.shape[1:])
    return values[0] + (values - values[0]).mean(axis=0)
