import itertools
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from paretoscope import core
from paretoscope.core.advice import describe
from paretoscope.core.advice.comparison import Constraints, compare
from paretoscope.core.advice.pick import pick
from paretoscope.core.advice.pick.evidence import chance_best
from paretoscope.core.advice.shortlist import choose
from tests.support.advice import table_of

TABLE = table_of({"Ant": (90, 40), "Bee": (70, 70), "Cat": (30, 90), "Dog": (10, 10)})
THREE = core.shortlist(TABLE, t=0)
GAP = np.nan


def results(**rows):
    frame = pd.DataFrame(rows).T.add_prefix("q").rename_axis("model")
    return frame.to_csv().encode()


def test_weights_and_intervals_match_their_definitions():
    ant, bee = np.random.default_rng(0).random((2, 30))
    for prior, start in [("uniform", [1, 1]), ("leaderboard", [1 / 2, 1])]:
        picked = pick(THREE, results(Ant=ant, Bee=bee), prior=prior)
        raw = start * np.exp(np.sqrt(8 * 30 * np.log(2 / 0.05)) * np.mean([ant, bee], axis=1))
        assert picked.to_dict()["weights"]["Ant"] == pytest.approx(raw[0] / raw.sum())
    interval = stats.ttest_rel(ant, bee).confidence_interval()
    assert picked.models[1].margin == pytest.approx((interval.high - interval.low) / 2)
    assert picked.untested == ("Cat",)


def test_the_bootstrap_matches_all_resamples():
    losses = np.array([[0, 1, 0, 1], [1, 0, 0, 1], [1, 1, 1, 0.0]])
    sums = losses[:, list(itertools.product(range(4), repeat=4))].sum(axis=2)
    best = sums == sums.min(axis=0)
    assert chance_best(losses, np.arange(losses.shape[1])) == pytest.approx(
        (best / best.sum(axis=0)).mean(axis=1), abs=0.03
    )


def test_pooled_items_give_the_normal_limit():
    losses = np.random.default_rng(1).random((2, 50_001))
    z = stats.ttest_rel(losses[1], losses[0]).statistic
    assert chance_best(losses, np.arange(losses.shape[1]))[0] == pytest.approx(
        stats.norm.cdf(z), abs=0.04
    )


def test_a_tie_goes_to_the_better_benchmark_mean():
    picked = pick(THREE, results(Ant=[0.3, 0], Bee=[0.1, 0.2]))
    assert (picked.choice, picked.tied, picked.items_needed) == ("Bee", ["Ant"], None)
    assert "no saying how many" in describe.pick.more_items(picked)


def test_skipping_hard_items_does_not_win():
    picked = pick(THREE, results(Ant=[1, 1, 1, 0, *[GAP] * 4], Cat=[1] * 4 + [0] * 4))
    assert (picked.choice, picked.gaps, picked.n_items) == ("Cat", "shared", 4)
    assert "only the 4 of 8 items" in " ".join(describe.pick.notes(picked))


def test_scattered_gaps_count_as_the_worst_result():
    picked = pick(THREE, results(Ant=[GAP, 1, 0], Bee=[1, GAP, 1], Cat=[0, 0, GAP]))
    assert picked.gaps == "worst"
    assert [entry.score for entry in picked.models] == pytest.approx([2 / 3, 1 / 3, 0])


def test_one_lucky_result_is_set_aside():
    picked = pick(THREE, results(Ant=[1, *[GAP] * 9], Bee=[0, 1] * 5, Cat=[0] * 10))
    assert (picked.choice, picked.set_aside, picked.n_items) == ("Bee", ("Ant",), 10)


def test_models_without_a_common_item_are_refused():
    with pytest.raises(core.InputError, match="same item"):
        pick(THREE, results(Ant=[1, GAP], Bee=[GAP, 1]))


@pytest.mark.parametrize(("n", "needed"), [(3, 6), (6, None)])
def test_a_clean_sweep_needs_six_items(n, needed):
    picked = pick(THREE, results(Ant=[1] * n, Bee=[0] * n))
    assert (picked.needs_more_items, picked.items_needed) == (needed is not None, needed)


def test_the_suggested_number_of_items_usually_suffices():
    ant, bee = np.array([1] * 12 + [0] * 8), np.array([0] * 5 + [1] * 9 + [0] * 6)
    needed = pick(THREE, results(Ant=ant, Bee=bee)).items_needed
    drawn = np.random.default_rng(0).integers(20, size=(1000, needed))
    found = stats.ttest_rel(ant[drawn], bee[drawn], axis=1).pvalue < 0.05
    assert found.mean() == pytest.approx(0.8, abs=0.07)


def test_other_models_are_told_of_but_not_picked():
    picked = pick(THREE, results(**{"a NT": [1, 0], "Bea": [0, 0], "Dog": [1, 1]}))
    assert (picked.choice, picked.matching.respelled) == ("Ant", {"a NT": "Ant"})
    assert picked.matching.unmatched == {"Bea": "Bee"}
    assert describe.pick.outsider(picked).startswith("“Dog” (not shortlisted) did better")
    picked = pick(THREE, results(Dog=[1, 1], Eel=[0, 1]))
    assert (picked.choice, picked.among_shortlist) == ("Dog", False)
    with pytest.raises(core.InputError, match="For “Bea”, the nearest is “Bee”"):
        pick(THREE, results(Bea=[1, 0]))


def test_a_model_that_is_ruled_out_is_never_picked():
    one = choose(compare(TABLE, constraints=Constraints(exclude=("Dog",))), size=1)
    picked = pick(one, results(Dog=[1, 1], Eel=[0, 1]))
    assert (picked.choice, picked.did_better[0].status) == ("Eel", "ruled out")
    with pytest.raises(core.InputError, match="ruled out"):
        pick(one, results(Dog=[1, 1]))


def test_a_partly_filled_template_is_read():
    filled = b"model,item,score\nAnt,1,0\nBee,1,\nCat,1,1\nAnt,2,\nCat,2,\n"
    picked = pick(THREE, filled)
    assert (picked.choice, picked.n_items, picked.untested) == ("Cat", 1, ("Bee",))


@pytest.mark.slow
@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.tuples(*[st.sampled_from([0, 2, 7, GAP])] * 4), min_size=1, max_size=9))
def test_turning_the_scores_over_changes_nothing(items):
    rows = dict(zip(TABLE.scores.index, np.array(items, dtype=float).T, strict=True))
    try:
        picked = pick(THREE, results(**rows))
    except core.InputError:
        return
    turned = results(**{name: 50 - 3 * row for name, row in rows.items()})
    record = json.loads(json.dumps(picked.to_dict(), allow_nan=False))
    other = pick(THREE, turned, higher_is_better=False).to_dict()
    assert other["choice"] == record["choice"]
    for key in ("weights", "chance_best"):
        assert other[key] == pytest.approx(record[key])
        assert sum(record[key].values()) == pytest.approx(1)
    assert picked.choice in describe.pick.headline(picked)
    assert picked.to_frame()["status"][0] == "the pick"


@pytest.mark.parametrize("name", ["alpaca_eval2_per_instruction", "swebench_verified_bash_only"])
def test_real_items_give_the_best_mean_of_the_shortlist(real_data, name):
    wide = pd.read_csv(real_data / "items" / f"{name}.csv", index_col=0)
    old, new = wide.iloc[:, ::2], wide.iloc[:, 1::2]
    table = old.T.groupby(lambda item: item.split("_")[0]).mean().T
    listed = core.shortlist(table.to_csv().encode())
    picked = pick(listed, new.to_csv().encode())
    means = new.loc[listed.names].dropna(axis=1).mean(axis=1)
    assert means[picked.choice] == means.max() == pytest.approx(picked.models[0].score)
    assert (len(picked.models), picked.matching.unmatched) == (len(wide), {})


def test_a_clearly_better_model_outside_the_list_leads_the_verdict():
    listed = core.shortlist(b"model,a,b\nA,90,90\nB,80,95\nC,10,10\n", 2)
    solved = {"A": 63, "B": 20, "C": 92}
    results = pd.DataFrame({name: np.arange(100) < n for name, n in solved.items()}).T
    picked = core.pick(listed, results)
    assert [entry.name for entry in picked.clearly_better] == ["C"]
    assert picked.to_dict()["headline"].startswith("“C”")
    assert "No more items" not in picked.to_dict()["headline"]


def test_gaps_that_decide_the_winner_are_given_both_ways():
    results = pd.DataFrame(
        {"A": np.where(np.arange(60) < 37, 1, np.nan), "B": np.arange(60) % 10 < 7}
    ).T
    picked = core.pick(core.shortlist(b"model,a,b\nA,90,80\nB,80,90\n"), results.astype(float))
    other = picked.if_gaps_fail
    assert (picked.choice, other.winner, picked.needs_more_items) == ("A", "B", True)
    assert (other.score, other.score_of_choice) == pytest.approx((42 / 60, 37 / 60))


def test_copies_of_an_item_in_one_cluster_add_no_certainty():
    board = core.shortlist(b"model,a,b\nA,1,0\nB,0,1\n", 2)
    scores = np.random.default_rng(0).random((2, 12))
    alone = pick(board, pd.DataFrame(scores, ["A", "B"]).add_prefix("q"))
    copies = pd.DataFrame(np.repeat(scores, 20, axis=1), ["A", "B"]).add_prefix("q")
    grouped = pick(board, core.read_items(copies, clusters=np.repeat(np.arange(12), 20)))
    assert grouped.models[1].margin == pytest.approx(alone.models[1].margin)
    assert grouped.models[0].chance_best == pytest.approx(alone.models[0].chance_best, abs=0.04)
    assert grouped.needs_more_items
    assert not pick(board, copies).needs_more_items
