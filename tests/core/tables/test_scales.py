"""Columns' units, and columns on another scale than their neighbours."""

import pandas as pd
import pytest

from paretoscope.core.tables import BenchmarkTable, share_a_unit
from paretoscope.core.tables.roles import assign_roles
from paretoscope.core.tables.scales import check_scales
from tests.support.reading import read


@pytest.mark.parametrize(
    ("name", "values", "unit", "finding"),
    [
        ("b", [55, 70, 62], "percent", None),
        ("WER", [6, 8, 7.5], "percent", None),
        ("b", [0.5, 12, 3], "percent", None),
        ("b", [0.5, 0.7, 0.6], "fraction", "differing"),
        ("MT-Bench", [3.1, 4.2, 2.5], "marks", "differing"),
        ("b", [7.9, 8.6, 6.5], "marks", "differing"),
        ("Elo", [1200, 1250, 1100], "Elo points", "differing"),
        ("b", [1200, 1250, 1100], "", "differing"),
        ("b", [0.85, 80, 75], "mixed", "mixed"),
        ("hard", [2.5, 4, 1], "percent", "low"),
    ],
)
def test_scales_beside_percentages(name, values, unit, finding):
    scores = pd.DataFrame({"a": [80, 60, 70], name: values}, dtype=float)
    roles = assign_roles(scores, {})
    table = BenchmarkTable(scores, roles.higher_is_better, roles.benchmarks, columns=roles.columns)
    assert table.columns[name].unit == unit
    assert share_a_unit(table, ["a", name]) is (unit == "percent")
    check = check_scales(scores, {"a": "percent", name: unit}, {})
    expected = [finding] if finding else []
    assert [field for field, found in vars(check).items() if found] == expected
    assert [f"“{name}”" in note.doubt for note in roles.doubts] == [True] * len(expected)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("model,a,b,c / A,80,0.5,8.5 / B,60,0.7,7", "0–1 in “b”, 0–10 in “c”, 0–100 in “a”"),
        ("model,a,b / A,800,50000 / B,600,70000", "up to 800 in “a”, up to 7e+04 in “b”"),
        ("model,task,acc / A,x,.5 / A,y,80 / B,x,.6 / B,y,70", "0–1 in “x”, 0–100 in “y”"),
    ],
)
def test_the_doubt_gives_each_scale_under_its_column_s_own_name(rows, words):
    assert words in read(rows).doubts[0]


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
