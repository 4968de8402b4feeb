"""Fit a target's regression from few rows, helped by source fits on subsets of the features."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, NDArray

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.errors import InputError
from paretoscope.core.invariance.models import Subset, as_subsets

from .inputs import Columns, as_features, as_sample, centre_of, columns_of
from .methods import check_rows, fit
from .moments import subset_fits
from .results import Round


@dataclass(frozen=True, eq=False)
class Adaptation:
    """A linear predictor for the target, with the evidence for it in the order of `subsets`.

    The evidence means what it does in `Fit`, for a single run. From `guard_rows` (the target rows
    that the guard saw) on, only the two-stage estimator has any.
    """

    method: str
    coef: Floats
    intercept: float
    columns: Columns | None
    subsets: tuple[Subset, ...]
    candidate_coefs: Floats
    candidate_intercepts: Floats
    weights: Floats
    fell_back: bool
    guard_rows: NDArray[np.int_] | None
    guard_statistic: Floats | None
    guard_threshold: float | None
    accepted: Mask | None
    dropped_in: NDArray[np.int_] | None
    rounds: tuple[Round, ...]

    def predict(self, X: ArrayLike) -> Floats:
        """One prediction a row. With several features, a flat list is a single row."""
        rows, width = as_features(X, "X", columns=self.columns), len(self.coef)
        if np.ndim(X) == 1 and len(rows) in (0, width):
            rows = rows.reshape(-1, width)
        if rows.shape[1] != width:
            raise InputError(f"X is shaped {np.shape(X)}. Give rows of {width} features.")
        return rows @ self.coef + self.intercept


def adapt(
    source_X: ArrayLike,
    source_y: ArrayLike,
    target_X: ArrayLike,
    target_y: ArrayLike,
    subsets: Iterable[Iterable[int]],
    method: str = "two_stage",
    fit_intercept: bool = True,
    *,
    alpha: float = 0.05,
    seed: int = 0,
) -> Adaptation:
    """Fit each subset of the features (counted from 0) on the source, and adapt to the target.

    `method` is "two_stage", "shrinkage", "target_only", "source", "erm" or "aggregation". The target
    rows are shuffled with `seed` before they are halved, so sorted rows do not bias the split.

    >>> X = np.array([[0, 1], [1, 0], [2, 2], [3, 1]])
    >>> result = adapt(X, 2 * X[:, 0] + 1, [[5, 9]], [11], [[0], [1]], method="erm")
    >>> result.weights, result.predict([[10, 0]]).round(6)
    (array([1., 0.]), array([21.]))
    """
    columns = columns_of(source_X) or columns_of(target_X)
    source, source_response = as_sample(source_X, source_y, "the source")
    width = source.shape[1]
    target, response = as_sample(target_X, target_y, "the target", columns=columns, width=width)
    chosen = as_subsets(subsets, width)
    _check_options(method, fit_intercept, seed)
    check_rows(method, len(target), width + int(fit_intercept))
    fitted = [*chosen, tuple(range(width)) if method == "source" else ()]
    slopes, intercepts = _source_fits(source, source_response, fitted, fit_intercept)

    order = np.random.default_rng(seed).permutation(len(target))
    target, response, pool = target[order], response[order], slopes
    if fit_intercept:
        # Centring changes no prediction, and keeps large offsets out of the sums of squares.
        centre, level = centre_of(target), centre_of(response)
        target, response = np.c_[target - centre, np.ones(len(target))], response - level
        pool = np.c_[slopes, intercepts + slopes @ centre - level]
    run = fit(method, target[None], response[None], pool[:-1], source=pool[-1], alpha=alpha)
    coef = run.coef[0, :width]
    return Adaptation(
        method=method,
        coef=coef,
        intercept=float(run.coef[0, -1] + level - coef @ centre) if fit_intercept else 0.0,
        columns=columns,
        subsets=tuple(chosen),
        candidate_coefs=slopes[:-1],
        candidate_intercepts=intercepts[:-1],
        weights=run.weights[0],
        fell_back=bool(run.fell_back[0]),
        guard_rows=np.sort(order[: len(order) // 2]) if method == "two_stage" else None,
        guard_statistic=_only(run.guard_statistic),
        guard_threshold=run.guard_threshold,
        accepted=_only(run.accepted),
        dropped_in=_only(run.dropped_in),
        rounds=tuple(
            Round(each.members[0], each.weights[0], each.distances[0], each.threshold[0])
            for each in run.rounds
        ),
    )


def _check_options(method: str, fit_intercept: bool, seed: int) -> None:
    if isinstance(method, str) and method == "oracle":
        raise InputError(
            "The oracle needs the true target risks, which only a simulation has. "
            "Use “erm” for the subset that does best on the target rows."
        )
    if not isinstance(fit_intercept, bool | np.bool_):
        raise InputError(f"fit_intercept must be True or False, not {fit_intercept!r}.")
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"The seed must be a whole number from 0 up, not {seed!r}.")


def _source_fits(
    X: Floats, y: Floats, subsets: list[Subset], fit_intercept: bool
) -> tuple[Floats, Floats]:
    """Each subset's slopes and intercept."""
    needed = max(max(map(len, subsets)) + int(fit_intercept), 1)
    if len(X) < needed:
        raise InputError(
            f"The source has {len(X)} rows, and its largest fit needs at least {needed}. "
            "Add source rows or use fewer features."
        )
    centre, level = (centre_of(X), centre_of(y)) if fit_intercept else (np.zeros(X.shape[1]), 0.0)
    centred = X - centre
    slopes = subset_fits(centred.T @ centred, centred.T @ (y - level), subsets)
    return slopes, level - slopes @ centre


def _only(batch: NDArray | None) -> NDArray | None:
    return None if batch is None else batch[0]
