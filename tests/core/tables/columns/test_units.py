"""Directions from headers, and columns on another scale than their neighbours."""

import pandas as pd
import pytest

from paretoscope.core.tables import BenchmarkTable, share_a_unit
from paretoscope.core.tables.columns.roles import assign_roles, marks_unknown_by_minus_one
from paretoscope.core.tables.columns.vocabulary import read_hint

HEADERS = {
    False: "x ↓;x (Lower is Better);the smaller the better;WER;PPL;FID;val_loss;Latency;Cost",
    True: "loss ↑;error (higher = better);error-free accuracy;lossless score;throughput",
    None: "error-free rate;lossless;Terror;non-hallucination rate;MMLU",
}


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize("higher", HEADERS)
def test_directions(higher, case):
    for header in HEADERS[higher].split(";"):
        assert read_hint(case(header)).higher is higher, header


@pytest.mark.parametrize(
    ("symbol", "role", "higher"),
    [("ms", "cost", False), ("B", "size", False), ("tok/s", "cost", True), ("$k", "cost", False)],
)
def test_the_unit_of_the_cells_gives_a_role(symbol, role, higher):
    hint = read_hint("x", symbol=symbol)
    assert (hint.role, hint.higher) == (role, higher)


@pytest.mark.parametrize(
    ("name", "values", "shared", "doubt"),
    [
        ("b", [55, 70, 62], True, ""),
        ("WER", [6, 8, 7.5], True, ""),
        ("b", [0.5, 12, 3], True, ""),
        ("b", [0.5, 0.7, 0.6], False, "0–1 in “b”"),
        ("MT-Bench", [3.1, 4.2, 2.5], False, "0–10 in “MT-Bench”"),
        ("b", [7.9, 8.6, 6.5], False, "0–10 in “b”"),
        ("Elo", [1200, 1250, 1100], False, "Elo points in “Elo”"),
        ("b", [1200, 1250, 1100], False, "another in “b”"),
        ("b", [0.85, 80, 75], False, "look like fractions"),
        ("hard", [2.5, 4, 1], True, "No value exceeds 10"),
    ],
)
def test_scales_beside_percentages(name, values, shared, doubt):
    scores = pd.DataFrame({"a": [80, 60, 70], name: values}, dtype=float)
    roles = assign_roles(scores, {})
    table = BenchmarkTable(scores, roles.higher_is_better, roles.benchmarks, columns=roles.columns)
    assert share_a_unit(table, ["a", name]) is shared
    assert doubt in roles.doubts[0] if doubt else not roles.doubts


@pytest.mark.parametrize(
    ("name", "unknown"), [("LogiQA", True), ("Correct", True), ("Spearman", False), ("Δ", False)]
)
def test_minus_one_stays_where_scores_are_signed(name, unknown):
    assert marks_unknown_by_minus_one(name, pd.Series([-1, 0.5, 0.7])) is unknown
