import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from paretoscope.core import InputError
from paretoscope.core.pareto.learning.learners import (
    as_rates,
    erm,
    exponential_weights,
    temperature,
)
from paretoscope.core.pareto.learning.quadratic import averaged_predictor


def test_erm_breaks_ties_evenly():
    chosen = erm(np.tile([0.1, 0.5, 0.1], (4000, 1)), np.random.default_rng(0))
    assert np.bincount(chosen) / 4000 == pytest.approx([0.5, 0, 0.5], abs=0.03)


def test_exponential_weights_do_not_overflow_at_a_million_samples():
    with np.errstate(all="raise"):
        weights = exponential_weights([[0.0, 0.9, 1.0]], [0, 1, 1], 8 * 10**6)
    assert weights.tolist() == [[0, 1, 0]]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(arrays(float, (3, 5), elements=st.floats(0, 1)), st.floats(0, 50))
def test_exponential_weights_follow_their_definition(risks, temperature):
    plain = np.arange(1, 6) * np.exp(-temperature * risks)
    weights = exponential_weights(risks, np.arange(1, 6), temperature)
    assert weights == pytest.approx(plain / plain.sum(axis=1, keepdims=True))


@pytest.mark.parametrize(
    "call",
    [
        lambda: erm([[np.nan]], np.random.default_rng(0)),
        lambda: exponential_weights([0.1, 0.2], [0, 0], 1),
        lambda: exponential_weights([0.1, 0.2], None, -1),
        lambda: temperature(10, 0),
        lambda: as_rates([[2.0]]),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(InputError):
        call()


@pytest.mark.parametrize(
    ("shares", "n"),
    [([1, 0], 1), ([0.3, 0.7], 10), ([0, 1], 200), ([0.2, 0.8, 0], 20), ([1] + [0] * 7, 2)],
)
def test_the_averaged_predictor_matches_monte_carlo(shares, n):
    draws = np.random.default_rng(0).dirichlet([2] * len(shares), 400_000)
    temperature = len(shares) * n
    weights = np.exp(-temperature / 2 * np.square(draws - shares).sum(axis=1))
    mean = averaged_predictor(np.array([shares], float), temperature)[0]
    assert mean == pytest.approx(weights @ draws / weights.sum(), abs=0.008)
