"""Separators, quotes and line ends."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.tables import read_frame
from tests.support.formats import rows_of
from tests.support.reading import frame_of, said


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
    frame = frame_of(text)
    assert frame.text["model"].tolist() == ["A", "B"]
    assert frame.numbers.to_dict("list") == {"a": [80.5, 60], "b": [60, 80.25]}


def test_stray_quotes_swallow_no_rows():
    with pytest.raises(InputError, match="line 2 opens a quotation mark"):
        frame_of('model,a,b / A,1,"2 / B,3,4 / C,5,6')
    assert frame_of('model,a / 5" disk,1 / B,3').text["model"].tolist() == ['5" disk', "B"]
    assert said(frame_of('model,a / "A,1 / B",3 / C,5'), "several lines")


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
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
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
    for variant in (text, f"Title\n{text}", f'"Title"\n{text}'):
        frame = read_frame(variant.encode())
        np.testing.assert_array_equal(frame.numbers["a"], values)
        assert frame.text["model"].iloc[-1] == "m, 49999"


def test_one_column_of_decimal_commas_does_not_make_the_comma_the_separator():
    rows = "".join(f"elk;fp32;task {i};70,5\n" for i in range(6))
    assert rows_of(f"model;backend;task;score\n{rows}")[1] == ["elk", "fp32", "task 0", "70,5"]
