"""Cells as people write them, and columns of such cells."""

import math
from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core.notes import Notes
from paretoscope.core.tables.cells import looks_like_number, read_number, type_columns
from paretoscope.core.tables.markup import plain_cell, plain_cells

NAN = float("nan")
DRESSES = [
    *("#", "#%", "# %", "# ± 0.3", "#+/-0.3", "# +- 0.3", r"# $\pm$ 0.3", r"$#_{\pm 0.3}$"),
    *("#<sub>0.3</sub>", "#(0.5)", "# [92, 94]", "# (+1.2)", "# +5/-4", "# ↑1.2", "#*", "#†"),
    *("#[1]", "#ᵃ", r"#$^{\dagger}$", "#<sup>a</sup>", "**#**", "**#** ± 0.3", "_#_", "`#`"),
    *("[#](https://example.org/1)", '<a href="x1"><b>#</b></a>', r"\textbf{#}\%", r"{\bf #}"),
    *(r"\textcolor{red}{#}", r"\cellcolor{blue!25}#", "~#", "<#", "# ms", "#B", "# €"),
]
PIECES = [
    *"0123456789.,-−+eE%$±()[]{}<>^_*/\\x×³ B",
    "ms",
    "10^",
    r"\pm",
    "<b>",
    "**",
    "８",
    "\x1f",
]


def typed(cells, header="a"):
    notes = Notes()
    numbers = type_columns({header: pa.array(cells, pa.string())}, notes)
    return SimpleNamespace(numbers=numbers, notes=notes)


@pytest.mark.parametrize("dress", DRESSES)
def test_a_number_in_any_dress(dress):
    cell = dress.replace("#", "85.2")
    assert looks_like_number(cell)
    assert read_number(cell) == 85.2


@pytest.mark.parametrize(
    ("cell", "value"),
    {
        **{"1,013.01": 1013.01, "1 013,01": 1013.01, "1{,}013.01": 1013.01, "0,685": 0.685},
        **{"$0.50": 0.5, r"\$0.50": 0.5, "-$2": -2, "−3": -3, "$-$3": -3, "1e−3": 0.001},
        **{"1.2×10^3": 1200, "1.2 × 10⁻³": 0.0012, r"$1.2\times10^{3}$": 1200, "10³": 1000},
        **{"85.2¹": 85.2, "128k": 128},
    }.items(),
)
def test_values(cell, value):
    assert read_number(cell) == value


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "2^8",
            "8x7B",
            "224x224",
            "45/50",
            "2024-01-05",
            "0.6-0.7",
            "5-shot",
            "85<br>90",
            "(0.5)",
        ),
        *(r"85\tiny{3}", "~~85~~", "1e999", "1.2.3", "--5", r"\frac{1}{2}", "85.2/90.1", "\ud800"),
    ],
)
def test_what_is_no_single_number(cell):
    assert read_number(cell) is None


@pytest.mark.parametrize("cell", ["", "-", "—", "N/A", "?", "OOM", "**-**", "$-$", r"\textbf{--}"])
def test_missing_marks(cell):
    assert math.isnan(read_number(cell))
    assert not len(typed(["1", cell]).numbers["a"].unreadable)


@pytest.mark.parametrize(
    ("cells", "values", "symbol", "words", "doubted"),
    [
        (["7B", "13b"], [7, 13], "B", "", False),
        (["7B", "350M", "1.5T", "70B"], [7, 0.35, 1500, 70], "B", "converted", False),
        (["12 ms", "1.1 s", "9 ± 1 ms"], [12, 1100, 9], "ms", "converted", False),
        (["30s", "2m", "45s"], [30, 120, 45], "s", "converted", False),
        (["900", "1.2k"], [900, 1200], "", "multiplied out", True),
        (["7", "13B", "70B"], [7, 13, 70], "B", "bare numbers", True),
        (["85.2/90.1", "80.0 / 70.5"], [85.2, 80], "", "only the first", True),
        (["0.85", "80%"], [85, 80], "mixed", "0.85 was read as 85%", True),
        (["<0.1", "~85"], [0.1, 85], "", "bound", False),
        (["987", "1,234"], [987, 1234], "", "write it as a point", True),
        (["$1", "€2"], [1, 2], "$", "one currency", True),
    ],
)
def test_columns(cells, values, symbol, words, doubted):
    result = typed(cells)
    np.testing.assert_array_equal(result.numbers["a"].values, values)
    assert result.numbers["a"].symbol == symbol
    doubts = [note.doubt for note in result.notes if note.doubt]
    assert words in " ".join(doubts if doubted else map(str, result.notes))
    assert bool(doubts) == doubted


def test_the_header_gives_bare_numbers_their_unit():
    result = typed(["350", "1.2B"], "Params (M)")
    assert result.numbers["Params (M)"].values.tolist() == [350, 1200]
    assert not any(note.doubt for note in result.notes)


@pytest.mark.parametrize(
    ("cells", "unreadable"), [(["1", "oops", "see text"], [1, 2]), (["1 s", "2 s", "3 GB"], [2])]
)
def test_unreadable_cells_leave_the_column_numeric(cells, unreadable):
    assert typed(cells).numbers["a"].unreadable.tolist() == unreadable


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.integers(-(10**9), 10**9), st.sampled_from([d for d in DRESSES[:-3] if "%" not in d])
        ),
        min_size=1,
    ),
    st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), ("\u202f", ","), ("'", ".")]),
    st.sampled_from("-−"),
)
def test_round_trip(rows, marks, minus):
    style = str.maketrans({",": marks[0], ".": marks[1], "-": minus})
    cells = [dress.replace("#", f"{n / 100:,.2f}".translate(style)) for n, dress in rows]
    result = typed(cells)
    assert result.numbers["a"].values.tolist() == [n / 100 for n, _ in rows]
    assert not any(note.doubt for note in result.notes)


def test_random_cells_read_alike_alone_and_in_a_long_column():
    rng = np.random.default_rng(0)
    cells = ["".join(rng.choice(PIECES, rng.integers(1, 8))).strip() for _ in range(4000)]
    cells += [dress.replace("#", "85.2") for dress in DRESSES]
    assert [cell.replace(" ", "") for cell in plain_cells(pa.array(cells)).to_pylist()] == [
        plain_cell(cell).replace(" ", "") for cell in cells
    ]
    numbers = [cell for cell in cells if read_number(cell) is not None]
    assert len(numbers) > 300
    column = typed([*cells, *["1"] * len(cells)]).numbers["a"].values
    assert not np.isinf(column).any()
    assert all(looks_like_number(c) for c, v in zip(cells, column, strict=False) if v == v)
