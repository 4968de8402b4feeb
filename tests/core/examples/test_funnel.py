import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.examples import (
    example_items,
    model_funnel,
    run_erm,
    single_model_tolerance,
    subset_funnel,
)
from paretoscope.core.invariance.candidates import collection
from paretoscope.core.invariance.experiment import Experiment
from paretoscope.core.invariance.models import default_scm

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
