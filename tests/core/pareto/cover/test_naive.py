import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.pareto.cover import CoverSolver, EuclideanCovers, SimplexCovers
from paretoscope.core.pareto.fronts import lp_front

KINDS = (EuclideanCovers, SimplexCovers)


def n_models(search):
    return len(search.cover.indices) if search.is_reached else None


tables = st.integers(1, 4).flatmap(
    lambda k: st.lists(st.lists(st.integers(0, 9), min_size=k, max_size=k), min_size=1, max_size=25)
)


@pytest.mark.parametrize(
    ("p", "radii", "sizes"),
    [
        (0.6, (0.054, 0.096, 0.315), (21, 39, None)),
        (1, (0.0625, 0.0625, 0.5), (25, 25, None)),
        (2, (0.045, 0.073, 0.093), (19, 29, 36)),
        (4, (0.026, 0.087, 0.037), (11, 33, 15)),
        (10, (0.011, 0.105, 0.014), (5, 35, 6)),
    ],
)
def test_reference_values_at_equal_size_and_at_equal_radius(p, radii, sizes):
    solver = CoverSolver(lp_front(p, 2, 8001).risks)
    naive = [kind(solver) for kind in KINDS]
    found = [solver.best(8).radius, *(covers.of_size(8).radius for covers in naive)]
    assert found == pytest.approx(radii, abs=7e-4)
    assert abs(len(solver.cover(0.02).indices) - sizes[0]) <= 1
    for covers, size in zip(naive, sizes[1:], strict=True):
        search = covers.for_radius(0.02)
        assert search.is_never == (size is None)
        assert n_models(search) == (size and pytest.approx(size, abs=1))


@settings(max_examples=120, derandomize=True, deadline=None)
@given(tables, st.integers(1, 12), st.integers(0, 4), st.sampled_from(KINDS))
def test_radii_are_true_and_no_naive_cover_beats_the_pareto_cover(rows, size, t, kind):
    solver = CoverSolver(rows)
    covers = kind(solver)
    cover, search = covers.of_size(size), covers.for_radius(t)
    assert len(cover.indices) <= size
    assert solver.front[cover.indices].all()
    assert cover.radius == solver.radius(cover.indices) >= solver.best(size).radius
    assert search.is_reached == (solver.radius(search.cover.indices) <= t)
    assert search.is_reached or kind is SimplexCovers
    if search.is_reached:
        assert n_models(search) >= len(solver.cover(t).indices)
        assert all(covers.of_size(n).radius > t for n in range(1, min(search.cover.size, 40)))
    assert np.array_equal(kind(solver).of_size(size).indices, cover.indices)


def test_simplex_members_minimise_the_grid_of_mixtures():
    angles = np.random.default_rng(0).uniform(0, np.pi / 2, 60)
    risks = -np.c_[np.cos(angles), 2 * np.sin(angles)] * np.linspace(0.97, 1, 60)[:, None]
    w = (np.arange(9) + 0.5) / 9
    expected = np.unique((risks @ [w, 1 - w]).argmin(axis=0))
    assert np.array_equal(SimplexCovers(CoverSolver(risks)).of_size(9).indices, expected)


def test_farthest_point_sampling_takes_the_centre_and_then_the_corners():
    front = lp_front(1, 3, 91)
    members = EuclideanCovers(CoverSolver(front.risks)).of_size(4).indices
    assert np.sort(front.coordinates[members].max(axis=1)) == pytest.approx([1 / 3, 1, 1, 1])


@pytest.mark.parametrize("n_risks", [3, 5, 8])
@pytest.mark.parametrize("p", [0.6, 1])
def test_mixtures_pick_only_the_corners_of_a_flat_or_concave_front(p, n_risks):
    search = SimplexCovers(CoverSolver(lp_front(p, n_risks, 300).risks)).for_radius(0.01)
    assert search.is_never
    assert len(search.cover.indices) == n_risks


@pytest.mark.parametrize("n_risks", [2, 3])
def test_giving_up_on_a_convex_front_is_not_called_never(n_risks):
    covers = SimplexCovers(CoverSolver(lp_front(2, n_risks, 300).risks))
    search = covers.for_radius(0.02, max_size=5)
    assert (search.is_reached, search.is_never, n_models(search)) == (False, False, None)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("n_risks", [2, 3])
def test_many_tolerances_at_once_agree_with_each_alone(kind, n_risks):
    solver, ts = CoverSolver(lp_front(3, n_risks).risks), [0.001, 0.05, 0.2]
    alone = [n_models(kind(solver).for_radius(t, max_size=60)) or np.nan for t in ts]
    assert np.array_equal(kind(solver).sizes(ts, max_size=60), alone, equal_nan=True)
    assert np.isnan(alone[0])


def test_bad_sizes_and_tolerances_are_refused():
    covers = EuclideanCovers(CoverSolver([[0, 1], [1, 0]]))
    with pytest.raises(InputError, match="whole number"):
        covers.of_size(0)
    with pytest.raises(InputError, match="t must be"):
        covers.for_radius(-1)
