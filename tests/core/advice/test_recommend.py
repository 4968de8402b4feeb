"""The list and its bound, against versions written from their definitions."""

import json
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope import core
from paretoscope.core.advice import describe
from paretoscope.core.advice.costs import cost_against_quality
from tests.support.advice import FIVE, cover, small_rows, table_of
from tools.corpus import as_given, folds, read_corpus
from tools.report_recommend import plain_bound, plain_greedy


def random_table(seed, n_models=30, n_benchmarks=9):
    rng = np.random.default_rng(seed)
    scores = 50 + 8 * rng.normal(size=(n_models, 1)) + 8 * rng.normal(size=(n_models, n_benchmarks))
    names = [f"m{row:02}" for row in range(n_models)]
    return pd.DataFrame(scores, index=names, columns=[f"task {k}" for k in range(n_benchmarks)])


@given(small_rows(), st.integers(1, 9), st.data())
def test_each_model_adds_most_and_the_list_is_as_long_as_asked(rows, size, data):
    table = table_of(rows)
    weights = {name: data.draw(st.integers(1, 3)) for name in table.benchmarks}
    result = core.recommend(table, size, weights=weights)
    assert len(set(result.models)) == min(size, len(rows))

    def value(names):
        return table.scores.loc[names].max() @ pd.Series(weights)

    for place in range(len(result.models)):
        earlier = result.models[:place]
        best = max(value([*earlier, other]) for other in rows)
        assert value(result.models[: place + 1]) == pytest.approx(best)
    assert result.radius == pytest.approx(
        core.cover_radius(-table.scores.to_numpy(), result.indices)
    )
    assert core.recommend(table, 1, weights=weights).models == result.models[:1]


@pytest.mark.parametrize(("n_benchmarks", "confidence"), [(3, 3 / 4), (9, 9 / 10), (24, 23 / 25)])
@pytest.mark.parametrize("seed", range(4))
def test_the_bound_is_the_ranked_regret_on_hidden_benchmarks(seed, n_benchmarks, confidence):
    scores = random_table(seed, n_benchmarks=n_benchmarks)
    result, risks = core.recommend(scores, 2, scale="raw"), (scores.max() - scores).to_numpy()
    assert result.models == scores.index[plain_greedy(risks, 2)].tolist()
    assert result.confidence == pytest.approx(confidence)
    if n_benchmarks > 3:  # With fewer, a list of two can gain nothing, and ties decide.
        assert result.loss_bound == pytest.approx(plain_bound(risks, 2))


def test_the_bound_holds_as_often_as_it_claims():
    held = []
    for seed in range(200):
        scores = random_table(seed, n_benchmarks=5)
        task = scores.pop("task 4")
        result = core.recommend(as_given(scores), 2, scale="raw")
        held.append(task.max() - task[result.models].max() <= result.loss_bound)
    assert result.confidence == 0.8
    assert 0.75 <= np.mean(held) <= 0.92


@given(st.floats(0.1, 0.99))
def test_the_odds_never_claim_more_than_the_confidence(confidence):
    held, out_of = map(int, describe.recommendation.odds(confidence).split(" of "))
    assert Fraction(held, out_of) <= confidence + 1e-6


def test_one_benchmark_claims_nothing_and_the_whole_table_loses_nothing():
    one = core.recommend(table_of({"A": (1,), "B": (2,), "C": (3,)}), 2)
    assert (one.models, one.loss_bound, one.confidence) == (["C", "B"], None, 0)
    whole = core.recommend(table_of(FIVE), 9)
    assert (len(whole.models), whole.loss_bound, whole.confidence) == (5, 0, 1)


def test_a_group_counts_as_one_task():
    scores = random_table(0, n_benchmarks=4)
    scores["copy"] = scores["task 0"]
    assert core.recommend(scores, 2, groups=[["task 0", "copy"]]).confidence == pytest.approx(4 / 5)


def test_weights_move_the_list_and_a_heavy_one_lowers_the_confidence():
    assert core.recommend(table_of(FIVE), 1, weights={"b": 9}).models == ["D"]
    assert core.recommend(table_of(FIVE), 1, weights=["b=0"]).models == ["A"]
    scores = random_table(1)
    heavy = core.recommend(scores, 2, weights={"task 0": 50})
    assert heavy.confidence < 0.6 < core.recommend(scores, 2).confidence


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"weights": {"A": 1}}, "Did you mean “a”"),
        ({"weights": {"a": -1}}, "from 0 to"),
        ({"weights": {"a": np.nan}}, "from 0 to"),
        ({"weights": {"a": 0, "b": 0}}, "Every weight is 0"),
        ({"weights": [1, 2]}, "needs a benchmark"),
        ({"missing": "guess"}, "estimate, drop"),
        ({"size": 0}, "number of models"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(core.InputError, match=cause):
        core.recommend(table_of(FIVE), **options)


def test_a_hole_is_estimated_and_marked_everywhere():
    scores = random_table(2)
    scores.loc["m07"] = scores.max() + 1
    scores.loc["m07", "task 3"] = np.nan
    before, result = scores.copy(), core.recommend(scores, 3)
    assert result.models[0] == "m07"
    assert list(result.estimated) == [("m07", "task 3")]
    assert scores["task 3"].median() < result.estimated["m07", "task 3"] <= scores["task 3"].max()
    assert result.to_frame()["estimated scores"].tolist() == ["task 3", "", ""]
    assert (
        json.loads(json.dumps(result.to_dict(), allow_nan=False))["radius_is_certificate"] is False
    )
    assert describe.recommendation.mean(result, 0).startswith("≈")
    assert core.recommend(scores, 3, missing="drop").left_out == cover(scores).left_out == ["m07"]
    pd.testing.assert_frame_equal(scores, before)


def test_estimates_beat_column_means_and_are_cautious_with_few_scores():
    truth = random_table(3, n_models=80, n_benchmarks=12)
    holed = truth.mask(np.random.default_rng(0).random(truth.shape) < 0.2)
    estimated = core.recommend(holed).estimated
    errors = [value - truth.loc[cell] for cell, value in estimated.items()]
    by_means = [truth[cell[1]].mean() - truth.loc[cell] for cell in estimated]
    assert np.std(errors) < 0.85 * np.std(by_means)

    truth.loc["boaster"] = [truth.iloc[:, 0].quantile(0.95), *[np.nan] * 11]
    assert "boaster" not in core.recommend(truth, 3).models


def test_row_and_column_order_do_not_matter():
    scores = random_table(4).round().mask(np.random.default_rng(1).random((30, 9)) < 0.1)
    first, second = core.recommend(scores), core.recommend(scores.iloc[::-1, ::-1])
    assert (first.models, first.loss_bound) == (second.models, pytest.approx(second.loss_bound))


def test_costs_stand_beside_quality_and_do_not_steer():
    result = core.recommend(b"model,a,b,cost\nA,90,80,9\nB,70,85,1\nC,60,60,2\nD,75,70,\n", 2)
    assert result.to_dict()["costs"] == {"A": {"cost": 9}, "B": {"cost": 1}}
    found = cost_against_quality(result.comparison, "cost")
    assert (found.best.tolist(), found.known.tolist()) == ([1, 0], [0, 1, 2])


def test_the_notebook_display_keeps_names_as_text():
    html = core.recommend(table_of({"<b>A": (1, 2), "B": (2, 1), "C": (0, 0)}), 2)._repr_html_()
    assert "&lt;b&gt;A" in html
    assert "<b>A" not in html


@pytest.mark.slow
def test_on_real_tables_it_is_as_good_as_the_plain_greedy_portfolio(real_data):
    ours, plain = [], []
    for scores in read_corpus(real_data / "corpus").values():
        for rest, hidden in folds(scores, 6):
            regret = (hidden.max() - hidden) / np.ptp(hidden)
            risks = ((rest.max() - rest) / (rest.max() - rest.min()).replace(0, 1)).to_numpy()
            ours.append(regret[core.recommend(as_given(rest), 3, scale="range").models].min())
            plain.append(regret.iloc[plain_greedy(risks, 3)].min())
    assert np.mean(ours) <= 1.02 * np.mean(plain)


def test_models_are_compared_only_through_a_chain_of_shared_benchmarks():
    apart = b"model,a,b,c\nA,70,,\nB,,40,30\nC,50,,\n"
    with pytest.raises(core.InputError, match="both of “B” and of “A” and “C”"):
        core.recommend(apart, 2)
    assert core.recommend(apart + b"D,60,45,\n", 1).models == ["A"]


def test_a_weight_counts_in_the_bound_wherever_its_benchmark_stands():
    scores = pd.DataFrame(np.random.default_rng(0).uniform(20, 90, (12, 300)), list("ABCDEFGHIJKL"))
    scores = scores.add_prefix("accuracy ")
    for name in sorted(scores)[:2]:
        result = core.recommend(scores, 2, weights={name: 1000})
        assert name in result.hidden.losses
        assert result.confidence < 0.6


def test_a_weight_too_large_to_add_up_is_refused():
    with pytest.raises(core.InputError, match="to a billion"):
        core.recommend(b"model,a,b\nA,1,2\nB,2,1\n", 1, weights={"a": 1e308, "b": 1e308})


def test_near_copies_count_once_without_being_grouped():
    three = random_table(0, n_benchmarks=3)
    copies = pd.concat([three.add_suffix(f" take {n}") for n in range(4)], axis=1)
    copies += np.random.default_rng(0).normal(size=copies.shape)
    result, alone = core.recommend(copies, 2), core.recommend(three, 2)
    assert (result.confidence, len(result.hidden.losses)) == (alone.confidence, 3)
    assert result.loss_bound == pytest.approx(alone.loss_bound, abs=3)
    assert "counts near-copies as one" in " ".join(result.to_dict()["caveats"])


def test_benchmarks_that_all_agree_closely_are_no_copies():
    scores = random_table(0) / 20 + np.arange(30)[:, None]
    assert core.recommend(scores, 2).confidence == 0.9


@pytest.mark.slow
def test_on_real_tables_the_bound_holds_with_most_cells_missing(real_data):
    rng, held, claimed = np.random.default_rng(1), [], []
    for scores in read_corpus(real_data / "corpus").values():
        for rest, hidden in [*folds(scores, 6)] * 2:
            ten = rest.sample(min(10, rest.shape[1]), axis=1, random_state=rng)
            holed = ten.mask(rng.random(ten.shape) < 0.6)
            result = core.recommend(as_given(holed), 3, scale="range")
            held.append(
                (hidden.max() - hidden[result.models].max()) / np.ptp(hidden) <= result.loss_bound
            )
            claimed.append(result.confidence)
    assert np.mean(held) >= np.mean(claimed) - 0.03


@given(small_rows(), st.sampled_from(["raw", "range", "rank"]), st.sampled_from(["", "a", "abcd"]))
def test_best_on_average_has_the_best_mean_shown(rows, scale, lower):
    result = core.recommend(table_of(rows, lower=lower), 9, scale=scale)
    if result.reasons[0].kind == "best mean":
        assert result.quality[0] == pytest.approx(max(result.quality))


def test_a_first_place_that_the_names_decide_is_called_a_tie():
    result = core.recommend(b"model,acc,f1\nAnt,80,60\nBee,60,80\nCat,50,50")
    assert result.to_frame()["why"][0] == "tied for the best average"


def test_a_cost_that_decides_the_first_place_is_named():
    table = b"model,a,b,cost\nA,80,80,90\nB,78,78,1\nC,40,40,0.5\n"
    result = core.recommend(table, 2, benchmarks=["a", "b", "cost"])
    assert result.to_frame()["why"][0] == "best when cost counts too"


@pytest.mark.parametrize(
    ("column", "cells", "verb"),
    [
        ("FPS", (90, 20, 10), "adds"),
        ("latency", (10, 80, 90), "saves"),
        ("WER", (10, 80, 90), "saves"),
    ],
)
def test_a_reason_goes_by_its_columns_direction(column, cells, verb):
    text = "model,accuracy,f1,{}\nAnt,10,10,{}\nBee,90,90,{}\nCat,20,20,{}".format(column, *cells)
    why = core.recommend(text.encode(), 2, benchmarks=["accuracy", "f1", column]).to_frame()["why"]
    assert why.iloc[1].startswith(verb)
    assert why.iloc[1].endswith(column)


def test_a_model_that_ties_with_the_first_is_no_runner_up():
    result = core.recommend(b"model,a,b\nA,80,70\nB,80,70\nC,60,50\n", 3)
    assert [why.kind for why in result.reasons] == ["tied", "tied", "backup"]
