"""Cells that hold several values."""

import pytest

from tests.support.reading import doubted, read

ROWS = "elk,31.2 ± 1.5/50.1 ± 1.1 / fox,28.0 ± 0.5/55.5 ± 2.0"


@pytest.mark.parametrize(
    ("top", "names"),
    [
        ("model,QA", ["QA (1)", "QA (2)"]),
        ("model,QA (EM/F1)", ["QA (EM)", "QA (F1)"]),
        ("model,QA EM/F1", ["QA EM", "QA F1"]),
        ("Train and/or test / model,QA", ["QA (1)", "QA (2)"]),
        ("Each cell is MCC/F1. / model,QA", ["QA (MCC)", "QA (F1)"]),
    ],
)
def test_each_value_gets_a_column(top, names):
    table = read(f"{top} / {ROWS}")
    assert table.benchmarks == names
    assert table.scores.to_numpy().tolist() == [[31.2, 50.1], [28.0, 55.5]]
    assert table.errors.to_numpy().tolist() == [[1.5, 1.1], [0.5, 2.0]]
    assert doubted(table, "were split")


def test_in_a_transposed_table_the_benchmark_is_split():
    table = read("task,elk,fox / QA (EM/F1),31.2/50.1,28.0/55.5 / sums,1.5,2.5")
    assert table.scores.loc["fox"].to_dict() == {"QA (EM)": 28, "QA (F1)": 55.5, "sums": 2.5}


def test_whole_numbers_are_split_only_under_two_metrics():
    table = read("model,EM/F1,solved,a / elk,45/50,45/50,1 / fox,40/55,40/50,2")
    assert list(table.scores) == ["EM", "F1", "a"]


def test_an_interval_is_one_value():
    assert list(read("model,a / elk,85.2 +1.5/-0.5 / fox,80.1 +/- 0.3").scores) == ["a"]
