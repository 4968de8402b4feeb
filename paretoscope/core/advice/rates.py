"""A table as a learning problem: its scores as chances of an error. See docs/maths/rates.md."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.caching import cached_property
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.learning.tasks import Models, Task

from .comparison import Comparison, usual_worst

# Time and memory grow with the benchmarks: 2,000 would take seconds for each picture.
_MAX_BENCHMARKS = 500


@dataclass(frozen=True, eq=False)
class TableRates:
    """Covers are those of the `comparison`, so t keeps its units."""

    comparison: Comparison

    def __post_init__(self) -> None:
        if (n := len(self.comparison.benchmarks)) > _MAX_BENCHMARKS:
            raise InputError(
                f"This table has {n:,} benchmarks, and at most {_MAX_BENCHMARKS} can be "
                "simulated. Lower K, or choose fewer benchmarks."
            )

    @cached_property
    def _is_task(self) -> Mask:
        return np.isin(self.comparison.benchmarks, self.comparison.tasks)

    @cached_property
    def _shares(self) -> Floats:
        return np.asarray(
            self.comparison.scores / np.where(np.array(self.comparison.units) == "percent", 100, 1)
        )

    @cached_property
    def are_rates(self) -> bool:
        """Whether all scores, costs aside, are shares of right or of wrong answers."""
        comparison = self.comparison
        known = self._shares[~comparison.is_estimated & self._is_task]
        has_units = np.isin(comparison.units, ("percent", "fraction"))[self._is_task].all()
        return bool(has_units and known.min() >= 0 and known.max() <= 1)

    @cached_property
    def rates(self) -> Floats:
        """Unless the scores `are_rates`, each benchmark's best model never errs and its worst always."""
        comparison = self.comparison
        if self.are_rates:
            return np.where(comparison.higher_is_better, 1 - self._shares, self._shares).clip(0, 1)
        behind = comparison.risks - comparison.best_risks
        return np.asarray((behind / np.maximum(usual_worst(behind), 1e-300)).clip(0, 1))

    @cached_property
    def _models(self) -> Models:
        return Models(self.comparison.solver)

    def in_units_of_t(self, share: float) -> float:
        """A difference between two rates, in the comparison's units."""
        comparison = self.comparison
        return share * (100 if comparison.scale == "raw" and "percent" in comparison.units else 1)

    def task(self, weights: Floats) -> Task:
        """The mixture with these `weights`. A cost is no source of samples, and so gets none."""
        shares = np.where(self._is_task, weights if weights[self._is_task].any() else 1.0, 0.0)
        return Task(self._models, self.rates, shares / shares.sum())
