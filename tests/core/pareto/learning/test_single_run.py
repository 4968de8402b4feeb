import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning.quadratic import posterior_draws
from paretoscope.core.pareto.learning.simulation import simulate
from paretoscope.core.pareto.learning.single_run import (
    MARGINAL_PLACES,
    erm_run,
    nested_sample,
    posterior,
)
from paretoscope.core.pareto.learning.tasks import smooth_task

RISKS, WEIGHTS = np.array([[0.1, 0.9], [0.5, 0.3], [0.0, 1.0]]), np.array([0.25, 0.75])


@settings(max_examples=25, deadline=None, derandomize=True)
@given(n=st.integers(1, 10**6), more=st.integers(1, 3))
def test_a_larger_sample_extends_a_smaller(n, more):
    before, after = (nested_sample(RISKS, WEIGHTS, m) for m in (n, n + more))
    counts, errors = after.counts - before.counts, after.errors - before.errors
    assert (before.counts.sum(), counts.sum()) == (n, more)
    assert ((errors >= 0) & (errors <= counts)).all()


def test_the_nested_sample_has_binomial_moments():
    errors = np.array([nested_sample(RISKS, WEIGHTS, 50, seed=s).errors.sum(1) for s in range(300)])
    q = RISKS @ WEIGHTS
    assert errors.mean(axis=0) == pytest.approx(50 * q, rel=0.03)
    assert errors.var(axis=0) == pytest.approx(50 * q * (1 - q), rel=0.25)


@pytest.mark.parametrize(
    "counts", [(3, 7), (0, 30), (1, 2, 7), (0, 0, 20), (4, 2, 1, 1, 1, 1, 0, 0)]
)
def test_importance_sampling_against_plain_draws_from_the_prior(counts):
    shares, temperature = np.array(counts) / sum(counts), len(counts) * sum(counts)
    prior = np.random.default_rng(0).dirichlet(np.full(len(counts), 2.0), 400_000)
    plain = np.average(prior, 0, np.exp(-temperature * np.square(prior - shares).sum(axis=1) / 2))
    assert posterior_draws(shares[None], temperature, 2048).mean[0] == pytest.approx(
        plain, abs=0.006
    )


@pytest.mark.parametrize("family", ["lp", "quadratic"])
@pytest.mark.parametrize("n_risks", [2, 3, 8])
def test_a_million_samples_do_not_overflow(family, n_risks):
    with np.errstate(over="raise", invalid="raise"):
        found = posterior(Shape(family, 4, n_risks), 10**6, w=0.8)
    assert found.posterior.weights.sum() == pytest.approx(1)
    assert 0 <= found.excess < found.prior_excess / 10


def test_the_priors_marginal_is_beta_two_two():
    density = posterior(Shape("quadratic"), 1).prior.marginal(0)
    assert density[10:-10] == pytest.approx(
        (6 * MARGINAL_PLACES * (1 - MARGINAL_PLACES))[10:-10], abs=0.03
    )


@pytest.mark.parametrize("n", [0, 2.5, 10**7])
def test_bad_sample_sizes(n):
    with pytest.raises(InputError):
        posterior(Shape("lp"), n)


def test_single_runs_average_to_the_simulated_curve():
    task = smooth_task(Shape("lp", p=6), w=0.75)
    runs = [erm_run(task, 5, seed=seed) for seed in range(150)]
    assert all(run.empirical[run.chosen] == run.empirical.min() for run in runs)
    expected = simulate(task, "all", [5]).mean[0]
    assert np.mean([run.excess for run in runs]) == pytest.approx(expected, rel=0.25)
