"""The estimators that compete, and the cross-validation that scores them."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.invariance.estimators import ESTIMATORS, Moments, estimator, fit_moments

from .losses import MAX_FITTED_ROWS, Loss, Quadratic, Rows
from .problem import Problem

RIDGE = "ridge"
SOURCE_SHRINKAGE = "source_shrinkage"
"""Shrinkage toward the fit on all features alone. It shows what shrinkage gains without subsets."""
ORACLE = "oracle"
PLAIN_METHODS = ("source", RIDGE, SOURCE_SHRINKAGE, "target_only")
"""The estimators that use no subsets. Invariance helps only if it beats these."""


def min_rows(problem: Problem) -> dict[str, int]:
    """How many target rows each estimator needs. One that estimates the noise needs independent ones."""
    d = len(problem.terms) + 1
    needed = {key: each.min_rows(d) for key, each in ESTIMATORS.items()}
    needed |= {RIDGE: 2, SOURCE_SHRINKAGE: needed["shrinkage"]}
    return {key: math.ceil(n * problem.design_effect) if n > d else n for key, n in needed.items()}


def subset_methods() -> list[str]:
    """The estimators that choose among the source's fits on subsets, the simplest first."""
    keys = [key for key in ESTIMATORS if key not in (*PLAIN_METHODS, ORACLE)]
    return sorted(keys, key=lambda key: estimator(key).min_rows(10))


def competitors() -> list[str]:
    """Every estimator but the oracle. Of two equally good ones, the earlier is preferred."""
    return [*PLAIN_METHODS, *subset_methods()]


# Every estimator on a batch of draws. Each draw is cut between its units, and reduced to moments.

_INNER_FOLDS = 8
_BATCH = 256


def fit_draws(
    problem: Problem, draws: Sequence[Indices], fits: Sequence[Floats], best: int
) -> dict[str, Floats]:
    """For each estimator that these `draws` of target rows are enough for, a fit on each of them.

    `fits` are the source's: a row for each candidate, and a last one for all features. They are one
    array for all draws, or one for each. `best` is the oracle's candidate.
    """
    if len(fits) > 1:
        found = [fit_draws(problem, [d], [f], best) for d, f in zip(draws, fits, strict=True)]
        keys = [key for key in found[0] if all(key in each for each in found)]
        return {key: np.concatenate([each[key] for each in found]) for key in keys}

    [coef], rows, loss = fits, problem.target_rows, problem.loss
    ridges, sums, pilots, cut_draws = [], [], [], []
    for draw in draws:
        sample = rows.take(draw)
        quadratic, spans = loss.quadratic(sample), _spans(sample, 2)
        ridges.append(ridge_toward(coef[-1], sample, quadratic, loss))
        table = (
            np.column_stack([sample.X, quadratic.response]) * np.sqrt(quadratic.weights)[:, None]
        )
        sums.append([table[span].T @ table[span] + quadratic.prior / 2 for span in spans])
        pilots.append(quadratic.pilot)
        cut_draws.append([draw[span] for span in spans])

    d, sizes = coef.shape[1], [len(draw) for draw in draws]
    n = max(int(np.mean(sizes) / problem.design_effect + 1e-9), min(d, *sizes))
    noise = loss.noise and loss.noise * problem.design_effect
    halves = [
        Moments(each[:, :-1, :-1], each[:, :-1, -1], each[:, -1, -1], size, problem.spreads, noise)
        for each, size in zip(np.swapaxes(sums, 0, 1), (n // 2, n - n // 2), strict=True)
    ]
    if pilots[0] is not None:
        exact = _excess_losses(rows, cut_draws, loss, coef, centres := np.array(pilots))
        halves = [
            replace(
                half, corrections=own - half.losses(coef) + half.losses(centres).diagonal()[:, None]
            )
            for half, own in zip(halves, exact, strict=True)
        ]

    def run(methods: Sequence[str], members: slice) -> dict[str, Floats]:
        first, second = (
            half
            if half.corrections is None
            else replace(half, corrections=half.corrections[:, members])
            for half in halves
        )
        results = fit_moments(methods, first, second, coef[members], source=coef[-1], best=best)
        return {method: result.coef for method, result in results.items()}

    enough = [method for method, needed in min_rows(problem).items() if needed <= min(sizes)]
    fitted = run([method for method in enough if method in ESTIMATORS], slice(-1))
    if SOURCE_SHRINKAGE in enough:
        fitted[SOURCE_SHRINKAGE] = run(["shrinkage"], slice(-1, None))["shrinkage"]
    return fitted | {RIDGE: np.array(ridges)}


def _spans(rows: Rows, count: int) -> list[slice]:
    """`count` runs of about equally many rows, some perhaps empty. Only a lone unit is ever cut."""
    starts = rows.starts[1:] if len(rows.starts) > 1 else np.arange(1, max(len(rows), 2))
    even = np.arange(1, count) * len(rows) // count
    cuts = starts[np.abs(starts - even[:, None]).argmin(axis=1)]
    return [slice(*ends) for ends in pairwise([0, *cuts, len(rows)])]


def _excess_losses(
    rows: Rows, cut_draws: list[list[Indices]], loss: Loss, coef: Floats, pilots: Floats
) -> Floats:
    """For each half of each draw, every candidate's exact loss less that of the draw's pilot fit.

    A quadratic holds only near its pilot. Draws share rows, so each row's losses are computed once.
    """
    in_half = np.zeros((2, len(pilots), len(rows)), dtype=bool)
    for at, (first, second) in enumerate(cut_draws):
        in_half[0, at, first] = in_half[1, at, second] = True
    used, predictors = np.flatnonzero(in_half.any(axis=(0, 1))), np.vstack([coef, pilots]).T
    totals = np.zeros((2, len(pilots), len(coef) + len(pilots)))
    for batch in np.array_split(used, len(used) // _BATCH + 1):
        losses = loss.deviances(rows.X[batch] @ predictors, rows.y[batch, None])
        totals += in_half[:, :, batch].astype(float) @ losses
    return totals[:, :, : len(coef)] - totals[:, :, len(coef) :].diagonal(0, 1, 2)[..., None]


# Ridge regression toward the source's fit: what one would do without any subsets.

PENALTIES = np.geomspace(1e6, 1e-2, 25)
"""The penalties to choose from, for terms that have variance 1 in the source."""
_ROWS_PER_TERM = 6
"""With fewer rows a pilot fit overfits, and a quadratic around it would favour small penalties."""


def ridge_toward(source: Floats, rows: Rows, quadratic: Quadratic, loss: Loss) -> Floats:
    """Minimise the `quadratic` + penalty·‖slopes − the source's slopes‖², with a free intercept.

    The penalty is the one with the least loss on rows left out: each in turn, or folds of whole units.
    """
    X, weights, response = rows.X, quadratic.weights, quadratic.response
    if quadratic.pilot is not None and len(rows) < _ROWS_PER_TERM * len(source):
        return _least_loss(*_logistic_path(source, rows, loss), rows, loss)
    table = np.column_stack([X, response - X @ source]) * np.sqrt(weights)[:, None]
    sums = table.T @ table
    moves, basis, inverse = _ridge_path(sums)
    if len(rows.starts) == len(rows):
        leverages = weights / sums[0, 0] + inverse @ ((table[:, :-1] @ basis) ** 2).T
        misses = (response - (source + moves) @ X.T) / np.maximum(1 - leverages, 1e-12)
        linear = response - misses
    else:
        spans = [span for span in _spans(rows, _INNER_FOLDS) if span.stop > span.start]
        paths = (_ridge_path(sums - table[span].T @ table[span])[0] for span in spans)
        linear = np.hstack(
            [(source + path) @ X[span].T for path, span in zip(paths, spans, strict=True)]
        )
    return _least_loss(source + moves, linear, rows, loss)


def _least_loss(path: Floats, held_out: Floats, rows: Rows, loss: Loss) -> Floats:
    """Of equally good penalties the largest is taken. With two rows, all are equally good."""
    return path[first_best(loss.deviances(held_out, rows.y).mean(axis=1), tie=1e-4)]


def _logistic_path(source: Floats, rows: Rows, loss: Loss) -> tuple[Floats, Floats]:
    """The logistic fit for each penalty, and its log odds for rows left out, one Newton step away.

    scikit-learn's penalty can only pull toward 0.
    """
    X, y = np.vstack([rows.X, rows.X.mean(axis=0)]), np.r_[rows.y, 0.5]
    penalties = np.outer(PENALTIES, np.arange(len(source)) > 0)

    def step(coef: Floats, kept: Indices) -> Floats:
        chances = loss.predictions(coef @ X[kept].T)
        hessians = (X[kept].T * (chances * (1 - chances) + 1e-4)[:, None]) @ X[kept]
        hessians += penalties[:, None] * np.eye(len(source))
        gradients = (y[kept] - chances) @ X[kept] - penalties * (coef - source)
        return np.linalg.solve(hessians, gradients[..., None])[..., 0]

    everything, path = np.arange(len(y)), np.outer(PENALTIES > 100, source)
    for _ in range(20):
        move = step(path, everything)
        reach = np.abs(move @ X.T).max(axis=1, keepdims=True)
        path += move / np.maximum(
            reach / 4, 1
        )  # A full step can overshoot where rows are saturated.
        if reach.max() < 0.01:
            break
    spans = [span for span in _spans(rows, _INNER_FOLDS) if span.stop > span.start]
    return path, np.hstack([(path + step(path, np.delete(everything, s))) @ X[s].T for s in spans])


def _ridge_path(sums: Floats) -> tuple[Floats, Floats, Floats]:
    """From the products of [X y]: a fit for each penalty, the centred terms' eigenvectors, and for
    each penalty the inverse of each eigenvalue plus that penalty."""
    means = sums[0] / sums[0, 0]
    centred = sums[1:, 1:] - np.outer(means[1:], sums[0, 1:])
    values, vectors = np.linalg.eigh(centred[:-1, :-1])
    basis = np.vstack([-means[1:-1] @ vectors, vectors])
    inverse = 1 / (values.clip(0) + PENALTIES[:, None])
    coef = (inverse * (centred[:-1, -1] @ vectors)) @ basis.T
    coef[:, 0] += means[-1]
    return coef, basis, inverse


# Nested cross-validation on the target's rows.
#
# The units are dealt into folds. For each pair of folds, an estimator is fitted on a draw from the
# other units. To judge the choice of an estimator on one fold, that choice is made from the fits that
# left this fold out, by their errors on the other fold of their pair. So no unit plays any part in
# the fits or in the choice that it scores.

_FOLDS = 8
_TIE = 1e-5
"""Errors within this share of each other differ only by rounding."""

FitDraws = Callable[[Sequence[Indices], Indices], Mapping[str, Floats]]
"""Gives each estimator's fits, for draws of rows and the folds that each of them leaves out."""


@dataclass(frozen=True, eq=False)
class Score:
    """The squared errors of one estimator with one number of rows."""

    by_row: Floats
    """Each target row's error, averaged over the fits that left its fold out."""
    by_draw: Floats
    """Each fit's error: the mean, times how it compares with the other fits on its two folds."""
    without_fold: Floats
    """For each fold, the error as it would be measured if that fold's rows did not exist."""
    coef: Floats | None
    """With all the rows, the fit that left out each fold."""

    @property
    def mean(self) -> float:
        return float(self.by_row.mean())

    @property
    def band(self) -> Floats:
        """The 10% and 90% quantiles over the draws."""
        return np.quantile(self.by_draw, (0.1, 0.9))


class Folds:
    """The folds of some shuffled `rows`, and the draws from them, which `seed` decides.

    A draw also leaves out the `gap` rows on either side of the folds that it leaves out.
    """

    def __init__(self, rows: Rows, loss: Loss, seed: int, gap: int = 0) -> None:
        self._rows, self._loss, self._gap = rows, loss, gap
        self.count = min(_FOLDS, len(rows.starts))
        self.of_row = rows.unit % self.count
        self.members = [np.flatnonzero(self.of_row == fold) for fold in range(self.count)]
        self._parts = [rows.take(each) for each in self.members]
        self._pairs = np.array(list(combinations(range(self.count), 2)))
        self.singles = np.arange(self.count)[:, None]
        rng = np.random.default_rng([seed, 1])
        self._without_pair = [self._draw(folds, rng) for folds in self._pairs]
        self._without_single = [self._draw(folds, rng) for folds in self.singles]
        self.max_n = min(map(len, self._without_pair))
        """The most rows that every draw can have which leaves out two folds."""

    def score(self, fit: FitDraws, n: int) -> dict[str, Score]:
        """Score each estimator that `fit` gives, with the first n rows of each draw.

        With all the rows, the fits that score a fold take all the rows outside it.
        """
        fits = fit([draw[:n] for draw in self._without_pair], self._pairs)
        final = fit(self._without_single, self.singles) if n == len(self._rows) else {}
        return {method: self._score(coef, final.get(method)) for method, coef in fits.items()}

    def after_choosing(self, scores: Mapping[str, Score]) -> Floats:
        """Each row's error under the one of `scores` that looks best without that row's fold."""
        by_row = np.array([score.by_row for score in scores.values()])
        without_fold = np.array([score.without_fold for score in scores.values()])
        winners = np.array([first_best(errors) for errors in without_fold.T])
        return by_row[winners[self.of_row], np.arange(len(self.of_row))]

    def _draw(self, left_out: Indices, rng: np.random.Generator) -> Indices:
        """The rows outside these folds, unit by unit in a random order."""
        rows = self._rows
        units = rng.permutation(np.flatnonzero(~np.isin(self.of_row[rows.starts], left_out)))
        sizes = rows.sizes[units]
        offsets = rows.starts[units] - (sizes.cumsum() - sizes)
        draw = np.repeat(offsets, sizes) + np.arange(sizes.sum())
        if self._gap:
            before = np.r_[0, np.isin(self.of_row, left_out).cumsum()]
            first, last = (draw - self._gap).clip(0), (draw + self._gap + 1).clip(0, len(rows))
            draw = draw[before[first] == before[last]]
        kept = min(len(draw), MAX_FITTED_ROWS)
        return draw[np.arange(kept) * len(draw) // kept]

    def _score(self, coef: Floats, final: Floats | None) -> Score:
        """From a fit without each pair of folds, and perhaps a `final` one without each fold."""
        by_row, totals = np.empty(len(self._rows)), np.zeros((self.count, self.count))
        for fold, (members, part) in enumerate(zip(self.members, self._parts, strict=True)):
            errors = self._loss.errors(part, coef[(self._pairs == fold).any(axis=1)])
            # A row of `totals` is a fold's error under the fits that also left out each other fold.
            totals[fold, np.arange(self.count) != fold] = errors.sum(axis=1)
            by_row[members] = (
                errors.mean(axis=0) if final is None else self._loss.errors(part, final[fold])
            )
        one, other = self._pairs.T
        usual = totals.sum(axis=1) / (self.count - 1) + 1e-300
        ratios = (totals[one, other] + totals[other, one]) / (usual[one] + usual[other])
        without_fold = totals.sum(axis=0) / (len(by_row) - np.bincount(self.of_row))
        return Score(by_row, by_row.mean() * ratios, without_fold, final)


def first_best(errors: Floats, tie: float = _TIE) -> int:
    """The position of the least of `errors`. Among ties it is the first, whatever the rounding."""
    return int(np.argmax(errors <= errors.min() * (1 + tie)))
