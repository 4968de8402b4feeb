import json

import moocore
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.pareto.dominance import (
    as_risks,
    beaten_by,
    by_mean,
    gaps,
    gaps_within,
    nearest_members,
    pareto_mask,
    pareto_ranks,
    top_by_mean,
)
from tests.support import brute


@given(brute.small_tables())
def test_front_ranks_and_gaps_match_brute_force(risks):
    assert pareto_mask(risks).tolist() == brute.front(risks).tolist()
    assert pareto_ranks(risks).tolist() == brute.ranks(risks).tolist()
    assert gaps(risks[:3], risks).tolist() == [[brute.gap(a, b) for b in risks] for a in risks[:3]]


def test_fronts_of_public_point_sets(real_data):
    files = json.loads((real_data / "fronts" / "expected.json").read_text())["files"]
    for name, facts in files.items():
        risks = pd.read_csv(real_data / "fronts" / name, index_col=0).to_numpy()
        assert pareto_mask(risks).sum() == facts["nondominated_minimise"]["brute_force"]
        assert pareto_mask(-risks).sum() == facts["nondominated_maximise"]["brute_force"]
        for stated in facts.get("stated_by_source", []):
            if "Pareto rank" in stated["what"]:
                assert pareto_ranks(risks).tolist() == stated["value"]


@given(brute.small_tables())
def test_beaten_by_names_a_front_row_and_a_preferred_one_if_it_can(risks):
    front, prefer = brute.front(risks), np.arange(len(risks))[::3]
    for row, winner in enumerate(beaten_by(risks, prefer)):
        assert (winner == -1) == front[row]
        if winner >= 0:
            assert front[winner]
            assert brute.dominates(risks[winner], risks[row])
            possible = any(front[s] and brute.dominates(risks[s], risks[row]) for s in prefer)
            assert (winner in prefer) == possible


def test_beaten_by_on_a_large_front_and_for_some_rows():
    points = brute.sphere(1500, 6)
    risks = np.vstack([points, points + 1e-6])
    winners = beaten_by(risks)
    assert winners.tolist() == [-1] * 1500 + list(range(1500))
    assert beaten_by(risks, rows=[2999, 4], front=winners < 0).tolist() == [1499, -1]


@pytest.mark.parametrize("n_columns", [255, 256])
@settings(max_examples=8)
@given(risks=brute.small_tables())
def test_many_columns_give_the_same_front_and_layers(n_columns, risks):
    # Only the last columns tell the rows apart.
    wide = np.pad(risks, [(0, 0), (n_columns - risks.shape[1], 0)])
    assert pareto_mask(wide).tolist() == brute.front(risks).tolist()
    assert pareto_mask(np.tile(wide, (201, 1))).tolist() == brute.front(risks).tolist() * 201
    assert pareto_ranks(wide).tolist() == brute.ranks(risks).tolist()


@given(brute.small_tables(), st.integers(0, 100))
def test_screening_a_long_table_keeps_its_front_and_every_copy(risks, seed):
    copies = np.random.default_rng(seed).integers(len(risks), size=20_000)
    assert (pareto_mask(risks[copies]) == brute.front(risks)[copies]).all()


@pytest.mark.parametrize("n_columns", [2, 3, 5])
@pytest.mark.parametrize("trade_off", [0, 1])
def test_a_long_table_with_ties_has_the_front_that_moocore_finds(n_columns, trade_off):
    risks = np.random.default_rng(0).integers(0, 300, (20_000, n_columns))
    risks[:, -1] = risks[:, -1] // 30 - trade_off * risks[:, 0] // 2
    assert (pareto_mask(risks) == moocore.is_nondominated(risks, keep_weakly=True)).all()


@given(brute.small_tables())
def test_rows_are_sorted_by_their_total_then_column_by_column(risks):
    rows = np.arange(len(risks))[::-1]
    expected = sorted(rows, key=lambda row: (risks[row].sum(), *risks[row]))
    assert by_mean(risks, rows).tolist() == expected


@given(brute.small_tables())
def test_nearest_members(risks):
    members = np.arange(len(risks))[::2]
    nearest = nearest_members(risks, members)
    for row, member, gap in zip(risks, nearest.member, nearest.gap, strict=True):
        assert member in members
        assert (
            gap == brute.gap(risks[member], row) == min(brute.gap(risks[s], row) for s in members)
        )


@pytest.mark.parametrize(
    "bad",
    [
        [], [[]], [1, 2], 3, None, "text", [[[1]]], [[1, 2], [3]], [["1", "2"]], [[1, None]],
        [[1j, 2]], [[1, np.nan]], [[3, 2, 1], [4, np.inf, 0]], [[-np.inf, 0]], [[1e308, -1e308]],
        np.ma.masked_equal([[1, 2]], 2),
    ],
)  # fmt: skip
@pytest.mark.parametrize("function", [as_risks, pareto_mask, pareto_ranks, beaten_by])
def test_bad_risks_are_refused(function, bad):
    with pytest.raises(InputError):
        function(bad)


def test_messages_name_the_cause():
    with pytest.raises(InputError, match="row 1, column 0 is inf"):
        as_risks([[0, 1], [np.inf, 0]])
    with pytest.raises(InputError, match="same columns"):
        gaps([[0, 1]], [[0, 1, 2]])


@given(brute.small_tables(), st.integers(1, 12))
def test_top_by_mean(risks, size):
    assert risks[top_by_mean(risks, size)].sum(axis=1).tolist() == sorted(risks.sum(axis=1))[:size]


def test_ties_ignore_row_order_and_bad_sizes_are_refused():
    risks = np.array([[0, 4], [4, 0], [2, 2], [1, 3]])
    assert (
        risks[top_by_mean(risks, 3)].tolist() == risks[::-1][top_by_mean(risks[::-1], 3)].tolist()
    )
    with pytest.raises(InputError):
        top_by_mean(risks, 0)


@given(brute.small_tables(), st.sampled_from([1.0, 0.1, 1e-7]), st.integers(0, 1000))
def test_gaps_within_a_reach_are_those_of_the_table_to_the_last_bit(risks, scale, which):
    points = np.array(risks, dtype=float) * scale + 0.3
    table = gaps(points, points)
    gap = abs(table.flat[which % table.size])
    for reach in (0.0, gap, np.nextafter(gap, 0)):
        assert (gaps_within(points, reach) == (table <= reach)).all()


@pytest.mark.parametrize("n_points", [255, 256, 257, 700])
def test_gaps_within_a_reach_on_many_rows(n_points):
    points = np.random.default_rng(0).random((n_points, 3))
    assert (gaps_within(points, 0.2) == (gaps(points, points) <= 0.2)).all()
