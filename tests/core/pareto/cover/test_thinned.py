import moocore
import numpy as np
import pytest

from paretoscope.core.pareto.cover import CoverSolver
from tests.support import brute


def true_radius(risks, rows):
    return pytest.approx(moocore.epsilon_additive(risks[rows], ref=risks))


@pytest.mark.parametrize(("n_columns", "t"), [(3, 0.15), (3, 0.01), (8, 0.1), (8, 2), (4, 0)])
def test_a_large_front_is_covered_whole(n_columns, t):
    risks = brute.sphere(3200, n_columns)
    cover = CoverSolver(risks).cover(t, effort="quick")
    assert cover.thinned
    assert cover.radius == true_radius(risks, cover.indices)
    assert cover.radius <= t
    assert cover.size_bound <= len(cover.indices) == len(set(cover.indices))


@pytest.mark.parametrize("size", [1, 5, 400])
def test_a_budget_on_a_large_front_reports_its_true_radius(size):
    risks = brute.sphere(3200, 5)
    best = CoverSolver(risks).best(size, effort="quick")
    assert best.thinned
    assert len(best.indices) <= size
    assert 0 < best.radius_bound <= best.radius == true_radius(risks, best.indices)
    assert best.is_optimal == (size == 1)


def test_answers_and_bounds_bracket_the_exact_ones():
    line = brute.sphere(3200, 2)
    exact, thinned = CoverSolver(line), CoverSolver(np.c_[line, np.zeros(3200)])
    cover, least = thinned.cover(0.02), len(exact.cover(0.02).indices)
    assert cover.size_bound <= least <= len(cover.indices) <= 1.2 * least
    best, radius = thinned.best(5), exact.best(5).radius
    assert best.radius_bound <= radius <= best.radius <= 1.05 * radius
    curve = thinned.curve(effort="quick")
    radii = [exact.best(size).radius for size in curve.sizes]
    assert curve.thinned
    assert (curve.radius_bounds <= radii).all()
    assert (curve.radii >= radii).all()
    assert (curve.sizes[-1], curve.radii[-1]) == (3200, 0)
