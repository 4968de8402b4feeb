"""Columns' units, and columns on another scale than their neighbours."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from paretoscope import core
from paretoscope.core.tables import BenchmarkTable, apply_edits, read_table, share_a_unit
from tests.support.reading import read


@pytest.mark.parametrize(
    ("name", "values", "unit", "is_doubted"),
    [
        ("b", [55, 70, 62], "percent", False),
        ("WER", [6, 8, 7.5], "percent", False),
        ("b", [0.5, 12, 3], "percent", False),
        ("b", [0.5, 0.7, 0.6], "fraction", True),
        ("MT-Bench", [3.1, 4.2, 2.5], "marks", True),
        ("b", [7.9, 8.6, 6.5], "marks", True),
        ("Elo", [1200, 1250, 1100], "Elo points", False),
        ("b", [1200, 1250, 1100], "", False),
        ("reward", [12, 50, 31], "reward", False),
        ("hard", [2.5, 4, 1], "percent", True),
    ],
)
def test_scales_beside_percentages(name, values, unit, is_doubted):
    table = read_table(pd.DataFrame({"model": list("ABC"), "a": [80, 60, 70], name: values}))
    assert table.columns[name].unit == unit
    assert share_a_unit(table, ["a", name]) is (unit == "percent")
    assert (
        any(note.kind == "scales" and name in note.doubt for note in table.note_records)
        == is_doubted
    )


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("model,a,b,c / A,80,0.5,8.5 / B,60,0.7,7", "0–1 in “b”, 0–10 in “c”, 0–100 in “a”"),
        ("model,task,acc / A,x,.5 / A,y,80 / B,x,.6 / B,y,70", "0–1 in “x”, 0–100 in “y”"),
    ],
)
def test_the_doubt_gives_each_scale_under_its_column_s_own_name(rows, words):
    assert words in " ".join(read(rows).doubts)


@pytest.mark.parametrize(
    ("text", "shared"),
    [
        ("model,a,b,c / A,3,2,1 / B,2,3,1 / C,4,inf,0 / D,1,1,1", True),
        ("model,a,b / A,100,0 / B,96,50", True),
        ("model,a,b / A,100,0 / B,96,1", True),
        ("model,a,b / A,0,50000 / B,49999,1", True),
        ("model,a,b / A,0.3,0.4 / B,0.4,0.3", True),
        ("model,a,hard / A,80,2.5 / B,70%,4", True),
        ("model,a,b / A,0.8,60 / B,0.6,80", False),
        ("model,a,b / A,0.8,6.5 / B,0.6,8", False),
        ("model,acc,cost / A,80,60 / B,60,80", False),
        ("model,acc,size / A,80,70 / B,60,13", False),
        ("model,acc,perplexity / A,80,30 / B,60,13", False),
        ("model,time (s),time (ms) / A,8,7 / B,6,3", False),
        ("model,acc,elo / A,80,1200 / B,60,1300", False),
    ],
)
def test_shared_units(text, shared):
    table = read(text)
    assert share_a_unit(table, list(table.scores)) is shared


@pytest.mark.parametrize("last", ["", "C,9,9", "C,3.1,0.8\nD,4.2,0.9"])
def test_small_error_rates_beside_larger_ones_are_no_fractions(last):
    table = read_table(f"model,WER clean,WER other\nA,0.9,0.7\nB,2.3,0.4\n{last}".encode())
    assert [column.unit for column in table.columns.values()] == ["", ""]


def test_a_table_made_by_hand():
    scores = pd.DataFrame({"a": [80.0, 60], "b": [50.0, 70], "c": [0.5, 0.7]}, index=["A", "B"])
    table = BenchmarkTable(scores, {"a": False}, ["a", "b"])
    assert table.higher_is_better == {"a": False, "b": True, "c": True}
    assert share_a_unit(table, ["a", "b"])
    assert not share_a_unit(table, ["a", "c"])


# One odd row or unit never decides.


@pytest.mark.parametrize("metric", ["RMSE", "MAE", "loss", "latency (ms)", "regret"])
@pytest.mark.parametrize("layout", ["wide", "long"])
def test_one_metric_of_different_magnitudes_is_not_averaged_raw(metric, layout):
    errors = {"house": [30000, 30010, 31000], "wine": [0.9, 0.5, 0.7], "kin": [0.2, 0.1, 0.15]}
    wide = pd.DataFrame(errors, pd.Index(list("ABC"), name="model")).rename_axis(columns="dataset")
    data = wide.add_suffix(f" {metric}") if layout == "wide" else wide.stack().to_frame(metric)
    assert core.recommend(data, 1).models == ["B"]


def test_losses_of_like_magnitude_stay_raw():
    table = read("model,wiki ppl,c4 ppl / A,5.3,6.8 / B,9,12 / C,15,19.8 / diverged,48211,51")
    assert share_a_unit(table, table.benchmarks)


# Each kind of column, with the scores of the worst and of the best model.
KINDS = {
    "MMLU": (30, 85),
    "AIME": (1, 9),
    "quiz acc": (0.4, 0.9),
    "riddles": (35, 70),
    "Memory KV": (30, 80),
    "credit risk": (40, 75),
    "CIFAR-10": (9, 3),
    "news WER": (14, 4),
    "test error": (0.6, 0.1),
    "wine RMSE": (0.9, 0.5),
    "house RMSE": (40_000, 30_000),
    "wiki perplexity": (20, 5),
    "latency (ms)": (20, 300),
    "Elo": (1000, 1300),
    "same": (50, 50),
}


def judgement(frame):
    table = read_table(frame.rename_axis("model"))
    columns = {name: (column.role, column.unit) for name, column in table.columns.items()}
    return columns, table.higher_is_better, table.benchmarks, share_a_unit(table, table.benchmarks)


@example(["MMLU", "Memory KV"], 5, 1964, 12, True)
@example(["MMLU", "AIME"], 4, 3951, 12, True)
@example(["credit risk", "same"], 4, 0, 12, True)
@example(["credit risk", "Elo", "quiz acc"], 10, 4704, 12, True)
@example(["same", "MMLU", "CIFAR-10"], 10, 1638, 12, True)
@example(["riddles", "credit risk", "AIME"], 4, 9394, 12, True)
@given(
    names=st.lists(st.sampled_from(list(KINDS)), min_size=2, max_size=6, unique=True),
    n_models=st.integers(4, 30),
    seed=st.integers(0, 9999),
    factor=st.sampled_from([12, 1e3, 1e9]),
    is_hopeless=st.booleans(),
)
def test_a_hopeless_or_diverged_row_changes_no_role_direction_unit_or_scale(
    names, n_models, seed, factor, is_hopeless
):
    rng = np.random.default_rng(seed)
    skill = (rng.random((n_models, 1)) + rng.random((n_models, len(names)))) / 2
    worst, best = np.array([KINDS[name] for name in names]).T
    frame = pd.DataFrame(worst + skill * (best - worst), columns=names).rename(index="m{}".format)
    is_error = worst > best
    row = np.where(
        is_error, frame.max() * factor, frame.min() / factor if is_hopeless else frame.median()
    )
    at = seed % n_models
    odd = pd.concat([frame[:at], pd.DataFrame([row], ["odd"], names), frame[at:]])
    if is_hopeless or is_error.any():
        assert judgement(odd) == judgement(frame)


@pytest.mark.slow
@pytest.mark.parametrize("share", [0, 0.01])
def test_a_hopeless_row_changes_nothing_in_real_tables(real_data, share):
    for path in sorted((real_data / "corpus").glob("*.csv")):
        frame = pd.read_csv(path, index_col=0)
        hopeless = frame.min() - (1 - share) * frame.min().abs()
        assert judgement(pd.concat([frame, hopeless.to_frame("odd").T])) == judgement(frame), path


FRACTIONS = "otter,0.71,0.66,0.58 / lynx,0.62,0.69,0.41 / wren,0.55,0.48,0.52"


@pytest.mark.parametrize("header", ["model,MMLU,GSM8K,ARC-C", "model,a,b,c"])
@pytest.mark.parametrize("row", ["heron,64.0,60.5,49.1", "heron,34.0,12.5,0.9"])
def test_a_row_of_percentages_among_fractions_does_not_win(header, row):
    table = read(f"{header} / {FRACTIONS} / {row}")
    assert core.recommend(table, 1).models == ["otter"]
    assert {column.unit for column in table.columns.values()} == {"fraction"}
    (question,) = [one for one in table.questions if "heron" in one.text]
    as_written = apply_edits(table, question.options[1].edits)
    assert as_written.scores.loc["heron"].tolist() == list(map(float, row.split(",")[1:]))
    assert question not in as_written.questions


@pytest.mark.parametrize(
    ("rows", "mended"),
    [
        ("model,MMLU,BoolQ / A,71,66 / B,62,69 / C,55,48 / mine,0.8,0.75", [80, 75]),
        ("model,a WER,b WER / A,.11,.26 / B,.12,.19 / C,.15,.28 / mine,8,15", [0.08, 0.15]),
        ("model,MMLU,BoolQ / A,71,66 / B,62,69 / C,55,48 / mine,0.8,75", [80, 75]),
    ],
)
def test_a_row_on_another_scale_that_loses_is_asked_about(rows, mended):
    table = read(rows)
    (question,) = table.questions
    assert "“mine”" in question.text
    assert apply_edits(table, question.options[1].edits).scores.loc["mine"].tolist() == mended
