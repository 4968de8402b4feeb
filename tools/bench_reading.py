"""Time `read_table` against `pandas.read_csv`, and as files grow."""

import io
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from paretoscope.core import read_table
from tools.bench_report import seconds, table

SHAPES = {
    "wide": [(25_000, 20), (50_000, 20), (100_000, 20), (200_000, 20)],
    "long": [(5_000, 20), (10_000, 20), (20_000, 20)],
    "transposed": [(100, 250), (100, 500), (100, 1_000)],
}


def make_file(layout: str, models: int, benchmarks: int) -> bytes:
    """A clean CSV of random scores."""
    scores = pd.DataFrame(
        np.random.default_rng(0).uniform(0, 100, (models, benchmarks)).round(2),
        index=pd.Index([f"net-{i}" for i in range(models)], name="model"),
        columns=pd.Index([f"suite-{j}" for j in range(benchmarks)], name="task"),
    )
    if layout == "long":
        return scores.stack().to_csv(header=["score"]).encode()
    return (scores if layout == "wide" else scores.T).to_csv().encode()


def read_with_pandas(data: bytes) -> pd.DataFrame:
    """The baseline."""
    return pd.read_csv(io.BytesIO(data))


def _rows() -> Iterator[list[str]]:
    for layout, shapes in SHAPES.items():
        for models, benchmarks in shapes:
            data = make_file(layout, models, benchmarks)
            ours = seconds(partial(read_table, data))
            ratio, size = ours / seconds(partial(read_with_pandas, data)), len(data) / 1e6
            times = [f"{ours:.2f} s", f"{1000 * ours / size:.0f} ms", f"{ratio:.1f}"]
            yield [layout, f"{models:,} × {benchmarks:,}", f"{size:.1f}", *times]


def report() -> Iterator[str]:
    header = ["layout", "models × benchmarks", "MB", "`read_table`", "per MB", "× pandas"]
    yield from table(header, _rows())
