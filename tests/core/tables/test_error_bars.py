import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from paretoscope.core.tables import BenchmarkTable, Edit, apply_edits, read_table

NAN = np.nan


def read(rows, **options):
    return read_table(rows.replace(" / ", "\n").encode(), **options)


def assert_errors(table, **expected):
    assert table.errors.index.equals(table.scores.index)
    assert table.errors.shape[1] == len(expected)
    np.testing.assert_allclose(
        table.errors.T, np.reshape(list(expected.values()), table.errors.T.shape)
    )


@pytest.mark.parametrize(
    ("cell", "error"),
    [
        *((f"85.2{aside}", 0.3) for aside in (" ± 0.3", "+/-0.3", " +- .3", " (0.3)", " (±0.3)")),
        *(
            (cell, 0.3)
            for cell in (r"$85.2_{\pm 0.3}$", "**85.2** ± 0.3", "85,2 ± 0,3", "85.2±3e-1")
        ),
        *(
            (cell, 0.3)
            for cell in ("85.2% ± 0.3%", "85.2 ± 0.3%", "85.2% (0.3%)", "85.2* ± 0.3 (1)")
        ),
        *((f"85.2 {aside}", 1 / 1.96) for aside in ("[84, 86]", "(84.1-86.1)", "+1.5/-0.5")),
        *(
            (f"85.2 {aside}", None)
            for aside in ("(+1.2)", "(3)", "(84.1)", "(n=50)", "[1, 2]", "↑0.3")
        ),
    ],
)
def test_the_error_in_a_cell(cell, error):
    table = read(f"model\ta\tb / A\t{cell}\t1 / B\t70\t2")
    assert table.scores["a"].tolist() == [85.2, 70]
    assert_errors(table, **({} if error is None else {"a": [error, NAN]}))
    assert any("standard error" in note for note in table.notes) == (error is not None)


def test_ranks_in_brackets_are_no_errors():
    assert_errors(read("model,a / A,90 (1) / B,70 (3) / C,80 (2)"))
    assert_errors(read("model,elo / A,1290 (8) / B,1270 (5) / C,1280 (12)"), elo=[8, 5, 12])


def test_an_error_is_in_the_unit_of_its_column():
    table = read(
        "model,time (ms) / A,1.2 s ± 30 ms / B,900 ± 5 ms / C,2 ± 0.1 s / D,200 ms ± 5% / E,0 ± 1 s"
    )
    assert_errors(table, time=[30, 5, 100, 10, 1000])


@pytest.mark.parametrize(
    ("header", "divisor"), [("WER (mean ± std)", 1), ("WER ± 95% CI", 1.96), ("WER (99% CI)", 2.58)]
)
def test_a_header_may_say_what_follows_the_score(header, divisor):
    table = read(f"model,{header},acc / A,5 ± 1,80 / B,4 ± 2,70")
    assert (table.benchmarks, table.higher_is_better[header]) == ([header, "acc"], False)
    assert_errors(table, wer=[1 / divisor, 2 / divisor])


@pytest.mark.parametrize(
    "rows",
    [
        "model,x,y / A,80 ± 1,60 ± 3 / Average,75 ± 9,62.5 ± 9 / B,70 ± 2,65",
        "model,x,y,y_stderr,x_stderr / A,80,60,3,1 / B,70,65,,2",
        "model,x,SE,y,SE / A,80,1,60,3 / B,70,2,65,-1",
        "model,x acc,x std err,y,y ± / A,80,1,60,±3 / B,70,2,65,",
        "model,x,x 95% CI,y,y_ci_lower,y_ci_upper / A,80,1.96,60,54.12,65.88 / B,70,3.92,65,,",
        "model;x;95% CI;y;y low;y high / A;80;+1.92/-2;60;54.12;65.88 / B;70;[66.08, 73.92];65;;",
        "model,x,x SE (%),y (ms) acc,y acc SE (s) / A,80%,1,60,0.003 / B,70%,2,65,",
        "task,A,B / x,80 ± 1,70 ± 2 / y,60 ± 3,65",
        "task,A,B / x,80,70 / x stderr,1,2 / y,60,65 / y stderr,3,",
        "task,A,A stderr,B,B stderr / x,80,1,70,2 / y,60,3,65,",
        "model,task,score / A,x,80 ± 1 / A,y,60 ± 3 / B,x,70 ± 2 / B,y,65",
        "model,task,score,stderr / A,x,80,1 / A,y,60,3 / B,x,70,2 / B,y,65,",
        "model,task,acc,lower,upper / A,x,80,78.04,81.96 / A,y,60,54.12,65.88 / "
        "B,x,70,66.08,73.92 / B,y,65,,",
        "model,task,score / A,x,80 / A,x_stderr,1 / A,y,60 / A,y_stderr,3 / B,x,70 / B,x_stderr,2 / B,y,65",
        "model,task,seed,score / A,x,1,79 / A,x,2,81 / A,y,1,57 / A,y,2,63 / B,x,1,68 / B,x,2,72 / B,y,1,65",
        "| model | x | y | / |-|-|-| / | A | **80** ± 1 | 60 ± 3 | / | B | 70 ± 2 | 65 |",
        r"\begin{tabular}{lcc} model & x & y \\ A & $80 \pm 1$ & 60$_{\pm 3}$ \\ "
        r"B & 70 $\pm$ 2 & 65 \end{tabular}",
        "<table><tr><th>model<th>x<th>y<tr><td>A<td>80 &plusmn; 1<td>60<sub>±3</sub>"
        "<tr><td>B<td>70±2<td>65</table>",
        '{"A": {"x": 80, "x_stderr": 1, "y": "60 ± 3"}, "B": {"x": 70, "x_stderr": 2, "y": 65}}',
    ],
)
def test_every_way_of_writing_errors_gives_the_same(rows):
    table = read(rows)
    assert table.scores[table.benchmarks].to_numpy().tolist() == [[80, 60], [70, 65]]
    assert table.errors.columns.tolist() == table.benchmarks
    assert_errors(table, x=[1, 2], y=[3, NAN])
    assert any("standard error" in note for note in table.notes)


@pytest.mark.parametrize(
    "rows",
    [
        "model,DE,SE / A,80,78 / B,70,71",
        "model,math,math low,math high / A,50,48,90 / B,40,39,70",
        "model,acc,acc_std / A,0.8,0.4 / B,0.7,0.46",
        "model,acc,f1_stderr / A,80,1 / B,70,2",
    ],
)
def test_other_columns_are_no_errors(rows):
    assert_errors(read(rows))


def test_the_header_of_a_long_tables_errors_gives_no_direction():
    table = read("model,task,acc (mean ± std) / A,x,80 ± 1 / A,y,60 ± 3 / B,x,70 ± 2 / B,y,65")
    assert (table.benchmarks, table.higher_is_better) == (["x", "y"], {"x": True, "y": True})


def test_per_cent_beside_fractions_is_converted():
    assert_errors(read("model,acc,acc SE / A,0.8,1% / B,0.7,2%"), acc=[0.01, 0.02])


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.floats(0, 100), min_size=2, max_size=5), min_size=4, max_size=4))
def test_averaged_runs_have_the_standard_error_of_their_mean(runs):
    lines = [
        ("AB"[cell // 2], "xy"[cell % 2], seed, score)
        for cell, scores in enumerate(runs)
        for seed, score in enumerate(scores)
    ]
    table = read_table(pd.DataFrame(lines, columns=["model", "task", "seed", "score"]))
    np.testing.assert_allclose(
        table.errors.to_numpy().ravel(), list(map(stats.sem, runs)), atol=1e-9
    )


def test_runs_that_agree_keep_their_stated_errors():
    table = read(
        "model,task,seed,score / A,x,1,80 ± 3 / A,x,2,80 ± 4 / B,x,1,70 ± 1 / A,y,1,5 / B,y,1,6"
    )
    assert_errors(table, x=[5 / 2, 1])


def test_edits_keep_drop_and_set_errors():
    table = read("model,x,y,z,z_stderr / A,80 ± 1,60,50,4 / B,70 ± 2,65,55,5")
    edits = [Edit("A", "x", "81"), Edit("C", "y", "50 ± 3"), Edit("B", "z_stderr", "6")]
    assert_errors(apply_edits(table, edits), x=[NAN, 2, NAN], y=[NAN, NAN, 3], z=[4, 6, NAN])
    assert_errors(apply_edits(table, [Edit("A", "x", "1"), Edit("B", "x", "")]), z=[4, 5])
    assert_errors(table, x=[1, 2], z=[4, 5])


def test_a_table_made_by_hand_has_no_errors():
    assert_errors(BenchmarkTable(pd.DataFrame({"a": [1.0]}, ["A"]), {}, ["a"]))
