"""From bytes to typed columns: encodings, separators, headers and cells."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.tables import read_frame

NAN = float("nan")


def read(text, **options):
    return read_frame(text.replace(" / ", "\n").encode(), **options)


def said(frame, words):
    return any(words in note for note in frame.notes)


@pytest.mark.parametrize(
    "text",
    [
        "model;a;b / A;80,5;60 / B;60;80,25",
        "model\ta\tb / A\t80,5\t60 / B\t60\t80,25",
        "model|a|b / A|80.5|60 / B|60|80.25",
        "sep=; / model;a;b / A;80,5;60 / B;60;80,25",
        'model,a,b / A,"80,5",60 / B,60,"80,25"',
        'model, a, b / A, "80.5", 60  / B, 60, 80.25',
        "model,a,b, / A,80.5,60, / B,60,80.25,",
        ",,, / ,model,a,b / ,A,80.5,60 / ,,, / ,B,60,80.25",
        "Results, May /  / model,a,b / A,80.5,60 / B,60,80.25 / Source: us",
        "Results,, / Made,2024, / model,a,b / A,80.5,60 / B,60,80.25",
        "# made by a, b, c, d / model,a,b / A,80.5,60 / model,a,b / B,60,80.25",
        "model,a,b / A,80.5%*,60 % / B,**60%**,80.25 ± 0.3",
    ],
)
def test_dialects(text):
    frame = read(text)
    assert frame.text["model"].tolist() == ["A", "B"]
    assert frame.numbers.to_dict("list") == {"a": [80.5, 60], "b": [60, 80.25]}


@pytest.mark.parametrize(
    ("cells", "values", "note"),
    [
        (["1,013.01", "2.5"], [1013.01, 2.5], None),
        (["1.013,01", "2,5"], [1013.01, 2.5], "decimal mark"),
        (["1 013,5", "1\u202f000"], [1013.5, 1000], "decimal mark"),
        (["1'013.5", "$2"], [1013.5, 2], "same unit"),
        (["0,685", "1,234"], [0.685, 1.234], "decimal mark"),
        (["987", "1,234"], [987, 1234], "thousands"),
        (["76,123", "80,500"], [76.123, 80.5], "if it separates thousands"),
        (["1.234", "2.345"], [1.234, 2.345], None),
        (["80,5", "70.25"], [80.5, 70.25], "mixed"),
        (["−1e-3", "+10", "-.5"], [-0.001, 10, -0.5], None),
        (["８０．５", "1"], [80.5, 1], None),
        (["93.3(0.5)", "1"], [93.3, 1], "ignored"),
        (["1", "-", "—", "N/A", "?", "", "NaN"], [1, *[NAN] * 6], None),
    ],
)
def test_cells(cells, values, note):
    frame = read("model\ta\n" + "".join(f"m\t{cell}\n" for cell in cells))
    np.testing.assert_array_equal(frame.numbers["a"], values)
    assert not frame.unreadable
    assert said(frame, note) if note else not frame.notes


def test_other_columns_settle_an_ambiguous_mark():
    frame = read("model;a;n / A;0,5;1.234 / B;0,7;987")
    assert frame.numbers["n"].tolist() == [1234, 987]
    assert said(frame, "thousands")
    frame = read("model;a;n / A;0.5;1,234 / B;0.7;2,345")
    assert frame.numbers["n"].tolist() == [1234, 2345]


@pytest.mark.parametrize("cell", ["oops", "inf", "-Infinity", "1e999", "1.2.3", "#DIV/0!"])
def test_an_unreadable_cell_leaves_its_column_numeric(cell):
    frame = read(f"model,a / A,{cell} / B,2")
    np.testing.assert_array_equal(frame.numbers["a"], [NAN, 2])
    assert frame.unreadable == {(2, "a"): cell}


def test_ragged_rows_are_never_shifted_in_silence():
    with pytest.raises(InputError, match="Line 3 has 4 cells but the header has 3"):
        read("model,a,b / A,1,2 / B, large,3,4")
    with pytest.raises(InputError, match="Line 2 has 3 cells"):
        read("model,a / A,80,5 / B,60,2")
    assert said(read("model,a,b / A,1,2 / B,3"), "fewer cells than headers on line 3")
    assert said(read("model,a,b / A,1,2 / B,7,3,"), "extra, empty cells on line 3")


def test_stray_quotes_swallow_no_rows():
    frame = read('model,a,b / A,1,"2 / B,3,4 / C,5,6')
    assert frame.text["model"].tolist() == ["A", "B", "C"]
    assert frame.unreadable == {(2, "b"): '"2'}
    assert said(read('model,a / "A,1 / B",3 / C,5'), "several lines")


@pytest.mark.parametrize(
    ("text", "headers", "rows"),
    [
        ("model,a,a / A,1,2", ["model", "a", "a (2)"], 1),
        (",a,b / A,1,2", ["", "a", "b"], 1),
        ("a,b / A,1,2 / B,2,1", ["", "a", "b"], 2),
        ("A,80,60 / B,60,80", ["", "column 2", "column 3"], 2),
        ("model,1,5 / A,1,2", ["model", "1", "5"], 1),
        ("team,2023,2024 / A,1,2", ["team", "2023", "2024"], 1),
        (",fog,fog / ,1,2 / A,0.5,0.4", ["", "fog 1", "fog 2"], 1),
        ("model,x,,y, / ,a,b,a,b / A,1,2,3,4", ["model", "x a", "x b", "y a", "y b"], 1),
    ],
)
def test_headers(text, headers, rows):
    frame = read(text)
    assert (list(frame.text.columns), len(frame.text)) == (headers, rows)


def test_header_row_counts_lines_from_zero():
    frame = read("x,1,2 /  / model,a,b / A,1,2", header_row=2)
    assert list(frame.numbers.columns) == ["a", "b"]
    for row in (-1, 1, 3, 99):
        with pytest.raises(InputError, match="header row"):
            read("x,1,2 /  / model,a,b / A,1,2", header_row=row)


@given(
    rows=st.lists(
        st.tuples(
            st.text('abé型 ,;|"\t=<', max_size=8).map(lambda text: f"m{text}x"),
            st.floats(allow_nan=False, allow_infinity=False),
            st.none() | st.floats(0, 1),
        ),
        min_size=1,
        max_size=8,
    ),
    separator=st.sampled_from(",;\t|"),
    mark=st.sampled_from(".,"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]),
    end=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_round_trip(rows, separator, mark, encoding, end, quoting):
    rows = [*rows, ("last", 0.25, 0.5)]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, lineterminator=end, quoting=quoting)
    writer.writerow(["model", "a", "b"])
    for name, *values in rows:
        writer.writerow([name, *("" if v is None else repr(v).replace(".", mark) for v in values)])
    frame = read_frame(file.getvalue().encode(encoding))
    assert frame.text["model"].tolist() == [row[0] for row in rows]
    np.testing.assert_array_equal(frame.numbers, np.array([row[1:] for row in rows], dtype=float))


def test_the_fast_and_the_general_splitter_agree_on_a_large_file():
    values = np.random.default_rng(0).random(50_000)
    text = "model,a\n" + "".join(f'"m, {i}",{value}\n' for i, value in enumerate(values))
    for variant in (text, f"Title\n{text}"):
        frame = read_frame(variant.encode())
        np.testing.assert_array_equal(frame.numbers["a"], values)
        assert frame.text["model"].iloc[-1] == "m, 49999"
