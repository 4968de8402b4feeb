"""The example of language models as risks, for the lessons."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.pareto.dominance import pareto_mask
from paretoscope.core.tables import read_table

from .leaderboards import EXAMPLES


@dataclass(frozen=True, eq=False)
class LanguageModels:
    """`errors` has a row for each model and a column for each benchmark: 100 minus its score."""

    names: tuple[str, ...]
    benchmarks: tuple[str, ...]
    errors: Floats

    @property
    def behind_best(self) -> Floats:
        """How many points each model is behind each benchmark's best."""
        return self.errors - self.errors.min(axis=0)

    def on(self, benchmarks: Sequence[str]) -> Floats:
        """The errors on these benchmarks."""
        return self.errors[:, [self.benchmarks.index(name) for name in benchmarks]]

    def front(self, benchmarks: Sequence[str]) -> Mask:
        """Which models nothing dominates on these benchmarks."""
        return pareto_mask(self.on(benchmarks))


@cache
def language_models() -> LanguageModels:
    """The example's models that have every score, from the worst mean to the best.

    >>> language_models().errors.shape
    (60, 8)
    """
    table = read_table(EXAMPLES["llm"].path)
    scores = table.scores[table.benchmarks].dropna()
    scores = scores.iloc[np.argsort(scores.mean(axis=1).to_numpy(), kind="stable")]
    errors = (100 - scores.to_numpy()).round(1)
    errors.flags.writeable = False
    return LanguageModels(tuple(scores.index), tuple(scores.columns), errors)
