import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core.environments.methods import PENALTIES, Folds, ridge_toward
from paretoscope.core.environments.problem import Rows


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(2, 14), st.integers(1, 6), st.integers(0, 999))
def test_it_is_the_ridge_that_refitting_without_each_row_chooses(n, d, seed):
    rng = np.random.default_rng(seed)
    X, source = np.column_stack([np.ones(n), rng.normal(size=(n, d))]), rng.normal(size=d + 1)
    y = X @ (source + rng.normal(size=d + 1)) + rng.normal(size=n)

    def solve(rows, penalty):
        weights = np.diag([0.0, *[penalty] * d])
        return np.linalg.solve(
            X[rows].T @ X[rows] + weights, X[rows].T @ y[rows] + weights @ source
        )

    def left_out_error(penalty):
        return np.mean([(X[i] @ solve(np.arange(n) != i, penalty) - y[i]) ** 2 for i in range(n)])

    errors = np.array([left_out_error(penalty) for penalty in PENALTIES])
    best = PENALTIES[errors <= errors.min() * 1.0001].max()
    assert ridge_toward(source, Rows(X, y)) == pytest.approx(solve(slice(None), best), abs=1e-6)


def rows_of(y):
    return Rows(np.ones((len(y), 1)), y)


def mean(samples):
    return samples.y.mean(axis=1, keepdims=True)


@pytest.mark.parametrize("n", [10, 50])
def test_a_fold_has_no_part_in_the_fits_or_in_the_choice_that_it_scores(n):
    y = np.random.default_rng(0).normal(size=50)
    folds = Folds(rows_of(y), seed=0)
    own = folds.of_row == 3
    before = folds.score(mean, n)
    # If the fits ignore the fold, its rows' errors are a parabola in a shift with curvature 1.
    up, down = (Folds(rows_of(y + step * own), seed=0).score(mean, n) for step in (5, -5))
    assert (up.by_row + down.by_row - 2 * before.by_row)[own] == pytest.approx(2 * 5**2)
    assert up.without_fold[3] == pytest.approx(before.without_fold[3])
    assert up.without_fold[2] > before.without_fold[2]


def test_with_all_rows_it_is_ordinary_cross_validation():
    y = np.random.default_rng(0).normal(size=48)
    folds = Folds(rows_of(y), seed=0)
    expected = [
        (value - y[folds.of_row != fold].mean()) ** 2
        for value, fold in zip(y, folds.of_row, strict=True)
    ]
    assert folds.score(mean, 48).by_row == pytest.approx(expected)


def test_every_size_of_target_has_draws_of_two_thirds():
    assert all(Folds(rows_of(np.zeros(size)), 0).max_n >= 2 * size // 3 for size in range(6, 60))


@pytest.mark.slow
def test_choosing_among_equally_good_predictors_flatters_none():
    """Each predicts with one column of noise, so each has the true error 2."""
    rng, lowest, honest = np.random.default_rng(0), [], []
    for _ in range(100):
        folds = Folds(Rows(rng.normal(size=(24, 10)), rng.normal(size=24)), seed=0)
        scores = {
            str(at): folds.score(lambda samples, coef=coef: np.tile(coef, (len(samples), 1)), 5)
            for at, coef in enumerate(np.eye(10))
        }
        lowest.append(min(score.mean for score in scores.values()))
        honest.append(folds.after_choosing(scores).mean())
    assert np.mean(lowest) < 1.5
    assert np.mean(honest) == pytest.approx(2, abs=0.2)
