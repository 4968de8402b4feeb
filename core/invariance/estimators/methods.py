"""Every estimator of a target's regression, batched over repetitions, behind one call.

X is (repetitions, n, d), with any intercept as a column of ones, and y is (repetitions, n). The
candidates (m, d) are the source fits h_I. The first n // 2 rows are the guard's half.
"""

from collections.abc import Iterable
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError

from .aggregation import q_aggregate
from .inputs import as_level, as_numbers
from .moments import Moments
from .results import Fit, Round
from .shrinkage import multiple_shrinkage
from .two_stage import two_stage

__all__ = [
    "METHODS",
    "Fit",
    "Moments",
    "Round",
    "check_rows",
    "fit",
    "fit_all",
    "fit_all_moments",
    "fit_moments",
    "halves",
    "least_rows",
]

METHODS = {
    "two_stage": "two-stage",
    "shrinkage": "shrinkage",
    "target_only": "target only",
    "source": "source model",
    "erm": "ERM",
    "aggregation": "aggregation",
    "oracle": "oracle",
}


def least_rows(method: str, d: int) -> int:
    """How many target rows the method needs for d coefficients, an intercept among them.

    >>> [least_rows(method, 10) for method in METHODS]
    [22, 11, 10, 0, 1, 1, 0]
    """
    if not isinstance(method, str) or method not in METHODS:
        raise InputError(f"There is no method {method!r}. Use one of: {', '.join(METHODS)}.")
    needs = {"two_stage": 2 * d + 2, "shrinkage": d + 1, "target_only": d}
    return needs.get(method, 0 if method in ("source", "oracle") else 1)


def check_rows(method: str, n: int, d: int) -> None:
    """Raise InputError if n target rows are too few, naming the methods that they do allow."""
    if n < (needed := least_rows(method, d)):
        others = [key for key in METHODS if key != "oracle" and least_rows(key, d) <= n]
        raise InputError(
            f"The {METHODS[method]} estimator needs at least {needed} target "
            f"row{'s' * (needed != 1)} for {d} coefficient{'s' * (d != 1)}, and has {n}. "
            f"Add rows, use fewer features, or choose another method: {', '.join(others)}."
        )


def halves(X: ArrayLike, y: ArrayLike) -> tuple[Moments, Moments]:
    """The sufficient statistics of the first n // 2 rows and of the others."""
    design, response = as_numbers(X, "X"), as_numbers(y, "y")
    if design.ndim != 3 or design.shape[:2] != response.shape:
        raise InputError(
            f"X is shaped {design.shape} and y {response.shape}. "
            "Give X as (repetitions, n, d) and y as (repetitions, n)."
        )
    cut = design.shape[1] // 2
    return (
        Moments.of(design[:, :cut], response[:, :cut]),
        Moments.of(design[:, cut:], response[:, cut:]),
    )


def fit(
    method: str,
    X: ArrayLike,
    y: ArrayLike,
    candidates: ArrayLike,
    *,
    source: ArrayLike | None = None,
    best: int | None = None,
    alpha: float = 0.05,
) -> Fit:
    """One of `METHODS`. "source" needs the source fit on all features, "oracle" the best's index.

    >>> fit("erm", [[[1.0], [2.0]]], [[2.1, 3.9]], [[0.0], [2.0]]).coef
    array([[2.]])
    """
    return fit_moments(method, *halves(X, y), candidates, source=source, best=best, alpha=alpha)


def fit_all(
    methods: Iterable[str],
    X: ArrayLike,
    y: ArrayLike,
    candidates: ArrayLike,
    *,
    source: ArrayLike | None = None,
    best: int | None = None,
    alpha: float = 0.05,
) -> dict[str, Fit]:
    """Several methods on the same rows, which are summed only once."""
    first, second = halves(X, y)
    return fit_all_moments(
        methods, first, second, candidates, source=source, best=best, alpha=alpha
    )


def fit_moments(
    method: str,
    first: Moments,
    second: Moments,
    candidates: ArrayLike,
    *,
    source: ArrayLike | None = None,
    best: int | None = None,
    alpha: float = 0.05,
) -> Fit:
    """As `fit`, from the two halves' sufficient statistics."""
    return fit_all_moments(
        [method], first, second, candidates, source=source, best=best, alpha=alpha
    )[method]


def fit_all_moments(
    methods: Iterable[str],
    first: Moments,
    second: Moments,
    candidates: ArrayLike,
    *,
    source: ArrayLike | None = None,
    best: int | None = None,
    alpha: float = 0.05,
) -> dict[str, Fit]:
    """As `fit_all`, from the two halves' sufficient statistics."""
    whole, level, fits = first + second, as_level(alpha), {}
    pool, d = as_numbers(candidates, "candidates"), whole.cross.shape[1]
    if pool.ndim != 2 or pool.shape[1] != d or not pool.size:
        raise InputError(f"Give at least one candidate, as a row of {d} coefficients.")
    for method in methods:
        check_rows(method, whole.n, d)
        if method == "two_stage":
            if first.n <= d or second.n < 1:
                raise InputError(f"Put over {d} rows in the first half, and some in the second.")
            fits[method] = two_stage(first, second, pool, alpha=level)
        elif method == "shrinkage":
            fits[method] = multiple_shrinkage(whole, pool)
        else:
            fits[method] = _baseline(method, whole, pool, source, best)
    return fits


def _baseline(
    method: str, sample: Moments, candidates: Floats, source: ArrayLike | None, best: int | None
) -> Fit:
    count, (m, d) = len(sample.square), candidates.shape
    weights, never = np.zeros((count, m)), np.zeros(count, dtype=bool)
    if method == "target_only":
        return Fit(sample.least_squares.coef, weights, never)
    if method == "source":
        if source is None or (coef := as_numbers(source, "source")).shape != (d,):
            raise InputError(f"The source model needs its fit. Give `source`, {d} coefficients.")
        return Fit(np.tile(coef, (count, 1)), weights, never)
    if method == "aggregation":
        weights = q_aggregate(sample, candidates)
    elif method == "erm":
        weights[np.arange(count), sample.losses(candidates).argmin(axis=1)] = 1.0
    elif isinstance(best, Integral) and 0 <= best < m:
        weights[:, int(best)] = 1.0
    else:
        raise InputError(f"The oracle needs the best candidate. Give `best`, from 0 to {m - 1}.")
    return Fit(weights @ candidates, weights, never)
