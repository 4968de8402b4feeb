"""Read a user's file as a benchmark table."""

import io
import os

import numpy as np
import pandas as pd

from .table import BenchmarkTable


def read_table(
    path_or_bytes: str | os.PathLike[str] | bytes,
    *,
    layout: str | None = None,
    header_row: int | None = None,
    sheet: str | int | None = None,
    model_column: str | None = None,
    benchmark_column: str | None = None,
    value_column: str | None = None,
) -> BenchmarkTable:
    """Read comma-separated text with one row a model."""
    source = io.BytesIO(path_or_bytes) if isinstance(path_or_bytes, bytes) else path_or_bytes
    frame = pd.read_csv(source, header=header_row or 0)
    name = model_column or str(frame.columns[0])
    scores = frame.set_index(name).select_dtypes("number").astype(float)
    scores = scores.where(np.isfinite(scores))
    return BenchmarkTable(scores, {}, list(scores.columns), model_column=name)
