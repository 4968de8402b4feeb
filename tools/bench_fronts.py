"""The time to find a front, beside other libraries, and the growth of a cover's time at K = 2."""

import math
import multiprocessing
from collections.abc import Callable, Iterator
from functools import partial

import moocore
import numpy as np

from paretoscope.core import pareto_cover, pareto_mask
from paretoscope.core.arrays import Floats
from tools.bench_report import seconds, seconds_in_turn, table, verdict

ROWS = 100_000
RIVAL_SECONDS = 6
_MAX_TIMES_FASTEST = 1.1
_MAX_GROWTH = 12


def _risks(shape: str, rows: int, k: int) -> Floats:
    """Points in a cube, of which few are on the front, or on a sphere, of which all are."""
    rng = np.random.default_rng(0)
    if shape == "cube":
        return rng.random((rows, k))
    points = np.abs(rng.normal(size=(rows, k)))
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def _rivals() -> dict[str, Callable[[Floats], int]]:
    """Functions that count the front, already compiled."""
    try:
        from paretoset import paretoset
        from pymoo.util.nds.non_dominated_sorting import NonDominatedSorting
    except ImportError:
        raise SystemExit("Install the other libraries first: pip install -e '.[bench]'") from None
    rivals: dict[str, Callable[[Floats], int]] = {
        "pymoo": lambda risks: len(NonDominatedSorting().do(risks, only_non_dominated_front=True)),
        "paretoset": lambda risks: int(paretoset(risks, distinct=False).sum()),
    }
    for count in rivals.values():
        count(_risks("cube", 100, 3))
    return rivals


def _rival_seconds(count: Callable[[Floats], int], risks: Floats, size: int) -> float:
    """Infinite if it is stopped. It has a process of its own, as compiled code cannot be interrupted."""
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)

    def run() -> None:
        sizes: list[int] = []
        spent = seconds(lambda: sizes.append(count(risks)), runs=1)
        if spent < 0.1:  # Short times vary most.
            spent = seconds(partial(count, risks), runs=5)
        writer.send((sizes[0], spent))

    process = context.Process(target=run)
    process.start()
    writer.close()
    try:
        found, spent = reader.recv() if reader.poll(RIVAL_SECONDS) else (size, math.inf)
    finally:
        process.kill()
        process.join()
    if found != size:
        raise SystemExit(f"Another library finds a front of {found:,} rows, and we find {size:,}.")
    return float(spent)


def _front_rows() -> Iterator[list[object]]:
    rivals = _rivals()
    for shape, k in [*(("cube", k) for k in (2, 3, 5, 7, 10)), ("sphere", 2), ("sphere", 3)]:
        risks = _risks(shape, ROWS, k)
        size = int(pareto_mask(risks).sum())
        ours, *theirs = seconds_in_turn(
            partial(pareto_mask, risks), partial(moocore.is_nondominated, risks, keep_weakly=True)
        )
        theirs += [_rival_seconds(count, risks, size) for count in rivals.values()]
        ratio = ours / min(theirs)
        yield [
            shape,
            k,
            f"{size:,}",
            *("stopped" if math.isinf(each) else f"{1000 * each:,.1f}" for each in (ours, *theirs)),
            f"{ratio:.2f}",
            verdict(f"≤ {_MAX_TIMES_FASTEST}", ratio <= _MAX_TIMES_FASTEST),
        ]


def _growth_rows() -> Iterator[list[object]]:
    for shape in ("cube", "sphere"):
        sizes = (ROWS // 10, ROWS, ROWS * 10)
        times = seconds_in_turn(*(partial(pareto_cover, _risks(shape, n, 2), 0.01) for n in sizes))
        for rows, small, large in zip(sizes, times, times[1:], strict=False):
            yield [
                shape,
                f"{rows:,} → {10 * rows:,}",
                f"{1000 * small:.1f} → {1000 * large:.1f}",
                f"{large / small:.1f}",
                verdict(f"≤ {_MAX_GROWTH}", large <= _MAX_GROWTH * small),
            ]


def report() -> Iterator[str]:
    times = [f"{name}, ms" for name in ("`pareto_mask`", "moocore", "pymoo", "paretoset")]
    yield from table(["points", "K", "front", *times, "× fastest", "target"], _front_rows())
    growth = ["points", "rows", "`pareto_cover` at K = 2, ms", "growth", "target"]
    yield from table(growth, _growth_rows())
