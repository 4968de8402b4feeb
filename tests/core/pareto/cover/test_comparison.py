import numpy as np
import pytest

from paretoscope.core.pareto.cover import CoverComparison, CoverSolver
from paretoscope.core.pareto.fronts import lp_front


@pytest.mark.parametrize("n_risks", [2, 3])
def test_uncovered_points_are_those_beyond_t_worst_first(n_risks):
    risks, t = lp_front(3, n_risks, 100).risks, 0.06
    comparison = CoverComparison(CoverSolver(risks))
    cover = comparison.solver.cover(t)
    entries = comparison.at_equal_size(cover, t)
    assert [len(entry.uncovered) > 0 for entry in entries[:2]] == [False, True]
    for entry in entries:
        gaps = (risks[entry.indices, None] - risks).max(axis=2).min(axis=0)
        assert len(entry.indices) <= len(cover.indices)
        assert entry.radius == pytest.approx(gaps.max())
        assert set(entry.uncovered) == set(np.flatnonzero(gaps > t))
        assert (np.diff(gaps[entry.uncovered]) <= 0).all()


def test_at_equal_radius_only_a_cover_that_gave_up_leaves_anything_uncovered():
    comparison = CoverComparison(CoverSolver(lp_front(0.6).risks))
    entries = comparison.at_equal_radius(comparison.solver.cover(0.05), 0.05)
    assert [len(entry.uncovered) > 0 for entry in entries] == [False, False, True]
    assert [entry.is_never for entry in entries] == [False, False, True]
