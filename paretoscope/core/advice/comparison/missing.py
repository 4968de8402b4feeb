"""Models that lack a chosen score: who they are, and how to get them back."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from paretoscope.core.arguments import as_choice
from paretoscope.core.arrays import Mask
from paretoscope.core.defaults import MISSING, Missing


def as_missing(choice: object) -> Missing:
    """Check the choice of what to do about missing scores."""
    return as_choice(choice, MISSING, "choice for missing scores")


@dataclass(frozen=True)
class ColumnsToDrop:
    """Without these `columns`, `n_models` more models would have every score."""

    columns: tuple[str, ...]
    n_models: int


def missing_columns(
    names: Sequence[str], benchmarks: Sequence[str], missing: Mask
) -> dict[str, tuple[str, ...]]:
    """The chosen columns that each incomplete model lacks."""
    rows = np.flatnonzero(missing.any(axis=1))
    return {
        names[row]: tuple(compress(benchmarks, lacks))
        for row, lacks in zip(rows.tolist(), missing[rows].tolist(), strict=True)
    }


def columns_to_drop(benchmarks: Sequence[str], missing: Mask) -> ColumnsToDrop | None:
    """Among the smallest sets of columns that bring a model back, the one that brings back most."""
    n_missing = missing.sum(axis=1)
    has_some_scores = (n_missing > 0) & (n_missing < len(benchmarks))
    if not has_some_scores.any():
        return None
    nearly_complete = missing[n_missing == n_missing[has_some_scores].min()]
    patterns, counts = np.unique(nearly_complete, axis=0, return_counts=True)
    # Of equally common patterns take the last, which names the leftmost column.
    best = np.flatnonzero(counts == counts.max())[-1]
    return ColumnsToDrop(tuple(compress(benchmarks, patterns[best])), int(counts[best]))
