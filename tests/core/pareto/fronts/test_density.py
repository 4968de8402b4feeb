import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from paretoscope.core.pareto.cover import CoverSolver
from paretoscope.core.pareto.fronts import (
    Shape,
    approach,
    balance,
    convergence,
    front_distance,
    law_of,
    spots,
    table_ladder,
)

CURVES = [Shape("lp", 1), Shape("lp", 2), Shape("quadratic"), Shape("drawn", points=((0.2, 0.4),))]
quickly = settings(max_examples=30, deadline=None, derandomize=True)


@pytest.mark.parametrize("k", [2, 3, 5, 8])
def test_marginals_are_beta_laws(k):
    for shape, alpha in ((Shape("lp", 1, k), 1), (Shape("quadratic", n_risks=k), 2)):
        law, beta = law_of(shape), stats.beta(alpha, alpha * (k - 1))
        assert law.cumulative == pytest.approx(beta.cdf(law.places), abs=0.005)
        assert law.density == pytest.approx(beta.pdf(law.places), abs=0.08 * law.density.max())


@quickly
@given(st.lists(st.floats(0, 1), min_size=1, max_size=30))
def test_distance_and_histogram(places):
    law = law_of(Shape("quadratic"))
    expected = stats.kstest(places, stats.beta(2, 2).cdf).statistic
    assert law.distance(places) == pytest.approx(expected, abs=1e-4)
    bars = law.histogram(places)
    assert bars.heights @ np.diff(bars.edges) == pytest.approx(1)


@quickly
@given(st.lists(st.floats(0.01, 1), min_size=2, max_size=8))
def test_mu_is_densest_at_the_even_normal(entries):
    assert 0 < balance(entries / np.linalg.norm(entries))[0] <= 1 + 1e-12


def test_levels_on_the_quadratic_front():
    a = np.array([[0.2, 0.3, 0.5], [0.1, 0.1, 0.8]])
    stretch = np.sqrt(3) * np.linalg.norm(a, axis=1)
    dirichlet = 27 * a.prod(axis=1)
    assert spots(Shape("quadratic", n_risks=3), a).levels == pytest.approx(dirichlet / stretch)


@pytest.mark.parametrize("p", [0.6, 3])
def test_spots_are_the_points_of_the_sampled_front(p):
    shape = Shape("lp", p, 3)
    front = shape.front(50)
    assert spots(shape, front.coordinates).risks == pytest.approx(front.risks)


@pytest.mark.parametrize("shape", CURVES)
def test_covers_close_in_on_the_limit(shape):
    found = approach(shape, 0.0011)
    assert found.distance < 0.01
    assert found.scaled_size == pytest.approx(found.limit, rel=0.02)
    curve = convergence(shape)
    assert curve.distances[0] < 0.01 < 0.1 < curve.distances[-1]


def test_theta_is_used_only_where_it_is_known():
    three, four = (approach(Shape("lp", 1, k), 0.2, quick=True) for k in (3, 4))
    assert (three.limit, three.is_limit_known) == (pytest.approx(1.5 / 9), True)
    assert (four.limit, four.is_limit_known) == (pytest.approx(1 / 64), False)


@pytest.mark.parametrize("k", [2, 3, 8])
def test_t_stays_above_the_resolution(k):
    found = approach(Shape("lp", 2, k), 1e-9, quick=True)
    assert found.t > found.front.resolution


def test_a_tables_cover_ends_as_its_front():
    solver = CoverSolver(np.random.default_rng(0).random((80, 3)).round(2))
    ladder = table_ladder(solver, [0, 0.1, 1])
    assert set(ladder.members[0]) == set(solver.distinct)
    assert ladder.distances[0] == 0
    part, whole = solver.risks[ladder.members[1]], solver.risks[solver.distinct]
    expected = stats.ks_2samp(part, whole, method="asymp").statistic.max()
    assert front_distance(solver, ladder.members[1]) == pytest.approx(expected)
