"""Fit a target's regression from few rows, helped by source fits on subsets of the features."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.errors import InputError
from paretoscope.core.invariance.models import Subset, as_subsets

from .inputs import Columns, as_features, as_sample, centre_of, columns_of
from .moments import subset_fits
from .registry import check_rows, fit_moments, halves
from .task import Round


@dataclass(frozen=True, eq=False)
class Adaptation:
    """A linear predictor for the target, with the evidence for it. `adapt` returns one.

    Arrays over the candidates are in the order of `subsets`. The attributes from `guard_rows` on
    describe the steps of "two_stage" and "cautious"; for other methods they are None or empty.

    Attributes
    ----------
    method : str
        The estimator that was used.
    coef : array of float
        The predictor's slope for each feature.
    intercept : float
        The predictor's intercept, which is 0 if none was fitted.
    columns : tuple or None
        The features' names, if they came in a data frame.
    subsets : tuple of tuple of int
        The features of each candidate.
    candidate_coefs, candidate_intercepts : array of float
        Each candidate's least-squares fit on the source.
    weights : array of float
        Each candidate's share in the predictor. If they add up to less than 1, the rest is on
        least squares in the target, or for "source" on the source's fit to all features.
    fell_back : bool
        Whether the estimator could not use the candidates, and returned least squares.
    guard_rows : array of int or None
        The target rows that the guard used.
    guard_statistic : array of float or None
        Each candidate's distance from least squares on those rows, as an F statistic.
    guard_threshold : float or None
        The largest statistic that the guard accepts.
    accepted : array of bool or None
        The candidates that the guard accepted.
    dropped_in : array of int or None
        The index of the round that dropped each candidate, or −1 if none did.
    rounds : tuple of Round
        The rounds of aggregating and dropping, on the other target rows.

    Examples
    --------
    >>> result = adapt([[0], [1], [2]], [1, 3, 5], [[4]], [9], [[], [0]], method="erm")
    >>> result.subsets, result.weights, result.coef.round(6)
    (((), (0,)), array([0., 1.]), array([2.]))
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
    guard_rows: Indices | None = None
    guard_statistic: Floats | None = None
    guard_threshold: float | None = None
    accepted: Mask | None = None
    dropped_in: Indices | None = None
    rounds: tuple[Round, ...] = ()

    def predict(self, X: ArrayLike) -> Floats:
        """The prediction for each row of `X`. With several features, a flat list is one row."""
        rows = as_features(X, "X", columns=self.columns)
        width = len(self.coef)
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
    """Fit each subset of the features on the source, and use those fits to predict in the target.

    Parameters
    ----------
    source_X, target_X : array, list of rows or DataFrame, shaped (rows, features)
        The features in the source and in the target. Data frames are matched by column name.
    source_y, target_y : array, list or Series
        The response, with one value for each row.
    subsets : list of lists of int
        The features of each candidate, counted from 0. The empty subset is allowed.
    method : str, default "two_stage"
        "two_stage", "cautious", "shrinkage", "target_only", "source", "erm" or "aggregation".
        docs/maths/estimators.md defines each, and gives the number of target rows that it needs.
    fit_intercept : bool, default True
        Whether every fit has an intercept.
    alpha : float, default 0.05
        The significance level of the two-stage estimator's guard and of its rounds.
    seed : int, default 0
        Seeds the shuffle before the target rows are halved, which keeps sorted rows from biasing
        the split.

    Returns
    -------
    Adaptation
        The predictor, the candidates, and the weight that each was given.

    Raises
    ------
    InputError
        If the data has gaps, text or mismatched shapes, a feature or the method is unknown, or
        there are too few rows.

    Examples
    --------
    >>> X = np.array([[0, 1], [1, 0], [2, 2], [3, 1]])
    >>> result = adapt(X, 2 * X[:, 0] + 1, [[5, 9]], [11], [[0], [1]], method="erm")
    >>> result.weights, result.predict([[10, 0]]).round(6)
    (array([1., 0.]), array([21.]))
    """
    columns = columns_of(source_X) or columns_of(target_X)
    source, source_response = as_sample(source_X, source_y, "the source")
    width = source.shape[1]
    target, response = as_sample(target_X, target_y, "the target", columns=columns, width=width)
    checked = as_subsets(subsets, width)
    _check_options(method, fit_intercept, seed)
    check_rows(method, len(target), width + int(fit_intercept))

    # The last fit is the source model's. Other methods get the empty subset in its place, so that
    # they work on a source with too few rows to fit all the features.
    source_model = tuple(range(width)) if method == "source" else ()
    slopes, intercepts = _source_fits(
        source, source_response, [*checked, source_model], fit_intercept
    )

    order = np.random.default_rng(seed).permutation(len(target))
    target, response = target[order], response[order]
    # Centring changes no prediction, and keeps large offsets out of the sums of squares.
    x_mean, y_mean = _centre(target, fit_intercept), _centre(response, fit_intercept)
    centred = [X - _centre(X, fit_intercept) for X in (source, target) if len(X)]
    scales = np.sqrt(np.max([(X**2).mean(axis=0) for X in centred], axis=0))
    design, fits, scales = target - x_mean, slopes, np.where(scales > 0, scales, 1.0)
    if fit_intercept:
        design, scales = np.column_stack([np.ones(len(target)), design]), np.r_[0.0, scales]
        fits = np.column_stack([intercepts + slopes @ x_mean - y_mean, slopes])
    first, second = halves(design[None], (response - y_mean)[None])
    first, second = replace(first, scales=scales), replace(second, scales=scales)
    batch = fit_moments([method], first, second, fits[:-1], source=fits[-1], alpha=alpha)[method]

    coef = batch.coef[0, -width:]
    result = Adaptation(
        method=method,
        coef=coef,
        intercept=float(batch.coef[0, 0] + y_mean - coef @ x_mean) if fit_intercept else 0.0,
        columns=columns,
        subsets=tuple(checked),
        candidate_coefs=slopes[:-1],
        candidate_intercepts=intercepts[:-1],
        weights=batch.weights[0],
        fell_back=bool(batch.fell_back[0]),
    )
    selection = batch.selection
    if selection is None:
        return result
    return replace(
        result,
        guard_rows=np.sort(order[: len(order) // 2]),
        guard_statistic=selection.guard_statistic[0],
        guard_threshold=selection.guard_threshold,
        accepted=selection.accepted[0],
        dropped_in=selection.dropped_in[0],
        rounds=tuple(each.of_repetition(0) for each in selection.rounds),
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


def _centre(values: Floats, fit_intercept: bool) -> Floats:
    return centre_of(values) if fit_intercept else np.zeros(values.shape[1:])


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
    x_mean, y_mean = _centre(X, fit_intercept), _centre(y, fit_intercept)
    centred = X - x_mean
    slopes = subset_fits(centred.T @ centred, centred.T @ (y - y_mean), subsets)
    return slopes, y_mean - slopes @ x_mean
