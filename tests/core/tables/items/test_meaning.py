"""Direction, scale and failed attempts: what the file says counts, and the rest is asked."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope import core
from tests.support.advice import run_cli, write_rows
from tests.support.tool_files import file_of

BOARD = b"model,MMLU,GSM8K\nA,70,60\nB,60,70\n"
RATES = "model,q1,q2 / A,0.3,0.4 / B,0.1,0.2"


def read(rows, name="", **options):
    return core.read_items(file_of(rows.replace(" / ", "\n"), name), models=["A", "B"], **options)


def kinds(results):
    return [note.kind for note in results.note_records if note.doubt]


@pytest.mark.parametrize(
    ("rows", "name", "higher", "is_asked"),
    [
        ("model,item,wer / A,1,0.3 / B,1,0.1", "", False, False),
        ("model,item,metric,value / A,1,CER,0.3 / B,1,CER,0.1", "", False, False),
        ("model,item,score / A,1,0.3 / B,1,0.1", "", True, False),
        ("model,item,f1 / A,1,0.3 / B,1,0.1", "", True, False),
        ("model,q1,q2 / A,1,0 / B,pass,fail", "", True, False),
        ("model,item,value / A,1,0.3 / B,1,0.1", "", True, True),
        (RATES, "", True, True),
        (RATES, "clips_wer.csv", False, True),
        (RATES.replace("model", "WER"), "", False, True),
    ],
)
def test_the_direction_is_asked_only_where_it_is_unknown(rows, name, higher, is_asked):
    results = read(rows, name)
    assert (results.higher_is_better, kinds(results)) == (higher, ["direction"] * is_asked)
    for question in results.questions:
        answers = [read(rows, name, **option.read_options) for option in question.options]
        assert [(one.higher_is_better, one.doubts) for one in answers] == [
            (higher, []),
            (not higher, []),
        ]


def test_a_plan_warns_of_an_open_direction_until_it_is_given(capsys, tmp_path):
    path, board = write_rows(tmp_path, RATES), tmp_path / "board.csv"
    board.write_bytes(BOARD)
    assert "Higher results were taken" in core.plan(BOARD, path).to_dict()["warnings"][0]
    command = run_cli(capsys, "plan", board, "--results", path, "--results-lower", "--json").json
    for answer in (core.plan(BOARD, path, higher_is_better=False).to_dict(), command):
        assert (answer["choice"], answer["questions"], answer["warnings"]) == ("B", [], [])


def test_beside_a_table_of_error_rates_lower_is_taken_while_it_asks():
    plan = core.plan(b"model,AMI WER,Call WER\nA,9,12\nB,12,9\n", read(RATES))
    assert (plan.choice, plan.questions[0].options[0].label) == ("B", "Lower is better")


@pytest.mark.parametrize(
    "rows",
    [
        "model,q1,q2,q3 / A,1,timeout, / B,1,1,1",
        "model,q1,q2,q3 / A,pass,RateLimitError: 429,pending / B,pass,pass,pass",
        "item,A,B / 1,1,1 / 2,OOM,1 / 3,,1",
        "model,item,status,score / A,1,ok,1 / A,2,failed, / A,3,queued, / B,3,ok,1",
        "model,item,state,score / A,1,done,1 / A,2,no answer, / A,3,running, / B,3,done,1",
        "model,item,score,error / A,1,1, / A,2,,too many tokens / A,3,, / B,3,1,",
        "model,item,score,success / A,1,1,True / A,2,,False / A,3,, / B,3,1,True",
        "model,item,status / A,1,passed / A,2,error / A,3, / B,3,passed",
    ],
)
def test_a_failed_attempt_is_not_one_that_is_still_to_run(rows):
    results = read(rows)
    np.testing.assert_array_equal(results.scores[0], [1, 0, np.nan])
    (question,) = results.questions
    assert (question.kind, question.subject) == ("failures", ("A",))
    as_gaps = read(rows, **question.options[1].read_options)
    assert (np.isfinite(as_gaps.scores[0]).sum(), as_gaps.questions) == (1, [])


def test_the_worst_result_follows_the_direction():
    results = read("model,q1,q2 / A,crashed,3 / B,2,7")
    assert results.scores[0, 0] == 2
    assert core.plan(BOARD, results, higher_is_better=False).results.scores[0, 0] == 7
    assert read("model,item,wer / A,1,error / A,2,0.2 / B,1,0.1").scores[0, 0] == 1


@pytest.mark.parametrize("step", [1, -1])
def test_a_retry_that_succeeded_counts(step):
    files = [b"model,q1,q2\nA,timeout,1\n", b"model,q1,q2\nA,1,1\n"][::step]
    results = core.read_items(files)
    assert (results.scores.tolist(), results.doubts) == ([[1, 1]], [])


@given(st.integers(0, 999), st.booleans(), st.integers(0, 2))
def test_a_model_scored_out_of_100_gives_the_same_results(seed, is_binary, row):
    values = np.random.default_rng(seed).uniform(0.05, 1, (3, 30))
    plain = pd.DataFrame(values.round() if is_binary else values, list("ABC")).add_prefix("q")
    mixed = plain.mul([100 if at == row else 1 for at in range(3)], axis=0)
    results = core.read_items(mixed, higher_is_better=True)
    np.testing.assert_allclose(results.scores, core.read_items(plain).scores)
    (question,) = results.questions
    assert question.subject == ("ABC"[row],)
    assert core.read_items(mixed, **question.options[1].read_options).scores.max() > 10


@pytest.mark.parametrize(
    "rows",
    [
        "model,item,loss / A,1,0.5 / A,2,0.7 / B,1,20 / B,2,30",
        "model,q1,q2 / A,1,1 / B,5,3",
        "model,q1,q2 / A,0,0 / B,100,40",
    ],
)
def test_a_poor_model_is_not_rescaled(rows):
    assert read(rows).scores.max() > 1


def test_another_column_of_results_can_be_chosen():
    rows = "model,item,f1,bleu / A,1,0.3,0.9 / A,2,0.1,0.8"
    (question,) = read(rows).questions
    assert read(rows, **question.options[1].read_options).scores.tolist() == [[0.9, 0.8]]


def test_letters_among_answers_are_no_grades():
    results = read("model,item,answer,right / A,1,C,1 / A,2,B,0 / B,1,C,1 / B,2,A,1")
    assert (results.scores.tolist(), results.doubts) == ([[1, 0], [1, 1]], [])
