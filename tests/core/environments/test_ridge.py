import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core.environments.inputs import Rows
from paretoscope.core.environments.ridge import PENALTIES, ridge_toward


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
