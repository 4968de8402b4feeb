import numpy as np
import pytest
from scipy import stats

from paretoscope.core.invariance.estimators import ESTIMATORS, adapt
from tests.support.environments import sites, study_of

TABLE = sites()
STUDY = study_of(TABLE)


def raw(rows):
    return rows.X[:, 1:] * STUDY.problem.scale + STUDY.problem.centre


@pytest.mark.parametrize("method", ["shrinkage", "target_only", "source", "erm", "aggregation"])
def test_coefficients_are_those_of_adapt(method):
    problem, source = STUDY.problem, TABLE[TABLE.site != "north"]
    rows = problem.target_rows.take(slice(30))
    features, subsets = source[["a", "b", "c"]].to_numpy(), STUDY.candidates.subsets
    y = rows.y + problem.response_centre
    fitted = adapt(features, source.y.to_numpy(), raw(rows), y, subsets, method=method)
    assert STUDY.coefficients(30)[method] == pytest.approx(
        [fitted.intercept, *fitted.coef], abs=1e-4
    )


def test_the_source_models_error_is_that_on_every_target_row():
    north, coef = TABLE[TABLE.site == "north"], STUDY.coefficients(30)["source"]
    error = np.mean((coef[0] + north[["a", "b", "c"]] @ coef[1:] - north.y) ** 2)
    for n in (30, STUDY.all_n):
        assert STUDY.scores(n)["source"].mean == pytest.approx(error)


def test_every_estimator_of_the_registry_is_scored():
    assert set(STUDY.mean_errors(30)) == {*ESTIMATORS, "ridge", "source_shrinkage"}


def test_plain_shrinkage_is_shrinkage_with_the_full_set_alone():
    source, north = TABLE[TABLE.site != "north"], TABLE[TABLE.site == "north"]
    columns = ["a", "b", "c"]
    fitted = adapt(source[columns], source.y, north[columns], north.y, [[0, 1, 2]], "shrinkage")
    assert STUDY.coefficients(150)["source_shrinkage"][1:] == pytest.approx(fitted.coef)


def test_a_margin_has_the_interval_of_a_paired_t_test():
    rows, found = STUDY.problem.target_rows.take(slice(25)), STUDY.margins(25)
    leader, third = (STUDY.source_fits[found.order[[0, 2]]] @ rows.X.T - rows.y) ** 2
    low, high = stats.ttest_rel(third, leader).confidence_interval()
    assert found.values[found.order[2]] == pytest.approx((low + high) / 2)
    assert found.half_widths[found.order[2]] == pytest.approx((high - low) / 2)


def test_all_subsets_stand_in_where_the_sources_accept_none():
    drifting = study_of(sites(drift=6), features=["a", "c"])
    assert drifting.collection_used("accepted") == "all"
    assert study_of(sites(seed=1)).collection_used("accepted") == "accepted"
    assert drifting.scores(50, "accepted")["two_stage"].mean < 1.5


def test_an_estimator_has_no_score_with_too_few_rows():
    assert [STUDY.min_rows[key] for key in ("two_stage", "shrinkage", "target_only")] == [10, 5, 4]
    assert "two_stage" not in STUDY.scores(9)
    assert "two_stage" in STUDY.scores(10)


def test_the_stable_collection_never_depends_on_the_target():
    assert STUDY.collection_used("stable") == "stable"
    assert STUDY.oracle("stable") in STUDY.stability.most_stable
    one_source = study_of(TABLE[TABLE.site != "west"])
    assert one_source.stability.uses_target
    assert one_source.collection_used("stable") == "all"
