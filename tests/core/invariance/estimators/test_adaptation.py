import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from paretoscope.core.errors import InputError
from paretoscope.core.invariance.candidates import all_subsets
from paretoscope.core.invariance.estimators import ESTIMATORS, adapt
from paretoscope.core.invariance.models import default_scm
from tests.support import plain_estimators

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

MODEL, SUBSETS = default_scm(), all_subsets(range(4))
SX, SY = MODEL.sample(2000, 0, np.random.default_rng(0))
TX, TY = MODEL.sample(80, 4, np.random.default_rng(1))
CALL = {"source_X": SX, "source_y": SY, "target_X": TX, "target_y": TY, "subsets": SUBSETS}
USABLE = [method for method in ESTIMATORS if method != "oracle"]


@pytest.mark.parametrize("method", USABLE)
@pytest.mark.parametrize("intercept", [True, False])
def test_it_matches_the_plain_estimators(method, intercept):
    source, target = (np.c_[X, np.ones((len(X), int(intercept)))] for X in (SX, TX))
    pool = np.zeros((len(SUBSETS), source.shape[1]))
    for row, subset in zip(pool, SUBSETS, strict=True):
        used = [*subset, *[10] * intercept]
        row[used] = np.linalg.lstsq(source[:, used], SY)[0]
    guard = adapt(**CALL).guard_rows
    order = np.r_[guard, np.setdiff1d(range(80), guard)]
    if method == "source":
        expected = np.linalg.lstsq(source, SY)[0]
    else:
        expected = getattr(plain_estimators, method)(target[order], TY[order], pool)
    result = adapt(**CALL, method=method, fit_intercept=intercept)
    assert_allclose(result.predict(TX), target @ expected, atol=1e-5)
    assert_allclose(result.candidate_coefs, pool[:, :10], atol=1e-10)


@pytest.mark.parametrize("method", USABLE)
def test_large_offsets_change_nothing(method):
    moved = adapt(SX + 1e7, SY - 1e7, TX + 1e7, TY - 1e7, SUBSETS, method)
    assert_allclose(
        moved.predict(TX + 1e7) + 1e7, adapt(**CALL, method=method).predict(TX), atol=1e-5
    )


def test_sorted_rows_do_no_harm():
    X, y = MODEL.sample(100, 4, np.random.default_rng(2), 40)
    fell_back = [
        adapt(SX, SY, rows[values.argsort()], np.sort(values), SUBSETS).fell_back
        for rows, values in zip(X, y, strict=True)
    ]
    assert np.mean(fell_back) <= 0.1


def test_frames_are_matched_by_name_and_lists_work():
    source, target = (pd.DataFrame(X, columns=MODEL.features) for X in (SX, TX))
    result = adapt(source, pd.Series(SY), target.iloc[:, ::-1], pd.DataFrame(TY), SUBSETS)
    expected = adapt(SX.tolist(), SY.tolist(), TX.tolist(), TY.tolist(), SUBSETS).predict(TX)
    assert_allclose(result.predict(target.iloc[:, ::-1]), expected)
    assert_allclose(result.predict(TX[0]), expected[:1])
    with pytest.raises(InputError, match="same columns"):
        result.predict(target.rename(columns={"X1": "other"}))
    with pytest.raises(InputError, match="10 features"):
        result.predict(TX[:, :3])


@pytest.mark.parametrize("method", USABLE)
def test_a_constant_and_a_copied_column_change_no_prediction(method):
    source, target = (np.c_[X, np.full(len(X), 0.1), X[:, 0]] for X in (SX, TX))
    result = adapt(source, SY, target, TY, [(*subset, 10) for subset in SUBSETS], method)
    assert_allclose(result.predict(target), adapt(**CALL, method=method).predict(TX), atol=1e-7)


def test_the_source_model_needs_no_target_rows():
    assert_allclose(adapt(SX, SY, [], [], [[]], "source").coef, adapt(**CALL, method="source").coef)


def test_inputs_are_not_changed():
    copies = [each.copy() for each in (SX, SY, TX, TY)]
    adapt(*copies, SUBSETS)
    for copy, original in zip(copies, (SX, SY, TX, TY), strict=True):
        assert_array_equal(copy, original)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"target_X": TX[:23], "target_y": TY[:23]}, "two-stage estimator needs at least 24 "),
        ({"source_X": SX[:4], "source_y": SY[:4]}, "source has 4 rows"),
        ({"target_y": TY[:-1]}, "80 rows and y has 79"),
        ({"target_y": TX}, "one value a row"),
        ({"target_X": TX[:, :9]}, "9 features"),
        ({"target_X": TX[None]}, "shaped"),
        ({"target_y": np.r_[TY[:-1], np.nan]}, "row 79"),
        ({"target_y": [None, *TY[1:]]}, "row 0"),
        ({"target_y": np.ma.masked_greater(TY, 0)}, "missing"),
        ({"target_y": TY * 1e200}, "units"),
        ({"target_y": TY * 1j}, "real numbers"),
        ({"target_y": ["high"] * 80}, "real numbers"),
        ({"source_X": [[1, 2], [3]]}, "equal length"),
        ({"source_X": None}, "real numbers"),
        ({"subsets": []}, "no subset"),
        ({"subsets": [0, 1]}, "list of lists"),
        ({"subsets": [[10]]}, "no feature 10"),
        ({"subsets": [[-1]]}, "no feature -1"),
        ({"method": "oracle"}, "true target risks"),
        ({"method": ["erm"]}, "no method"),
        ({"fit_intercept": "no"}, "True or False"),
        ({"alpha": 1}, "alpha"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_input_is_explained(change, message):
    with pytest.raises(InputError, match=message):
        adapt(**CALL | change)


def painted(rows, seed, *, green):
    """A number and a category's flag, which is `green` in the first row and 0 in the others."""
    rng = np.random.default_rng(seed)
    X = np.c_[rng.normal(size=(rows, 3)), np.r_[green, np.zeros(rows - 1)]]
    return X, X[:, :3].sum(axis=1) + 5 * X[:, 3] + rng.normal(size=rows)


@pytest.mark.parametrize("method", ["target_only", "shrinkage", "two_stage", "cautious"])
@pytest.mark.parametrize("trace", [0, 1e-9, 1e-3])
@pytest.mark.parametrize("seed", range(5))
def test_a_singular_or_nearly_singular_draw_gets_no_wild_slope(method, trace, seed):
    X, y = (
        np.concatenate(each)
        for each in zip(*(painted(10, s, green=1) for s in range(40)), strict=True)
    )
    target, response = painted(30, 100 + seed, green=trace)
    result = adapt(X, y, target, response + 1000, [[0, 1, 2, 3]], method)
    assert result.predict([[0, 0, 0, 0]]) == pytest.approx(1000, abs=1)
    assert -0.1 < result.coef[3] < 5.5


@pytest.mark.parametrize("method", ["shrinkage", "cautious"])
def test_shrinkage_takes_from_the_source_what_the_target_says_nothing_of(method):
    X, y = (
        np.concatenate(each)
        for each in zip(*(painted(10, s, green=1) for s in range(40)), strict=True)
    )
    result = adapt(X, y, *painted(30, 104, green=0), [[0, 1, 2, 3]], method)
    assert result.weights.sum() > 0
    assert result.coef[3] == pytest.approx(result.candidate_coefs[0, 3])


def test_a_clear_slope_stays_though_the_target_hardly_varies():
    rng = np.random.default_rng(0)
    source, target = rng.normal(size=(100, 2)), rng.normal(size=(40, 2)) * [1, 1e-4]
    y = target @ [1, 5e4] + rng.normal(size=40)
    expected = np.linalg.lstsq(np.c_[target, np.ones(40)], y)[0][:2]
    assert_allclose(adapt(source, source[:, 0], target, y, [[0]], "target_only").coef, expected)
