"""What all the folds of a small table have in common, so that it is computed once."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.caching import cached_property


@dataclass(frozen=True, eq=False)
class SharedWork:
    """For folds that have all the models of `whole`, and lack only a few of its benchmarks."""

    whole: Comparison

    def no_worse(self, rest: Comparison) -> Mask:
        """Whether each model is no worse than each other one, on all the benchmarks of `rest`."""
        is_hidden = ~self._is_visible(rest)
        return self._times_worse == _count_worse(self.whole.risks[:, is_hidden])

    def unit_ranks(self, rest: Comparison) -> Floats:
        """The `unit_ranks` of the benchmarks of `rest`."""
        return self._unit_ranks[:, self._is_visible(rest)]

    def _is_visible(self, rest: Comparison) -> Mask:
        return np.array([name in rest.weights for name in self.whole.benchmarks])

    @cached_property
    def _times_worse(self) -> NDArray[np.int32]:
        return _count_worse(self.whole.risks)

    @cached_property
    def _unit_ranks(self) -> Floats:
        return unit_ranks(self.whole.risks)


def unit_ranks(risks: Floats) -> Floats:
    """Each column's ranks, centred and of length 1. The product of two is their rank correlation."""
    ranks = pd.DataFrame(risks).rank().to_numpy()
    ranks = ranks - ranks.mean(axis=0)
    return ranks / np.maximum(np.linalg.norm(ranks, axis=0), 1e-300)


def _count_worse(risks: Floats) -> NDArray[np.int32]:
    """On how many columns each row is worse than each other row."""
    counts = np.zeros((len(risks), len(risks)), dtype=np.int32)
    for column in np.ascontiguousarray(risks.T):
        counts += column[:, None] > column
    return counts
