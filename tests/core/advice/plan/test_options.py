"""Money, a margin, the user's own candidates, and how many models she sets up."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope import core
from paretoscope.core.advice.comparison import compare
from paretoscope.core.advice.item_files import template
from paretoscope.core.advice.plan import PlanOptions
from paretoscope.core.advice.plan.allocation import Outlook
from paretoscope.core.examples import EXAMPLES
from tests.support.advice import small_rows, table_of
from tools.report_plan import follow

PRICED = b"model,a,b,c,price\nbig,80,82,79,10\nmid,81,80,78,2\nsmall,50,55,52,0.1\nnew,70,70,70,\n"
LLM = core.read_table(EXAMPLES["llm"].path)


def results_of(rates, n):
    draws = np.random.default_rng(0).random(n)
    return pd.DataFrame({name: 1.0 * (draws < rate) for name, rate in rates.items()}).T.add_prefix(
        "q"
    )


@given(small_rows(), st.floats(0.01, 300), st.sampled_from([0, 0.05]), st.integers(1, 4), st.data())
def test_money_and_the_number_of_models_are_never_exceeded(rows, money, margin, most, data):
    prices = {name: data.draw(st.sampled_from([0, 0.3, 1, 7])) for name in rows}
    options = PlanOptions(budget=money, cost=prices, margin=margin, max_models=most, max_items=300)
    outcomes = np.random.default_rng(0).integers(0, 2, (len(rows), 300)).astype(float)
    plans = follow(compare(table_of(rows)), outcomes, options)
    last = plans[-1]
    assert last.spent == pytest.approx(sum(one.items * prices[one.name] for one in last.candidates))
    assert last.spent <= money + 1e-6
    assert sum(one.items > 0 for one in last.candidates) <= most
    assert len(plans) <= 25
    assert last.headline


@given(st.integers(0, 999), st.sampled_from([0, 0.3, 5]))
def test_each_draws_answer_is_the_cheapest_within_the_margin(seed, margin):
    rng = np.random.default_rng(seed)
    draws, prices = rng.normal(size=(20, 5)), rng.integers(1, 4, 5).astype(float)
    for draw, answer in zip(draws, Outlook(draws, prices, margin).answers, strict=True):
        good = [at for at in range(5) if draw[at] >= draw.max() - margin]
        assert answer == min(good, key=lambda at: (prices[at], -draw[at]))


def test_a_margin_asks_for_the_cheapest_model_that_is_good_enough():
    results = results_of({"big": 0.82, "mid": 0.8, "small": 0.5}, 600)
    assert core.plan(PRICED, results, cost="price").choice == "big"
    plan = core.plan(PRICED, results, cost="price", margin=0.06)
    assert (plan.choice, plan.spent) == ("mid", pytest.approx(600 * 12.1))
    assert plan.chance_within >= plan.chance_best > 0.9
    assert "within 6 points of the best of the 3 candidates" in plan.headline
    assert "Without a price, and so not among the candidates: “new”." in plan.warnings


def test_cheap_models_are_candidates_even_far_down_a_long_table():
    plan = core.plan(LLM, budget=9000, cost="Size (B)", margin=0.1)
    assert min(one.price for one in plan.candidates) < 10


def test_a_margin_in_points_on_results_from_0_to_1_is_refused():
    with pytest.raises(core.InputError, match=r"give 0\.03"):
        core.plan(PRICED, results_of({"big": 0.8}, 30), cost="price", margin=3)


def test_her_own_candidate_is_tested_at_once_and_not_buried():
    first = core.plan(LLM, budget=500, also=["my fine-tune"], current="gpt2")
    assert {"my fine-tune", "gpt2"} <= first.next.keys()
    chances = {one.name: one.chance_best for one in first.candidates}
    assert chances["my fine-tune"] > 2 * np.mean(list(chances.values()))
    plan = core.plan(
        LLM, results_of({"my fine-tune": 0.9, "Qwen2-72B": 0.7}, 80), also="my fine-tune"
    )
    assert (plan.choice, plan.warnings) == ("my fine-tune", [])


def test_it_works_without_a_table():
    assert core.plan(None, [], budget=200, also=["x", "y"]).next == {"x": 10, "y": 10}
    plan = core.plan(None, results_of({"x": 0.5, "y": 0.8}, 60))
    assert (plan.choice, plan.warnings, plan.pareto_erm) == ("y", [], "y")
    assert "table" not in plan.headline + " ".join(plan.to_dict()["notes"][:1])
    with pytest.raises(core.InputError, match="no model to choose from"):
        core.plan(None, budget=100)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cost": "prise"}, "Did you mean “price”"),
        ({"cost": {"big": -1}}, "from 0 up"),
        ({"cost": "price", "also": ["mine"]}, "no price for “mine”"),
        ({"margin": -1}, "from 0 up"),
        ({"budget": 0}, "Leave it out"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(core.InputError, match=cause):
        core.plan(PRICED, **{"budget": 100} | options)


def test_a_diverged_model_changes_nothing_for_the_others():
    rng = np.random.default_rng(0)
    levels = {"Qwen2-72B": 8, "gemma-2-27b": 9, "Llama-3.1-70B": 9.5}
    losses = pd.DataFrame({name: rng.normal(mean, 1, 40) for name, mean in levels.items()}).T
    diverged = pd.concat([losses, pd.DataFrame([rng.normal(5e4, 1e4, 40)], ["phi-2"])])
    plan, without = (
        core.plan(LLM, each, higher_is_better=False, exclude="phi-2" if each is losses else ())
        for each in (diverged, losses)
    )
    assert (plan.choice, plan.not_competing) == ("Qwen2-72B", ("phi-2",))
    assert plan.chance_best == pytest.approx(without.chance_best, abs=0.05)


def test_copies_of_the_benchmarks_add_no_certainty():
    rng = np.random.default_rng(0)
    three = pd.DataFrame(
        60 + 8 * rng.normal(size=(20, 3)), [f"m{at}" for at in range(20)]
    ).add_prefix("task ")
    copies = pd.concat([three.add_suffix(f" take {n}") for n in range(4)], axis=1)
    once, often = (
        core.plan(each, budget=500) for each in (three, copies + 0.3 * rng.normal(size=(20, 12)))
    )
    assert often.chance_best == pytest.approx(once.chance_best, abs=0.03)


def test_a_name_that_a_spreadsheet_took_for_a_number_still_matches():
    plan = core.plan(
        b"model,a,b\n007,9,1\n1.10,1,9\nx,2,2\n", b"model,q1,q2\n7,1,0\n1.1,1,1\nx,0,0\n"
    )
    assert (len(plan.candidates), plan.matching.unmatched) == (3, {})


def test_zeros_and_ones_under_a_header_of_her_own_point_as_in_the_table_and_are_asked_about():
    table = b"model,accuracy,halluc\ngood,.8,.1\npoor,.8,.4\n"
    lines = "".join(f"good,q{n},{int(n < 2)}\npoor,q{n},{int(n < 15)}\n" for n in range(30))
    results = f"model,item,halluc\n{lines}".encode()
    for _ in range(2):
        plan = core.plan(table, results, lower=["halluc"], budget=200)
        assert (plan.choice, [one.kind for one in plan.questions]) == ("good", ["direction"])
        results = template(plan)
    assert not core.read_items(f"model,item,correct\n{lines}".encode()).questions


def test_error_rates_in_the_template_of_a_table_of_error_rates_do_not_choose_the_worst():
    table = b"model,clean WER,noisy WER\ngood,4,6\npoor,12,20\n"
    lines = "".join(f"good,item {n},{4 + n % 3}\npoor,item {n},{18 + n % 4}\n" for n in range(12))
    results = f"model,item,score\n{lines}".encode()
    for _ in range(2):
        plan = core.plan(table, results, budget=200)
        assert (plan.choice, [one.kind for one in plan.questions]) == ("good", ["direction"])
        results = template(plan)
    assert core.plan(table, results, higher_is_better=True).choice == "poor"
    with pytest.raises(core.InputError, match="say which way"):
        core.run(table, lambda model, items: items, range(9), budget=9)


def test_precise_scores_or_one_outlier_do_not_make_a_model_diverged():
    rng = np.random.default_rng(0)
    close = pd.DataFrame(rng.normal([[90], [86]], 0.2, (2, 40)), ["big", "small"])
    assert core.plan(None, close, cost={"big": 10, "small": 1}, margin=5).choice == "small"
    losses = pd.DataFrame(rng.normal([[1], [2]], 0.3, (2, 15)), ["good", "bad"])
    losses.iloc[0, 3] += 100
    assert core.plan(None, losses, higher_is_better=False).not_competing == ()


def test_free_models_are_tested_on_any_budget():
    assert (
        sum(core.plan(None, budget=1, also=["a", "b"], cost={"a": 0, "b": 0}).next.values()) > 100
    )
