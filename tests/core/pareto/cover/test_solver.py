import pickle

import moocore
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.pareto.cover import (
    CoverSolver,
    best_cover,
    cover_curve,
    cover_radius,
    pareto_cover,
)
from paretoscope.core.pareto.dominance import pareto_mask
from tests.support import brute

efforts = st.sampled_from(["quick", "normal", "thorough"])


@settings(max_examples=250)
@given(brute.small_tables(), st.integers(0, 12), efforts)
def test_cover_is_smallest_and_then_best_on_average(risks, t, effort):
    cover = pareto_cover(risks, t, effort=effort)
    assert (len(cover.indices), risks[cover.indices].sum()) == brute.smallest_cover(risks, t)
    assert cover.radius == brute.radius(risks, cover.indices) <= t
    assert cover.is_optimal
    assert cover.size_bound == len(cover.indices)
    assert (np.diff(cover.indices) > 0).all()


@settings(max_examples=250)
@given(brute.small_tables(), st.integers(1, 7), efforts)
def test_budget_reaches_the_least_radius_with_the_fewest_rows(risks, size, effort):
    best = best_cover(risks, size, effort=effort)
    assert best.radius == best.radius_bound == brute.least_radius(risks, size)
    assert best.radius == brute.radius(risks, best.indices)
    assert (len(best.indices), risks[best.indices].sum()) == brute.smallest_cover(
        risks, best.radius
    )
    assert best.is_optimal


@given(brute.small_tables(), efforts)
def test_curve_matches_brute_force(risks, effort):
    curve = cover_curve(risks, effort=effort)
    distinct = len(np.unique(risks[brute.front(risks)], axis=0))
    assert curve.sizes.tolist() == list(range(1, distinct + 1))
    assert curve.radii.tolist() == [brute.least_radius(risks, size) for size in curve.sizes]
    assert curve.radius_bounds.tolist() == curve.radii.tolist()
    assert curve.is_optimal.all()
    for t in (0, 1.5, 4, 1000):
        assert curve.size_at(t) == brute.smallest_cover(risks, t)[0]


@given(brute.small_tables(), st.data())
def test_radius_of_any_rows(risks, data):
    rows = data.draw(st.lists(st.integers(0, len(risks) - 1), min_size=1))
    assert cover_radius(risks, rows) == brute.radius(risks, rows)


@pytest.mark.parametrize("shape", [(40, 2), (900, 2), (80, 4), (500, 3)])
def test_row_order_and_earlier_questions_change_nothing(shape):
    risks = brute.sphere(*shape).round(2)
    shuffled = np.random.default_rng(1).permutation(risks)
    fresh, used = CoverSolver(risks), CoverSolver(shuffled)
    used.best(4, effort="quick")
    used.cover(0.2)
    for ask in (lambda s: s.cover(0.08, effort="quick"), lambda s: s.best(6, effort="quick")):
        one, other = ask(fresh), ask(used)
        assert sorted(risks[one.indices].tolist()) == sorted(shuffled[other.indices].tolist())
        assert one.radius == pytest.approx(moocore.epsilon_additive(risks[one.indices], ref=risks))


@pytest.mark.parametrize("columns", [[0, 1], [0, 1, 1]])
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-9, 0), (1e9, 0), (1, 1e9), (1, -1e6)])
def test_rounding_is_forgiven_at_every_scale_and_no_more(columns, scale, offset):
    risks = np.array([[0.3, 0.4], [0.4, 0.3]])[:, columns] * scale + offset
    assert len(pareto_cover(risks, 0.1 * scale).indices) == 1
    assert len(pareto_cover(risks, 0.0999 * scale).indices) == 2
    assert cover_curve(risks).size_at(0.1 * scale) == 1


def test_a_huge_column_does_not_loosen_the_others():
    assert len(pareto_cover([[0.1, 0.5, 1e24], [0.5, 0.1, 1e24]], 0.39).indices) == 2


@pytest.mark.parametrize("copies", [1, 3000])
def test_equal_rows_stay_on_the_front_and_count_once_in_a_cover(copies):
    risks = -np.tile([[80, 60], [80, 60], [60, 80], [80, 50]], (copies, 1))
    assert pareto_mask(risks).sum() == 3 * copies
    assert pareto_cover(risks, 0).indices.tolist() == [0, 2]


def test_one_benchmark():
    risks = [[-71], [-88], [-88], [-40]]
    assert pareto_mask(risks).tolist() == [False, True, True, False]
    assert pareto_cover(risks, 0).indices.tolist() == best_cover(risks, 3).indices.tolist() == [1]


def test_a_dent_stays_on_the_front():
    assert pareto_cover([[0, 1], [0.6, 0.6], [1, 0]], 0).indices.tolist() == [0, 1, 2]


def test_the_list_shrinks_as_t_grows():
    solver = CoverSolver(-np.array([[100, 0], [96, 50], [92, 54], [50, 96], [0, 100]]))
    assert [len(solver.cover(t).indices) for t in (0, 4, 50)] == [5, 2, 1]
    assert solver.cover(4).indices.tolist() == [1, 3]


def test_a_long_line_needs_no_table_of_pairs():
    i = np.arange(50_000)
    solver = CoverSolver(np.c_[i, 50_000 - i])
    assert solver.front.all()
    # A member covers t neighbours on each side.
    assert len(solver.cover(100).indices) == -(-50_000 // 201)
    assert solver.best(5).radius == 5000
    curve = solver.curve()
    assert curve.radii.tolist() == np.ceil((50_000 / curve.sizes - 1) / 2).tolist()
    assert curve.sizes[:20].tolist() == list(range(1, 21))


@pytest.mark.parametrize("seed", range(4))
def test_the_sweep_agrees_with_set_cover(seed):
    risks = brute.sphere(70, 2, seed)
    swept, paired = CoverSolver(risks), CoverSolver(np.c_[risks, np.zeros(70)])
    assert swept.curve().radii.tolist() == paired.curve().radii.tolist()
    assert swept.cover(0.03).indices.tolist() == paired.cover(0.03).indices.tolist()


@pytest.mark.parametrize("bad", [np.nan, np.inf, -1, True, np.True_, "3", None, [1], 1j])
@pytest.mark.parametrize("function", [pareto_cover, best_cover])
def test_bad_t_or_size(function, bad):
    with pytest.raises(InputError):
        function([[0, 1]], bad)


@pytest.mark.parametrize("bad", [0, 2.5])
def test_size_is_a_positive_whole_number(bad):
    with pytest.raises(InputError, match="whole number"):
        best_cover([[0, 1]], bad)


@pytest.mark.parametrize("bad", ["fast", None, 1, ["quick"]])
def test_bad_effort(bad):
    with pytest.raises(InputError, match="effort"):
        cover_curve([[0, 1]], effort=bad)


@pytest.mark.parametrize("bad", [[], [2], [-1], [0.5], ["a"], [True, False], [[0]]])
def test_bad_rows(bad):
    with pytest.raises(InputError):
        cover_radius([[0, 1], [1, 0]], bad)


def test_a_solver_is_safe_to_keep():
    risks = brute.sphere(30, 3)
    solver, expected = CoverSolver(risks), pareto_cover(risks, 0.2).indices.tolist()
    risks[:] = 0
    with pytest.raises(ValueError, match="read-only"):
        solver.cover(0.2).indices[0] = 7
    assert pickle.loads(pickle.dumps(solver)).cover(0.2).indices.tolist() == expected
