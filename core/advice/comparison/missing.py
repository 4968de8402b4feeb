"""Models that lack a chosen score: who they are, and how to get them back."""

from collections.abc import Sequence
from itertools import compress, islice

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.phrases import count, listed
from paretoscope.core.tables import BenchmarkTable

_NAMED = 30


def lacking(
    names: Sequence[str], benchmarks: Sequence[str], missing: NDArray[np.bool_]
) -> dict[str, tuple[str, ...]]:
    """The chosen columns that each incomplete model lacks."""
    rows = np.flatnonzero(missing.any(axis=1))
    return {
        names[row]: tuple(compress(benchmarks, lacks))
        for row, lacks in zip(rows.tolist(), missing[rows].tolist(), strict=True)
    }


def lacking_cells(table: BenchmarkTable, name: str, columns: Sequence[str]) -> str:
    """What one model lacks, quoting each cell that held something other than a number."""
    unreadable = [
        f"{column} reads “{table.unreadable[name, column]}”"
        for column in columns
        if (name, column) in table.unreadable
    ]
    empty = [column for column in columns if (name, column) not in table.unreadable]
    parts = [listed(unreadable, limit=3)] if unreadable else []
    if empty:
        parts.append(f"no score on {listed(empty, limit=3)}")
    return "; ".join(parts)


def left_out_note(table: BenchmarkTable, left_out: dict[str, tuple[str, ...]]) -> str:
    """Name the models that are left out. Unreadable cells come first: they can be mended."""
    damaged = {name for name, column in table.unreadable if column in left_out.get(name, ())}
    names = sorted(left_out, key=lambda name: name not in damaged)
    alike: dict[str, list[str]] = {}
    for name in islice(names, _NAMED):
        alike.setdefault(lacking_cells(table, name, left_out[name]), []).append(name)
    shown = [f"{listed(group, limit=_NAMED)} ({lack})" for lack, group in alike.items()]
    if len(names) > _NAMED:
        shown.append(f"and {len(names) - _NAMED:,} more")
    verb = "is" if len(names) == 1 else "are"
    return f"{count(len(names), 'model')} {verb} left out for lack of a score: {'; '.join(shown)}."


def remedy(benchmarks: Sequence[str], missing: NDArray[np.bool_]) -> str:
    """Say which column to drop to bring most models back, or "" if dropping cannot help.

    Where no single column helps, name the fewest columns that do.
    """
    n_missing = missing.sum(axis=1)
    partial = (n_missing > 0) & (n_missing < len(benchmarks))
    if not partial.any():
        return ""
    closest = missing[n_missing == n_missing[partial].min()]
    patterns, counts = np.unique(closest, axis=0, return_counts=True)
    best = len(counts) - 1 - int(counts[::-1].argmax())  # the leftmost column among equals
    columns = [f"“{column}”" for column in compress(benchmarks, patterns[best])]
    return (
        f"Drop the {'column' if len(columns) == 1 else 'columns'} {listed(columns, limit=10)} "
        f"to bring back {count(int(counts[best]), 'model')}."
    )
