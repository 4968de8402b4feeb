"""Time `read_table` against `pandas.read_csv` and openpyxl, and its refusal of a workbook."""

import io
import zipfile
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import openpyxl
import pandas as pd

from paretoscope.core import InputError, read_table
from paretoscope.core.tables.files import MAX_MODELS
from tools.bench_report import seconds_in_turn, table, verdict

# A layout, its models and benchmarks, and the most that it may take as a multiple of pandas' time.
CSV_TARGETS = [
    ("wide", 100_000, 20, 2),
    ("long", 100_000, 20, 5),
    ("transposed", 1_000, 2_000, 5),
    ("transposed", 100, 1_000, 5),
]
WORKBOOK_SHAPE = (30_000, 20)
_SHEET = "xl/worksheets/sheet1.xml"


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


def make_workbook(models: int, benchmarks: int) -> bytes:
    """The wide table of `make_file` as a workbook."""
    buffer = io.BytesIO()
    read_with_pandas(make_file("wide", models, benchmarks)).to_excel(buffer, index=False)
    return buffer.getvalue()


def with_rows_repeated(workbook: bytes, times: int) -> bytes:
    """A `workbook` with its rows several `times` over, which is far quicker than writing them."""
    source, buffer = zipfile.ZipFile(io.BytesIO(workbook)), io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in source.namelist():
            part = source.read(name)
            if name == _SHEET:
                start, stop = part.index(b"<row"), part.index(b"</sheetData>")
                part = part[:start] + part[start:stop] * times + part[stop:]
            archive.writestr(name, part)
    return buffer.getvalue()


def read_with_pandas(data: bytes) -> pd.DataFrame:
    """The baseline for CSV."""
    return pd.read_csv(io.BytesIO(data))


def read_with_openpyxl(data: bytes) -> list[tuple]:
    """The baseline for a workbook: its values, in openpyxl's quickest mode."""
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    return list(book.worksheets[0].values)


def refuse(data: bytes) -> None:
    """Offer `read_table` a file with too many rows."""
    try:
        read_table(data)
    except InputError as error:
        if "the limit for models" in str(error):
            return
    raise RuntimeError("The file was not refused for its rows.")


def _row(
    label: str, work: Callable[[], object], peer: str, baseline: Callable[[], object], target: float
) -> list[str]:
    ours, theirs = seconds_in_turn(work, baseline)
    ratio = ours / theirs
    return [label, f"{ours:.2f} s", peer, f"{ratio:.2f}", verdict(target, ratio <= target)]


def _rows() -> Iterator[list[str]]:
    for layout, models, benchmarks, target in CSV_TARGETS:
        data = make_file(layout, models, benchmarks)
        label = f"{layout} CSV, {models:,} × {benchmarks:,}"
        baseline = partial(read_with_pandas, data)
        yield _row(label, partial(read_table, data), "pandas", baseline, target)
    models, benchmarks = WORKBOOK_SHAPE
    book = make_workbook(models, benchmarks)
    read, label = partial(read_table, book), f"workbook, {models:,} × {benchmarks:,}"
    yield _row(label, read, "openpyxl", partial(read_with_openpyxl, book), 0.5)
    times = MAX_MODELS // models + 1
    label = f"refusing a workbook, {times * models:,} × {benchmarks:,}"
    refusal = partial(refuse, with_rows_repeated(book, times))
    yield _row(label, refusal, "reading the workbook above", read, 1)


def report() -> Iterator[str]:
    header = ["file, models × benchmarks", "`read_table`", "beside", "ratio", "target"]
    yield from table(header, _rows())
