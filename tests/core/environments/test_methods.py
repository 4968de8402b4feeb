import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from paretoscope.core.environments.losses import LogisticLoss, Loss, Rows
from paretoscope.core.environments.methods import PENALTIES, Folds, ridge_toward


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
    rows = Rows(X, y, np.arange(n))
    fitted = ridge_toward(source, rows, Loss().quadratic(rows), Loss())
    assert fitted == pytest.approx(solve(slice(None), best), abs=1e-6)


def folds_of(y, size=1, gap=0):
    return Folds(Rows(np.ones((len(y), 1)), y, np.arange(len(y)) // size), Loss(), 0, gap)


def score_of_mean(y, n, size=1):
    def fit(draws, left_out):
        return {"mean": np.array([[y[draw].mean()] for draw in draws])}

    return folds_of(y, size).score(fit, n)["mean"]


@pytest.mark.parametrize("size", [1, 5])
@pytest.mark.parametrize("n", [10, 50])
def test_a_fold_has_no_part_in_the_fits_or_in_the_choice_that_it_scores(n, size):
    y = np.random.default_rng(0).normal(size=50)
    own = folds_of(y, size).of_row == 3
    # If the fits ignore the fold, its rows' errors are a parabola in a shift with curvature 1.
    before, up, down = (score_of_mean(y + step * own, n, size) for step in (0, 5, -5))
    assert (up.by_row + down.by_row - 2 * before.by_row)[own] == pytest.approx(2 * 5**2)
    assert up.without_fold[3] == pytest.approx(before.without_fold[3])
    assert up.without_fold[2] > before.without_fold[2]


@pytest.mark.parametrize("size", [1, 3])
def test_with_all_rows_it_is_scikit_learns_cross_validation(size):
    y = np.random.default_rng(0).normal(size=48)
    of_row = np.arange(48) // size % 8
    predicted = cross_val_predict(DummyRegressor(), y[:, None], y, cv=PredefinedSplit(of_row))
    assert score_of_mean(y, 48, size).by_row == pytest.approx((y - predicted) ** 2)


def test_no_draw_comes_within_the_gap_of_a_block_that_it_leaves_out():
    folds, distances = folds_of(np.zeros(80), size=10, gap=3), []

    def fit(draws, left_out):
        for draw, own in zip(draws, left_out, strict=True):
            held = np.flatnonzero(np.isin(folds.of_row, own))
            distances.append(np.abs(draw[:, None] - held).min())
        return {}

    folds.score(fit, 80)
    assert set(distances) == {4}


def test_every_size_of_target_has_draws_of_two_thirds():
    assert all(folds_of(np.zeros(size)).max_n >= 2 * size // 3 for size in range(6, 60))


@pytest.mark.slow
def test_choosing_among_equally_good_predictors_flatters_none():
    """Each predicts with one column of noise, so each has the true error 2."""
    rng, lowest, honest = np.random.default_rng(0), [], []
    for _ in range(100):
        folds = Folds(
            Rows(rng.normal(size=(24, 10)), rng.normal(size=24), np.arange(24)), Loss(), 0
        )
        fits = {str(at): np.tile(coef, (28, 1)) for at, coef in enumerate(np.eye(10))}
        scores = folds.score(lambda draws, left_out, fits=fits: fits, 5)
        lowest.append(min(score.mean for score in scores.values()))
        honest.append(folds.after_choosing(scores).mean())
    assert np.mean(lowest) < 1.5
    assert np.mean(honest) == pytest.approx(2, abs=0.2)


@pytest.mark.parametrize("seed", range(5))
def test_logistic_ridge_on_few_rows_minimises_its_loss_and_stays_near_a_source_that_is_right(seed):
    rng = np.random.default_rng(seed)
    X, source = np.c_[np.ones(30), rng.normal(size=(30, 30))], np.r_[0, rng.normal(0, 0.5, 30)]
    rows, loss = Rows(X, 1.0 * (rng.random(30) < expit(X @ source)), np.arange(30)), LogisticLoss()

    def objective(coef, penalty):
        linear, y = np.r_[X @ coef, X.mean(axis=0) @ coef], np.r_[rows.y, 0.5]
        return (np.logaddexp(0, linear) - y * linear).sum() + penalty / 2 * (
            (coef - source)[1:] ** 2
        ).sum()

    fitted = ridge_toward(source, rows, loss.quadratic(rows), loss)
    path = [
        minimize(objective, source, args=(each,), tol=1e-9).x for each in PENALTIES[PENALTIES > 0.5]
    ]
    assert min(np.abs(fitted - coef).max() for coef in path) < 0.01
