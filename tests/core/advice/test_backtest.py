import gc
import json
import weakref
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.advice import describe
from paretoscope.core.advice.backtest import backtest
from paretoscope.core.advice.folds import guess_families
from paretoscope.core.examples import example_table
from tests.support.advice import cover, small_rows, table_of

ODD = {"A": (90, 10, 50), "B": (10, 90, 40), "C": (5, 5, 70)}


def random_table(n_models, n_columns):
    scores = np.random.default_rng(0).uniform(0, 100, (n_models, n_columns))
    rows = {f"m{i:05}": row for i, row in enumerate(scores)}
    return table_of(rows, columns=[f"c{k}" for k in range(n_columns)])


@settings(max_examples=40, deadline=None, derandomize=True)
@given(small_rows().filter(lambda rows: len(rows["m0"]) > 1), st.integers(1, 4), st.booleans())
def test_every_figure_matches_brute_force(rows, size, by_t):
    table, options = table_of(rows), {"t": size / 10} if by_t else {"size": size}
    test = backtest(cover(table, **options))
    for name, got in test.targets.items():
        others = [column for column in table.benchmarks if column != name]
        risk = dict(zip(rows, -table.scores[others].to_numpy(), strict=True))
        loss = (table.scores[name].max() - table.scores[name]).to_dict()
        own = cover(table, benchmarks=others, **options)
        gap = {(a, b): (risk[a] - risk[b]).max() for a, b in product(rows, rows)}
        front = [a for a in rows if not any(gap[b, a] <= 0 < gap[a, b] for b in rows)]
        for t, value in ((0, got.omega_0), (options.get("t", own.radius), got.omega_t)):
            near = [loss[a] - loss[b] for a in front for b in rows if gap[a, b] <= t + 1e-9]
            assert value == pytest.approx(max(near))
        assert got.violations == sum(g <= 0 and loss[a] > loss[b] for (a, b), g in gap.items())
        assert got.regret == pytest.approx(min(loss[a] for a in own.models))
        assert got.regret <= got.omega_t + 1e-9
        draws = [min(draw) for draw in combinations(loss.values(), got.size)]
        assert got.regrets["random"] == pytest.approx(np.mean(draws))
    json.dumps(
        [test.to_dict(), describe.backtest.verdict(test), describe.backtest.warnings(test)],
        allow_nan=False,
    )


def test_kept_models_are_in_every_list():
    table = random_table(7, 3)
    got = backtest(cover(table, 3, keep=["m00002"])).targets["c0"]
    loss = table.scores["c0"].max() - table.scores["c0"]
    draws = [min(*draw, loss["m00002"]) for draw in combinations(loss.drop("m00002"), 2)]
    assert "m00002" in got.shortlist
    assert got.regrets["random"] == pytest.approx(np.mean(draws))


def test_a_column_outside_the_benchmarks_keeps_its_direction_and_gaps():
    table = table_of(ODD | {"D": (99, 99, np.nan)})
    result = cover(table, 2, benchmarks=["a", "b"], scale="range")
    test = backtest(result, hold_out=["c"])
    assert (test.targets["c"].own_regret, test.targets["c"].regret) == pytest.approx((20, 2 / 3))
    assert test.targets["c"].n_models == 3
    assert backtest(result, hold_out=["c"], higher_is_better={"c": False}).worst_regret == 0
    turned = cover(table, 2, benchmarks=["a", "b"], scale="range", lower=["c"])
    assert backtest(turned, hold_out=["c"]).worst_regret == 0


def test_a_group_takes_away_the_flattery_of_a_copy():
    rows = {f"m{i}": (3 * i, 3 * i + 1, 50 - i) for i in range(10)}
    result = cover(table_of(rows), t=0)
    alone, together = backtest(result), backtest(result, groups=[["a", "b"]])
    assert (alone.targets["a"].regret, together.targets["a"].regret) == (0, 27)
    assert together.mean_regret == (27 + 9) / 2
    assert (alone.targets["a"].near_copy, together.targets["a"].near_copy) == ("b", None)
    assert together.has_few_folds
    assert not together.targets["a"].looks_monotone
    assert together.targets["a"].exceeds_radius
    assert (together.standing("random"), together.is_clear("random")) == (-1, False)


@pytest.mark.parametrize(
    ("benchmarks", "options", "words"),
    [
        ("a", {}, "at least two benchmarks"),
        ("abc", {"groups": [["ab"]]}, "no column “ab”"),
        ("abc", {"hold_out": []}, "No column is held out"),
        ("abc", {"groups": [["a", "b"], ["b", "c"]]}, "two groups"),
        ("ab", {"groups": [["a", "b"]]}, "Split the group"),
    ],
)
def test_what_cannot_be_tested_is_refused(benchmarks, options, words):
    with pytest.raises(InputError, match=words):
        backtest(cover(table_of(ODD), benchmarks=list(benchmarks)), **options)


def test_a_pool_is_flagged_and_its_cost_is_counted():
    table = random_table(17_000, 3)
    result = cover(table, 3)
    test = backtest(result)
    for name, got in test.targets.items():
        assert got.thinned
        assert got.regret == table.scores[name].max() - table.scores[name][got.shortlist].max()
    assert "pool" in describe.backtest.warnings(test)[-1]
    assert not result.has_quick_bound


@pytest.mark.parametrize("asked", [{"size": 3}, {"t": 6}])
@pytest.mark.parametrize("method", ["portfolio", "cover", "mean"])
@pytest.mark.parametrize("groups", [None, [["noise", "blur"]]])
def test_the_bound_ranks_the_losses_of_the_back_test(method, asked, groups):
    result = cover(example_table(), method=method, groups=groups, **asked)
    test = backtest(result)
    assert result.hidden.losses == pytest.approx({k: v.regret for k, v in test.targets.items()})
    assert result.expected_loss == pytest.approx(test.mean_regret)
    assert result.loss_bound == pytest.approx(test.worst_regret)
    assert result.confidence == pytest.approx(5 / 6 if groups else 6 / 7)


def test_the_folds_go_with_their_comparison():
    result = cover(table_of(ODD), 2)
    plan = weakref.ref(backtest(result).plan)
    assert backtest(result).plan is plan()
    del result
    gc.collect()
    assert plan() is None


def test_families_skip_what_all_names_share():
    names = ["acc_1_MSL", "acc_2_MSL", "acc_3_SMD", "acc_4"]
    assert guess_families(names) == (("acc_1_MSL", "acc_2_MSL"),)
    assert guess_families(["task 1", "task 2"]) == ()


@pytest.mark.parametrize("groups", [None, [["a", "c"]]])
@pytest.mark.parametrize("seed", range(5))
def test_shared_work_gives_what_each_fold_would_find_alone(seed, groups):
    rng = np.random.default_rng(seed)
    scores = rng.integers(0, 30, (20, 1)) + rng.integers(0, [3, 3, 9, 20], (20, 4))
    table = table_of({f"m{i}": row for i, row in enumerate(scores)})
    test = backtest(cover(table, 2), groups=groups)
    for target in (target for fold in test.plan.folds for target in fold.targets):
        alone = replace(target, shared=None)
        assert target.shared is not None
        assert (target.violations, target.near_copy) == (alone.violations, alone.near_copy)
