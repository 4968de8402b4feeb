import json

import numpy as np
import pandas as pd
from hypothesis import given

from paretoscope.core.pareto.dominance import (
    beaten_by,
    gaps,
    pareto_mask,
    pareto_ranks,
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
