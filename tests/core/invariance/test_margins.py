import numpy as np
import pytest

from paretoscope.core import InputError
from paretoscope.core.invariance.candidates import all_subsets, collection
from paretoscope.core.invariance.margins import (
    chance_of_confusion,
    margin_structure,
    measured_margins,
    regime_map,
)
from paretoscope.core.invariance.models import PRESETS, default_scm

FOUR = [(0, 1), (0, 1, 2), (0, 1, 3), (0, 1, 2, 3)]


@pytest.mark.parametrize(
    ("shift", "risks"),
    [
        (0, [1, 0.8, 0.961538, 0.775194, 0.775194]),
        (1, [1, 0.8, 0.998521, 0.799231, 0.787402]),
        (2, [1, 0.8, 1.109467, 0.871342, 0.794913]),
        (4, [1, 0.8, 1.553254, 1.159786, 0.798497]),
    ],
)
def test_the_default_models_risks(shift, risks):
    found = margin_structure(default_scm(), FOUR, shift)
    assert [*found.risks, found.best_linear_risk] == pytest.approx(risks, abs=1e-6)
    assert found.margins == pytest.approx(np.array(risks[:4]) - min(risks[:4]), abs=2e-6)


@pytest.mark.parametrize(("shift", "n", "number"), [(1, 30, 3), (4, 30, 2), (4, 1000, 1)])
def test_one_model_has_all_three_regimes(shift, n, number):
    scm = PRESETS["regimes"].scm
    assert margin_structure(scm, collection(scm, "all"), shift).regime(n).number == number


def test_the_default_model_is_never_in_the_third_regime():
    shifts, ns = tuple(np.linspace(0, 8, 33)), (30, 50, 100, 300, 1000, 3000)
    found = regime_map(default_scm(), all_subsets(range(4)), shifts, ns)
    assert set(found.numbers.ravel()) - {0} == {1, 2}
    assert 0 < (~found.proviso_holds).mean() < 0.5


def test_the_same_predictor_counts_once():
    found = margin_structure(default_scm(), [(0, 1, 2), (0, 1, 2, 7), (0, 1)], 4)
    assert (found.margin(1), found.margin(2)) == (pytest.approx(0.2), np.inf)


def test_with_no_good_candidate_the_guard_passes_none():
    subsets = collection(default_scm(), "none_good")
    assert subsets == ((0,), (1, 3), (0, 1, 2, 3))
    assert margin_structure(default_scm(), subsets, 8).regime(400).number == 0


def test_icp_accepts_a_good_subset_and_rejects_all_when_y_shifts():
    assert (0, 1, 2) in collection(default_scm(), "icp")
    with pytest.raises(InputError, match="rejects every subset"):
        collection(PRESETS["response"].scm, "icp")


@pytest.mark.parametrize(
    ("subsets", "shift"),
    [([], 1), ([(10,)], 1), ([(-1,)], 1), ([0, 1], 1), ([(0.5,)], 1), (FOUR, np.nan), (FOUR, "1")],
)
def test_bad_input_is_refused(subsets, shift):
    with pytest.raises(InputError):
        margin_structure(default_scm(), subsets, shift)


SUBSETS = ((0, 1), (0, 1, 2), (0, 1, 3), (0, 1, 2, 3))


def test_the_mean_is_the_margin_and_the_spread_is_that_of_gaussian_errors():
    found = measured_margins(default_scm(), SUBSETS, 2.0, (10, 40), tries=4000)
    for n, each in found.items():
        assert each.margins.mean(axis=0) == pytest.approx([0.2, 0, 0.3095, 0.0713], abs=0.015)
        # With e the best's error and g the independent gap to {1,2}, of variances 0.8 and 0.2,
        # one sample gives g² + 2eg, whose variance is 2·0.2² + 4·0.8·0.2.
        assert each.margins[:, 0].var() == pytest.approx(0.72 / n, rel=0.1)


def test_a_try_misleads_just_if_the_least_error_is_not_the_best_candidates():
    found = measured_margins(default_scm(), SUBSETS, 2.0, (20,), tries=200)[20]
    assert 0 < found.misled.sum() < 200
    assert np.array_equal(found.misled, found.margins.argmin(axis=1) != 1)


@pytest.mark.parametrize("model", ["default", "child", "label", "hidden"])
@pytest.mark.parametrize("n", [30, 200])
def test_the_chance_of_confusion_is_that_of_a_simulation(model, n):
    scm, pair = PRESETS[model].scm, ((0, 1, 2), (0, 1, 2, 3))
    best, rival = (pair[at] for at in margin_structure(scm, pair, 2.0).ladder)
    simulated = measured_margins(scm, pair, 2.0, (n,), tries=3000)[n].misled.mean()
    assert chance_of_confusion(scm, best, rival, 2.0, n) == pytest.approx(simulated, abs=0.03)
