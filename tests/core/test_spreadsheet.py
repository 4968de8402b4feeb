import csv
import io

import pandas as pd
import pytest

from paretoscope.core.spreadsheet import to_csv


def cells(frame):
    content = to_csv(frame)
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "  =1", "＝1", "\r=1"])
@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_no_cell_or_header_is_a_formula(text, dtype):
    frame = pd.DataFrame({text: pd.Series([text], dtype=dtype)})
    assert cells(frame) == [[f"'{text}"], [f"'{text}"]]
    assert frame.to_dict("list") == {text: [text]}


def test_numbers_gaps_and_other_text_are_kept():
    frame = pd.DataFrame({"name": ['Modèle, "µ"', "-3.5%", None], "a": [-2.5, None, 0.1]})
    assert cells(frame)[1:] == [['Modèle, "µ"', "-2.5"], ["-3.5%", ""], ["", "0.1"]]
