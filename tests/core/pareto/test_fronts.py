from math import factorial, log, sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from paretoscope.core import InputError, pareto_cover, pareto_mask
from paretoscope.core.pareto.fronts import (
    Shape,
    cover_constant,
    drawn_front,
    lp_front,
    quadratic_front,
)

DRAWING = ((0.08, 0.58), (0.4, 0.44), (0.56, 0.1))
quickly = settings(max_examples=40, deadline=None, derandomize=True)


@pytest.mark.parametrize(
    ("p", "n_risks", "expected"),
    [
        (1, 2, 0.5),
        (2, 2, 1 - log(1 + sqrt(2)) / sqrt(2)),
        (4, 2, 0.2191),
        (10, 2, 0.0950),
        (0.6, 2, 0.4009),
        (0.6, 3, 0.03650),
        (2, 3, 0.09905),
        (4, 3, 0.04044),
        (10, 3, 0.008442),
    ],
)
def test_lp_constants_whatever_the_sample(p, n_risks, expected):
    for n_points in (3, 500):
        assert lp_front(p, n_risks, n_points).cover_constant == pytest.approx(expected, rel=4e-4)


@pytest.mark.parametrize("k", range(1, 9))
def test_closed_forms_at_any_number_of_risks(k):
    assert lp_front(1, k).cover_constant == pytest.approx(k ** (1 - k))
    expected = factorial(k) / factorial(2 * k - 1)
    assert quadratic_front(k).cover_constant == pytest.approx(expected, rel=2e-3)


@pytest.mark.parametrize(("p", "k"), [(0.6, 5), (0.6, 8), (3, 4), (10, 8)])
def test_lp_constant_against_dirichlet_draws(p, k):
    v = np.random.default_rng(0).dirichlet(np.ones(k), 200_000)
    expected = np.mean((v ** (1 - 1 / p)).sum(axis=1) ** (1.0 - k)) / p ** (k - 1)
    assert cover_constant(Shape("lp", p, k)) == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize(("k", "peak"), [(2, 1), (3, 1.3), (5, 1.65), (8, 2.05)])
def test_the_hardest_shape(k, peak):
    hardest = max(np.arange(0.6, 3, 0.05), key=lambda p: cover_constant(Shape("lp", p, k)))
    assert hardest == pytest.approx(peak, abs=0.051)


@pytest.mark.parametrize(
    ("shape", "sizes"),
    [
        (Shape("lp", 1), (5, 17, 46, 455)),
        (Shape("lp", 2), (4, 13, 34, 343)),
        (Shape("quadratic"), (3, 11, 30, 303)),
    ],
)
def test_cover_sizes_and_their_distance_from_mu(shape, sizes):
    # A sample shifts the count by up to N·resolution/t, so it must be very fine.
    front = shape.front(199_001)
    covers = [pareto_cover(front.risks, t).indices for t in (0.11, 0.03, 0.011, 0.0011)]
    assert [len(cover) for cover in covers] == pytest.approx(sizes, abs=1)
    assert stats.kstest(front.mu.cumsum()[covers[-1]], "uniform").statistic < 0.01


def test_the_limit_is_late_with_eight_risks():
    front = lp_front(1, 8, 1000)
    assert round(front.cover_constant / 0.1**7) == 5
    assert len(pareto_cover(front.risks, 0.1, effort="quick").indices) > 100


def test_mu_in_the_plane():
    assert lp_front(1, 2, 5).mu == pytest.approx(np.array([1, 2, 2, 2, 1]) / 8)
    front = quadratic_front(2, 201)
    x = front.coordinates[:, 1]
    assert front.risks == pytest.approx(np.c_[x**2, (1 - x) ** 2])
    assert front.mu.cumsum() == pytest.approx(stats.beta(2, 2).cdf(x + 1 / 400), abs=1e-5)


@pytest.mark.parametrize("k", [3, 5, 8])
def test_mu_is_dirichlet_on_the_flat_and_the_quadratic_front(k):
    for front, alpha in ((lp_front(1, k, 5000), 1), (quadratic_front(k, 5000), 2)):
        law = stats.dirichlet([alpha] * k)
        assert front.mu @ front.coordinates == pytest.approx(law.mean(), rel=0.03)
        assert front.mu @ (front.coordinates - 1 / k) ** 2 == pytest.approx(law.var(), rel=0.1)


@pytest.mark.parametrize("p", [0.6, 2, 10])
def test_mu_on_the_triangle_against_dirichlet_draws(p):
    v = np.random.default_rng(0).dirichlet(np.ones(3), 100_000)
    weights = (v ** (1 - 1 / p)).sum(axis=1) ** -2.0
    expected = np.average(v[:, 0] ** (2 / p), weights=weights)
    front = lp_front(p, 3, 5000)
    assert front.mu @ (1 - front.risks[:, 0]) ** 2 == pytest.approx(expected, rel=0.01)


@quickly
@given(st.floats(0.6, 10), st.integers(1, 10), st.integers(2, 300), st.booleans())
def test_every_sample_is_a_front(p, k, n_points, is_lp):
    front = lp_front(p, k, n_points) if is_lp else quadratic_front(k, n_points)
    assert pareto_mask(front.risks).all()
    assert len(np.unique(front.risks, axis=0)) == len(front.risks)
    assert 0 <= front.risks.min() <= front.risks.max() <= 1
    assert front.mu.min() >= 0
    assert front.mu.sum() == pytest.approx(1)
    assert np.linalg.norm(front.normals, axis=1) == pytest.approx(1)
    assert front.coordinates.sum(axis=1) == pytest.approx(1)
    assert front.risks[front.coordinates.argmax(axis=0), range(k)] == pytest.approx(0)
    if is_lp:
        assert ((1 - front.risks) ** p).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize(
    "shape", [Shape("lp", 0.6), Shape("lp", 10), Shape("quadratic"), Shape("drawn", points=DRAWING)]
)
def test_normals_are_perpendicular_to_the_curve(shape):
    front = shape.front(2001)
    chords = front.risks[2:] - front.risks[:-2]
    cosines = (chords * front.normals[1:-1]).sum(axis=1) / np.linalg.norm(chords, axis=1)
    assert np.abs(cosines).max() < 0.01


@pytest.mark.parametrize("p", [0.6, 1, 4, 10])
def test_lp_points_are_evenly_spread_and_hold_the_midpoint(p):
    risks = lp_front(p, 2, 201).risks
    lengths = np.linalg.norm(np.diff(risks, axis=0), axis=1)
    assert lengths == pytest.approx(lengths.mean(), rel=0.01)
    assert risks[100] == pytest.approx(1 - 0.5 ** (1 / p))


@pytest.mark.parametrize("k", [2, 3, 5])
def test_resolution_is_about_the_gap_to_a_finer_sample(k):
    coarse, fine = lp_front(2, k, 100), lp_front(2, k, 4000)
    gap = (coarse.risks[:, None] - fine.risks).max(axis=2).min(axis=0).max()
    assert 0.5 * gap < coarse.resolution < 1.3 * gap


@quickly
@given(st.data(), st.integers(0, 8))
def test_a_drawn_front_falls_strictly_through_its_points(data, count):
    levels = st.lists(st.integers(1, 99), min_size=count, max_size=count, unique=True)
    points = np.c_[sorted(data.draw(levels)), sorted(data.draw(levels))[::-1]] / 100
    front = drawn_front(points, 1001)
    assert (np.diff(front.risks, axis=0) * (1, -1) > 0).all()
    assert front.risks[[0, -1]].tolist() == [[0, 1], [1, 0]]
    assert np.linalg.norm(front.normals, axis=1) == pytest.approx(1)
    assert all(np.linalg.norm(front.risks - point, axis=1).min() < 2e-3 for point in points)
    assert 0 < front.cover_constant <= 0.5 + 1e-12


def test_a_drawn_front_obeys_the_limit():
    front = drawn_front(DRAWING, 50_001)
    cover = pareto_cover(front.risks, 0.002).indices
    assert 0.002 * len(cover) == pytest.approx(front.cover_constant, rel=0.01)
    assert stats.kstest(front.mu.cumsum()[cover], "uniform").statistic < 0.01


def test_shared_fronts_cannot_be_changed():
    assert Shape("quadratic", p=3).front(9) is quadratic_front(2, 9)
    with pytest.raises(ValueError, match="read-only"):
        lp_front(2).mu[0] = 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        *[(lambda p=p: lp_front(p), "p must") for p in (0, -1, np.nan, np.inf, "2", None, True)],
        *[(lambda k=k: quadratic_front(k), "n_risks") for k in (0, 2.5, "3", 1000)],
        *[(lambda n=n: lp_front(2, 2, n), "n_points") for n in (1, 0.5, 10**9)],
        (lambda: Shape("round"), "Unknown front"),
        (lambda: Shape("drawn", n_risks=3), "two risks"),
        (lambda: drawn_front([0.5, 0.5]), "pairs"),
        (lambda: drawn_front([(0.2, 0.3), (0.5, 0.3)]), "below"),
        (lambda: drawn_front([(np.nan, 0.3)]), "between"),
    ],
)
def test_bad_arguments(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
