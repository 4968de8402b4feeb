import pytest

from paretoscope.core.pareto.asymptotics import compare_with_limit, convergence
from paretoscope.core.pareto.fronts import Shape

CURVES = [Shape("lp", 1), Shape("lp", 2), Shape("quadratic"), Shape("drawn", points=((0.2, 0.4),))]


@pytest.mark.parametrize("shape", CURVES)
def test_covers_close_in_on_the_limit(shape):
    found = compare_with_limit(shape, 0.0011)
    assert found.distance < 0.01
    assert found.scaled_size == pytest.approx(found.limit, rel=0.02)
    curve = convergence(shape)
    assert curve.distances[0] < 0.01 < 0.1 < curve.distances[-1]


def test_theta_is_used_only_where_it_is_known():
    three, four = (compare_with_limit(Shape("lp", 1, k), 0.2, quick=True) for k in (3, 4))
    assert (three.limit, three.is_limit_known) == (pytest.approx(1.5 / 9), True)
    assert (four.limit, four.is_limit_known) == (pytest.approx(1 / 64), False)


@pytest.mark.parametrize("k", [2, 3, 8])
def test_t_stays_above_the_resolution(k):
    found = compare_with_limit(Shape("lp", 2, k), 1e-9, quick=True)
    assert found.t > found.front.resolution
