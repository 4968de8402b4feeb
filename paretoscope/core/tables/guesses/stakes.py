"""Whether another reading of a table would change the answer."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats
from paretoscope.core.notes import Option
from paretoscope.core.tables.columns import sample_rows
from paretoscope.core.tables.table import BenchmarkTable

_MAX_ROWS = 2_000
_MAX_CELLS = 200_000
_LIST_LENGTH = 3
_FRONT_ROWS = 100
# On more benchmarks nearly every model is on the front, however they are read.
_MAX_FRONT_COLUMNS = 30
_MIN_FRONT_OVERLAP = 0.8


@dataclass(frozen=True)
class _Answer:
    """Rows of the sample: the best by mean, the first few of a greedy list, and the front."""

    best: int
    first_few: frozenset[int]
    front: frozenset[int]


class Stakes:
    """A quick stand-in for the advice on a `table`, from a sample of its rows scaled by range."""

    def __init__(self, table: BenchmarkTable) -> None:
        limit = min(_MAX_ROWS, _MAX_CELLS // max(table.scores.shape[1], 1))
        self._table = table
        self._scaled = _scaled_by_range(sample_rows(table.scores, limit))

    def depend_on(self, *options: Option) -> bool:
        """Whether any of the `options` changes the best model, the first few, or clearly the front."""
        taken = self._answer(Option(""))
        for other in map(self._answer, options):
            shared, either = taken.front & other.front, taken.front | other.front
            if (other.best, other.first_few) != (taken.best, taken.first_few):
                return True
            if len(shared) < _MIN_FRONT_OVERLAP * len(either):
                return True
        return False

    def _answer(self, option: Option) -> _Answer:
        removed = set(option.remove)
        names = [
            n for n in dict.fromkeys([*self._table.benchmarks, *option.add]) if n not in removed
        ]
        higher = self._table.higher_is_better | dict.fromkeys(option.higher, True)
        higher |= dict.fromkeys(option.lower, False)
        values = self._scaled[:, self._table.scores.columns.get_indexer(pd.Index(names))]
        if not values.size:
            return _Answer(-1, frozenset(), frozenset())
        gaps = np.where([higher[name] for name in names], 1 - values, values)
        # Models with a missing score are left out of a comparison, unless too few would remain.
        is_complete = np.isfinite(gaps).all(axis=1)
        rows = np.flatnonzero(is_complete) if is_complete.sum() > 1 else np.arange(len(gaps))
        gaps = np.nan_to_num(gaps[rows], nan=1.0)
        first_few = rows[_greedy_list(gaps)].tolist()
        step = -(-len(gaps) // _FRONT_ROWS)
        front = rows[::step][_front(gaps[::step])] if len(names) <= _MAX_FRONT_COLUMNS else rows[:0]
        return _Answer(first_few[0], frozenset(first_few), frozenset(front.tolist()))


def _scaled_by_range(scores: pd.DataFrame) -> Floats:
    values = scores.to_numpy(dtype=float) / 2  # Halved, so that no range overflows.
    low, high = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
    return np.asarray((values - low) / np.where(high > low, high - low, 1))


def _greedy_list(gaps: Floats) -> list[int]:
    """The row with the least mean gap, then those that most reduce the list's mean gap."""
    chosen: list[int] = []
    reached = np.full(gaps.shape[1], np.inf)
    for _ in range(_LIST_LENGTH):
        means = np.minimum(gaps, reached).mean(axis=1).round(9)
        row = int(means.argmin())
        if means[row] >= reached.mean().round(9):
            break
        chosen.append(row)
        reached = np.minimum(reached, gaps[row])
    return chosen


def _front(gaps: Floats) -> list[int]:
    no_worse = (gaps[:, None] <= gaps[None]).all(axis=2)
    return list(np.flatnonzero(~(no_worse & ~no_worse.T).any(axis=0)))
