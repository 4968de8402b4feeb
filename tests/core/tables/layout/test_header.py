"""Finding the header, and rows that do not fit it."""

import pytest

from paretoscope.core import InputError
from tests.support.reading import frame_of, said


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
    assert said(frame_of("model,a,b / A,1,2 / B,3"), "fewer cells than headers on line 3")
    assert said(frame_of("model,a,b / A,1,2 / B,7,3,"), "extra, empty cells on line 3")
