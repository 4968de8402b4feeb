"""The frame of the finite-class experiment."""

from collections.abc import Iterator

import numpy as np

from paretoscope.core.examples import POOLS, Outcome, Pool, example_items, run_erm
from paretoscope.ui.frame import Frame
from paretoscope.ui.scenes.common.digits import task_digit
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import words
from .figures import NS, against_k, against_n


def draw(workspace: Workspace, values: Values, quick: bool) -> Frame:
    n, n_known = int(values["n"]), values["columns"]
    benchmarks = example_items().benchmarks
    ks = range(1, len(benchmarks) + 1)
    by_n = {pool: [_run(pool, values, size, n_known) for size in NS] for pool in POOLS}
    by_k = {pool: [_run(pool, values, n, k) for k in ks] for pool in POOLS}
    now = {pool: by_k[pool][n_known - 1] for pool in POOLS}
    # This depends on the task alone, so that the sliders leave the axis still.
    top = float(np.ceil(150 * by_n["all"][0].mean))
    return Frame(
        {
            "digit": task_digit(values["task"]),
            "samples": against_n(by_n, n, benchmarks[:n_known], top),
            "benchmarks": against_k(by_k, n, n_known, top),
        },
        headline=words.headline(now, values["task"], n),
        readouts=[words.readout(pool, outcome) for pool, outcome in now.items()],
        notes=[words.note(values["task"], values["t"])],
        columns=(1, 3, 3),
    )


def prepare(workspace: Workspace, values: Values) -> Iterator[float]:
    for done, n in enumerate(NS, 1):
        _run("all", values, n, n_benchmarks=1)
        yield done / len(NS)


def _run(pool: Pool, values: Values, n: int, n_benchmarks: int) -> Outcome:
    return run_erm(pool, values["task"], n, n_benchmarks=n_benchmarks, t=values["t"])
