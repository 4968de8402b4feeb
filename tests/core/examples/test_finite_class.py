import numpy as np
import pytest

from paretoscope.core import InputError
from paretoscope.core.examples import POOLS, example_items, run_erm
from paretoscope.core.examples.finite_class import pool_rows


@pytest.mark.parametrize("pool", POOLS)
def test_against_a_plain_loop(pool):
    errors, rng = example_items().errors["bold"], np.random.default_rng(5)
    risks, rows, paid = errors.mean(axis=1), pool_rows(pool, 5, 0.03), []
    for _ in range(1000):
        seen = errors[:, rng.integers(errors.shape[1], size=30)][rows].sum(axis=1)
        paid.append(risks[rows[seen == seen.min()]].mean() - risks.min())
    found = run_erm(pool, "bold", 30, n_benchmarks=5, t=0.03)
    assert found.mean == pytest.approx(np.mean(paid), rel=0.15)


@pytest.mark.parametrize("known", range(1, 7))
def test_each_pool_ends_at_its_floor_and_a_smaller_pool_has_a_higher_one(known):
    found = [run_erm(pool, "dropout", 10**6, n_benchmarks=known, t=0.03) for pool in POOLS]
    assert 0 == found[0].floor <= found[1].floor <= found[2].floor
    assert [one.mean for one in found] == pytest.approx([one.floor for one in found], abs=1e-4)


def test_a_cover_wins_with_few_items_and_loses_with_many():
    def verdict(n):
        cover, everything = (run_erm(p, "dropout", n, n_benchmarks=2, t=0.03) for p in POOLS[::-2])
        assert not everything.gain_over(everything).is_clear
        return cover.gain_over(everything).sign

    assert (verdict(10), verdict(3000)) == (1, -1)


@pytest.mark.parametrize(
    ("pool", "task", "n", "known"),
    [("some", "bold", 5, 2), ("all", "clean", 5, 2), ("all", "bold", 0, 2), ("all", "bold", 5, 7)],
)
def test_bad_input(pool, task, n, known):
    with pytest.raises(InputError):
        run_erm(pool, task, n, n_benchmarks=known, t=0.03)
