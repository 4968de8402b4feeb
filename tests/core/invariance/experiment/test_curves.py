import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.invariance.candidates import collection
from paretoscope.core.invariance.estimators import METHODS, fit
from paretoscope.core.invariance.experiment import (
    Curves,
    Experiment,
    detection_point,
    one_run,
    peak,
)
from paretoscope.core.invariance.experiment.curves import QUICK_REPETITIONS, Outcome
from paretoscope.core.invariance.experiment.draws import draw_halves
from paretoscope.core.invariance.models import PRESETS, default_scm

SCM = default_scm()
ALL, NONE_GOOD = (Experiment(SCM, collection(SCM, kind)) for kind in ("all", "none_good"))


@pytest.mark.parametrize("n", [9, 41])
def test_gram_matrices_have_wisharts_mean_and_variance(n):
    matrix = SCM.mixing(2.0)[0][:-1]
    covariance = matrix @ matrix.T
    spread = covariance**2 + np.outer(covariance.diagonal(), covariance.diagonal())
    for half in draw_halves(SCM, n, [2.0], 4000):
        error = half.gram.mean(axis=0) - half.n * covariance
        assert np.abs(error / np.sqrt(half.n * spread / 4000)).max() < 4.5
        assert half.gram.var(axis=0) == pytest.approx(half.n * spread, rel=0.25)


def test_target_only_has_its_closed_form():
    ns = np.array([30, 100, 1000])
    mean = ALL.against_n(ns.tolist(), 3.0).mean("target_only")
    assert mean == pytest.approx(SCM.best_linear_risk(3) * 10 / (ns - 11), rel=0.08)


def test_agrees_with_fits_on_sampled_rows():
    X, y = SCM.sample(100, 3.0, np.random.default_rng(0), 1000)
    curves = NONE_GOOD.against_shift(100, [3.0], ["shrinkage", "erm"])
    for method in curves.outcomes:
        direct = NONE_GOOD.excess(fit(method, X, y, NONE_GOOD.candidates).coef, 3.0).mean()
        assert curves.mean(method)[0] == pytest.approx(direct, rel=0.12)


def test_the_oracle_follows_the_shift_within_a_batch():
    curves = ALL.against_shift(50, [0.0, 4.0], list(METHODS))
    assert curves.mean("oracle") == pytest.approx([0, 0.8 - 0.798497], abs=1e-6)
    assert curves.mean("source") == pytest.approx([0, 1.159786 - 0.798497], abs=1e-6)


def test_quick_curves_give_way_to_known_ones():
    assert ALL.against_shift(61, [1.0], quick=True).repetitions == QUICK_REPETITIONS
    full = ALL.against_shift(61, [1.0])
    assert ALL.against_shift(61, [1.0], quick=True).outcomes == full.outcomes


def test_the_runs_are_those_behind_the_curves():
    few = Experiment(SCM, ALL.subsets, 6)
    runs = [one_run(few, 40, 2.0, number=number).excess for number in range(6)]
    assert few.against_shift(40, [0.0, 2.0]).mean("two_stage")[1] == pytest.approx(np.mean(runs))


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(22, 2000), st.floats(0, 10), st.integers(0, 20))
def test_a_runs_rounds_follow_from_each_other(n, shift, number):
    run = one_run(ALL, n, shift, number=number)
    left = run.statistic <= run.threshold
    for step in run.rounds:
        assert (step.members == left).all()
        assert (step.distances[step.dropped] > step.radius).all()
        left = left & ~step.dropped
    assert not run.weights[~left].any()
    assert run.excess == pytest.approx(
        run.rounds[-1].excess if run.rounds else run.target_only_excess
    )


def curves_of(means, rates):
    outcomes = [Outcome(m, (m, m), r, 1 - r, 0) for m, r in zip(means, rates, strict=True)]
    alone = [Outcome(2, (2, 2), 0, 0, 1)] * len(means)
    return Curves("s", np.arange(len(means)), {"two_stage": outcomes, "target_only": alone}, 1)


def test_trends_are_read_off_curves():
    hump = curves_of([1, 3, 2, 1], [0.95, 0.5, 0.8, 1.0])
    top = peak(hump, "two_stage")
    assert (top.x, top.ratio, top.is_hump) == (1, 1.5, True)
    assert detection_point(hump) == pytest.approx(2.5)
    rising = curves_of([1, 2, 3], [0, 0.95, 0.5])
    assert not peak(rising, "two_stage").is_hump
    assert detection_point(rising) is None


def test_refusals():
    with pytest.raises(InputError, match="at least 22"):
        ALL.against_shift(20, [0.0])
    with pytest.raises(InputError, match="no intercept"):
        draw_halves(PRESETS["child"].scm, 50, [1.0], 2)
