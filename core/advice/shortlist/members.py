"""What each shortlisted model is good and bad at."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.phrases import gap_text, listed


@dataclass(frozen=True)
class Member:
    """A shortlisted model.

    `stands_for` counts the other models of the front, not themselves shortlisted, to which it is
    the closest member. `filled` says that it was added only to use up the budget.
    """

    name: str
    row: int
    strength: str
    deficit: str
    stands_for: int
    filled: bool


def _distance(comparison: Comparison, row: int, k: int, *, up: bool) -> str:
    """How far a model is from the best on one benchmark: on a log scale, as a ratio."""
    loss, best = comparison.losses[row, k], comparison.best_losses[k]
    if comparison.benchmarks[k] in comparison.logged:
        return f"a factor of {gap_text(max(loss / best, best / loss), up=up)}"
    return comparison.own_amount(comparison.benchmarks[k], loss - best, up=up)


def strength(comparison: Comparison, row: int) -> str:
    """Where a model is best, or else where it comes closest to the best."""
    behind = comparison.losses[row] - comparison.best_losses
    varies = comparison.ranges > 0
    # Being level with everyone on a constant column is no strength.
    telling = np.flatnonzero(varies) if varies.any() else np.arange(len(varies))
    best_on = [comparison.benchmarks[k] for k in telling if behind[k] == 0]
    if len(best_on) == len(comparison.benchmarks) > 1:
        return "best on every benchmark"
    if best_on:
        return f"best on {listed(best_on, limit=3)}"
    k = telling[(comparison.risks[row] - comparison.best_risks)[telling].argmin()]
    benchmark = comparison.benchmarks[k]
    return f"within {_distance(comparison, row, k, up=True)} of the best on {benchmark}"


def deficit(comparison: Comparison, row: int) -> str:
    """Where a model is furthest behind the best, judged on t's scale and told in own units."""
    k = int((comparison.risks[row] - comparison.best_risks).argmax())
    behind = comparison.losses[row, k] - comparison.best_losses[k]
    if behind == 0:
        return "never behind the best"
    benchmark = comparison.benchmarks[k]
    amount = _distance(comparison, row, k, up=False)
    if comparison.scale == "rank":
        amount = f"{comparison.amount(comparison.risks[row, k])} ({amount})"
    return f"{amount} behind the best on {benchmark}"
