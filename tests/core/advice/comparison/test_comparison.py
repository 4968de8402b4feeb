from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy import nan

from paretoscope.core import InputError, read_table
from paretoscope.core.advice.comparison import ColumnsToDrop, compare
from tests.support.advice import FIVE, small_rows, table_of

MIXED = table_of(
    {"B": (80, 9), "A": (70, 1), "C": (60, 5)},
    columns=["MMLU", "cost"],
    units=["percent", "$"],
    lower=["cost"],
)


def test_a_shared_unit_is_kept():
    comparison = compare(table_of(FIVE))
    assert (comparison.scale, comparison.span) == ("raw", 100)
    assert comparison.amount(1.81) == "1.9 points"
    assert "one point out of 100" in comparison.unit_sentence


def test_unlike_units_are_scaled_by_range():
    comparison = compare(MIXED)
    assert (comparison.scale, comparison.names) == ("range", ("A", "B", "C"))
    assert comparison.risks.tolist() == [[0.5, 0], [0, 1], [1, 0.5]]
    assert comparison.scores.tolist() == [[70, 1], [80, 9], [60, 5]]
    assert comparison.own_gaps(0.25) == {"MMLU": 5, "cost": 2}
    assert comparison.amount(0.07) == "7% of the benchmark's range"


def test_directions_can_be_overruled_without_changing_the_table():
    comparison = compare(MIXED, higher=["cost"], lower="MMLU")
    assert comparison.risks.tolist() == [[0.5, 1], [1, 0], [0, 0.5]]
    assert "lower is better in “MMLU”; higher is better in “cost”" in comparison.all_notes[0]
    assert MIXED.higher_is_better == {"MMLU": True, "cost": False}


def test_the_header_of_a_long_table_s_values_turns_all_its_benchmarks():
    table = read_table(b"model,task,odds\nA,x,1\nA,y,3\nB,x,4\nB,y,1")
    assert compare(table).higher_is_better == (True, True)
    assert compare(table, lower="odds").higher_is_better == (False, False)


@given(small_rows(), st.floats(0, 1.2))
def test_on_ranks_own_gaps_are_the_widest_among_models_within_t(rows, t):
    comparison = compare(table_of(rows), scale="rank")
    for k, gap in enumerate(comparison.own_gaps(t).values()):
        column = comparison.scores[:, k]
        places = [(column > score).sum() for score in column]
        within = [
            column[j] - column[i]
            for i, j in product(range(len(column)), repeat=2)
            if places[i] - places[j] <= t * (len(column) - 1) + 1e-6
        ]
        assert gap == pytest.approx(max(within))


def test_only_a_gap_in_a_chosen_column_leaves_a_model_out():
    rows = {"A": (1, nan, 1), "B": (2, nan, 2), "C": (nan, 3, 3), "D": (4, 4, 4)}
    table = table_of(rows, unreadable={("C", "a"): "oom"})
    comparison = compare(table, missing="drop")
    assert comparison.left_out == {"A": ("b",), "B": ("b",), "C": ("a",)}
    assert "C (a reads “oom”); A and B (no score on b)" in comparison.notes[0]
    assert comparison.columns_to_drop == ColumnsToDrop(("b",), 2)
    assert compare(table, benchmarks=["a", "c"], missing="drop").names == ("A", "B", "D")


@pytest.mark.parametrize(
    ("rows", "remedy"),
    [
        ({"A": (1, nan), "B": (2, nan), "C": (nan, 1)}, "Drop the column “b” to bring back 2"),
        ({"A": (1, nan, nan), "B": (nan, nan, nan)}, "Drop the columns “b” and “c”"),
        ({"A": (nan, nan)}, "Choose other columns"),
    ],
)
def test_without_a_complete_row_the_message_says_what_to_drop(rows, remedy):
    with pytest.raises(InputError, match=remedy):
        compare(table_of(rows), missing="drop")


def test_notes_warn_of_unlike_units_constant_columns_and_idle_directions():
    raw = compare(MIXED, scale="raw")
    assert (raw.mixes_units, len(raw.notes)) == (True, 1)
    assert "no effect" in compare(MIXED, benchmarks=["MMLU"], higher=["cost"]).notes[0]
    flat = compare(table_of({"A": (1, 7), "B": (2, 7)}), scale="range")
    assert (flat.constant_benchmarks, len(flat.notes)) == (["b"], 1)
    assert np.array_equal(flat.risks, [[1, 0], [0, 0]])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"benchmarks": ["mmlu"]}, "Did you mean “MMLU”"),
        ({"lower": ["cots"]}, "Did you mean “cost”"),
        ({"higher": ["zzz"]}, "Choose from “MMLU” and “cost”"),
        ({"benchmarks": []}, "No benchmark is chosen"),
        ({"higher": ["cost"], "lower": ["cost"]}, "both higher and lower"),
        ({"scale": "log"}, "auto, raw, range, rank"),
    ],
)
def test_bad_options_name_the_remedy(options, message):
    with pytest.raises(InputError, match=message):
        compare(MIXED, **options)


def test_scores_that_would_overflow_are_refused_by_column():
    with pytest.raises(InputError, match="“b” holds a number beyond"):
        compare(table_of({"A": (1, 1e308), "B": (2, -1e308)}), scale="range")
