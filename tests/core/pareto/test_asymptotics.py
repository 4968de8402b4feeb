import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from paretoscope.core.pareto.asymptotics import (
    compare_with_limit,
    convergence,
    cover_series,
    front_distance,
    hardest_p,
    min_resolved_t,
    predicted_size,
    sample_for,
    size_curve,
    sizes_at,
    solvers_on_first_columns,
)
from paretoscope.core.pareto.cover import CoverSolver
from paretoscope.core.pareto.fronts import Shape


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.floats(0.6, 10), st.lists(st.floats(0.02, 1), min_size=2, max_size=5, unique=True))
def test_two_risks_agree_with_the_solver_and_never_grow_with_t(p, ts):
    shape = Shape("lp", p)
    curve, solver = size_curve(shape, ts), sample_for(shape, min(ts)).solver
    sizes = [len(solver.cover(t).indices) for t in sorted(ts)]
    assert curve.sizes.tolist() == curve.bounds.tolist() == sizes == sorted(sizes, reverse=True)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.floats(0.6, 10), st.integers(3, 8), st.floats(0, 0.5), st.floats(0, 0.3))
def test_n_par_never_grows_with_t_above_two_risks(p, n_risks, t, more):
    solver = CoverSolver(Shape("lp", p, n_risks).front(24).risks)
    assert len(solver.cover(t + more).indices) <= len(solver.cover(t).indices)


def test_the_flat_front_needs_one_model_for_each_2t():
    ts = np.array([0.003, 0.011, 0.03, 0.11])
    assert np.abs(size_curve(Shape("lp", 1), ts).sizes - np.ceil(1 / (2 * ts))).max() <= 1


@pytest.mark.parametrize("shape", [Shape("lp", 1, 3), Shape("lp", 4, 5)])
def test_a_curve_stops_before_the_sample_runs_out(shape):
    least = min_resolved_t(shape)
    curve = size_curve(shape, least * np.array([0.5, 1, 1.5, 3]))
    front = sample_for(shape, least).front
    assert curve.ts[0] == least > front.resolution
    assert curve.sizes[0] < len(front.risks) / 4
    assert (np.diff(curve.sizes) < 0).all()
    assert (curve.bounds <= curve.sizes).all()


def test_quick_samples_are_coarser_only_where_they_resolve_t():
    shape = Shape("lp", 1, 3)
    assert len(sample_for(shape, 0.2, quick=True).front.risks) < len(
        sample_for(shape, 0.2).front.risks
    )
    assert sample_for(shape, min_resolved_t(shape), quick=True) is sample_for(
        shape, min_resolved_t(shape)
    )


def test_one_risk_needs_one_model():
    assert size_curve(Shape("lp", 3, 1), [0.01, 0.5]).sizes.tolist() == [1, 1]


@pytest.mark.parametrize(("n_risks", "p"), [(2, 1), (3, 1.3), (5, 1.65), (8, 2.05)])
def test_the_hardest_shape_is_flat_only_for_two_risks(n_risks, p):
    assert hardest_p(n_risks) == pytest.approx(p, abs=0.05)


def test_the_limit_sets_in_late_for_eight_risks():
    shape = Shape("lp", 1, 8)
    assert round(predicted_size(shape, 0.1)) == 5
    assert len(sample_for(shape, 0.1).solver.cover(0.1, effort="quick").indices) > 100


def test_a_front_whose_sample_is_too_coarse_for_t_has_no_size():
    sizes = sizes_at([Shape("lp", 1), Shape("lp", 1, 8)], 0.011, quick=True)
    assert sizes[0] == pytest.approx(46, abs=1)
    assert np.isnan(sizes[1])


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
