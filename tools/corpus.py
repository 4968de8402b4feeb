"""A folder of cleaned tables, for the reports on `recommend` and `plan`, and writing those reports."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from paretoscope.core import BenchmarkTable

DOCS = Path(__file__).resolve().parents[1] / "docs"
HEADING = "## Results\n"


def read_corpus(folder: Path, *, rates_only: bool = False) -> dict[str, pd.DataFrame]:
    """The tables that the folder's index.json names. In every column higher is better."""
    entries = json.loads((folder / "index.json").read_text("utf-8"))
    return {
        entry["name"]: pd.read_csv(folder / f"{entry['name']}.csv", index_col=0).rename(index=str)
        for entry in entries
        if entry["rates"] or not rates_only
    }


def as_given(scores: pd.DataFrame) -> BenchmarkTable:
    """A table in which every column is a benchmark and higher is better, whatever its name."""
    return BenchmarkTable(scores, dict.fromkeys(scores.columns, True), list(scores.columns))


def folds(scores: pd.DataFrame, most: int) -> Iterator[tuple[pd.DataFrame, pd.Series]]:
    """Up to `most` evenly spread columns, each hidden in turn: the rest, and the hidden one."""
    for at in np.unique(np.linspace(0, scores.shape[1] - 1, most).round().astype(int)):
        name = str(scores.columns[at])
        if scores[name].nunique() > 1:
            yield scores.drop(columns=name), scores[name]


def markdown(header: Sequence[str], rows: Sequence[Sequence[object]]) -> list[str]:
    """The lines of a Markdown table."""
    return [f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *rows)]


def replace_results(page: Path, lines: Sequence[str]) -> None:
    """Write the lines as the last section of a page of the docs."""
    method = page.read_text("utf-8").partition(HEADING)[0] if page.exists() else ""
    page.write_text(method + "\n".join([HEADING, *lines]) + "\n", "utf-8")
