import numpy as np
import pytest
from scipy.stats import binom

from paretoscope.core.pareto.learning import fast_rate

NS = (100, 1000, 10_000, 100_000, 1_000_000)


@pytest.mark.parametrize(("w", "n_risks"), [(0.5, 2), (0.2, 2), (0.5, 3), (0.3, 8)])
def test_exponential_weights_reach_the_fast_rate_and_its_constant(w, n_risks):
    excess = [fast_rate.weights_excess(w, n_risks, n) for n in NS]
    assert fast_rate.fitted_slope(NS, excess) == pytest.approx(-1, abs=0.06)
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        last = fast_rate.weights_excess(w, n_risks, 10**6, repetitions=3000, n_draws=64)
    squares = w**2 + (1 - w) ** 2 / (n_risks - 1)
    assert fast_rate.limit_constant(w, n_risks) == pytest.approx((1 - squares) / 2)
    assert 10**6 * last == pytest.approx((1 - squares) / 2, rel=0.08)


def test_pareto_erm_levels_off_at_a_fixed_t_but_not_at_the_best():
    w = fast_rate.unlucky_w(2, 0.03)
    fixed = [fast_rate.erm_excess(w, 2, n, 0.03) for n in NS]
    tuned = [fast_rate.erm_excess(w, 2, n, fast_rate.best_t(2, n)) for n in NS[:4]]
    assert fixed[-1] == pytest.approx(fast_rate.cover_floor(w, 2, 0.03), rel=0.05)
    assert fast_rate.fitted_slope(NS[2:], fixed[2:]) > -0.1
    assert fast_rate.fitted_slope(NS[:4], tuned) == pytest.approx(-1, abs=0.1)


def test_pareto_erm_against_the_exact_binomial_sum():
    first, counts = fast_rate.cover_points(2, 0.03)[:, 0], np.arange(42)
    nearest = first[np.abs(counts[:, None] / 41 - first).argmin(axis=1)]
    exact = binom.pmf(counts, 41, 0.3) @ (nearest - 0.3) ** 2
    assert fast_rate.erm_excess(0.3, 2, 41, 0.03) == pytest.approx(exact, rel=0.2)


def test_an_excess_of_zero_has_no_slope():
    assert fast_rate.fitted_slope([10, 100], [0.1, 0.0]) is None
