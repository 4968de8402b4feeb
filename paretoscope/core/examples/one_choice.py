"""One choice among the digit classifiers, made from one draw of samples."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.pareto.learning import as_n, erm

from .digits import example_items


@dataclass(frozen=True, eq=False)
class OneChoice:
    """`mistakes` has a row for each model and a column for each sample. `risks` are the models'
    error rates on all items, and `chosen` is a row with the fewest mistakes."""

    mistakes: Mask
    risks: Floats
    chosen: int

    @property
    def best(self) -> int:
        return int(self.risks.argmin())


def choose_once(task: str, n: int, *, seed: int = 0, rows: Indices | None = None) -> OneChoice:
    """Draw `n` items of `task` and keep the model with the fewest mistakes, breaking ties at random.

    With the same `seed`, a larger `n` extends the same draw. Only the models in `rows` compete; by
    default all do.

    >>> choose_once("photo", 10).mistakes.shape
    (210, 10)
    """
    errors = example_items().target_errors(task)
    if rows is not None:
        errors = errors[rows]
    mistakes = errors[:, np.random.default_rng(seed).integers(errors.shape[1], size=as_n(n))]
    chosen = erm(mistakes.mean(axis=1)[None], np.random.default_rng(seed))[0]
    return OneChoice(mistakes, errors.mean(axis=1), int(chosen))
