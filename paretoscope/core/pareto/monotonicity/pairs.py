"""Pairs of models, and which rows are compared when there are too many pairs."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.dominance import as_risks

MAX_COMPARISONS = 400_000_000
"""The most pairs × benchmarks that one call looks at, which takes about a second."""
BLOCK_PAIRS = 1 << 17
"""Pairs are compared in blocks of about this many, to bound the memory used."""
# Apart from its benchmarks, a pair costs about as much as this many comparisons.
_PAIR_OVERHEAD = 4
_MIN_ROWS = 32


@dataclass(frozen=True)
class Pair:
    """Two rows, compared on the benchmarks and on the target.

    `model` is at most `gap` behind `rival` on every benchmark, or ahead if that is negative. Its
    target risk is `loss` above the rival's.
    """

    model: int
    rival: int
    gap: float
    loss: float


def as_target(target_risks: ArrayLike, n_rows: int) -> Floats:
    """Return one finite target risk for each row, or raise `InputError`."""
    wanted = f"The target risks must be a flat list of {n_rows} numbers, one for each model"
    try:
        given = np.asanyarray(target_risks)
    except ValueError:
        raise InputError(f"{wanted}.") from None
    if given.shape != (n_rows,):
        raise InputError(f"{wanted}, but their shape is {given.shape}.")
    try:
        return as_risks(given[:, None])[:, 0]
    except InputError as error:
        raise InputError(f"The target risks cannot be used. {error}") from None


def comparable_rows(risks: Floats, target: Floats, *, max_rows: int | None = None) -> Indices:
    """All rows of `risks` if every pair can be compared, else a sample even in the ranks of `target`.

    `max_rows` limits the number of rows. By default it is what `MAX_COMPARISONS` allows.
    """
    max_pairs = MAX_COMPARISONS / (risks.shape[1] + _PAIR_OVERHEAD)
    max_rows = max_rows or max(int(max_pairs**0.5), _MIN_ROWS)
    if len(risks) <= max_rows:
        return np.arange(len(risks))
    ranked = np.lexsort((risks.sum(axis=1), target))
    return np.sort(_evenly_spaced(ranked, max_rows))


def thin_rivals(rivals: Indices, target: Floats, *, n_models: int, n_risks: int) -> Indices:
    """As many of `rivals` as can be compared with `n_models` models on `n_risks` benchmarks.

    If that is not all of them, half are the best on `target`, and half an even sample.
    """
    max_rivals = max(MAX_COMPARISONS // (n_models * (n_risks + _PAIR_OVERHEAD)), _MIN_ROWS)
    if len(rivals) <= max_rivals:
        return rivals
    ranked = rivals[np.argsort(target[rivals], kind="stable")]
    return np.union1d(ranked[: max_rivals // 2], _evenly_spaced(ranked, max_rivals // 2))


def _evenly_spaced(rows: Indices, count: int) -> Indices:
    return rows[np.linspace(0, len(rows) - 1, count).round().astype(int)]
