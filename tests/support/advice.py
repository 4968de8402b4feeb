"""Small tables for tests of advice, and a way to run the command line on them."""

import json
from dataclasses import dataclass

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from paretoscope import cli, core
from paretoscope.core import BenchmarkTable
from paretoscope.core.tables import Column

FIVE = {"A": (100, 0), "B": (96, 50), "C": (92, 54), "D": (50, 96), "E": (0, 100)}


def table_of(rows, *, columns="abcdefgh", units=None, lower=(), unreadable=None):
    """A table that owes nothing to the reader's guesses. Scores are percentages unless said."""
    scores = pd.DataFrame(np.array(list(rows.values()), dtype=float), index=list(rows))
    names = list(columns)[: scores.shape[1]]
    units = units or ["percent"] * len(names)
    return BenchmarkTable(
        scores.set_axis(names, axis=1),
        {name: name not in lower for name in names},
        names,
        columns={name: Column(unit=unit) for name, unit in zip(names, units, strict=True)},
        unreadable=unreadable or {},
    )


def cover(table, size=5, **options):
    """A list of the complete models, by default the tightest cover."""
    return core.recommend(table, size, **{"method": "cover", "missing": "drop"} | options)


@st.composite
def small_rows(draw):
    """Up to 8 models on up to 4 benchmarks, with many ties."""
    cell = st.integers(0, 12).map(lambda tenths: tenths / 10)
    rows = draw(st.lists(st.tuples(*[cell] * draw(st.integers(1, 4))), min_size=1, max_size=8))
    return {f"m{i}": row for i, row in enumerate(rows)}


def write_rows(folder, rows, *, name="table.csv", encoding="utf-8"):
    """Write rows that " / " separates to a file, and give its path."""
    path = folder / name
    path.write_bytes((rows.replace(" / ", "\n") + "\n").encode(encoding))
    return path


@dataclass(frozen=True)
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=_refuse)


def run_cli(capsys, *words):
    """Run the command in this process."""
    status = cli.main([str(word) for word in words])
    return Run(status, *capsys.readouterr())


def _refuse(constant):
    raise AssertionError(f"{constant} is not JSON")
