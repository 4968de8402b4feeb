"""Every estimator, under the key by which `adapt`, the pages and the command know it."""

from collections.abc import Callable
from dataclasses import dataclass

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import count

from . import baselines
from .cautious import cautious_two_stage
from .results import Fit
from .shrinkage import multiple_shrinkage
from .task import Task
from .two_stage import two_stage


@dataclass(frozen=True)
class Estimator:
    label: str
    """Its name wherever a user reads it."""
    fit: Callable[[Task], Fit]
    min_rows: Callable[[int], int]
    """How many target rows it needs for d coefficients, an intercept counted among them."""


ESTIMATORS = {
    "two_stage": Estimator("two-stage", two_stage, min_rows=lambda d: 2 * d + 2),
    "cautious": Estimator("cautious two-stage", cautious_two_stage, min_rows=lambda d: 2 * d + 2),
    "shrinkage": Estimator("shrinkage", multiple_shrinkage, min_rows=lambda d: d + 1),
    "target_only": Estimator("target only", baselines.target_only, min_rows=lambda d: d),
    "source": Estimator("source model", baselines.source_model, min_rows=lambda d: 0),
    "erm": Estimator("ERM over subsets", baselines.erm, min_rows=lambda d: 1),
    "aggregation": Estimator("aggregation", baselines.aggregation, min_rows=lambda d: 1),
    "oracle": Estimator("oracle", baselines.oracle, min_rows=lambda d: 0),
}


def estimator(method: str) -> Estimator:
    """The estimator whose key is `method`. Raises InputError if there is none.

    >>> estimator("two_stage").label, estimator("two_stage").min_rows(10)
    ('two-stage', 22)
    """
    if not isinstance(method, str) or method not in ESTIMATORS:
        raise InputError(f"There is no method {method!r}. Use one of: {', '.join(ESTIMATORS)}.")
    return ESTIMATORS[method]


def check_rows(method: str, n: int, d: int) -> None:
    """Raise InputError if n target rows are too few, naming the methods that they do allow."""
    chosen = estimator(method)
    needed = chosen.min_rows(d)
    if n >= needed:
        return
    others = [key for key, each in ESTIMATORS.items() if key != "oracle" and each.min_rows(d) <= n]
    raise InputError(
        f"The {chosen.label} estimator needs at least {count(needed, 'target row')} for "
        f"{count(d, 'coefficient')}, and has {n}. "
        f"Add rows, use fewer features, or choose another method: {', '.join(others)}."
    )
