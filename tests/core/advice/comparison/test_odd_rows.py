"""One hopeless or diverged row never decides."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope import core
from paretoscope.core.advice import describe
from tests.support.advice import table_of

PERPLEXITIES = (
    b"model,MMLU,wikitext perplexity,c4 perplexity\n"
    b"good,60.8,5.3,6.8\nmiddling,59.0,9.0,12.0\npoor,61.0,15.0,19.8\nweak,50.0,16.0,21.0\n"
)


@pytest.mark.parametrize("row", [b"", b"diverged,50.0,48211,51234\n", b"diverged,62,48211,51234\n"])
def test_a_diverged_run_does_not_flatten_the_scale(row):
    result = core.recommend(PERPLEXITIES + row, 1)
    assert result.models == ["good"]
    assert ("diverged" in result.comparison.beyond_range) == bool(row)


@pytest.mark.parametrize("half", [0.5, 0.1 + 0.7 - 0.3 + 3e-16])
def test_rounding_error_is_not_stretched_to_a_range(half):
    rows = {"a": (90, 40, 0.5), "b": (70, 60, 0.5), "c": (60, 35, half), "d": (20, 20, 0.1)}
    result = core.recommend(table_of(rows, units=["percent", "seconds", "MB"]), 3)
    assert result.comparison.risks[:3, 2].tolist() == [0, 0, 0]
    assert [why.kind for why in result.reasons][-1] == "backup"


def test_the_bound_is_not_illustrated_on_a_constant_column():
    rows = {"a": (5, 90, 40), "b": (5, 70, 60), "c": (5, 60, 35)}
    result = core.recommend(table_of(rows, units=["MB", "percent", "seconds"]), 1)
    example = describe.recommendation.limits(result)[0]
    assert example.endswith(f" on {result.comparison.benchmarks[1]}.")


@pytest.mark.parametrize("method", ["portfolio", "cover", "mean"])
@given(st.integers(0, 9999), st.integers(3, 14), st.sampled_from([0, 0.2]), st.booleans())
def test_a_hopeless_model_changes_no_list(method, seed, n_models, holes, has_one_unit):
    rng = np.random.default_rng(seed)
    scores = rng.normal(size=(n_models, 1)) + rng.normal(size=(n_models, 4))
    hopeless = scores.min(axis=0) - 10 ** rng.uniform(-2, rng.choice([4, 40]), 4)
    scores[2:, 1:][rng.random((n_models - 2, 3)) < holes] = np.nan
    units = ["percent"] * 4 if has_one_unit else ["percent", "seconds", "", "MB"]
    rows = {f"m{at:02}": row for at, row in enumerate(scores)}
    before, after = (
        core.recommend(table_of(each, units=units), 3, method=method)
        for each in (rows, rows | {"hopeless": hopeless})
    )
    assert after.models == before.models
    assert after.radius == pytest.approx(before.radius)


def with_diverged(row, seed=0):
    rng = np.random.default_rng(seed)
    scores = (-20 + 2 * rng.normal(size=(10, 1)) + 2 * rng.normal(size=(10, 4))).round(2)
    return table_of({f"m{at}": own for at, own in enumerate(scores)} | {"odd": row})


@pytest.mark.parametrize("method", ["portfolio", "cover", "mean"])
@given(st.integers(0, 9999), st.sampled_from([1e11, 1e30]))
def test_it_does_not_matter_how_far_a_front_model_has_diverged(method, seed, size):
    near, far = (
        core.recommend(with_diverged([-x, -5, -40, -40], seed), 3, method=method, scale="raw")
        for x in (1e4, size)
    )
    assert (far.models, far.radius) == (near.models, pytest.approx(near.radius))


def test_the_least_error_wins_beside_one_that_has_diverged():
    text = b"model,MAE\nAnt,0.049\nBee,0.029\nCat,0.041\nlinear,3.2e10\n"
    assert core.recommend(text, 3, scale="raw").models == ["Bee", "Cat", "Ant"]


def test_a_diverged_score_widens_no_default_tolerance_and_no_range_of_a_back_test():
    table = with_diverged([-1e30] * 4)
    first, second = table.benchmarks[:2]
    usual = np.ptp(table.scores[second].drop("odd"))
    result = core.recommend(table, 3, tolerance={first: 0.5})
    assert result.comparison.steps[second] == pytest.approx(usual / 10)
    outcomes = core.backtest(core.recommend(table, 3, scale="raw")).targets
    assert outcomes[second].span == pytest.approx(usual)
    unseen = core.recommend(
        table, 1, benchmarks=table.benchmarks[2:], tolerance={table.benchmarks[2]: 1}
    )
    outcome = core.backtest(unseen, hold_out=[second]).targets[second]
    assert outcome.regret == pytest.approx(10 * outcome.own_regret / usual) != 0


@pytest.mark.parametrize(
    "rows",
    [
        b"bad,62,1e30,6.1\n",
        b"".join(b"bad%d,%d,1e%d,6.1\n" % (at, 50 + at, 10 + at) for at in range(6)),
    ],
)
def test_runs_whose_loss_blew_up_are_ruled_out_however_many_and_however_good_elsewhere(rows):
    usual, result = core.recommend(PERPLEXITIES, 1), core.recommend(PERPLEXITIES + rows, 1)
    assert (result.models, result.headline) == (usual.models, usual.headline)
    assert set(result.comparison.ruled_out.values()) == {"diverged on wikitext perplexity"}
    assert any("diverged: “bad" in caveat for caveat in result.to_dict()["caveats"])
    assert core.plan(PERPLEXITIES + rows).choice == core.plan(PERPLEXITIES).choice
    assert not core.recommend(PERPLEXITIES + rows, scale="rank").comparison.ruled_out


def test_a_cost_never_blows_up_and_two_models_always_remain():
    assert not core.recommend(b"model,time_ms\nA,1\nB,2\nC,1e9\n").comparison.ruled_out
    text = b"model,a loss,b loss\nA,1,2\nB,2,1e9\nC,1e9,1\n"
    assert not core.recommend(text).comparison.ruled_out


def test_the_range_scale_that_is_asked_for_by_name_is_the_plain_one():
    risks = core.recommend(
        PERPLEXITIES + b"diverged,9,48211,51234\n", scale="range"
    ).comparison.risks
    assert risks.max(axis=0).tolist() == [1, 1, 1]


@given(st.integers(0, 9999), st.floats(1, 3))
def test_a_model_that_leads_most_tasks_is_not_undone_by_one_bad_score(seed, power):
    rng = np.random.default_rng(seed)
    rows = {f"m{at}": rng.uniform(0, 1, 5) for at in range(4)}
    rows["leader"] = np.array([-(10**power), 500, 500, 500, 500])
    result = core.recommend(table_of(rows, units=["percent", "seconds", "", "MB", "GB"]), 1)
    assert (result.comparison.scale, result.models) == ("range", ["leader"])
    assert not result.comparison.beyond_range


def test_leading_in_costs_does_not_excuse_a_diverged_score():
    text = b"model,perplexity,latency,memory\nfp16,5.0,9,14\nq8,5.1,6,7\nq4,5.4,4,4\nq1,900,3,2\n"
    result = core.recommend(text, 1, benchmarks=["perplexity", "latency", "memory"])
    assert list(result.comparison.beyond_range) == ["q1"] != result.models


def test_the_notes_say_where_a_model_is_far_behind_and_what_the_mean_leaves_out():
    text = b"model,accuracy,latency (ms)\nA,90,63\nB,98,0.43\nC,99,0.57\nD,100,0.61"
    result = core.recommend(core.read_table(text))
    assert "“A” on “latency (ms)”" in " ".join(result.to_dict()["notes"])
    assert "scores alone, without “latency (ms)”" in " ".join(
        describe.recommendation.limits(result)
    )
