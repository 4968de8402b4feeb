"""The experiment on the default model: excess risk as a ratio to target-only least squares."""

from functools import cache

import numpy as np
import pytest

from paretoscope.core.invariance.candidates import all_subsets
from paretoscope.core.invariance.models import default_scm, is_invariant
from tests.support.estimators import fit_all

MODEL = default_scm()
SUBSETS = {"all": all_subsets(range(4)), "none good": ((0,), (1, 3), (0, 1, 2, 3))}
SHIFTS = (0, 1.5, 3, 8)
RATIOS = {  # (two-stage, shrinkage) at each shift
    ("all", 30): [(0.29, 0.28), (0.28, 0.28), (0.31, 0.29), (0.27, 0.27)],
    ("all", 100): [(0.16, 0.19), (0.22, 0.24), (0.16, 0.20), (0.11, 0.16)],
    ("all", 400): [(0.15, 0.17), (0.64, 0.46), (0.25, 0.24), (0.12, 0.15)],
    ("none good", 30): [(0.11, 0.20), (0.18, 0.28), (0.60, 0.51), (2.5, 0.85)],
    ("none good", 100): [(0.06, 0.14), (0.52, 0.42), (1.6, 0.78), (1.0, 0.97)],
    ("none good", 400): [(0.10, 0.13), (1.5, 0.75), (1.0, 0.94), (1.0, 0.99)],
}


@cache
def experiment(kind, n, shift):
    """Each method's ratio, and how often the two-stage estimator settles on invariant subsets."""
    X, y = MODEL.sample(n, shift, np.random.default_rng(0), 1200)
    methods = ["two_stage", "shrinkage", "erm", "target_only"]
    fits = fit_all(methods, X, y, MODEL.source_fits(SUBSETS[kind]))
    floor = MODEL.best_linear_risk(shift)
    excess = {key: MODEL.risks(run.coef, shift).mean() - floor for key, run in fits.items()}
    invariant = [is_invariant(MODEL, subset) for subset in SUBSETS[kind]]
    settled = np.mean(fits["two_stage"].weights @ invariant > 0.99)
    return {key: value / excess["target_only"] for key, value in excess.items()}, settled


@pytest.mark.parametrize(("kind", "n"), RATIOS)
@pytest.mark.parametrize("shift", SHIFTS)
def test_the_ratios_match_the_reference(kind, n, shift):
    ratios, _ = experiment(kind, n, shift)
    expected = RATIOS[kind, n][SHIFTS.index(shift)]
    assert (ratios["two_stage"], ratios["shrinkage"]) == pytest.approx(expected, abs=0.05, rel=0.15)
    assert ratios["shrinkage"] <= 1


def test_erm_over_a_bad_collection_costs_sixty_times_as_much():
    worst = max(experiment("none good", n, s)[0]["erm"] for n in (30, 100, 400) for s in SHIFTS)
    assert worst == pytest.approx(60, rel=0.15)


@pytest.mark.parametrize(("n", "shift"), [(30, 8), (100, 3), (400, 2)])
def test_more_rows_detect_a_smaller_shift(n, shift):
    assert experiment("all", n, shift)[1] == pytest.approx(0.9, abs=0.06)
    assert experiment("all", n, shift / 2)[1] < 0.8
