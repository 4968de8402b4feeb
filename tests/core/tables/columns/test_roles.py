"""Which columns count as benchmarks."""

import pandas as pd
import pytest

from paretoscope.core.tables.columns import marks_unknown_by_minus_one
from tests.support.reading import read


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
    assert "“a”" in table.notes[0]
    assert "“wer”" not in table.notes[0]


@pytest.mark.parametrize(
    ("name", "unknown"), [("LogiQA", True), ("Correct", True), ("Spearman", False), ("Δ", False)]
)
def test_minus_one_stays_where_scores_are_signed(name, unknown):
    assert marks_unknown_by_minus_one(name, pd.Series([-1, 0.5, 0.7])) is unknown
