"""Which columns count as benchmarks, their directions and their units."""

import pandas as pd
import pytest

from paretoscope.core.tables import BenchmarkTable, read_table, share_a_unit
from paretoscope.core.tables.columns.vocabulary import read_hint


def read(text):
    return read_table(text.replace(" / ", "\n").encode())


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize(
    ("role", "higher", "headers"),
    [
        ("benchmark", None, "MMLU;shot_noise;TimeQA;Long Context;GSM8K 5-shot;SWE-bench"),
        ("benchmark", True, "Error detection F1;Average Precision;Rank-1;pass@1;Memory Acc;x ↑"),
        ("benchmark", False, "top1_err;AMI WER;PER;val_loss;Brier score;mean squared error;x↓"),
        ("cost", False, "Total Cost ($);Latency Mean (s);train_time;cost per task;peak memory"),
        ("cost", True, "RTFx;tokens/s;samples per second;throughput"),
        ("size", False, "#Params (B);param_count;FLOPs (1E21);Model size"),
        ("rank", False, "Rank;#;Rank (UB)"),
        ("spread", False, "standard_error;acc_stderr;95% CI;acc std"),
        ("average", None, "Avg.;Overall"),
        ("count", None, "n_total;Votes;# tasks"),
        ("date", None, "Year;Release date"),
    ],
)
def test_headers(role, higher, headers, case):
    for header in case(headers).split(";"):
        hint = read_hint(header)
        assert (header, hint.role, hint.higher) == (header, role, higher)


@pytest.mark.parametrize(
    ("text", "benchmarks"),
    [
        ("model,rank,a,b,avg,cost,size / A,1,80,60,70,1,7 / B,2,50,70,60,2,3", ["a", "b"]),
        ("model,acc,latency,params / A,80,5,7 / B,70,2,3", ["acc", "latency"]),
        ("model,a,b,cost / A,8,7,3 / B,6,5,2 / C,4,3,1", ["a", "b", "cost"]),
        ("model,a,b,cost / A,8,,3 / B,6,5,2 / C,4,3,1", ["a", "b"]),
        ("model,top1,top1_err / A,80,20 / B,70,30", ["top1"]),
        ("model,a,b / A,100,0 / B,0,100 / C,40,60", ["a", "b"]),
        ("model,a,b,c / A,1,3,5 / B,2,2, / C,3,1,", ["a", "b"]),
        ("model,x_mean,x_std,y_mean,y_std / A,5,1,6,1 / B,6,2,5,2", ["x_mean", "y_mean"]),
        ("model,x rank,y rank / A,1,2 / B,2,1", ["x rank", "y rank"]),
        ("model,date_understanding,year / A,51.5,2020 / B,60,2021", ["date_understanding"]),
        ("model,a,k / A,1,5 / B,2,5 / C,3,5 / D,4,5 / E,5,5", ["a"]),
        ("model,size / A,1 / B,2", ["size"]),
    ],
)
def test_default_benchmarks(text, benchmarks):
    table = read(text)
    assert table.benchmarks == benchmarks
    for name in set(table.scores) - set(benchmarks):
        assert any(f"“{name}”" in note for note in table.notes)


def test_an_assumed_direction_is_said():
    table = read("model,a,wer / A,80,5 / B,70,4")
    assert [column.direction_assumed for column in table.columns.values()] == [True, False]
    assert "assumed to be better in “a”:" in table.notes[0]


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


def test_a_table_made_by_hand():
    scores = pd.DataFrame({"a": [80.0, 60], "b": [50.0, 70], "c": [0.5, 0.7]}, index=["A", "B"])
    table = BenchmarkTable(scores, {"a": False}, ["a", "b"])
    assert table.higher_is_better == {"a": False, "b": True, "c": True}
    assert share_a_unit(table, ["a", "b"])
    assert not share_a_unit(table, ["a", "c"])
