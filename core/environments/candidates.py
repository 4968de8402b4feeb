"""The subsets to try and their least-squares fits. Only source rows are seen here."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.invariance.candidates import all_subsets
from paretoscope.core.invariance.models import Subset
from paretoscope.core.phrases import named

from .choices import MOST_VARIED, SCREENED
from .problem import Problem, Rows


@dataclass(frozen=True, eq=False)
class Candidates:
    """One row of `coef` a subset, the intercept first. The last subset holds every feature."""

    subsets: tuple[Subset, ...]
    coef: Floats
    varied: Subset
    notes: tuple[str, ...]


def find_candidates(problem: Problem, *, screen: int | None = None) -> Candidates:
    """Every subset of the `screen` features that forward selection picks, and the full set."""
    count, factor = len(problem.features), triangular(problem.source)
    if screen is None:
        screen = count if count <= MOST_VARIED else SCREENED
    everything = tuple(range(count))
    varied = _forward_selection(factor, screen) if screen < count else everything
    subsets, notes = all_subsets(varied), []
    if varied != everything:
        subsets += (everything,)
        notes.append(
            f"Subsets are formed from {screen} of the {count} features, those that forward "
            f"selection on the source picks: {named((problem.features[i] for i in varied), limit=12)}"
            ". That can miss an invariant subset. The set of all features is a candidate too."
        )
    coef = np.array([_fit(factor, subset) for subset in subsets])
    return Candidates(subsets, coef, varied, tuple(notes))


def triangular(rows: Rows) -> Floats:
    """A few rows [X y] that give every predictor the same sum of squared errors as `rows`."""
    return np.asarray(np.linalg.qr(np.column_stack([rows.X, rows.y]), mode="r"))


def squared_errors(factor: Floats, coef: Floats) -> Floats:
    """The sum of squared errors of each row of `coef`, from `triangular`'s result."""
    return ((coef @ factor[:, :-1].T - factor[:, -1]) ** 2).sum(axis=-1)


def _fit(factor: Floats, subset: Sequence[int]) -> Floats:
    columns, coef = [0, *(index + 1 for index in subset)], np.zeros(factor.shape[1] - 1)
    coef[columns] = np.linalg.lstsq(factor[:, columns], factor[:, -1], rcond=None)[0]
    return coef


def _forward_selection(factor: Floats, size: int) -> Subset:
    chosen: list[int] = []
    left = list(range(factor.shape[1] - 2))
    for _ in range(size):
        fits = np.array([_fit(factor, [*chosen, index]) for index in left])
        chosen.append(left.pop(int(squared_errors(factor, fits).argmin())))
    return tuple(sorted(chosen))
