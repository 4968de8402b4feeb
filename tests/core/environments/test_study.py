from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from paretoscope.core.environments import Study, report, words
from paretoscope.core.environments.problem import Rows
from paretoscope.core.invariance.estimators import adapt
from tests.support.environments import sites, study_of

TABLE = sites()
STUDY = study_of(TABLE)


def raw(rows):
    return rows.X[:, 1:] * STUDY.problem.scale + STUDY.problem.centre


@pytest.mark.parametrize("method", [method for method in words.NAMES if method != "oracle"])
def test_coefficients_are_those_of_adapt_and_are_the_ones_scored(method):
    problem, source = STUDY.problem, TABLE[TABLE.site != "north"]
    rows = problem.usable.take(slice(30))
    features, subsets = source[["a", "b", "c"]].to_numpy(), STUDY.candidates.subsets
    fitted = adapt(features, source.y.to_numpy(), raw(rows), rows.y, subsets, method=method)
    coef = report.coefficients(STUDY, 30)[method]
    assert coef == pytest.approx([fitted.intercept, *fitted.coef], abs=1e-4)
    error = np.mean((coef[0] + raw(problem.held_out) @ coef[1:] - problem.held_out.y) ** 2)
    assert STUDY.score(method, 30).errors[0] == pytest.approx(error)


def test_only_the_oracle_sees_the_held_out_rows():
    problem = STUDY.problem
    assert len({*problem.usable.y, *problem.held_out.y}) == 150
    other = Study(
        replace(problem, held_out=Rows(problem.held_out.X, np.full(50, problem.source.y.mean())))
    )
    for method in words.NAMES:
        same = np.array_equal(other.score(method, 20).coef, STUDY.score(method, 20).coef)
        assert same == (method != "oracle")
    assert np.array_equal(other.margins(20).margins, STUDY.margins(20).margins)
    assert np.array_equal(other.target_tests(20).p_values, STUDY.target_tests(20).p_values)


def test_a_margin_has_the_interval_of_a_paired_t_test():
    rows, found = STUDY.problem.usable.take(slice(25)), STUDY.margins(25)
    leader, third = (STUDY.candidates.coef[found.order[[0, 2]]] @ rows.X.T - rows.y) ** 2
    low, high = stats.ttest_rel(third, leader).confidence_interval()
    assert found.margins[found.order[2]] == pytest.approx((low + high) / 2)
    assert found.half_width[found.order[2]] == pytest.approx((high - low) / 2)


def test_the_three_verdicts_are_kept_apart():
    verdicts = [study_of(sites(seed=seed)).tests(30) for seed in range(20)]
    # At the 5% level the true subset is rejected now and then.
    assert sum((each.status, each.estimate) == ("found", (0,)) for each in verdicts) >= 16
    alike = study_of(TABLE.sample(frac=1, random_state=0).assign(site=TABLE.site.to_numpy()))
    assert words.invariance(alike, 30).startswith("Inconclusive")
    drifting = study_of(sites(drift=6), features=["a", "c"])
    assert words.invariance(drifting, 30).startswith("Every subset is rejected")
    assert "all subsets" in words.fallback(drifting, "accepted")
    assert drifting.score("two_stage", 50, "accepted").mean < 1.5


def test_one_source_is_tested_against_the_target():
    study = study_of(TABLE[TABLE.site != "west"])
    assert words.status(study, 3) == "untested"
    assert "between the source and 60 target rows" in words.invariance(study, 60)


def test_too_few_rows_name_who_needs_how_many():
    assert STUDY.score("two_stage", 9) is None
    assert "two-stage needs 10, shrinkage needs 5 and target only needs 4" in words.too_few(
        STUDY, 3
    )


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(-8, 8), st.integers(-1000, 1000))
def test_a_features_units_change_no_error(power, offset):
    study = study_of(TABLE.assign(a=(TABLE.a + offset) * 10.0**power))
    for method in ("two_stage", "shrinkage"):
        assert study.score(method, 20).mean == pytest.approx(STUDY.score(method, 20).mean, rel=1e-4)
