import numpy as np
import pytest

from paretoscope.core import InputError
from paretoscope.core.caching import Cache
from paretoscope.core.invariance.candidates import collection
from paretoscope.core.invariance.estimators import ESTIMATORS, fit
from paretoscope.core.invariance.experiment import (
    QUICK_REPETITIONS,
    Curves,
    Experiment,
    Outcome,
    detection_point,
    draw_halves,
    highest_peak,
    is_never_worse,
    peak,
)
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
    curves = ALL.against_shift(50, [0.0, 4.0], list(ESTIMATORS))
    assert curves.mean("oracle") == pytest.approx([0, 0.8 - 0.798497], abs=1e-6)
    assert curves.mean("source") == pytest.approx([0, 1.159786 - 0.798497], abs=1e-6)


def test_the_best_coefficients_match_least_squares_on_many_rows():
    X, y = SCM.sample(50_000, 3.0, np.random.default_rng(0))
    assert ALL.best_coef(3.0) == pytest.approx(np.linalg.lstsq(X, y)[0], abs=0.02)
    assert ALL.excess(ALL.best_coef(3.0), 3.0) == pytest.approx(0, abs=1e-12)


def test_falling_back_to_the_target_counts_as_detection():
    curves = NONE_GOOD.against_shift(1000, [10.0])
    assert curves.outcomes["two_stage"][0].fallback_share == curves.detection[0] == 1


@pytest.mark.parametrize(("kind", "n", "shift"), [("all", 1000, 1.0), ("invariant", 400, 0.0)])
def test_two_stage_loses_where_the_oracle_does_and_cautious_wins(kind, n, shift):
    curves = Experiment(SCM, collection(SCM, kind)).against_shift(
        n, [shift], ["oracle", "cautious"]
    )
    assert curves.ratio("cautious")[0] < 0.95
    assert curves.ratio("two_stage")[0] > 1.15
    assert curves.ratio("two_stage") == pytest.approx(curves.ratio("oracle"), rel=0.1)


def test_quick_curves_give_way_to_known_ones():
    assert ALL.against_shift(61, [1.0], quick=True).repetitions == QUICK_REPETITIONS
    full = ALL.against_shift(61, [1.0])
    assert ALL.against_shift(61, [1.0], quick=True).outcomes == full.outcomes


def test_an_outcome_that_the_cache_drops_meanwhile_is_simulated_again(monkeypatch):
    tiny = Cache(3)
    monkeypatch.setattr("paretoscope.core.invariance.experiment._cache_of", lambda experiment: tiny)
    few = Experiment(SCM, ALL.subsets, 6)
    last = few.against_shift(40, [2.0])
    assert few.against_shift(40, [0.0, 1.0, 2.0]).ratio("two_stage")[2] == pytest.approx(
        last.ratio("two_stage")[0]
    )


def test_refusals():
    with pytest.raises(InputError, match="at least 22"):
        ALL.against_shift(20, [0.0])
    with pytest.raises(InputError, match="no method"):
        ALL.against_shift(50, [0.0], ["lasso"])
    with pytest.raises(InputError, match="no intercept"):
        draw_halves(PRESETS["child"].scm, 50, [1.0], 2)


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


@pytest.mark.parametrize(("height", "is_hump"), [(1.24, False), (1.26, True)])
def test_a_hump_is_a_quarter_above_both_ends(height, is_hump):
    assert peak(curves_of([1, height, 0.5], [0, 0, 0]), "two_stage").is_hump == is_hump


@pytest.mark.parametrize(("worst", "expected"), [(0.5, True), (1.04, True), (1.06, False)])
def test_a_loss_within_the_noise_is_not_worse(worst, expected):
    by_n = {30: curves_of([0.2, 0.4], [0, 0]), 100: curves_of([0.2, 2 * worst], [0, 0])}
    assert is_never_worse(by_n.values(), "two_stage") == expected
    n, top = highest_peak(by_n, "two_stage")
    assert (n, top.ratio) == (100, worst)
