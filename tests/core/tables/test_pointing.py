"""Tables that need their header, names, values or failed runs found, or pointed at."""

import json
import shlex

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope import core
from paretoscope.core import InputError
from paretoscope.core.advice.commands import Origin, list_command
from paretoscope.core.tables import File, preview, read_table
from paretoscope.ui.workspace import Workspace
from tests.support.advice import run_cli
from tests.support.formats import written
from tests.support.reading import check_reading_repeats, doubted, read

ROWS = [["Model", "Quiz", "Sums", "Law"], ["elk", 71, 60, 55], ["fox", 40, 35, 30]]
ABOVE = [[], ["Our ranking"], [None, "Scores in May"], ["Made by", "the team"], ["Year", 2025]]


@given(
    column=st.sampled_from("ABCF"),
    top=st.integers(1, 90),
    above=st.lists(st.sampled_from(ABOVE), max_size=5),
    corner=st.sampled_from(["Model", "Entry", None]),
    below=st.sampled_from([[], [[], ["Source: ours"]]]),
)
def test_a_sheet_may_start_anywhere(column, top, above, corner, below):
    data = written([*above, [corner, *ROWS[0][1:]], *ROWS[1:], *below], at=f"{column}{top}")
    table = read_table(data)
    assert table.scores.T.to_dict("list") == {"elk": [71, 60, 55], "fox": [40, 35, 30]}
    assert table.benchmarks == ["Quiz", "Sums", "Law"]
    check_reading_repeats(data, table)


GROUPED = [
    ["ID", "Model", "EM", "F1", "EM", "F1"],
    [1, "elk", 71, 60, 55, 53],
    [2, "fox", 40, 35, 30, 65],
]


@pytest.mark.parametrize(
    "data",
    [
        written(GROUPED, at="A2", merged={"C1:D1": "Quiz", "E1:F1": "Law"}),
        written(
            GROUPED,
            at="B4",
            merged={"B1:G1": "Results", "B3:C3": "Entry", "D3:E3": "Quiz", "F3:G3": "Law"},
        ),
        b"ID,Model,Quiz,,Law,\n,,EM,F1,EM,F1\n1,elk,71,60,55,53\n2,fox,40,35,30,65",
        b"task,Quiz,Quiz,Law,Law\nmetric,EM,F1,EM,F1\nmodel,,,,\nelk,71,60,55,53\nfox,40,35,30,65",
    ],
    ids=["merged", "under a title", "saved as CSV", "pandas"],
)
def test_two_header_rows(data):
    table = read_table(data)
    assert table.benchmarks == ["Quiz EM", "Quiz F1", "Law EM", "Law F1"]
    assert (table.scores.index.tolist(), table.questions) == (["elk", "fox"], [])
    check_reading_repeats(data, table)


def test_the_header_can_be_marked():
    text = "Noise,5,10 / elk,0.7,0.6 / fox,0.5,0.4"
    (question,) = [one for one in read(text).questions if one.kind == "header"]
    assert read(text, **question.options[1].read_options).benchmarks == ["5", "10"]
    text = "x / model,Quiz,Law / size,small,large / elk,7,6 / fox,5,4"
    assert read(text, header_row=1, header_rows=2).benchmarks == ["Quiz small", "Law large"]
    assert len(read("model,1,2 / elk,7,6", header_rows=0).scores) == 2
    for bad in (-1, 99, "two"):
        with pytest.raises(InputError, match="header"):
            read(text, header_rows=bad)


def test_repeated_column_names():
    table = read("Model,WER,±,WER,± / elk,7.1,0.2,6.0,0.3 / fox,4.0,0.1,9.5,0.4")
    assert {name: table.higher_is_better[name] for name in table.benchmarks} == {
        "WER": False,
        "WER (2)": False,
    }
    assert table.errors.to_numpy().tolist() == [[0.2, 0.3], [0.1, 0.4]]
    assert doubted(read("Model,Score,Model,Score / elk,71,fox,80 / fox,40,elk,30"), "side by side")
    assert not read("Model,MMLU,Model,ARC / elk,71,elk,80 / fox,40,fox,30").doubts


def test_two_values_a_cell_in_a_long_table():
    table = read("model,task,EM/F1 / A,x,1.5/2.5 / A,y,3.5/4.5 / B,x,5.5/6.5 / B,y,7.5/8.5")
    assert table.scores.loc["B"].to_dict() == {
        "x (EM)": 5.5,
        "x (F1)": 6.5,
        "y (EM)": 7.5,
        "y (F1)": 8.5,
    }


def sweep(settings, seeds=(0,)):
    """Each combination of the `settings` on three data sets. The last is the best on all."""
    index = pd.MultiIndex.from_product([*settings.values(), ["north", "south", "east"], seeds])
    frame = index.to_frame(index=False, name=[*settings, "dataset", "seed"])
    frame["accuracy"] = np.linspace(0.5, 0.9, len(frame)).round(4)
    frame.insert(0, "run", [f"run-{at}" for at in range(len(frame))])
    return frame.sample(frac=1, random_state=0)


@pytest.mark.parametrize("seeds", [(0,), (0, 1)])
@pytest.mark.parametrize(
    ("settings", "best"),
    [
        ({"lr": [0.1, 0.01], "max_depth": [2, 4, 8]}, "lr=0.01, max_depth=8"),
        ({"C": [0.5, 2.5], "gamma": [0.1, 0.3]}, "C=2.5, gamma=0.3"),
        ({"kernel": ["linear", "rbf"], "C": [1, 10]}, "rbf (C=10)"),
        ({"model": ["svm", "mlp"], "optimizer": ["sgd", "adam"]}, "mlp (adam)"),
    ],
)
def test_a_sweep_over_several_data_sets(settings, best, seeds):
    frame = sweep(settings, seeds)
    table = read_table(frame)
    assert table.scores.shape == (np.prod(list(map(len, settings.values()))), 3)
    assert (core.recommend(table, 1).models, table.doubts) == ([best], [])
    pointed = read_table(
        frame, model_column=list(settings), benchmark_column="dataset", value_column="accuracy"
    )
    pd.testing.assert_frame_equal(pointed.scores, table.scores)
    check_reading_repeats(frame, table)


def test_several_columns_name_the_rows_of_a_wide_table():
    table = read("family,size,a,b / elk,7,1,2 / elk,13,2,1", model_column=["family", "size"])
    assert (table.scores.index.tolist(), list(table.scores)) == (
        ["elk (size=7)", "elk (size=13)"],
        ["a", "b"],
    )


def solver_log(header, good, bad):
    """quick gives up at once on two of three problems, and sure solves them all."""
    runs = [("quick", 0.1, good), ("sure", 2, good), ("slow", 9, good)]
    rows = [
        f"{problem},{solver},{time},{bad if solver == 'quick' and problem != 'p1' else word},{time / 7}"
        for problem in ("p1", "p2", "p3")
        for solver, time, word in runs
    ]
    return "\n".join([f"instance,solver,time,{header},residual", *rows]).encode()


@pytest.mark.parametrize(
    "outcome",
    [
        ("found", "True", "False"),
        ("converged", "1", "0"),
        ("status", "kOptimal", "kTimeLimit"),
        ("result", "SAT", "UNKNOWN (timeout)"),
        ("exit_code", "0", "1"),
        ("error", "", "out of memory"),
    ],
)
def test_a_solver_that_gives_up_does_not_win(outcome):
    data = solver_log(*outcome)
    table = read_table(data)
    assert (table.reading.value_column, table.reading.success_column) == ("time", outcome[0])
    assert table.scores.loc["quick"].tolist() == [0.1, 18, 18]
    assert core.recommend(table, 1).models == ["sure"]
    (question,) = [one for one in table.questions if one.kind == "failed-runs"]
    missing, kept = (read_table(data, **option.read_options) for option in question.options[1:])
    assert missing.scores.loc["quick"].isna().tolist() == [False, True, True]
    assert kept.scores.loc["quick"].tolist() == [0.1] * 3
    check_reading_repeats(data, table)


def test_success_can_be_pointed_at_with_its_word():
    data = solver_log("ending", "Q", "Z")
    with pytest.raises(InputError, match="ending=Q"):
        read_table(data, success_column="ending")
    table = read_table(data, success_column="ending=q", value_column="time")
    assert (table.scores.loc["quick"].tolist(), table.doubts) == ([0.1, 18, 18], [])


def test_a_failed_run_is_no_model_of_a_wide_table():
    text = "model,MMLU,Run status / elk,70,done / fox,99,Crashed / owl,60,"
    assert read(text).scores.index.tolist() == ["elk", "owl"]
    assert doubted(read(text), "“Run status” says “Crashed” on line 3")
    assert len(read(text, failed_runs="keep").scores) == 3
    assert not read("model,MMLU,status / elk,70,preview / fox,99,stable").doubts


def test_marks_travel_through_a_link_and_a_command(tmp_path, capsys):
    content = b"Our log\nof May,,,,\n" + solver_log("ending", "Q", "Z")
    (path := tmp_path / "log.csv").write_bytes(content)
    options = {
        "header_row": 2,
        "header_rows": 1,
        "model_column": "solver",
        "value_column": ("time", "residual"),
        "success_column": "ending=Q",
        "failed_runs": "missing",
    }
    marked = Workspace.read(File("log.csv", content), **options)
    assert marked.table.scores.shape == (3, 6)
    link = json.loads(json.dumps(marked.link()))
    followed = Workspace.read(File("log.csv", content)).follow(link)
    pd.testing.assert_frame_equal(followed.table.scores, marked.table.scores)
    result = core.recommend(marked.table, 2)
    words = shlex.split(list_command(result, Origin(str(path), options)))[1:]
    assert run_cli(capsys, *words, "--json").json["models"] == result.models


def test_a_file_that_is_refused_can_still_be_shown():
    file = File("", b"model,a\nA,1,2\nB,3,4,5")
    with pytest.raises(InputError):
        read_table(file)
    assert preview(file).rows[2] == ["B", "3", "4", "5"]


@pytest.mark.slow
def test_more_real_files(real_data):
    entries = json.loads((real_data / "more_real" / "index.json").read_text())
    for entry in (entry for entry in entries if "n_models" in entry["right"]):
        table, right = read_table(real_data / "more_real" / entry["file"]), entry["right"]
        model, column, value = right["cell"]
        assert (len(table.scores), table.scores.loc[model, column]) == (right["n_models"], value)
        assert set(right.get("benchmarks", ())) <= set(table.benchmarks)
        assert not set(right.get("not_benchmarks", ())) & set(table.benchmarks)
        assert right["higher_is_better"].items() <= table.higher_is_better.items()
        assert len(table.questions) <= right.get("max_questions", 2)
        assert core.recommend(table).models[0].startswith(right.get("list_must_hold_prefix", ""))
