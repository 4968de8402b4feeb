import numpy as np
import pytest

from paretoscope.core import InputError, read_table
from paretoscope.core.advice.comparison import compare
from paretoscope.core.advice.monotone import across_subsets, example_with_targets, hold_out
from paretoscope.core.examples import example_items, example_table
from paretoscope.core.pareto.monotonicity import find_violations

TABLE = b"model,a,b,c\nx,90,80,10\ny,70,60,30\nz,50,40,\n"


def test_any_column_is_a_target_in_its_own_direction():
    comparison = compare(read_table(TABLE), benchmarks=["a", "b"])
    held = hold_out(comparison, "c")
    assert (held.benchmarks, list(held.comparison.left_out)) == (("a", "b"), ["z"])
    assert held.study.upper(0) == 20
    assert hold_out(comparison, "c", higher_is_better={"c": False}).study.upper(0) == 0


def test_the_only_benchmark_cannot_be_the_target():
    with pytest.raises(InputError, match="no benchmark is left"):
        hold_out(compare(read_table(TABLE), benchmarks=["a"]), "a")


def test_the_example_offers_its_new_tasks():
    held = hold_out(compare(example_table()), "photo", table=example_with_targets())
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
