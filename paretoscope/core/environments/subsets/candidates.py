"""The subsets to try and their least-squares fits. Only source rows are seen here."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.environments.inputs import (
    DEFAULT_SCREEN,
    MAX_SCREEN,
    CompressedRows,
    Problem,
)
from paretoscope.core.invariance.candidates import all_subsets
from paretoscope.core.invariance.models import Subset


@dataclass(frozen=True, eq=False)
class Candidates:
    subsets: tuple[Subset, ...]
    """Each lists its terms. The last one holds them all."""
    features: tuple[str, ...]
    """The features that the subsets are formed from."""
    coef: Floats
    """The source's fit on each subset, as a row with the intercept first."""


def find_candidates(problem: Problem, *, screen: int | None = None) -> Candidates:
    """Every subset of the `screen` features that forward selection picks, and the full set."""
    groups = problem.groups
    source = CompressedRows(problem.source)
    if screen is None:
        screen = len(groups) if len(groups) <= MAX_SCREEN else DEFAULT_SCREEN
    is_screened = screen < len(groups)
    kept = _forward_selection(source, groups, screen) if is_screened else tuple(groups)
    subsets = [
        tuple(term for index in chosen for term in groups[kept[index]])
        for chosen in all_subsets(range(len(kept)))
    ]
    if is_screened:
        subsets.append(tuple(range(len(problem.terms))))
    return Candidates(
        subsets=tuple(subsets),
        features=kept,
        coef=np.array([source.fit(subset) for subset in subsets]),
    )


def _forward_selection(
    source: CompressedRows, groups: dict[str, Subset], size: int
) -> tuple[str, ...]:
    """Choose `size` of the features, each time adding the one that lowers the error most."""
    terms: list[int] = []
    remaining = list(groups)
    for _ in range(size):
        fits = np.array([source.fit([*terms, *groups[name]]) for name in remaining])
        terms += groups[remaining.pop(int(source.mean_squared_errors(fits).argmin()))]
    return tuple(name for name in groups if name not in remaining)
