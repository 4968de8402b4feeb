"""One run of ERM, with every model's risk on the samples. See docs/maths/rates.md."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats

from .learners import erm
from .nested_sampling import nested_sample
from .tasks import Task


@dataclass(frozen=True, eq=False)
class ErmRun:
    """Each model's true and empirical target risk, and the rows of ERM's choice and of the best."""

    risks: Floats
    empirical: Floats
    chosen: int
    best: int

    @property
    def excess(self) -> float:
        """The excess risk of ERM's choice."""
        return float(self.risks[self.chosen] - self.risks[self.best])


def erm_run(task: Task, n: int, *, seed: int = 0) -> ErmRun:
    """Run ERM over all models of `task`, on the first `n` samples of the sequence that `seed` fixes."""
    empirical = nested_sample(task.rates, task.weights, n, seed=seed).errors.sum(axis=1) / n
    risks = task.rates @ task.weights
    chosen = erm(empirical, np.random.default_rng(seed))
    return ErmRun(risks, empirical, int(chosen), int(risks.argmin()))
