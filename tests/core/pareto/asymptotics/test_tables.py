import numpy as np
import pytest
from scipy import stats

from paretoscope.core.pareto.asymptotics import (
    cover_series,
    front_distance,
    solvers_on_first_columns,
)
from paretoscope.core.pareto.cover import CoverSolver


def test_a_tables_cover_ends_as_its_front():
    solver = CoverSolver(np.random.default_rng(0).random((80, 3)).round(2))
    series = cover_series(solver, [0, 0.1, 1])
    assert set(series.members[0]) == set(solver.distinct)
    assert series.distances[0] == 0
    part, whole = solver.risks[series.members[1]], solver.risks[solver.distinct]
    expected = stats.ks_2samp(part, whole, method="asymp").statistic.max()
    assert front_distance(solver, series.members[1]) == pytest.approx(expected)


def test_the_front_alone_gives_the_covers_on_the_first_columns():
    risks = np.random.default_rng(0).random((80, 3))
    whole = CoverSolver(risks)
    two, three = solvers_on_first_columns(whole, [2, 3])
    assert three is whole
    assert two.curve().radii.tolist() == CoverSolver(risks[:, :2]).curve().radii.tolist()
