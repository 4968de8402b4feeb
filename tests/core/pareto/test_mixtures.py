"""Winners of mixtures and subsets of benchmarks, against slow and obvious twins."""

from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.stats import spearmanr

from paretoscope.core import cover_radius, pareto_mask
from paretoscope.core.pareto.mixtures import never_best, winning_ranges
from paretoscope.core.pareto.subsets import best_subsets, rank_correlations

SEEDS = range(25)


def front_of(seed, n_risks):
    """Every other table is of small whole numbers, and so full of ties."""
    rng = np.random.default_rng(seed)
    risks = rng.integers(0, 6, (25, n_risks)) if seed % 2 else rng.random((25, n_risks)) ** 0.5
    return np.unique(risks[pareto_mask(risks)], axis=0).astype(float)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ranges_run_from_0_to_1_and_each_winner_is_best_in_its_own(seed):
    at_zero, at_one = front_of(seed, 3)[:, :2].T
    wins = winning_ranges(at_zero, at_one)
    assert [0, *(one.end for one in wins)] == [*(one.start for one in wins), 1]
    for win in wins:
        for w in np.linspace(win.start, win.end, 5):
            risks = (1 - w) * at_zero + w * at_one
            assert risks[win.row] <= risks.min() + 1e-8


@pytest.mark.parametrize("seed", SEEDS)
def test_a_model_is_never_best_exactly_if_no_weights_make_it_so(seed):
    front = front_of(seed, 2 + seed % 4) * 10.0 ** (seed % 3)
    n, k = front.shape
    without_weights = {
        row
        for row in range(n)
        if not linprog(np.zeros(k), front[row] - front, np.zeros(n), np.ones((1, k)), [1]).success
    }
    found = never_best(front, np.arange(n))
    assert (set(found.blends), found.unchecked) == (without_weights, 0)
    for row, blend in found.blends.items():
        ones = np.ones((1, len(blend)))
        assert linprog(ones[0], front[blend].T, front[row], ones, [1]).success


def radius_of(front, columns):
    return cover_radius(front, np.flatnonzero(pareto_mask(front[:, list(columns)])))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_small_table_gets_the_best_subset_of_each_size(seed):
    front = front_of(seed, 5)
    found = best_subsets(front)
    assert found.is_proved
    assert found.best[-1].radius == 0
    for size, subset in enumerate(found.best, start=1):
        least = min(radius_of(front, some) for some in combinations(range(5), size))
        assert subset.radius == pytest.approx(least) == radius_of(front, subset.columns)
        assert len(found.fewest(subset.radius).columns) <= size


def test_a_large_front_has_exact_radii_and_claims_no_proof():
    front = np.random.default_rng(0).dirichlet(np.ones(6), 400)
    for nested in (False, True):
        found = best_subsets(front, nested=nested)
        assert not found.is_proved
        assert [one.radius for one in found.best] == [
            radius_of(front, one.columns) for one in found.best
        ]


def test_rank_correlations_are_spearmans():
    risks = np.random.default_rng(0).integers(0, 5, (30, 4)).astype(float)
    np.testing.assert_allclose(rank_correlations(risks), spearmanr(risks).statistic)
