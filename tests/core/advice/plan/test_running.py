import shutil
from collections import Counter
from pathlib import Path
from threading import Barrier

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope import core
from paretoscope.core.advice.plan import calls
from tests.support.advice import table_of

RATES = {"A": 0.6, "B": 0.75, "=C": 0.7, "D": 0.3}
TABLE = table_of({"A": (70, 60, 66), "B": (62, 70, 64), "=C": (60, 61, 70), "D": (61, 62, 60)})
ITEMS = range(400)
LUCK = dict(zip(RATES, np.random.default_rng(0).random((4, len(ITEMS))), strict=True))


class Judge:
    """An `evaluate` that counts what it is asked. `trouble(model, item)` may raise, or say to fail."""

    def __init__(self, trouble=lambda model, item: False):
        self.asked, self.trouble = Counter(), trouble

    def __call__(self, model, items):
        self.asked.update((model, item) for item in items)
        return [
            None if self.trouble(model, item) else LUCK[model][item] < RATES[model]
            for item in items
        ]


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(calls, "_FIRST_PAUSE", 0)


def run(judge, budget=400, items=ITEMS, **options):
    return core.run(TABLE, judge, items, budget=budget, on_round=None, **options)


def test_it_finds_the_winner_and_its_log_gives_plan_the_same_answer(tmp_path, capsys):
    judge, log = Judge(), tmp_path / "log.csv"
    result = core.run(TABLE, judge, ITEMS, budget=600, log_file=log)
    assert (result.choice, result.next, result.used) == ("B", {}, judge.asked.total())
    assert set(judge.asked.values()) == {1}
    assert core.plan(TABLE, log, budget=600, max_items=400).candidates == result.candidates
    assert "Round 2 of 10: 60 of 600 spent. Leading: " in capsys.readouterr().err
    assert "\n=" not in log.read_text("utf-8")


def test_the_items_are_shuffled_once_and_all_models_meet_them_in_that_order():
    run(judge := Judge())
    orders = [[item for name, item in judge.asked if name == model] for model in RATES]
    longest = max(orders, key=len)
    assert longest != sorted(longest)
    assert all(order == longest[: len(order)] for order in orders)


@settings(max_examples=25)
@given(st.integers(1, 200), st.sampled_from([0, 0.2, 0.7]), st.sampled_from([1, 3]), st.booleans())
def test_the_budget_is_never_exceeded(budget, failing, workers, is_money):
    rng = np.random.default_rng(budget)
    judge = Judge(lambda model, item: rng.random() < failing)
    prices = {"A": 0.3, "B": 2.0, "=C": 1.0, "D": 0.1} if is_money else dict.fromkeys(RATES, 1)
    result = run(judge, budget, workers=workers, cost=prices if is_money else None)
    spent = sum(n * prices[model] for (model, _), n in judge.asked.items())
    assert result.spent == pytest.approx(spent)
    assert spent <= budget + 1e-6


@pytest.mark.parametrize("workers", [1, 3])
def test_after_an_interruption_it_goes_on_and_pays_for_nothing_twice(tmp_path, workers):
    log, judge, turns = tmp_path / "log.csv", Judge(), iter(range(999))

    def interrupted(model, items):
        if next(turns) == 9:
            raise KeyboardInterrupt
        return judge(model, items)

    with pytest.raises(KeyboardInterrupt):
        run(interrupted, log_file=log, workers=workers)
    with log.open("a") as file:
        file.write("B,item 3 of s")
    result = run(judge, log_file=log)
    assert set(judge.asked.values()) == {1}
    assert result.used == judge.asked.total() + sum(result.failures.evaluations.values()) <= 400
    assert len(result.failures.evaluations) == 1
    paid = judge.asked.total()
    assert run(judge, log_file=log).candidates == result.candidates
    assert (judge.asked.total(), list(tmp_path.iterdir())) == (paid, [log])


@pytest.mark.parametrize("other", [range(1, 401), range(300), range(399, -1, -1)])
def test_a_log_made_for_other_items_is_refused_and_left_alone(tmp_path, other):
    run(Judge(), 40, log_file=(log := tmp_path / "log.csv"))
    before = log.read_bytes()
    with pytest.raises(core.InputError, match="made for other items"):
        run(Judge(), items=other, log_file=log)
    assert log.read_bytes() == before


def test_a_file_that_is_no_log_is_refused_and_left_alone(tmp_path):
    (table := tmp_path / "table.csv").write_text("model,a\nA,1")
    with pytest.raises(core.InputError, match="is not a log"):
        run(Judge(), log_file=table)
    assert table.read_text() == "model,a\nA,1"


def test_a_log_of_the_first_format_is_resumed(tmp_path):
    """Never edit the sample: every later release must go on from it."""
    log, judge = shutil.copy(Path(__file__).with_name("log-1.csv"), tmp_path), Judge()
    result = run(judge, 100, log_file=log)
    assert (result.used, judge.asked.total()) == (100, 60)
    assert not pd.read_csv(log, na_values="error").dropna().duplicated(["model", "item"]).any()


@pytest.mark.parametrize(
    "fault",
    [
        lambda items: 1 / 0,
        lambda items: [np.nan] * len(items),
        lambda items: [1] * 999,
        lambda items: dict.fromkeys(items, 1),
    ],
)
def test_a_model_that_keeps_failing_is_dropped_cheaply_and_named(fault):
    judge = Judge()
    result = run(lambda model, items: fault(items) if model == "A" else judge(model, items))
    assert list(result.failures.dropped) == ["A"]
    assert result.used - judge.asked.total() < 25
    assert result.warnings[0].startswith("Dropped after failing again and again: “A”")


def test_a_passing_fault_is_retried():
    judge, turns = Judge(), iter(range(9999))
    result = run(lambda model, items: 1 / 0 if next(turns) % 4 == 0 else judge(model, items))
    assert result.failures.dropped == {}
    assert sum(result.failures.lost_items.values()) < 0.05 * judge.asked.total()
    assert result.used > judge.asked.total() > 0


@pytest.mark.parametrize("batch_size", [1, 100])
def test_items_that_fail_for_everyone_drop_no_model(batch_size):
    judge = Judge(lambda model, item: item % 5 == 0)
    assert run(judge, 2000, batch_size=batch_size).failures.dropped == {}
    assert max(judge.asked.values()) == 3


def test_failures_that_decide_the_winner_are_said_to():
    result = run(Judge(lambda model, item: model == "A" and LUCK["A"][item] > 0.6), 600)
    assert (result.choice, result.gaps_favour in ("B", "=C")) == ("A", True)
    assert "those failures decide the choice" in " ".join(result.warnings)


def test_a_function_that_never_works_ends_the_run_with_its_error():
    with pytest.raises(core.InputError, match=r"No call has given a score.*KeyError") as raised:
        run(lambda model, items: {}["oops"])
    assert isinstance(raised.value.__cause__, KeyError)


def test_calls_run_side_by_side():
    both, judge, turns = Barrier(2, timeout=30), Judge(), iter(range(999))

    def meeting(model, items):
        if next(turns) < 2:
            both.wait()
        return judge(model, items)

    assert run(meeting, workers=2).candidates == run(Judge()).candidates


def test_rows_of_a_frame_losses_and_clusters_reach_the_log(tmp_path):
    frame, log = pd.DataFrame({"x": np.linspace(0, 1, 60)}), tmp_path / "log.csv"
    options = {"also": ["near", "far"], "budget": 80}
    result = core.run(
        None,
        lambda model, rows: rows["x"] + (model == "far"),
        frame,
        higher_is_better=False,
        clusters=np.arange(60) // 3,
        log_file=log,
        on_round=None,
        **options,
    )
    again = core.plan(None, log, **options)
    assert (result.choice, again.choice, again.higher_is_better) == ("near", "near", False)
    assert again.clustering == pytest.approx(result.clustering)


def test_an_outage_stops_the_run_with_its_results_and_the_rest_of_its_budget(tmp_path):
    judge, log = Judge(), tmp_path / "log.csv"
    stopped = run(lambda *call: judge(*call) if judge.asked.total() < 150 else 1 / 0, log_file=log)
    assert (stopped.stop, stopped.failures.dropped, stopped.candidates[0].items > 0) == (
        "outage",
        {},
        True,
    )
    assert stopped.used < 250
    assert "all calls were failing" in stopped.warnings[0]
    assert run(judge, log_file=log).stop != "outage"


def test_a_call_that_a_crash_cut_short_counts_against_the_budget(tmp_path):
    log, crashed = tmp_path / "log.csv", tmp_path / "crashed"
    crashed.mkdir()

    def copy_the_files(model, items):
        for file in (log, tmp_path / "log.csv.calls"):
            shutil.copy(file, crashed)
        return [1] * len(items)

    run(copy_the_files, 40, log_file=log)
    result = run(judge := Judge(), 40, log_file=crashed / "log.csv")
    assert (judge.asked.total(), result.used) == (0, 40)


def test_two_runs_cannot_share_a_log(tmp_path):
    def nested(model, items):
        with pytest.raises(core.InputError, match="Another run"):
            run(Judge(), log_file=tmp_path / "log.csv")
        return [1] * len(items)

    assert not run(nested, 4, log_file=tmp_path / "log.csv").failures.evaluations


def test_items_that_json_cannot_hold_are_told_apart(tmp_path):
    run(lambda model, items: [1] * len(items), 4, [{(1, 2): b"a"}], log_file=tmp_path / "log.csv")
    with pytest.raises(core.InputError, match="other items"):
        run(Judge(), 4, [{(1, 2): b"b"}], log_file=tmp_path / "log.csv")


def test_a_few_items_that_fail_a_whole_call_waste_little():
    judge = Judge(lambda model, item: item % 50 == 0 and 1 / 0)
    result = run(judge, 1000, also=["A", "B", "=C"], rounds=4)
    assert sum(result.failures.evaluations.values()) < 0.3 * result.used


def test_a_logs_lost_items_are_a_question_for_plan(tmp_path):
    log = tmp_path / "log.csv"
    run(Judge(lambda model, item: model == "A" and LUCK["A"][item] > 0.6), 600, log_file=log)
    plan = core.plan(TABLE, log)
    assert ([one.kind for one in plan.questions], plan.choice != "A") == (["failures"], True)
