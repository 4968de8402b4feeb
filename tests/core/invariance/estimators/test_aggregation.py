import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core.invariance.candidates import all_subsets
from paretoscope.core.invariance.estimators import Moments
from paretoscope.core.invariance.estimators.aggregation import q_aggregate
from paretoscope.core.invariance.models import default_scm
from tests.support.plain_estimators import q_gradient, q_objective, q_weights


def assert_optimal(weights, X, y, candidates):
    """For a convex objective, the steepest descent to a corner bounds the distance to the minimum."""
    assert weights.min() >= 0
    assert weights.sum() == pytest.approx(1)
    gradient = q_gradient(weights, X, y, candidates)
    assert gradient @ weights - gradient.min() <= 1e-8 * (
        1 + q_objective(weights, X, y, candidates)
    )


@pytest.mark.parametrize("n", [3, 15, 200])
def test_it_matches_a_general_solver(n):
    candidates = default_scm().source_fits(all_subsets(range(4)))
    X, y = default_scm().sample(n, 1.5, np.random.default_rng(n), 10)
    for weights, *sample in zip(q_aggregate(Moments.of(X, y), candidates), X, y, strict=True):
        expected = q_objective(q_weights(*sample, candidates), *sample, candidates)
        assert q_objective(weights, *sample, candidates) == pytest.approx(expected, abs=1e-9)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.integers(0, 10**6), st.integers(1, 20), st.integers(1, 8), st.integers(1, 60), st.booleans()
)
def test_it_is_optimal_among_the_allowed_even_with_ties(seed, n, d, m, tied):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(4, n, d)), rng.normal(size=(4, n))
    candidates = rng.normal(size=(m, d)) * 10.0 ** rng.integers(-2, 3, size=(m, 1))
    if tied:
        X, y, candidates = X.round(), y.round(), np.sign(candidates.round())
    allowed = rng.random((4, m)) < 0.7
    allowed[:, 0] = True
    weights = q_aggregate(Moments.of(X, y), candidates, allowed=allowed)
    assert not weights[~allowed].any()
    for at, mask in enumerate(allowed):
        assert_optimal(weights[at, mask], X[at], y[at], candidates[mask])


def test_it_handles_a_thousand_candidates():
    rng = np.random.default_rng(0)
    candidates = (
        np.array([[at in each for at in range(10)] for each in all_subsets(range(10))]) * 1.0
    )
    X = rng.normal(size=(5, 100, 10))
    y = X.sum(axis=2) / 2 + rng.normal(size=(5, 100))
    for weights, *sample in zip(q_aggregate(Moments.of(X, y), candidates), X, y, strict=True):
        assert_optimal(weights, *sample, candidates)
