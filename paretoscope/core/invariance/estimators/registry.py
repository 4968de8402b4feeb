"""Every estimator under the key by which users know it, and how to run them on a batch of samples."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from numpy.typing import ArrayLike

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import count

from .baselines import aggregation, erm, multiple_shrinkage, oracle, source_model, target_only
from .inputs import as_alpha, as_numbers
from .moments import Moments
from .task import Fit, Task
from .two_stage import cautious_two_stage, two_stage


@dataclass(frozen=True)
class Estimator:
    label: str
    """Its name wherever a user reads it."""
    fit: Callable[[Task], Fit]
    min_rows: Callable[[int], int]
    """How many target rows it needs for d coefficients, an intercept counted among them."""


ESTIMATORS = {
    "two_stage": Estimator("two-stage", two_stage, min_rows=lambda d: 2 * d + 2),
    "cautious": Estimator("cautious two-stage", cautious_two_stage, min_rows=lambda d: 2 * d + 2),
    "shrinkage": Estimator("shrinkage", multiple_shrinkage, min_rows=lambda d: d + 1),
    "target_only": Estimator("target only", target_only, min_rows=lambda d: d),
    "source": Estimator("source model", source_model, min_rows=lambda d: 0),
    "erm": Estimator("ERM over subsets", erm, min_rows=lambda d: 1),
    "aggregation": Estimator("aggregation", aggregation, min_rows=lambda d: 1),
    "oracle": Estimator("oracle", oracle, min_rows=lambda d: 0),
}


def estimator(method: str) -> Estimator:
    """The estimator whose key is `method`. Raises InputError if there is none.

    >>> estimator("two_stage").label, estimator("two_stage").min_rows(10)
    ('two-stage', 22)
    """
    if not isinstance(method, str) or method not in ESTIMATORS:
        raise InputError(f"There is no method {method!r}. Use one of: {', '.join(ESTIMATORS)}.")
    return ESTIMATORS[method]


def check_rows(method: str, n: int, d: int) -> None:
    """Raise InputError if n target rows are too few, naming the methods that they do allow."""
    chosen = estimator(method)
    needed = chosen.min_rows(d)
    if n >= needed:
        return
    others = [key for key, each in ESTIMATORS.items() if key != "oracle" and each.min_rows(d) <= n]
    raise InputError(
        f"The {chosen.label} estimator needs at least {count(needed, 'target row')} for "
        f"{count(d, 'coefficient')}, and has {n}. "
        f"Add rows, use fewer features, or choose another method: {', '.join(others)}."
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
