import numpy as np
import pytest

from paretoscope.core import InputError, read_table
from tests.support.reading import frame_of, said

# From a file's cells to typed columns.

NAN = float("nan")


@pytest.mark.parametrize(
    ("cells", "values", "note"),
    [
        (["1,013.01", "2.5"], [1013.01, 2.5], None),
        (["1.013,01", "2,5"], [1013.01, 2.5], "decimal mark"),
        (["1 013,5", "1\u202f000"], [1013.5, 1000], "decimal mark"),
        (["1'013.5", "$2"], [1013.5, 2], None),
        (["0,685", "1,234"], [0.685, 1.234], "decimal mark"),
        (["987", "1,234"], [987, 1234], "thousands"),
        (["76,123", "80,500"], [76.123, 80.5], "if it separates thousands"),
        (["1.234", "2.345"], [1.234, 2.345], None),
        (["80,5", "70.25"], [80.5, 70.25], "mixed"),
        (["−1e-3", "+10", "-.5"], [-0.001, 10, -0.5], None),
        (["８０．５", "1"], [80.5, 1], None),
        (["93.3(0.5)", "1"], [93.3, 1], "no part of it"),
        (["1", "-", "—", "N/A", "?", "", "NaN"], [1, *[NAN] * 6], None),
    ],
)
def test_cells(cells, values, note):
    frame = frame_of("model\ta\n" + "".join(f"m\t{cell}\n" for cell in cells))
    np.testing.assert_array_equal(frame.numbers["a"], values)
    assert not frame.unreadable
    assert said(frame, note) if note else not frame.notes


def test_other_columns_settle_an_ambiguous_mark():
    frame = frame_of("model;a;n / A;0,5;1.234 / B;0,7;987")
    assert frame.numbers["n"].tolist() == [1234, 987]
    assert said(frame, "thousands")
    frame = frame_of("model;a;n / A;0.5;1,234 / B;0.7;2,345")
    assert frame.numbers["n"].tolist() == [1234, 2345]


@pytest.mark.parametrize("cell", ["oops", "inf", "-Infinity", "1e999", "1.2.3", "#DIV/0!"])
def test_an_unreadable_cell_leaves_its_column_numeric(cell):
    frame = frame_of(f"model,a / A,{cell} / B,2")
    np.testing.assert_array_equal(frame.numbers["a"], [NAN, 2])
    assert frame.unreadable == {(2, "a"): cell}


# Finding the header, and rows that do not fit it.


@pytest.mark.parametrize(
    ("text", "headers", "rows"),
    [
        ("model,a,a / A,1,2", ["model", "a", "a (2)"], 1),
        (",a,b / A,1,2", ["", "a", "b"], 1),
        ("a,b / A,1,2 / B,2,1", ["", "a", "b"], 2),
        ("A,80,60 / B,60,80", ["", "column 2", "column 3"], 2),
        ("model,1,5 / A,1,2", ["model", "1", "5"], 1),
        ("wobble,7B,13B / A,1,2", ["wobble", "7B", "13B"], 1),
        ("team,2023,2024 / A,1,2", ["team", "2023", "2024"], 1),
        (",fog,fog,ice / ,1,2,1 / A,0.5,0.4,0.3", ["", "fog 1", "fog 2", "ice 1"], 1),
        ("model,x,,y, / ,a,b,a,b / A,1,2,3,4", ["model", "x a", "x b", "y a", "y b"], 1),
    ],
)
def test_headers(text, headers, rows):
    frame = frame_of(text)
    assert (list(frame.text.columns), len(frame.text)) == (headers, rows)


def test_header_row_counts_lines_from_zero():
    frame = frame_of("x,1,2 /  / model,a,b / A,1,2", header_row=2)
    assert list(frame.numbers.columns) == ["a", "b"]
    for row in (-1, 1, 3, 99):
        with pytest.raises(InputError, match="header row"):
            frame_of("x,1,2 /  / model,a,b / A,1,2", header_row=row)


def test_ragged_rows_are_never_shifted_in_silence():
    with pytest.raises(InputError, match="Line 3 has 4 cells but the header has 3"):
        frame_of("model,a,b / A,1,2 / B, large,3,4")
    with pytest.raises(InputError, match="Line 2 has 3 cells"):
        frame_of("model,a / A,80,5 / B,60,2")
    assert said(frame_of("model,a,b / A,1,2 / B,3"), "empty ones, on line 3")
    assert said(frame_of("model,a,b / A,1,2 / B,7,3,"), "empty ones, on line 3")


@pytest.mark.parametrize(
    "second",
    [b"model,wer,cer\nA,9,4", b"System,wer,cer\nA,9,4", b"name,wer,cer,rtf\nA,9,4,1\nB,8,5,2"],
)
def test_a_second_table_with_other_columns_is_not_read_under_the_first_header(second):
    with pytest.raises(InputError, match="Line 6 is the header of another table"):
        read_table(b"model,acc,f1\nA,80,70\nB,70,75\nC,60,50\n\n" + second)


def test_a_header_with_one_title_beside_two_empty_cells_is_no_title():
    table = read_table(b",,acc\nA,small,80\nA,large,85\nB,small,70")
    assert (table.benchmarks, len(table.scores)) == (["acc"], 3)
