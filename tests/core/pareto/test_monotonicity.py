import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError, pareto_cover
from paretoscope.core.pareto.monotonicity import (
    Study,
    find_violations,
    lower_modulus,
    upper_modulus,
)
from tests.support import brute

quick = settings(max_examples=60, deadline=None, derandomize=True)
cases = given(brute.small_tables(), st.integers(0, 999), st.sampled_from([0, 0.5, 1, 2, 7]))


def target_for(risks, seed):
    return np.random.default_rng(seed).integers(0, 8, len(risks)).astype(float)


def pairs_of(risks, q):
    rows = range(len(risks))
    return [(a, b, brute.gap(risks[a], risks[b]), q[a] - q[b]) for a in rows for b in rows]


@quick
@cases
def test_all_agree_with_brute_force(risks, seed, t):
    q, front = target_for(risks, seed), brute.front(risks)
    pairs = pairs_of(risks, q)
    upper = upper_modulus(risks, q)
    assert upper(t) == max(loss for a, _, gap, loss in pairs if front[a] and gap <= t)
    pair = upper.pair(t)
    assert (pair.model, pair.rival, pair.gap, upper(t)) in pairs
    assert front[pair.model]
    assert pair.gap <= t
    worth = min((-loss for a, b, gap, loss in pairs if a != b and gap <= -t), default=np.nan)
    np.testing.assert_equal(lower_modulus(risks, q)(t), worth + 0.0)
    losses = sorted((loss for _, _, gap, loss in pairs if gap <= 0 < loss), reverse=True)
    found = find_violations(risks, q, keep=3)
    assert (found.count, [p.loss for p in found.worst]) == (len(losses), losses[:3])
    assert found.comparable == sum(a != b and gap <= 0 for a, b, gap, _ in pairs)
    assert q[front].min() - q.min() == Study(risks, q).floor <= upper(0)
    assert max(Study(risks, q).around(row, t).pair.loss for row in range(len(q))) == upper(t)


@quick
@cases
def test_a_mixture_stays_under_the_diagonal(risks, seed, t):
    weights = np.random.default_rng(seed).dirichlet(np.ones(risks.shape[1]))
    assert upper_modulus(risks, risks @ weights)(t) <= t + 1e-9


@quick
@cases
def test_the_modulus_bounds_a_covers_best_member(risks, seed, t):
    q = target_for(risks, seed)
    assert q[pareto_cover(risks, t).indices].min() - q.min() <= upper_modulus(risks, q)(t)


@quick
@cases
def test_adding_a_benchmark_adds_no_violation(risks, seed, t):
    q = target_for(risks, seed)
    more = np.column_stack([risks, target_for(risks, seed + 1)])
    before, after = (
        {(p.model, p.rival) for p in find_violations(r, q, keep=200).worst} for r in (risks, more)
    )
    assert after <= before


def test_a_zero_modulus_does_not_mean_monotone():
    risks, q = [[0, 0], [1, 1], [2, 2]], [0, 2, 1]
    assert (upper_modulus(risks, q)(0), find_violations(risks, q).count) == (0, 1)


def test_rounding_does_not_move_a_step():
    assert upper_modulus([[0.3, 0.9], [0.4, 0.1]], [0, 1])([0.0999, 0.1]).tolist() == [0, 1]
    assert lower_modulus([[0.2], [0.3]], [0, 1])(0.1) == 1


def test_blocks_change_nothing(monkeypatch):
    rng = np.random.default_rng(0)
    risks, q, ts = rng.random((150, 3)), rng.random(150), np.linspace(0, 1, 50)

    def answers():
        return upper_modulus(risks, q)(ts), lower_modulus(risks, q)(ts), find_violations(risks, q)

    whole = answers()
    monkeypatch.setattr("paretoscope.core.pareto.monotonicity._BLOCK_PAIRS", 400)
    np.testing.assert_equal(answers(), whole)


def test_a_thinned_modulus_says_so_and_keeps_the_guarantee(monkeypatch):
    risks, q = brute.sphere(300, 3), np.random.default_rng(1).random(300)
    exact = upper_modulus(risks, q)
    monkeypatch.setattr("paretoscope.core.pareto.monotonicity.MAX_COMPARISONS", 1000)
    thinned = upper_modulus(risks, q)
    assert not exact.thinned
    assert thinned.thinned
    assert lower_modulus(risks, q).thinned
    assert find_violations(risks, q).thinned
    for t in (0.02, 0.1, 0.4):
        cover = pareto_cover(risks, t, effort="quick").indices
        assert q[cover].min() - q.min() <= thinned(t) <= exact(t)


@pytest.mark.parametrize("q", [[1], [1, np.nan], ["a", "b"], [[1], [2]], [[1], [2, 3]], None])
def test_a_bad_target_is_refused(q):
    with pytest.raises(InputError, match="target risks"):
        upper_modulus([[0, 1], [1, 0]], q)


@pytest.mark.parametrize("t", [-1, np.nan, "1", None, [0, -1]])
def test_a_bad_t_is_refused(t):
    with pytest.raises(InputError, match="t must"):
        upper_modulus([[0, 1], [1, 0]], [0, 1])(t)
