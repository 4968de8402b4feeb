import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.mu import mu_marginal, points_at, relative_density

quickly = settings(max_examples=30, deadline=None, derandomize=True)


@pytest.mark.parametrize("k", [2, 3, 5, 8])
def test_marginals_are_beta_laws(k):
    for shape, alpha in ((Shape("lp", 1, k), 1), (Shape("quadratic", n_risks=k), 2)):
        law, beta = mu_marginal(shape), stats.beta(alpha, alpha * (k - 1))
        assert law.cumulative == pytest.approx(beta.cdf(law.places), abs=0.005)
        assert law.density == pytest.approx(beta.pdf(law.places), abs=0.08 * law.density.max())


@quickly
@given(st.lists(st.floats(0, 1), min_size=1, max_size=30))
def test_distance_and_histogram(places):
    law = mu_marginal(Shape("quadratic"))
    expected = stats.kstest(places, stats.beta(2, 2).cdf).statistic
    assert law.distance(places) == pytest.approx(expected, abs=1e-4)
    bars = law.histogram(places)
    assert bars.heights @ np.diff(bars.edges) == pytest.approx(1)


@quickly
@given(st.lists(st.floats(0.01, 1), min_size=2, max_size=8))
def test_mu_is_densest_at_the_even_normal(entries):
    assert 0 < relative_density(entries / np.linalg.norm(entries))[0] <= 1 + 1e-12


def test_levels_on_the_quadratic_front():
    a = np.array([[0.2, 0.3, 0.5], [0.1, 0.1, 0.8]])
    stretch = np.sqrt(3) * np.linalg.norm(a, axis=1)
    dirichlet = 27 * a.prod(axis=1)
    assert points_at(Shape("quadratic", n_risks=3), a).densities == pytest.approx(
        dirichlet / stretch
    )


@pytest.mark.parametrize("p", [0.6, 3])
def test_spots_are_the_points_of_the_sampled_front(p):
    shape = Shape("lp", p, 3)
    front = shape.front(50)
    assert points_at(shape, front.coordinates).risks == pytest.approx(front.risks)
