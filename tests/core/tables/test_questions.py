import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope import core
from paretoscope.core.advice.comparison import Constraints, compare
from paretoscope.core.notes import Note, Option
from paretoscope.core.tables import Edit, apply_edits, read_table, share_a_unit, with_questions
from tests.support.reading import doubted, front, read

# A direction or a role is asked about where it is not firm and the answer depends on it.


def table_with(**slopes):
    """Twelve models, whose scores rise or fall with their skill at these slopes."""
    noise = np.random.default_rng(0).normal(0, 3, (len(slopes), 12))
    skill = np.linspace(-20, 20, 12)
    columns = {name: 55 + s * skill + e for (name, s), e in zip(slopes.items(), noise, strict=True)}
    return read_table(pd.DataFrame({"model": [f"m{i}" for i in range(12)], **columns}).round(1))


def test_a_table_with_no_hint_gets_one_question():
    table = table_with(a=1, b=1, c=1, d=1, e=-1)
    (question,) = table.questions
    assert [option.lower for option in question.options] == [(), tuple("abcde")]
    assert "Higher was taken as better in “a”" in question.doubt
    assert question.doubt in table.doubts
    assert question.doubt in table.notes


@pytest.mark.parametrize(
    "slopes",
    [
        {"MMLU": 1, "GSM8K": 1, "TruthfulQA": -1},
        {"MMLU": 1, "GSM8K": 1, "riddles": 1},
        {"MMLU": 1, "GSM8K": 1, "toxicity": -1},
        {"MMLU": 1, "GSM8K": 1, "riddles ↑": -1},
    ],
)
def test_firm_or_confirmed_directions_raise_nothing(slopes):
    assert not table_with(**slopes).questions


@pytest.mark.parametrize(
    ("name", "slope", "taken"),
    [
        ("stereotypes", -1, "Lower"),
        ("fairness", -1, "Higher"),
        ("risk", 1, "Lower"),
        ("syntax errors", 1, "Lower"),
    ],
)
def test_a_column_that_runs_against_the_others_is_asked_about(name, slope, taken):
    (question,) = table_with(MMLU=1, GSM8K=1, **{name: slope}).questions
    assert question.subject == (name,)
    assert f"{taken} was taken as better in “{name}”" in question.doubt


def test_in_a_large_family_a_column_that_leans_against_the_others_is_asked_about():
    known = ["MMLU", "GSM8K", "BBH", "PIQA", "BoolQ", "HellaSwag", "MBPP", "SciQ"]
    table = table_with(**dict.fromkeys(known, 1), riddles=1, oops=-0.18)
    assert table.higher_is_better["oops"]
    assert [question.subject for question in table.questions] == [("oops",)]


def test_one_metric_of_a_long_table_points_one_way_on_all_tasks():
    rows = [
        (f"m{at}", task, 0.5 + at / 20, 0.6 + at / 25, 0.3 + slope * at / 40)
        for at in range(6)
        for task, slope in zip("vwxyz", (-1, -1, -1, -1, 1), strict=True)
    ]
    frame = pd.DataFrame(rows, columns=["model", "task", "accuracy", "f1", "flakiness"])
    table = read_table(frame, value_column=["accuracy", "f1", "flakiness"])
    assert [table.higher_is_better[f"{task} (flakiness)"] for task in "vwxyz"] == [False] * 5


def test_a_guess_that_she_has_overruled_is_not_stated():
    table = table_with(accuracy=1, f1=0.2, turnover=0, latency_ms=1)
    said = " ".join(compare(table, benchmarks=list(table.scores), lower=["turnover"]).all_notes)
    assert "assumed" in " ".join(table.notes)
    assert "assumed" not in said
    assert "Not counted" not in said


def test_an_unknown_column_beside_one_score_stays_a_trade_off():
    table = table_with(accuracy=1, grip=-1)
    assert table.higher_is_better["grip"]
    assert table.questions[0].subject == ("grip",)


def test_one_question_spells_out_how_every_column_counts():
    table = table_with(accuracy=1, turnover=0, risk=1, wer=-1, latency_ms=1)
    (question,) = table.questions
    assert question.text == "How should “turnover” and “risk” count? Check the other columns too."
    assert question.doubt.endswith(
        "Higher was taken as better in “turnover” and “accuracy”. "
        "Lower was taken as better in “risk” and “wer”. The comparison leaves out “latency_ms”."
    )
    assert [(o.label, o.higher, o.lower, o.remove) for o in question.options] == [
        ("As guessed", (), (), ()),
        ("Higher is better", question.subject, (), ()),
        ("Lower is better", (), question.subject, ()),
        ("Leave them out", (), (), question.subject),
    ]


def test_agreement_with_a_metric_settles_no_direction_of_another():
    (question,) = table_with(accuracy=1, turnover=1).questions
    assert question.subject == ("turnover",)


@pytest.mark.parametrize(
    "key",
    ["guess-direction", "guess-against", "guess-higher", "guess-left-out", "direction:turnover"],
)
def test_a_stored_answer_about_columns_still_settles_the_question(key):
    table = table_with(accuracy=1, turnover=0)
    assert compare(table).questions
    assert not compare(table, settled=[key]).questions


def test_columns_are_asked_about_although_turning_all_of_them_changes_nothing():
    table = read("model,hit,miss,slip,pass_by,acc / a,30,20,5,9,.6 / b,25,25,5,9,.5")
    assert any("miss" in question.subject for question in table.questions)


def test_choosing_some_columns_leaves_the_direction_of_the_others_open():
    table = table_with(MMLU=1, wobble=-1, grip=-1, sway=-1)
    (question,) = compare(table, benchmarks=["MMLU", "wobble"]).questions
    assert question.subject == ("wobble",)
    assert not compare(table, benchmarks=["MMLU"]).questions


def test_a_question_is_about_the_columns_whose_direction_is_not_stated():
    comparison = compare(table_with(a=1, b=1, c=1), lower=["a"])
    assert comparison.questions[0].subject == ("b", "c")
    assert comparison.doubts[0].endswith("in “b” and “c”. Lower was taken as better in “a”.")
    assert not compare(comparison.table, lower=["a", "b"], higher=["c"]).questions


@pytest.mark.parametrize("header", ["iterations", "path_length", "size_bytes"])
def test_beside_costs_alone_a_count_or_a_size_may_be_what_was_measured(header):
    (question,) = read(f"solver,{header},time / a,120,1.5 / b,80,2.5 / c,95,1.9").questions
    assert question.options[2].lower == (header,)


def test_beside_costs_alone_a_stated_size_may_be_what_was_measured():
    (question,) = read("model,size (MB),latency_ms / full,470,20 / int8,120,25").questions
    assert question.subject == ("size (MB)",)


def test_a_log_is_not_compared_on_its_times_without_asking_about_its_counts():
    rows = "a,x,625,.45 / a,y,705,.42 / b,x,410,.31 / b,y,520,.35"
    (question,) = read(f"model,file,entities,elapsed_seconds / {rows}").questions
    assert question.options[1].read_options == {"value_column": "entities"}


def test_headers_that_name_models_are_offered_beside_a_full_table_of_unknown_labels():
    rows = [f"{edge},{way},{at + 1.5},{at + 2.5}" for at, edge in enumerate("uvw") for way in "xy"]
    question = read(" / ".join(["edge,problem,MAE (plain),MAE (mixed)", *rows])).questions[0]
    assert question.options[1].read_options == {"layout": "transposed"}


@pytest.mark.parametrize(
    ("header", "higher"),
    [("TPR@1%FPR", True), ("recall_at_0.1_fpr", True), ("FPR at 95% recall", False)],
)
def test_an_operating_point_does_not_give_the_direction(header, higher):
    table = read(f"model,{header} / a,.81 / b,.62")
    assert (table.higher_is_better[header], table.questions) == (higher, [])


@pytest.mark.parametrize(
    ("header", "is_score"),
    [("hits ±1°C %", True), ("±", False), ("±1σ", False), ("± 95% CI", False)],
)
def test_a_tolerance_in_a_header_makes_no_spread(header, is_score):
    table = read(f"model,MAE,{header} / a,.96,62.5 / b,1.02,73.5")
    assert (header in table.benchmarks) == is_score


def test_models_with_a_virtue_in_their_names_stay_models():
    table = read("experiment,return,payload / elk_safety,12.5,38.5 / fox_safety,9.5,52.5")
    assert table.scores.index.tolist() == ["elk_safety", "fox_safety"]


def test_the_second_of_two_unknown_labels_is_offered_as_the_models():
    rows = [
        f"{m},{s},{c},{at + 1.5}"
        for m in "xy"
        for at, (s, c) in enumerate(["ap", "aq", "bp", "bq"])
    ]
    question = read(" / ".join(["metric,setup,governor,value", *rows])).questions[0]
    assert question.options[1].read_options == {"model_column": "governor"}


def test_models_with_a_missing_score_count_in_whether_a_guess_matters():
    table = read("model,auc,heft,bulk / a,.9,90,9 / b,.8,40,9 / c,.95,0, / d,.5,0,")
    assert any("heft" in question.subject for question in table.questions)


def test_a_guess_that_changes_nothing_is_not_asked_about():
    assert not read("model,MMLU,odd / A,80,50 / B,70,50 / C,60,50").questions
    assert not read("model,a,b / A,80,50").questions


@pytest.mark.parametrize("name", ["decode_time", "decode_s"])
def test_a_cost_that_looks_like_a_score_is_left_out_with_a_question(name):
    table = table_with(MMLU=1, GSM8K=1, **{name: 1})
    assert (table.benchmarks, table.higher_is_better[name]) == (["MMLU", "GSM8K"], False)
    assert [question.subject for question in table.questions] == [(name,)]


def test_an_image_benchmark_with_low_values_may_be_an_error_rate():
    assert read("model,CIFAR-10,SVHN / A,4.2,1.9 / B,6.1,1.7 / C,8.8,2.4").questions
    assert not read("model,CIFAR-10,SVHN / A,95.8,98.1 / B,93.9,98.3 / C,91.2,97.6").questions


def test_a_setting_does_not_become_a_benchmark_in_silence():
    rows = "a,0.9,0.81 / b,0.1,0.62 / c,0.5,0.79 / d,0.3,0.66 / e,0.7,0.84"
    assert doubted(read(f"run,mixing,accuracy / {rows}"), "“mixing”")
    assert read(f"run,mixing,eval/accuracy / {rows}").benchmarks == ["eval/accuracy"]


def test_scores_that_were_not_read_as_numbers_are_a_doubt():
    assert doubted(
        read("model,vocabulary,a,b / A,5,31.2 or so,4.5 or so / B,7,22.5 or so,6.5 or so"),
        "“a” and “b” were not read as numbers",
    )


def test_recomputing_keeps_other_questions_and_does_not_ask_twice():
    table = table_with(value=1)
    other = Note("tool", "?", (), "Unsure.", (Option("Higher"), Option("Lower", lower=("value",))))
    again = with_questions(replace(table, note_records=[*table.note_records, other]))
    assert (again.questions, again.doubts) == ([other], ["Unsure."])


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(
        st.lists(
            st.sampled_from([0, 0.5, 48, 51, 492, -999, 1e308, np.nan]), min_size=4, max_size=4
        ),
        min_size=1,
        max_size=7,
    )
)
def test_questions_are_doubts_and_recomputing_changes_nothing(rows):
    frame = pd.DataFrame([[1, 2, 3, 4], *rows], columns=["MMLU", "x", "Memory KV", "y risk"])
    table = read_table(frame.rename(index="m{}".format), layout="wide")
    assert {q.doubt for q in table.questions} <= set(table.doubts) <= set(table.notes)
    again = with_questions(table)
    assert (again.questions, again.doubts, again.notes) == (
        table.questions,
        table.doubts,
        table.notes,
    )


@pytest.mark.slow
def test_real_benchmarks_are_neither_dropped_nor_reversed(real_data):
    paths = sorted((real_data / "corpus").glob("*.csv"))
    assert paths
    for path in paths:
        table = read_table(path)
        assert table.benchmarks == list(table.scores), path.name
        assert all(table.higher_is_better.values()), path.name
        assert len(table.questions) <= 1, path.name


@pytest.mark.slow
def test_real_leaderboards_ask_little(real_data):
    paths = [path for path in (real_data / "leaderboards").iterdir() if path.stem != "expected"]
    asked = {path.name: len(read_table(path).questions) for path in paths}
    assert asked["lm_arena_J26.csv"] == 1
    assert sum(asked.values()) <= len(asked)


def test_the_examples_ask_nothing(pytestconfig):
    paths = (pytestconfig.rootpath / "assets" / "example").glob("*.csv")
    assert [read_table(path).questions for path in paths] == [[], []]


# Failed runs and slipped decimal points are named, and one option mends them.

SLIPPED = "model,MMLU,BoolQ / A,51.2,60.1 / B,492,63.5 / C,48.7,66.2 / D,53.3,58.4"


@pytest.mark.parametrize("code", ["0", "-999"])
def test_a_failed_run_that_wins_is_made_missing_by_one_option(code):
    table = read(f"model,a WER,b WER / A,4,15 / B,9,6 / C,12,14 / crashed,{code},{code}")
    (question,) = table.questions
    assert "“crashed”" in question.doubt
    mended = apply_edits(table, question.options[1].edits)
    assert front(mended, mended.benchmarks) == ["A", "B"]
    assert (mended.questions, mended.doubts) == ([], [])
    assert question.doubt not in mended.notes


def test_a_row_of_zeros_among_good_scores_is_asked_about():
    assert doubted(read("model,MMLU,BoolQ / A,60,70 / B,55,80 / C,0,0"), "“C”")


@pytest.mark.parametrize(
    "rows",
    [
        "model,MMLU,AIME / A,70,30 / B,60,25 / C,65,28 / weak,26,0",
        "model,HLE,AIME / A,8,30 / B,3,6 / C,1,2 / weak,0,0",
        "model,MMLU,AIME / A,70,4.1 / B,60,5.2 / C,65,4.6 / strong,88,49.2",
        "model,MMLU,GSM8K / A,70,51 / B,60,48 / C,65,55 / D,62,50 / E,66,53 / weak,26,5.1",
        "model,Elo / A,1010 / B,999 / C,1100 / D,950",
    ],
)
def test_true_extremes_raise_nothing(rows):
    assert not read(rows).questions


def test_a_slipped_decimal_point_is_named_and_mended():
    table = read(SLIPPED)
    (question,) = table.questions
    assert "492 for “B” in “MMLU”" in question.doubt
    mended = apply_edits(table, question.options[1].edits)
    assert mended.scores.loc["B", "MMLU"] == 49.2
    assert (mended.questions, mended.doubts) == ([], [])
    assert share_a_unit(mended, mended.benchmarks)


def test_a_slip_downwards_is_found_too():
    table = read("model,WER / A,21.2 / B,2.31 / C,24.7 / D,19.3 / E,22.5 / F,25.1")
    assert table.questions[0].options[1].edits == (Edit("B", "WER", "23.1"),)


def test_an_edit_settles_only_its_own_cell():
    table = read(SLIPPED.replace("66.2", "662"))
    assert apply_edits(table, [Edit("A", "MMLU", "50")]).questions == table.questions
    (question,) = apply_edits(table, [Edit("B", "MMLU", "49")]).questions
    assert question.options[1].edits == (Edit("C", "BoolQ", "66.2"),)


@pytest.mark.parametrize(
    "name",
    ["Oracle (top 2)", "Human [1]", "Estimated human", "Upper bound", "perfect", "Real data"],
)
def test_an_oracle_is_asked_about_until_it_is_ruled_out_or_kept(name):
    table = read(
        f"model,a WER,b WER / A,8,15 / HumanEval-tuned,19,7 / Oracle-7B,20,20 / {name},9,8"
    )
    (question,) = table.questions
    assert question.options[1].exclude == (name,)
    assert compare(table).questions == (question,)
    for decided in (Constraints(exclude=(name,)), Constraints(keep=(name,))):
        assert not compare(table, constraints=decided).questions


def test_a_loss_that_blew_up_is_no_slipped_point_and_no_count():
    table = read("model,accuracy,val_loss / A,.8,2 / B,.79,1 / C,.7,1 / D,.6,2 / bad,.81,1e10")
    assert (table.benchmarks, table.questions) == (["accuracy", "val_loss"], [])


def test_settings_that_only_some_models_have_are_asked_about():
    rows = "a,8,1,.2 / b,8,64,.4 / c,32,1,.5 / d,32,64,.8 / e,,,.99 / f,,,.95"
    assert doubted(read(f"method,m,nprobe,recall / {rows}"), "“m” and “nprobe”")


def test_one_known_name_among_many_tasks_settles_none_of_them():
    rng = np.random.default_rng(0)
    errors = np.linspace(3, 9, 12)[rng.permutation(12), None] + rng.normal(0, 0.3, (12, 60))
    names = ["startup success", *(f"set {at}" for at in range(59))]
    table = read_table(pd.DataFrame(errors, [f"m{at}" for at in range(12)], names))
    assert set(table.questions[-1].subject) >= set(names[1:])


def test_a_few_round_values_beside_measured_scores_are_left_out():
    text = "model,removed,precision,recall\nA,0.1,.421,.252\nB,0.1,.384,.456\nC,0.3,.515,.613\nD,0.3,.66,.771"
    table = read_table(text.encode())
    assert (table.benchmarks, table.questions[0].subject) == (["precision", "recall"], ("removed",))


def test_a_metric_beside_the_results_of_a_json_file_is_believed():
    results = [{"model": "A", "code": 0.72, "web": 0.91}, {"model": "B", "code": 0.83, "web": 0.99}]
    text = json.dumps({"metric": "bits_per_byte", "results": results})
    assert core.recommend(read_table(text.encode()), 1).models == ["A"]


def test_a_model_that_leads_on_its_only_score_is_asked_about():
    text = "model,age acc,sex acc,mood acc / A,61,95,90 / B,63,97,91 / C,,,{} / D,62,96,89"
    (question,) = read(text.format(95)).questions
    assert (question.kind, question.options[1].exclude) == ("guess-specialist", ("C",))
    assert not read(text.format(88)).questions
    alone = read("model,mmlu,gsm8k,arc / A,70,60,80 / B,72,55,78 / C,,90, / D,65,66,74")
    assert "lacks 2 of its 3 scores" in core.plan(alone).headline


def test_headers_that_cross_names_with_unknown_endings_are_doubted():
    table = read("sequence,raft_J,raft_F,flow_J,flow_F / swan,.5,.6,.4,.3 / bike,.2,.1,.3,.4")
    assert doubted(table, "differ only in “J” and “F”")


def test_a_mean_under_another_name_does_not_count_beside_its_parts():
    table = read("model,Score,NER,CLS,RETR / A,70,90,50,70 / B,61,83,60,40 / C,52,66,41,49")
    assert table.benchmarks == ["NER", "CLS", "RETR"]
    rounded = read("model,Score,NER,CLS,RETR / A,68,72,55,78 / B,68,65,66,74 / C,70,68,62,81")
    assert rounded.benchmarks == table.benchmarks


def test_a_long_table_is_read_by_a_score_that_most_rows_have():
    rows = "A,x,,8.1 / B,x,,7.2 / A,y,,6.5 / B,y,,7.5 / A,z,.4,8.2 / B,z,.3,9.1"
    assert read(f"model,task,rouge1,judge_score / {rows}").reading.value_column == "judge_score"


def test_scores_that_are_lists_are_not_dropped_in_silence():
    models = {name: {"f1": f1, "dice": [0.7, 0.6, 0.8]} for name, f1 in (("A", 0.5), ("B", 0.6))}
    assert doubted(read_table(json.dumps(models).encode()), "“dice” were not read")


def test_the_remedy_for_unknown_endings_works():
    rows = "swan,J,.5,.4 / swan,F,.6,.3 / bike,J,.2,.3 / bike,F,.1,.4"
    table = read(f"sequence,metric,raft,flow / {rows}")
    assert (table.scores.index.tolist(), len(table.benchmarks)) == (["raft", "flow"], 4)
