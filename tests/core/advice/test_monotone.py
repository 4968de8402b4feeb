from itertools import product

import numpy as np
import pytest

from paretoscope.core import InputError, pareto_mask, read_table
from paretoscope.core.advice.comparison import compare
from paretoscope.core.advice.mixture import TaskScores
from paretoscope.core.advice.monotone import across_subsets, example_with_targets, hold_out
from paretoscope.core.examples import example_items, example_table
from paretoscope.core.pareto.monotonicity import find_violations, quantile_moduli

TABLE = b"model,a,b,c\nx,90,80,10\ny,70,60,30\nz,50,40,\n"


def test_any_column_is_a_target_in_its_own_direction():
    table = read_table(TABLE)
    comparison = compare(table, benchmarks=["a", "b"])
    held = hold_out(comparison, TaskScores.of_column(table, "c", True))
    assert (held.comparison.benchmarks, held.comparison.names) == (("a", "b"), ("x", "y"))
    assert held.study.upper(0) == 20
    assert hold_out(comparison, TaskScores.of_column(table, "c", False)).study.upper(0) == 0


@pytest.mark.parametrize("seed", range(5))
def test_the_quantile_moduli_are_over_the_same_pairs(seed):
    rng = np.random.default_rng(seed)
    risks, q = rng.random((30, 3)) + 2 * rng.random((30, 1)), rng.random(30)
    ts, pairs = np.array([0.0, 0.3, 0.8]), list(product(range(30), repeat=2))
    front = pareto_mask(risks)
    for t, upper, lower in zip(ts, *quantile_moduli(risks, q, ts), strict=True):
        losses = [q[a] - q[b] for a, b in pairs if front[a] and max(risks[a] - risks[b]) <= t]
        gains = [q[b] - q[a] for a, b in pairs if a != b and all(risks[a] + t <= risks[b])]
        assert upper == pytest.approx(np.quantile(losses, 0.99))
        assert lower == pytest.approx(np.quantile(gains, 0.01))


def test_the_only_benchmark_cannot_be_the_target():
    table = read_table(TABLE)
    with pytest.raises(InputError, match="no benchmark is left"):
        hold_out(compare(table, benchmarks=["a"]), TaskScores.of_column(table, "a", True))


def test_the_example_offers_its_new_tasks():
    held = hold_out(
        compare(example_table()), TaskScores.of_column(example_with_targets(), "photo", True)
    )
    items = example_items()
    errors = items.errors["photo"].mean(axis=1)[list(map(items.names.index, held.comparison.names))]
    assert held.shares_unit
    np.testing.assert_allclose(held.study.target_risks, 100 * errors - 100)


@pytest.mark.parametrize("n", [4, 14])
def test_subsets_run_from_single_columns_to_all(n):
    rng = np.random.default_rng(0)
    risks, q = rng.random((40, n)) + rng.random((40, 1)), rng.random(40)
    found = across_subsets(risks, q)
    assert (found.sizes[0], found.sizes[-1], found.is_exhaustive) == (1, n, n == 4)
    assert found.violations.median[-1] == find_violations(risks, q).count
    assert (np.diff(found.violations.median) <= 0).all()
    if found.is_exhaustive:
        singles = [find_violations(risks[:, [k]], q).count for k in range(n)]
        assert found.violations.low[0] == np.quantile(singles, 0.25)
