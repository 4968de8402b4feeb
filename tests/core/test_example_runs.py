import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.example_runs import (
    POOLS,
    choose_once,
    model_funnel,
    pool_rows,
    run_erm,
    single_model_tolerance,
    subset_funnel,
)
from paretoscope.core.examples import example_items
from paretoscope.core.invariance.candidates import collection
from paretoscope.core.invariance.experiment import Experiment
from paretoscope.core.invariance.models import default_scm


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


@given(st.integers(1, 40), st.integers(0, 100))
def test_the_choice_makes_the_fewest_mistakes_and_more_samples_extend_the_draw(n, seed):
    choice = choose_once("photo", n, seed=seed)
    totals = choice.mistakes.sum(axis=1)
    assert totals[choice.chosen] == totals.min()
    assert (choose_once("photo", n + 5, seed=seed).mistakes[:, :n] == choice.mistakes).all()


def test_only_the_given_rows_compete():
    rows = np.array([5, 80, 200])
    choice = choose_once("bold", 10, rows=rows)
    assert (choice.risks == example_items().errors["bold"][rows].mean(axis=1)).all()
    assert choice.risks[choice.best] == choice.risks.min()


ITEMS = example_items()
RISKS = np.column_stack([ITEMS.errors[name].mean(axis=1) for name in ITEMS.benchmarks])
GAPS = (RISKS[:, None] - RISKS[None]).max(axis=2)
CAUSAL = Experiment(default_scm(), collection(default_scm(), "all"))


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.sampled_from(ITEMS.targets), st.integers(1, 500), st.floats(0.01, 0.4))
def test_each_stage_of_models_lies_in_the_last_and_the_cover_covers(task, n, t):
    funnel = model_funnel(task, n, t=t)
    beaten = ((GAPS <= 0) & (GAPS.T > 0)).any(axis=0)
    assert funnel.front.tolist() == np.flatnonzero(~beaten).tolist()
    assert funnel.winner in set(funnel.cover) <= set(funnel.front)
    assert GAPS[funnel.cover].min(axis=0).max() <= t + 1e-9


def test_with_many_samples_the_winner_is_the_best_of_the_cover():
    funnel, truth = model_funnel("bold", 100_000, t=0.05), ITEMS.errors["bold"].mean(axis=1)
    assert truth[funnel.winner] == truth[funnel.cover].min()


def test_one_model_covers_from_its_tolerance_on_and_no_sooner():
    t = single_model_tolerance()
    assert t == pytest.approx(GAPS.max(axis=1).min(), abs=2e-4)
    assert (
        run_erm("cover", "photo", 5, t=t).size == 1 < run_erm("cover", "photo", 5, t=t - 0.001).size
    )
    assert run_erm("all", "photo", 5).size == len(RISKS)


def test_an_unknown_task_is_refused():
    with pytest.raises(InputError, match="dropout, bold, photo"):
        model_funnel("clean", 10, t=0.05)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(24, 1000), st.floats(0, 10))
def test_subsets_are_chosen_among_the_accepted(n, shift):
    funnel = subset_funnel(CAUSAL, n, shift)
    assert set(funnel.chosen) <= set(funnel.accepted) <= set(range(funnel.total))
    assert bool(len(funnel.chosen)) == bool(len(funnel.accepted))


def test_a_large_shift_leaves_only_invariant_subsets():
    accepted = subset_funnel(CAUSAL, 200, 10.0).accepted
    assert len(accepted) > 0
    assert CAUSAL.invariant[accepted].all()
