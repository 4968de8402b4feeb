from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from paretoscope.core import InputError
from paretoscope.core.environments import Study
from paretoscope.core.environments.problem import Rows
from paretoscope.core.invariance.estimators import ESTIMATORS, adapt
from tests.support.environments import sites, study_of

TABLE = sites()
STUDY = study_of(TABLE)


def raw(rows):
    return rows.X[:, 1:] * STUDY.problem.scale + STUDY.problem.centre


@pytest.mark.parametrize("method", [method for method in ESTIMATORS if method != "oracle"])
def test_coefficients_are_those_of_adapt_and_are_the_ones_scored(method):
    problem, source = STUDY.problem, TABLE[TABLE.site != "north"]
    rows = problem.usable.take(slice(30))
    features, subsets = source[["a", "b", "c"]].to_numpy(), STUDY.candidates.subsets
    fitted = adapt(features, source.y.to_numpy(), raw(rows), rows.y, subsets, method=method)
    coef = STUDY.coefficients(30)[method]
    assert coef == pytest.approx([fitted.intercept, *fitted.coef], abs=1e-4)
    error = np.mean((coef[0] + raw(problem.held_out) @ coef[1:] - problem.held_out.y) ** 2)
    assert STUDY.score(method, 30).errors[0] == pytest.approx(error)


def test_only_the_oracle_sees_the_held_out_rows():
    problem = STUDY.problem
    assert len({*problem.usable.y, *problem.held_out.y}) == 150
    other = Study(
        replace(problem, held_out=Rows(problem.held_out.X, np.full(50, problem.source.y.mean())))
    )
    for method in ESTIMATORS:
        same = np.array_equal(other.score(method, 20).coef, STUDY.score(method, 20).coef)
        assert same == (method != "oracle")
    assert np.array_equal(other.margins(20).values, STUDY.margins(20).values)
    assert np.array_equal(other.target_tests(20).p_values, STUDY.target_tests(20).p_values)


def test_a_margin_has_the_interval_of_a_paired_t_test():
    rows, found = STUDY.problem.usable.take(slice(25)), STUDY.margins(25)
    leader, third = (STUDY.candidates.coef[found.order[[0, 2]]] @ rows.X.T - rows.y) ** 2
    low, high = stats.ttest_rel(third, leader).confidence_interval()
    assert found.values[found.order[2]] == pytest.approx((low + high) / 2)
    assert found.half_widths[found.order[2]] == pytest.approx((high - low) / 2)


def test_a_difference_counts_both_the_draws_and_the_held_out_rows():
    rows = STUDY.problem.held_out
    first, second = (STUDY.score(method, 20).coef for method in ("shrinkage", "target_only"))
    gaps = (first @ rows.X.T - rows.y) ** 2 - (second @ rows.X.T - rows.y) ** 2
    error = np.hypot(stats.sem(gaps.mean(axis=0)), stats.sem(gaps.mean(axis=1)))
    difference = STUDY.difference("shrinkage", "target_only", 20)
    assert difference.value == pytest.approx(gaps.mean())
    assert difference.margin == pytest.approx(1.96 * error, rel=1e-4)


def test_all_subsets_stand_in_where_the_sources_accept_none():
    drifting = study_of(sites(drift=6), features=["a", "c"])
    assert drifting.collection_used("accepted") == "all"
    assert study_of(sites(seed=1)).collection_used("accepted") == "accepted"
    assert drifting.score("two_stage", 50, "accepted").mean < 1.5


def test_an_estimator_has_no_score_with_too_few_rows():
    assert [STUDY.min_rows[key] for key in ("two_stage", "shrinkage", "target_only")] == [10, 5, 4]
    assert STUDY.score("two_stage", 9) is None
    assert STUDY.score("two_stage", 10) is not None


def test_an_unknown_estimator_is_an_error():
    with pytest.raises(InputError, match="no method"):
        STUDY.score("lasso", 30)


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(-8, 8), st.integers(-1000, 1000))
def test_a_features_units_change_no_error(power, offset):
    study = study_of(TABLE.assign(a=(TABLE.a + offset) * 10.0**power))
    for method in ("two_stage", "shrinkage"):
        assert study.score(method, 20).mean == pytest.approx(STUDY.score(method, 20).mean, rel=1e-4)
