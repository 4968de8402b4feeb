"""Cover sizes and times on dense fronts, beside greedy and HiGHS, and on real leaderboards."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from paretoscope.core import read_table
from paretoscope.core.advice.comparison import compare
from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.defaults import Effort
from paretoscope.core.pareto.cover import CoverSolver, pareto_cover
from paretoscope.core.pareto.dominance import Tolerance, gaps
from paretoscope.core.pareto.set_cover.heuristics import greedy_cover
from tools.bench_report import table, verdict

ROOT = Path(__file__).resolve().parents[1]
DATA = Path(os.environ.get("PARETOSCOPE_TEST_DATA", ROOT.parent / "shared" / "data"))
HIGHS_SECONDS = 10
# The smallest cover known at each t, from long searches.
BEST_KNOWN = {
    "quadratic grid": {0.1: 10, 0.06: 23, 0.04: 49},
    "moocore_spherical_3d": {0.1: 21, 0.05: 65},
    "jmetal_dtlz7_3d": {0.05: 43},
}
_SHARES_OF_RANGE = (0.01, 0.02, 0.05, 0.1, 0.2)


def quadratic_grid(steps: int = 40) -> Floats:
    """Give the risks ½‖a − e_k‖² at the points a = (i, j, k)/steps of the triangle."""
    counts = [(i, j, steps - i - j) for i in range(steps + 1) for j in range(steps + 1 - i)]
    return 0.5 * ((np.array(counts)[:, None] / steps - np.eye(3)) ** 2).sum(axis=2)


def _fronts() -> Iterator[tuple[str, Floats]]:
    yield "quadratic grid", quadratic_grid()
    for name in BEST_KNOWN:
        path = DATA / "fronts" / f"{name}.csv"
        if path.is_file():
            yield name, pd.read_csv(path, index_col=0).to_numpy()


def _covers(risks: Floats, t: float) -> Mask:
    points = risks[CoverSolver(risks).distinct]
    return gaps(points, points) <= Tolerance(points).reach(t)


def _highs(risks: Floats, t: float) -> float:
    covers = _covers(risks, t)
    ones = np.ones(len(covers))
    result = milp(
        ones,
        integrality=ones,
        bounds=Bounds(0, 1),
        constraints=LinearConstraint(sparse.csr_array(covers.T, dtype=float), lb=1),
        options={"time_limit": HIGHS_SECONDS},
    )
    return np.inf if result.x is None else round(result.fun)


def _hard_case(name: str, risks: Floats, t: float, best: int) -> list[object]:
    greedy = len(greedy_cover(_covers(risks, t)))
    start = time.process_time()
    highs = _highs(risks, t)
    highs_time = time.process_time() - start
    # For each effort, the largest size and the longest time that meet the target.
    targets = {
        "quick": (greedy, np.inf),
        "normal": (int(1.1 * best), highs_time / 10),
        "thorough": (min(max(int(1.04 * best), best + 1), highs), highs_time),
    }
    cells, bound = [], 1
    for effort in get_args(Effort):
        start = time.process_time()
        cover = pareto_cover(risks, t, effort=effort)
        spent, size = time.process_time() - start, len(cover.indices)
        max_size, max_seconds = targets[effort]
        target = f"≤ {max_size}"
        if max_seconds < np.inf:
            target += f" in {max_seconds:.2f} s"
        cells += [
            f"{size} in {spent:.2f} s",
            verdict(target, size <= max_size and spent <= max_seconds),
        ]
        bound = max(bound, cover.size_bound)
    return [name, t, best, bound, greedy, f"{highs} in {highs_time:.1f} s", *cells]


def _leaderboards() -> Iterator[str]:
    paths = [
        one for one in sorted((DATA / "leaderboards").glob("*")) if one.name != "expected.json"
    ]
    proved, times = [], []
    for path in paths:
        risks = compare(read_table(path), missing="drop").risks
        reach = float(np.ptp(risks[CoverSolver(risks).distinct], axis=0).max())
        for share in _SHARES_OF_RANGE:
            start = time.process_time()
            proved.append(pareto_cover(risks, share * reach).is_optimal)
            times.append(time.process_time() - start)
    if paths:
        yield (
            f"On {len(paths)} leaderboards, {verdict(sum(proved), all(proved))} of {len(proved)} covers "
            f"are proved minimal (target: all). The slowest takes {1000 * max(times):.1f} ms.\n"
        )


def report() -> Iterator[str]:
    efforts = [cell for effort in get_args(Effort) for cell in (effort, "target")]
    yield from table(
        ["front", "t", "best known", "our lower bound", "greedy", "HiGHS", *efforts],
        (
            _hard_case(name, risks, t, best)
            for name, risks in _fronts()
            for t, best in BEST_KNOWN[name].items()
        ),
    )
    yield from _leaderboards()
