"""From a file's cells to typed columns."""

import numpy as np
import pytest

from tests.support.reading import frame_of, said

NAN = float("nan")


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
