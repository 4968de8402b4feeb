import io
import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope import core
from paretoscope.core.advice import describe
from paretoscope.core.advice.comparison import compare
from paretoscope.core.advice.item_files import next_runs, simulated_round, template
from paretoscope.core.advice.plan import PlanOptions
from paretoscope.core.advice.plan.entrants import Oddities
from paretoscope.core.examples import EXAMPLES
from tests.support.advice import FIVE, small_rows, table_of
from tools.report_plan import evenly, follow, halving

THREE = table_of({"A": (70, 60, 66), "B": (62, 70, 64), "C": (60, 61, 70)})


def results_of(rates, n, seed=0):
    rng = np.random.default_rng(seed)
    rows = {name: (rng.random(n) < rate).astype(float) for name, rate in rates.items()}
    return pd.DataFrame(rows, index=[f"q{item}" for item in range(n)]).T


@given(small_rows(), st.integers(1, 400), st.integers(0, 9))
def test_following_the_plan_ends_within_the_budget(rows, budget, seed):
    comparison = compare(table_of(rows))
    outcomes = np.random.default_rng(seed).integers(0, 2, (len(rows), budget)).astype(float)
    plans = follow(comparison, outcomes, PlanOptions(budget=budget))
    assert len(plans) <= 13
    assert plans[-1].stop
    for plan in plans:
        assert plan.used + sum(plan.next.values()) <= budget
        assert sum(one.chance_best for one in plan.candidates) == pytest.approx(1)
        json.dumps(plan.to_dict(), allow_nan=False)


def test_it_depends_only_on_the_table_and_the_results():
    results = results_of({"A": 0.6, "B": 0.5}, 30)
    first = core.plan(THREE, results, budget=300).to_dict()
    long = (
        results.rename_axis("model")
        .reset_index()
        .melt("model", var_name="item", value_name="score")
    )
    for again in (results.iloc[::-1], results.to_csv(index_label="model").encode(), long):
        second = core.plan(THREE, again, budget=300).to_dict()
        assert (second["next"], second["candidates"]) == (first["next"], first["candidates"])


def test_no_results_in_any_form_is_the_first_round():
    first = core.plan(THREE, budget=300)
    assert (first.round, sum(first.next.values())) == (1, 30)
    for empty in ([], pd.DataFrame(), pd.DataFrame(np.nan, ["A"], ["q1"]), template(first)):
        assert core.plan(THREE, empty, budget=300).next == first.next


def test_strong_results_overrule_the_table_and_end_the_tests():
    plan = core.plan(
        table_of(FIVE), results_of(dict.fromkeys("ABCD", 0.3) | {"E": 0.9}, 60), budget=9000
    )
    assert (plan.choice, plan.stop, plan.next) == ("E", "sure", {})
    assert plan.chance_best > 0.98


@pytest.mark.slow
def test_it_loses_less_than_testing_five_evenly_and_keeps_to_a_dozen_models():
    rng, lost = np.random.default_rng(0), []
    for _ in range(40):
        scores = 0.6 + 0.05 * rng.normal(size=(30, 1)) + 0.07 * rng.normal(size=(30, 7))
        table = compare(table_of({f"m{row:02}": 100 * scores[row, 1:] for row in range(30)}))
        rates, top = scores[:, 0], np.argsort(-scores[:, 1:].mean(axis=1))
        outcomes = 1.0 * (rng.random((30, 2000)) < rates[:, None])
        plan = follow(table, outcomes, PlanOptions(budget=2000))[-1]
        assert sum(one.items > 0 for one in plan.candidates) <= 12
        wide = follow(table, outcomes, PlanOptions(budget=2000, max_models=30))[-1]
        simple = top[evenly(outcomes[top[:5]], 2000)], top[halving(outcomes[top[:8]], 2000)]
        lost.append(rates.max() - rates[[int(plan.choice[1:]), int(wide.choice[1:]), *simple]])
    planned, with_any_models, even, halved = np.mean(lost, axis=0)
    assert with_any_models < 0.6 * even
    assert with_any_models < planned < 1.1 * halved


def test_the_pairing_of_items_makes_a_small_lead_sure():
    a = np.tile([1.0, 0.0], 100)
    b = np.where(np.arange(200) < 24, 0.0, a)
    shuffled = np.random.default_rng(0).permutation(b)
    two = table_of({"A": (60, 50), "B": (50, 60)})
    paired, unpaired = (
        core.plan(two, pd.DataFrame([a, other], ["A", "B"]), budget=999) for other in (b, shuffled)
    )
    assert paired.chance_best > 0.98 > 0.92 > unpaired.chance_best


def test_copies_within_a_cluster_add_no_certainty():
    once = results_of({"A": 0.7, "B": 0.5, "C": 0.5}, 20, seed=3)
    tenfold = pd.concat([once.add_suffix(f"-{copy}") for copy in range(10)], axis=1)
    clusters = {item: item.split("-")[0] for item in tenfold}
    chance = core.plan(THREE, once, budget=9000).chance_best
    assert core.plan(THREE, tenfold, budget=9000, clusters=clusters).chance_best == pytest.approx(
        chance, abs=0.05
    )
    assert core.plan(THREE, tenfold, budget=9000).chance_best > chance + 0.1


def test_ratings_work_on_any_scale_and_in_either_direction():
    rng = np.random.default_rng(0)
    ratings = pd.DataFrame(rng.integers(1, 5, (3, 25)) + np.array([[0], [1], [0]]), list("ABC"))
    plan = core.plan(THREE, ratings, budget=400)
    assert plan.choice == "B"
    for other, higher in ((100 * ratings + 7, True), (9 - ratings, False)):
        again = core.plan(THREE, other, budget=400, higher_is_better=higher)
        assert (again.choice, again.chance_best) == (
            "B",
            pytest.approx(plan.chance_best, abs=0.005),
        )


def test_a_tested_model_outside_the_table_can_win_but_a_ruled_out_one_cannot():
    results = results_of({"A": 0.4, "mine": 0.9}, 80)
    assert core.plan(THREE, results, budget=160).choice == "mine"
    plan = core.plan(THREE, results.rename({"mine": "B"}), budget=160, exclude="B")
    assert (plan.choice, plan.not_competing) == ("A", ("B",))


def test_skipping_hard_items_is_noticed():
    results = results_of({"A": 0.6, "B": 0.75, "C": 0.3}, 60, seed=1)
    results.loc["A"] = results.loc["A"].replace(0, np.nan)
    plan = core.plan(THREE, results, budget=400)
    assert (plan.choice, plan.gaps_favour) == ("A", "B")


def test_no_model_is_asked_for_more_items_than_there_are():
    assert max(core.plan(THREE, budget=5000, max_items=30).next.values()) == 30
    assert (
        core.plan(THREE, results_of(dict.fromkeys("ABC", 0.5), 9), budget=500, max_items=9).stop
        == "items"
    )


def test_the_template_goes_round_and_keeps_the_results_so_far():
    table, filled, used = core.read_table(EXAMPLES["llm"].path), None, 0
    for _ in range(3):
        plan = core.plan(table, filled, budget=600)
        lines = pd.read_csv(io.BytesIO(template(plan)))
        assert plan.used == used == lines["score"].count()
        assert lines[lines["score"].isna()]["model"].value_counts().to_dict() == plan.next
        assert not lines.duplicated(["model", "item"]).any()
        assert {name: len(items) for name, items in next_runs(plan).items()} == plan.next
        filled, used = simulated_round(plan), len(lines)


def test_the_template_keeps_the_direction_and_the_clusters():
    results = results_of({"A": 0.5, "B": 0.4}, 12)
    plan = core.plan(
        THREE, results, budget=300, higher_is_better=False, clusters=list("xxxyyyzzzwww")
    )
    again = core.plan(THREE, template(plan), budget=300)
    assert (again.higher_is_better, again.clustering, again.next) == (
        False,
        plan.clustering,
        plan.next,
    )


@pytest.mark.parametrize(
    "options",
    [
        {"budget": 0},
        {"budget": 2.5},
        {"budget": "9"},
        {"budget": 10**7},
        {"budget": 9, "rounds": 0},
        {"budget": 9, "higher_is_better": "lower"},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(core.InputError, match="must be"):
        core.plan(THREE, **options)


LADDER = table_of(
    {
        f"m{at}": (80 - 4 * at + at % 2, 80 - 4 * at, 78 - 4 * at - at % 3, 79 - 4 * at)
        for at in range(9)
    }
)


def test_a_model_that_does_far_better_than_its_place_gets_more_items():
    results = pd.concat([results_of({"m0": 0.72, "m1": 0.72}, 200), results_of({"m5": 1.0}, 15)])
    assert core.plan(LADDER, results, budget=2000).next["m5"] > 20


def test_a_poor_model_is_not_chosen_for_being_the_only_one_tested():
    assert core.plan(LADDER, results_of({"m8": 0.1}, 100), budget=100).choice == "m0"


def test_a_likelier_rival_is_named_after_all_that_is_said_of_the_choice():
    plan = core.plan(THREE, results_of({"A": 0.6, "B": 0.6, "C": 0.6}, 10), budget=100)
    choice, rival, last = plan.candidates
    chances = {choice: 0.3, rival: 0.6, last: 0.1}
    candidates = tuple(replace(one, chance_best=chance) for one, chance in chances.items())
    _, support = describe.plan.decision(replace(plan, candidates=candidates))
    assert support.index("You can expect it") < support.index(f"{rival.name} has a higher chance")


def test_odd_results_are_noticed():
    rates = {f"m{at}": 0.8 - 0.07 * at for at in range(9)}
    results = results_of(rates, 80)
    assert core.plan(LADDER, results, budget=999).oddities == Oddities()
    assert core.plan(LADDER, 1 - results, budget=999).oddities.oppose_table
    assert core.plan(LADDER, 0 * results, budget=999).oddities.are_all_equal
    results.iloc[0, 0] = 11
    assert core.plan(LADDER, results, budget=999).oddities.strays == (11,)


def test_a_template_saved_with_semicolons_and_decimal_commas_is_read():
    lines = "model;item;score\nA;item 1;1,157\nA;item 2;0,5\nB;item 1;2,25\nB;item 2;0,75\n"
    assert core.plan(THREE, lines.encode(), budget=99).candidates[0].score == 1.5
