"""From a file to a benchmark table: names, notes and refusals."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.tables import read_table
from tests.support.reading import front, read, said


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("model,a,b / A,80,60 / B,80,60 / C,60,80 / D,80,50", "ABC"),
        ("model,a,b,c,cost / A,70,60,50,1 / B,80,70,60,9 / C,65,55,45,2", "AB"),
        ("cost,model,a,b,c / 1,A,70,60,50 / 9,B,80,70,60 / 2,C,65,55,45", "AB"),
        ("model,a / A,71 / B,88 / C,88 / D,40", "BC"),
        ("model,a,b / A,90, / B,80,70 / C,70,80 / D,60,60", "BC"),
        ("model,a,b,c / A,3,2,1 / B,2,3,1 / C,4,inf,0 / D,1,1,1", "AB"),
    ],
)
def test_default_fronts(text, expected):
    table = read(text)
    assert front(table, table.benchmarks) == list(expected)


def test_an_infinite_cell_is_named_first():
    table = read("model,a,b / A,3,2 / C,4,inf")
    assert table.unreadable == {("C", "b"): "inf"}
    assert "“inf” for “C” in “b”" in table.notes[0]


@pytest.mark.parametrize("header", ["model", "", "thing"])
@pytest.mark.parametrize(
    "names",
    [["007", "1.10", "NA", "None"], ["007", "008"], ["<b>x</b> *y* $z$ :red[r] %{x}", "=1+1"]],
)
def test_names_stay_as_typed(header, names):
    table = read(f"{header},a\n" + "".join(f"{name},5\n" for name in names))
    assert (table.scores.index.tolist(), table.benchmarks) == (names, ["a"])


@pytest.mark.parametrize(
    ("text", "column", "names"),
    [
        ("rank,org,model,a / 1,x,A,5 / 2,y,B,4", "model", ["A", "B"]),
        (",thing,a / 0,A,5 / 1,B,4", "thing", ["A", "B"]),
        ("Unnamed: 0,thing,a / 0,A,5 / 1,B,4", "thing", ["A", "B"]),
        ("link,thing,a / http://a,A,5 / http://b,B,4", "thing", ["A", "B"]),
        ("model,org,a / 1.10,x,5 / 1.1,y,4", "model", ["1.10", "1.1"]),
        ("a,b / 1.5,5 / 2.5,4", "", ["row 1", "row 2"]),
        ("model,a / ,% / A,5 / B,4", "model", ["A", "B"]),
        ("model,a /  / A,oops / B,4", "model", ["A", "B"]),
        ("model,a / " + "A" * 60 + "\0,5", "model", ["A" * 60]),
        ("model,a / A,5 / ,4", "model", ["A", "line 3"]),
        ("model,a / A,5 / A,4 / B,3", "model", ["A", "A (2)", "B"]),
        ("model,mode,a / A,x,5 / A,y,4 / B,x,3", "model", ["A (x)", "A (y)", "B"]),
        ("model,size,a / A,7,5 / A,13,4", "model", ["A (size=7)", "A (size=13)"]),
        ("model,a / A,5 / B,4 / Average,4.5", "model", ["A", "B"]),
        ("model,a / A,5 / B,4 / Mean,1", "model", ["A", "B", "Mean"]),
    ],
)
def test_names(text, column, names):
    table = read(text)
    assert (table.model_column, table.scores.index.tolist()) == (column, names)
    assert set(table.benchmarks) <= {"a", "b"}


def test_the_name_column_can_be_chosen():
    text = "model,org,a / A,x,5 / B,y,4"
    assert read(text).text_columns == ["model", "org"]
    assert read(text, model_column="Org").scores.index.tolist() == ["x", "y"]
    with pytest.raises(InputError, match="choose from “model”, “org” and “a”"):
        read(text, model_column="nope")


def test_minus_one_is_unknown_only_among_positive_values():
    table = read("model,a,b / A,-1,-1 / B,40.5,-3 / C,20,2")
    np.testing.assert_array_equal(table.scores, [[np.nan, -1], [40.5, -3], [20, 2]])
    assert said(table, "−1 was read as “unknown” in “a”,")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (bytes(range(256)), "binary"),
        (b"model,a,b\n", "no table of numbers"),
        (b"model,a\nA,good\nB,bad", "no table of numbers"),
        (
            b"model,ndcg\nA-3.5,ndcg=0.68\nB,ndcg=0.61",
            "“ndcg=0.68” is text, so write each number alone",
        ),
        (b"just some words", "no table of numbers"),
        (b"model,a\nA,inf", "no scores"),
        (b"a," * 3000 + b"\n1,2", "columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_get_one_sentence(data, cause):
    with pytest.raises(InputError, match=cause) as error:
        read_table(data)
    assert ". " not in str(error.value)


def test_paths(tmp_path):
    (tmp_path / "t.csv").write_text("model,a\nA,1\n")
    assert read_table(tmp_path / "t.csv").scores.loc["A", "a"] == 1
    (empty := tmp_path / "empty").mkdir()
    for path, cause in ((empty, "folder"), (tmp_path / "no", "no file"), (None, "path")):
        with pytest.raises(InputError, match=cause):
            read_table(path)


PIECES = [
    *',,,;\t|"\n\n\n\r -%#é\x00',
    *("1", "0", "-1", "0.5", "1,234", "1e308", "inf", "NA", "A", "model", "err", "mean", "cost"),
    "sep=;\n",
]
CELLS = st.sampled_from(["", "", *PIECES[-14:]])
FILES = st.one_of(
    st.binary(max_size=60),
    st.lists(st.sampled_from(PIECES), max_size=40).map(lambda pieces: "".join(pieces).encode()),
    st.lists(st.lists(CELLS, min_size=3, max_size=3).map(";".join), max_size=7).map(
        lambda lines: "\n".join(lines).encode()
    ),
)


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@settings(max_examples=400)
@given(data=FILES, header_row=st.none() | st.integers(0, 2))
@example(data=b"\x01;;\n;;0\n;;1e308\n;;1e308\n;err\n0;", header_row=None)
def test_any_bytes_give_a_table_or_an_input_error(data, header_row):
    try:
        table = read_table(data, header_row=header_row)
    except InputError:
        return
    assert table.scores.index.is_unique
    assert not np.isinf(table.scores.to_numpy()).any()
    assert table.benchmarks
    assert set(table.benchmarks) <= set(table.scores) == set(table.higher_is_better)
