"""Running estimators on a batch of samples from the target."""

from collections.abc import Iterable

from numpy.typing import ArrayLike

from paretoscope.core.errors import InputError

from .inputs import as_alpha, as_numbers
from .moments import Moments
from .registry import check_rows, estimator
from .results import Fit
from .task import Task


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
    """Run one estimator on each sample of a batch.

    Parameters
    ----------
    method : str
        A key of `ESTIMATORS`.
    X, y : arrays shaped (repetitions, n, d) and (repetitions, n)
        The samples. An intercept is a column of ones. The first n // 2 rows are the guard's.
    candidates : array shaped (m, d)
        The source's fit on each subset.
    source : array shaped (d,), optional
        The source's fit on all the features, which "source" needs.
    best : int, optional
        The index of the best candidate, which "oracle" needs.
    alpha : float
        The two-stage estimator's significance level.

    Examples
    --------
    >>> fit("erm", [[[1.0], [2.0]]], [[2.1, 3.9]], [[0.0], [2.0]]).coef
    array([[2.]])
    """
    first, second = halves(X, y)
    fits = fit_moments([method], first, second, candidates, source=source, best=best, alpha=alpha)
    return fits[method]


def fit_moments(
    methods: Iterable[str],
    first: Moments,
    second: Moments,
    candidates: ArrayLike,
    *,
    source: ArrayLike | None = None,
    best: int | None = None,
    alpha: float = 0.05,
) -> dict[str, Fit]:
    """Run each of `methods` on samples given as the moments of their `first` and `second` halves.

    `candidates`, `source`, `best` and `alpha` are as in `fit`.
    """
    alpha = as_alpha(alpha)
    sample = first + second
    d = sample.cross.shape[1]
    coefs = as_numbers(candidates, "candidates")
    if coefs.ndim != 2 or coefs.shape[1] != d or not coefs.size:
        raise InputError(f"Give at least one candidate, as a row of {d} coefficients.")
    task = Task(sample, first, second, coefs, alpha, source, best)
    fits = {}
    for method in methods:
        check_rows(method, sample.n, d)
        fits[method] = estimator(method).fit(task)
    return fits


def halves(X: ArrayLike, y: ArrayLike) -> tuple[Moments, Moments]:
    """The moments of the first n // 2 rows of each sample, and those of its other rows."""
    design, response = as_numbers(X, "X"), as_numbers(y, "y")
    if design.ndim != 3 or design.shape[:2] != response.shape:
        raise InputError(
            f"X is shaped {design.shape} and y {response.shape}. "
            "Give X as (repetitions, n, d) and y as (repetitions, n)."
        )
    middle = design.shape[1] // 2
    return (
        Moments.of(design[:, :middle], response[:, :middle]),
        Moments.of(design[:, middle:], response[:, middle:]),
    )
