import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.tables import read_items

SCORES = [[1, 0, 1], [1, np.nan, 0]]


def read(rows, models=("A", "B")):
    return read_items(rows.replace(" / ", "\n").encode(), models=models)


@pytest.mark.parametrize(
    ("rows", "layout"),
    [
        ("model,q1,q2,q3 / B,1,,0 / A,1,0,1", "rows"),
        ("model,1,2,3 / A,1,0,1 / B,1,n/a,0", "rows"),
        (",model,q1,q2,q3,mean / 0,A,1,0,1,0.67 / 1,B,1,,0,0.5 / 2,Average,1,0,0.5,0.6", "rows"),
        ("model;q1;q2;q3 / A;PASS;fail;pass / B;True;;false", "rows"),
        ("A,pass,fail,pass / B,pass,timeout,0", "rows"),
        ("item,A,B / 1,1,1 / 2,0, / 3,1,0 / total,2,1", "columns"),
        ("A,B / yes,yes / no, / yes,no", "columns"),
        ("model,item,score / A,1,1 / A,2,0 / A,3,1 / B,3,0 / B,1,1", "long"),
        ("question,llm,correct / a,A,true / b,A,false / c,A,true / c,B,false / a,B,true", "long"),
        ("who,what,pass / A,x,1 / A,y,0 / A,z,1 / B,z,0 / B,x,1", "long"),
        ("id,model,item,score / 1,A,x,1 / 2,A,y,0 / 3,A,z,1 / 4,B,z,0 / 5,B,x,1", "long"),
        ("model,item,ms,score / A,x,9,1 / A,y,8,0 / A,z,7,1 / B,z,6,0 / B,x,5,1", "long"),
    ],
)
def test_every_form_gives_the_same_scores(rows, layout):
    results = read(rows)
    assert (results.names, results.layout, results.higher_is_better) == (("A", "B"), layout, True)
    np.testing.assert_array_equal(results.scores, SCORES)


@pytest.mark.parametrize(
    ("rows", "higher"),
    [
        ("model,item,error / A,1,1 / A,2,0", False),
        ("model,item,failed / A,1,true / A,2,false", False),
        ("model,loss 1,loss 2 / A,1,2", False),
        ("model,q1,q2,loss of cargo / A,1,0,1", True),
    ],
)
def test_the_direction_comes_from_the_headers(rows, higher):
    assert read(rows).higher_is_better is higher


@pytest.mark.parametrize(
    "rows", ["model,q1,q2 / A,1,1 / A,0,1", "model,item,score / A,1,1 / A,1,0 / A,2,1"]
)
def test_repeats_are_averaged_and_told(rows):
    results = read(rows)
    assert results.scores.tolist() == [[0.5, 1]]
    assert len(results.doubts) == 1


def test_an_unreadable_cell_is_told():
    assert "“timeout” (line 3)" in read("model,q1,q2 / A,1,1 / B,timeout,0").doubts[0]


@pytest.mark.parametrize(
    "rows", ["", "model,q1,q2 / A,, / B,,", "x,y / 1,2", "model,q / A,1e200", "model,mean / A,1"]
)
def test_a_file_without_usable_results_is_refused(rows):
    with pytest.raises(InputError):
        read(rows)


def test_a_file_of_words_is_told_what_results_look_like():
    with pytest.raises(InputError, match="pass/fail"):
        read("model,q1,q2 / A,good,bad / B,bad,poor")


def test_a_long_file_that_shares_no_items_cannot_exhaust_memory():
    with pytest.raises(InputError, match="same name for every model"):
        read("model,item,score / " + " / ".join(f"m{i // 2},q{i},1" for i in range(6000)))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data())
def test_any_small_grid_is_read_or_refused(data):
    cells = st.sampled_from(["A", "B", "model", "item", "score", "mean", "1", "0", "pass", ""])
    row = st.lists(cells, min_size=3, max_size=3).map(",".join)
    try:
        results = read("\n".join(data.draw(st.lists(row, min_size=1, max_size=4))))
    except InputError:
        return
    assert results.scores.shape == (len(set(results.names)), len(results.items))
    assert np.isfinite(results.scores).any(axis=1).all()


@pytest.mark.parametrize("name", ["alpaca_eval2_per_instruction", "swebench_verified_bash_only"])
def test_real_results_read_as_pandas_reads_them_in_every_layout(real_data, name):
    path = real_data / "items" / f"{name}.csv"
    wide = pd.read_csv(path, index_col=0).sort_index().sort_index(axis=1).copy()
    long = wide.reset_index().melt("model", var_name="item", value_name="score")
    for source in (path, wide.T.to_csv().encode(), long.to_csv(index=False).encode()):
        results = read_items(source, models=wide.index)
        assert (results.higher_is_better, results.doubts) == (True, [])
        np.testing.assert_allclose(results.scores, wide)
