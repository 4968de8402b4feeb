"""Compare cover sizes and times on dense fronts: `python -m tools.bench_covers [--highs]`."""

import argparse
import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import get_args

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from core.pareto.cover import CoverSolver, Effort, pareto_cover
from core.pareto.dominance import Floats, Mask, gaps
from core.pareto.local_search import greedy_cover
from core.pareto.settings import Tolerance

ROOT = Path(__file__).resolve().parents[1]
REAL_CASES = {"moocore_spherical_3d": (0.1, 0.05), "jmetal_dtlz7_3d": (0.05,)}
HIGHS_SECONDS = 10


def quadratic_grid(steps: int = 40) -> Floats:
    """Give the risks ½‖a − e_k‖² at the points a = (i, j, k)/steps of the triangle."""
    counts = [(i, j, steps - i - j) for i in range(steps + 1) for j in range(steps + 1 - i)]
    return 0.5 * ((np.array(counts)[:, None] / steps - np.eye(3)) ** 2).sum(axis=2)


def cases() -> Iterator[tuple[str, Floats, float]]:
    for t in (0.1, 0.06, 0.04):
        yield "quadratic grid", quadratic_grid(), t
    folder = Path(os.environ.get("PARETOSCOPE_TEST_DATA", ROOT.parent / "shared" / "data"))
    for name, ts in REAL_CASES.items():
        path = folder / "fronts" / f"{name}.csv"
        if path.is_file():
            for t in ts:
                yield name, pd.read_csv(path, index_col=0).to_numpy(), t


def _covers(risks: Floats, t: float) -> Mask:
    points = risks[CoverSolver(risks).distinct]
    return gaps(points, points) <= Tolerance(points).reach(t)


def _greedy(risks: Floats, t: float) -> str:
    return str(len(greedy_cover(_covers(risks, t))))


def _ours(effort: Effort, risks: Floats, t: float) -> str:
    cover = pareto_cover(risks, t, effort=effort)
    return f"{len(cover.indices)} (≥ {cover.size_bound})"


def _highs(risks: Floats, t: float) -> str:
    covers = _covers(risks, t)
    ones = np.ones(len(covers))
    result = milp(
        ones,
        integrality=ones,
        bounds=Bounds(0, 1),
        constraints=LinearConstraint(sparse.csr_array(covers.T, dtype=float), lb=1),
        options={"time_limit": HIGHS_SECONDS},
    )
    if result.x is None:
        return "none"
    return f"{result.fun:.0f} (≥ {np.ceil(max(1, result.mip_dual_bound) - 1e-6):.0f})"


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--highs", action="store_true", help=f"add HiGHS, {HIGHS_SECONDS} s a case")
    methods: dict[str, Callable[[Floats, float], str]] = {"greedy": _greedy}
    methods |= {effort: partial(_ours, effort) for effort in get_args(Effort)}
    if parser.parse_args(argv).highs:
        methods["HiGHS"] = _highs
    print("Cover size (proved lower bound) and processor time, from the risks to the answer.\n")
    print("| front | rows | t |", " | ".join(methods), "|")
    print("|---" * (3 + len(methods)) + "|")
    for name, risks, t in cases():
        cells = []
        for method in methods.values():
            start = time.process_time()
            cells.append(f"{method(risks, t)}, {time.process_time() - start:.2f} s")
        print(f"| {name} | {len(risks)} | {t} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
