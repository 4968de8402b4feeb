"""The subsets to try and their least-squares fits. Only source rows are seen here."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.invariance.candidates import all_subsets
from paretoscope.core.invariance.models import Subset

from .choices import DEFAULT_SCREEN, MAX_SCREEN
from .notes import Screening
from .problem import Problem
from .regression import CompressedRows


@dataclass(frozen=True, eq=False)
class Candidates:
    subsets: tuple[Subset, ...]
    """The last one holds every feature."""
    coef: Floats
    """The source's fit on each subset, as a row with the intercept first."""
    notes: tuple[Screening, ...]
    """One note if the subsets are formed from only some of the features, and otherwise none."""


def find_candidates(problem: Problem, *, screen: int | None = None) -> Candidates:
    """Every subset of the `screen` features that forward selection picks, and the full set."""
    total = len(problem.features)
    source = CompressedRows(problem.source)
    if screen is None:
        screen = total if total <= MAX_SCREEN else DEFAULT_SCREEN
    notes: tuple[Screening, ...] = ()
    if screen < total:
        kept = _forward_selection(source, total, screen)
        subsets = (*all_subsets(kept), tuple(range(total)))
        notes = (Screening(tuple(problem.features[index] for index in kept), total),)
    else:
        subsets = all_subsets(range(total))
    return Candidates(subsets, np.array([source.fit(subset) for subset in subsets]), notes)


def _forward_selection(source: CompressedRows, total: int, size: int) -> Subset:
    """Choose `size` of the `total` features, each time adding the one that lowers the error most."""
    chosen: list[int] = []
    remaining = list(range(total))
    for _ in range(size):
        fits = np.array([source.fit([*chosen, index]) for index in remaining])
        best = int(source.mean_squared_errors(fits).argmin())
        chosen.append(remaining.pop(best))
    return tuple(sorted(chosen))
