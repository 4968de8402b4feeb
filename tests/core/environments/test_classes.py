"""A response of two classes gives probabilities."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from paretoscope.core import InputError, fit_target
from paretoscope.core.environments.verdicts import calibration
from tests.support.environments import as_csv, sites

TABLE = sites()
FEATURES = ["a", "b", "c"]
IS_HIGH = TABLE.y + np.random.default_rng(1).logistic(0, 2, len(TABLE)) > 13
IN_TARGET = TABLE.site == "north"


def fitted(y, **options):
    return fit_target(as_csv(TABLE.assign(y=y)), target="north", **options)


FIT = fitted(1 * IS_HIGH)


@pytest.mark.parametrize(
    ("yes", "no"), [("Yes", "no"), ("TRUE", "FALSE"), ("1.0", "0.0"), ("case", "control")]
)
def test_every_way_to_write_two_classes_gives_the_same_probabilities(yes, no):
    fit = fitted(np.where(IS_HIGH, yes, no))
    assert fit.predict(TABLE) == pytest.approx(FIT.predict(TABLE))
    assert fit.doubts == []


def test_the_predictions_are_probabilities_of_the_positive_class():
    chances = FIT.predict(TABLE)
    assert chances == pytest.approx(expit(FIT.intercept + TABLE[FEATURES] @ FIT.coef))
    assert np.mean((chances[IN_TARGET] > 0.5) == IS_HIGH[IN_TARGET]) > 0.8
    opposite = fitted(1 * IS_HIGH, positive=0).study.coefficients(150)["target_only"]
    assert -opposite == pytest.approx(FIT.study.coefficients(150)["target_only"], abs=1e-3)


@pytest.mark.parametrize(("method", "rows"), [("source", ~IN_TARGET), ("target_only", IN_TARGET)])
def test_the_plain_fits_are_scikit_learns(method, rows):
    peer = make_pipeline(StandardScaler(), LogisticRegression()).fit(
        TABLE[FEATURES][rows], IS_HIGH[rows]
    )
    intercept, *slopes = FIT.study.coefficients(150)[method]
    expected = peer.predict_proba(TABLE[FEATURES][rows])[:, 1]
    assert expit(intercept + TABLE[FEATURES][rows] @ slopes).to_numpy() == pytest.approx(
        expected, abs=0.01
    )


def test_the_brier_score_and_the_calibration_are_scikit_learns():
    study, truth = FIT.study, IS_HIGH[IN_TARGET]
    intercept, *slopes = study.coefficients(150)["source"]
    chances = expit(intercept + TABLE[FEATURES][IN_TARGET] @ slopes)
    found = calibration(study, "source")
    observed, predicted = calibration_curve(truth, chances, n_bins=7, strategy="quantile")
    assert study.mean_errors(150)["source"] == pytest.approx(brier_score_loss(truth, chances))
    assert found.log_loss == pytest.approx(log_loss(truth, chances))
    assert found.observed == pytest.approx(observed)
    assert found.predicted == pytest.approx(predicted)


@pytest.mark.parametrize(
    ("y", "positive"), [(1 + IS_HIGH, "2"), (pd.qcut(TABLE.y, 3, labels=False), None)]
)
def test_whole_numbers_that_could_be_codes_are_a_question(y, positive):
    fit = fitted(y)
    [question] = fit.questions
    assert (question.kind, fit.positive) == ("classes", positive)
    answered = [fitted(y, **option.read_options) for option in question.options]
    assert {each.positive for each in answered} == {None, *map(str, y)}
    assert not any(each.questions for each in answered)


def test_three_classes_are_refused_until_one_is_named():
    y = pd.qcut(TABLE.y, 3, labels=["low", "mid", "high"])
    with pytest.raises(InputError, match=r"3 classes .* Name one as the positive class"):
        fitted(y)
    assert fitted(y, positive="HIGH").predict(TABLE) == pytest.approx(
        fitted(y == "high").predict(TABLE)
    )


def test_a_mark_for_missing_is_no_third_class():
    fit = fitted(np.where(TABLE.index % 10 == 0, "NA", np.where(IS_HIGH, "yes", "no")))
    assert (fit.positive, fit.study.all_n) == ("yes", 135)


@pytest.mark.parametrize("y", [TABLE.a > 5, IS_HIGH & ~IN_TARGET], ids=["separable", "one class"])
def test_a_fit_exists_where_the_likelihood_has_no_maximum(y):
    fit = fitted(y)
    assert np.abs(fit.coef).max() < 10
    assert fit.expected_error < 0.05
    assert bool(fit.doubts) == (not y[IN_TARGET].any())


@pytest.mark.slow
def test_invariance_helps_where_an_effect_of_the_class_breaks():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(2400, 5))).add_prefix("x")
    y = rng.random(2400) < expit(table.sum(axis=1))
    in_target = table.index >= 1800
    table = table.assign(effect=2 * y + rng.normal(size=2400) * np.where(in_target, 12, 1), y=y)
    fit = fit_target(table.assign(site=np.where(in_target, "target", "source")), n=30)
    assert fit.helped == "yes"
    assert fit.study.candidates.subsets[fit.study.oracle()] == (0, 1, 2, 3, 4)
