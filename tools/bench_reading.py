"""Time `read_table` against pandas and openpyxl, on large files and on many small ones."""

import io
import json
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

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
N_SMALL_FILES = 600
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


def small_files(at: int, scores: dict[str, float]) -> dict[str, tuple[str, str]]:
    """The path and the text of the file with this number, in each kind of folder."""
    name, task = f"net-{at}", f"Task{at % 20}"
    harness = {
        "results": {t: {"acc,none": x, "acc_stderr,none": 0.01} for t, x in scores.items()},
        "versions": dict.fromkeys(scores, 1.0),
        "n-samples": {t: {"original": 1000, "effective": 1000} for t in scores},
        "model_name": name,
    }
    entry = {"main_score": scores["suite-0"], "hf_subset": "default"}
    mteb = {"task_name": task, "scores": {"test": [entry]}}
    row = pd.DataFrame(scores, pd.Index([name], name="model"))
    return {
        "of CSV, a row each": (f"{name}.csv", row.to_csv()),
        "of CSV, a line a task": (
            f"{name}.csv",
            row.T.to_csv(header=["score"], index_label="task"),
        ),
        "of JSON, an object each": (f"{name}.json", json.dumps({"model": name} | scores)),
        "of lm-evaluation-harness": (f"{name}/results.json", json.dumps(harness)),
        "of MTEB": (f"acme__net-{at // 20}/main/{task}.json", json.dumps(mteb)),
    }


def write_folders(top: Path) -> list[Path]:
    """A folder of small files for each kind, called after it."""
    for at, row in enumerate(np.random.default_rng(0).uniform(0.2, 0.9, (N_SMALL_FILES, 10))):
        scores = {f"suite-{j}": round(score, 4) for j, score in enumerate(row.tolist())}
        for kind, (name, text) in small_files(at, scores).items():
            (top / kind / name).parent.mkdir(parents=True, exist_ok=True)
            (top / kind / name).write_text(text)
    return sorted(top.iterdir())


def read_folder_with_pandas(folder: Path) -> object:
    """The baseline for a folder: each file parsed, and all put end to end."""
    return pd.concat(
        pd.read_csv(path) if path.suffix == ".csv" else pd.read_json(path, typ="series")
        for path in folder.rglob("*.*")
    )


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
        baseline: Callable[[], object] = partial(read_with_pandas, data)
        yield _row(label, partial(read_table, data), "pandas", baseline, target)
    with tempfile.TemporaryDirectory() as top:
        for folder in write_folders(Path(top)):
            label, baseline = (
                f"{N_SMALL_FILES} files {folder.name}",
                partial(read_folder_with_pandas, folder),
            )
            yield _row(label, partial(read_table, folder), "pandas", baseline, 3)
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
