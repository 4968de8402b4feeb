"""Problems beyond brute force: against HiGHS alone, and against the best known covers."""

import moocore
import numpy as np
import pandas as pd
import pytest
from scipy.optimize import Bounds, LinearConstraint, linprog, milp

from paretoscope.core import read_table
from paretoscope.core.pareto.cover import CoverSolver
from paretoscope.core.pareto.dominance import gaps
from paretoscope.core.pareto.set_cover.heuristics import dual_bound, greedy_cover, packing_bound
from paretoscope.core.pareto.set_cover.search import SearchLimits, cheapest_cover, smallest_cover
from tests.support import brute
from tools.bench_covers import quadratic_grid


def least_cost(covers, costs):
    constraint, ones = LinearConstraint(covers.T * 1.0, lb=1), np.ones(len(covers))
    options = {"mip_rel_gap": 0}
    return milp(
        costs, constraints=constraint, integrality=ones, bounds=Bounds(0, 1), options=options
    ).fun


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    "work",
    [
        SearchLimits(max_exact_sets=100, nodes=10**6),
        SearchLimits(max_exact_sets=100, max_highs_size=10**6, highs_nodes=10**4),
    ],
    ids=["branching", "highs"],
)
def test_each_exact_method_finds_the_cheapest_smallest_cover(seed, work):
    rng = np.random.default_rng(seed)
    covers = (rng.random((35, 35)) < 0.12) | np.eye(35, dtype=bool)
    costs = np.sort(rng.random(35))
    found = smallest_cover(covers, work)
    cover = cheapest_cover(covers, costs, found, work)
    assert covers[cover].any(axis=0).all()
    assert found.bound == len(cover)
    assert (100 + costs[cover]).sum() == pytest.approx(least_cost(covers, 100 + costs))


@pytest.mark.parametrize("t", [0.03, 0.08, 0.2])
def test_bounds_stay_below_the_relaxation_and_the_dual_comes_close(t):
    points = brute.sphere(200, 3)
    covers = gaps(points, points) <= t
    relaxed = linprog(np.ones(200), A_ub=-1.0 * covers.T, b_ub=-np.ones(200)).fun
    assert packing_bound(covers) <= relaxed + 1e-6
    assert 0.95 * relaxed <= dual_bound(covers, rounds=300, enough=200) < relaxed + 1


@pytest.mark.parametrize("n_columns", [3, 6, 10])
def test_quick_is_already_final_on_leaderboards(n_columns):
    rng = np.random.default_rng(n_columns)
    solver = CoverSolver(0.3 * rng.normal(size=(300, 1)) + rng.normal(size=(300, n_columns)) / 2)
    assert solver.curve(effort="quick").is_optimal.all()
    for size in (2, 5, 9):
        quick, normal = solver.best(size, effort="quick"), solver.best(size)
        assert quick.is_optimal
        assert quick.indices.tolist() == normal.indices.tolist()


@pytest.mark.parametrize(
    ("name", "t", "best_known"),
    [
        (None, 0.1, 10),
        (None, 0.06, 23),
        (None, 0.04, 49),
        ("moocore_spherical_3d", 0.1, 21),
        ("jmetal_dtlz7_3d", 0.05, 43),
    ],
)
def test_dense_fronts_come_near_the_best_known(request, name, t, best_known):
    risks = quadratic_grid()
    if name:
        path = request.getfixturevalue("real_data") / "fronts" / f"{name}.csv"
        risks = pd.read_csv(path, index_col=0).to_numpy()
    solver = CoverSolver(risks)
    quick, normal = solver.cover(t, effort="quick"), solver.cover(t)
    points = risks[solver.distinct]
    assert len(quick.indices) <= len(greedy_cover(gaps(points, points) <= t + 1e-12))
    assert 0.7 * best_known <= normal.size_bound <= best_known
    assert len(normal.indices) <= 1.1 * best_known
    for cover in (quick, normal):
        assert moocore.epsilon_additive(risks[cover.indices], ref=risks) <= t + 1e-12
        assert cover.is_optimal == (cover.size_bound == len(cover.indices))


def test_an_unproved_curve_brackets_what_other_searches_find():
    solver = CoverSolver(brute.sphere(400, 3))
    curve = solver.curve(effort="quick")
    assert not curve.is_optimal.all()
    assert (np.diff(curve.radii) <= 0).all()
    assert (curve.sizes[-1], curve.radii[-1]) == (400, 0)
    for size in (3, 12):
        best = solver.best(size, effort="quick")
        assert len(best.indices) <= size
        assert curve.radius_bounds[size - 1] <= best.radius
        assert best.radius_bound <= curve.radii[size - 1]


@pytest.mark.parametrize(
    "name", ["obsscaling_base_llm", "lm_arena_J26", "robustbench_cifar10c", "tsbad_multi_vuspr"]
)
def test_real_leaderboards_are_proved_at_every_size(real_data, name):
    table = read_table(real_data / "leaderboards" / f"{name}.csv")
    signs = [-1 if table.higher_is_better[column] else 1 for column in table.benchmarks]
    risks = table.scores[list(table.benchmarks)].dropna().to_numpy() * signs
    assert CoverSolver(risks).curve(effort="quick").is_optimal.all()
