"""How many models to test with a fixed number of evaluations. See docs/reference/backtest.md."""

from dataclasses import asdict, dataclass
from numbers import Integral
from typing import Any

import numpy as np
from scipy.special import bdtr, gammaln, xlog1py, xlogy

from paretoscope.core.advice import describe
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.shortlist import METHODS, Shortlist, by_mean_then_name, choose
from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.errors import InputError
from paretoscope.core.phrases import listed

from .folds import MIN_FOLDS, FoldPlan, Target

SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100)
MAX_BUDGET = 10**7
_MAX_TESTED = 2000
_FULL_MARKS = {"percent": 100.0, "fraction": 1.0}
_RATE_ROLES = ("benchmark", "average", "mirror", "constant", "other")
# A shorter list is suggested if it loses at most this share, and this many points, more.
_NEAR_SHARE, _NEAR_POINTS = 0.05, 0.01


@dataclass(frozen=True)
class Option:
    """Test `size` models on `items` items each, and take the best. Losses are in points.

    `loss` is expected, and `floor` is what endless items would leave. Size 1 is the untested leader.
    """

    size: int
    items: int
    loss: float
    floor: float


@dataclass(frozen=True)
class BudgetAdvice:
    """The ways to spend `budget` evaluations, shortest list first, and the one suggested."""

    budget: int
    options: tuple[Option, ...]
    suggested: Option
    study: "BudgetStudy"

    def to_dict(self) -> dict[str, Any]:
        """The advice in plain Python values."""
        return {
            "evaluations": self.budget,
            "suggested_size": self.suggested.size,
            "expected_loss": self.suggested.loss,
            "leader": self.study.leader,
            "options": [asdict(option) for option in self.options],
            "advice": describe.budget.headline(self),
            "notes": describe.budget.notes(self),
        }


@dataclass(frozen=True, eq=False)
class Trial:
    """One list on one hidden task: its members' success rates, best mean first, and the top rate."""

    rates: Floats
    best: float
    weight: float


@dataclass(frozen=True, eq=False)
class BudgetStudy:
    """Each size's lists on the hidden tasks. They are found once, and serve every budget."""

    trials: dict[int, list[Trial]]
    leader: str
    n_models: int
    n_folds: int
    not_rates: list[str]
    """The hidden columns that could not serve as tasks."""

    @property
    def n_tasks(self) -> int:
        return len(self.trials[1])

    @property
    def has_few_folds(self) -> bool:
        return self.n_folds < MIN_FOLDS

    def option(self, size: int, budget: int) -> Option:
        """What lists of this size lose. One that stops short of it spends more on each member."""
        loss = floor = 0.0
        for trial in self.trials[size]:
            chances = winning_chances(trial.rates, budget // len(trial.rates))
            loss += 100 * trial.weight * float(chances @ (trial.best - trial.rates))
            floor += 100 * trial.weight * float(trial.best - trial.rates.max())
        return Option(size, budget // size if size > 1 else 0, loss, floor)

    def advise(self, budget: int) -> BudgetAdvice:
        """Suggest the shortest list whose expected loss is near the least."""
        is_whole = isinstance(budget, Integral) and not isinstance(budget, bool)
        if not is_whole or not 1 <= budget <= MAX_BUDGET:
            raise InputError(
                f"The budget must be a whole number of evaluations (models × items) from 1 to "
                f"{MAX_BUDGET:,}, not {budget}."
            )
        options = tuple(self.option(size, int(budget)) for size in self.trials if size <= budget)
        near = min(option.loss for option in options) * (1 + _NEAR_SHARE) + _NEAR_POINTS
        suggested = next(option for option in options if option.loss <= near)
        return BudgetAdvice(int(budget), options, suggested, self)


def study_budget(result: Shortlist, plan: FoldPlan) -> BudgetStudy:
    """Choose lists of each size as `result` was chosen, in the folds whose targets are rates."""
    rated = {fold: [one for one in fold.targets if _is_rate(one)] for fold in plan.folds}
    not_rates = [one.name for fold in plan.folds for one in fold.targets if one not in rated[fold]]
    folds = [fold for fold in plan.folds if rated[fold]]
    if not folds:
        raise InputError(
            f"The scores on {listed(not_rates, limit=3)} are not rates (shares of items, from 0 to 1 "
            "or to 100), so they do not tell how noisy a few items are. Choose such columns to "
            "get advice on a budget."
        )
    n_models = min(fold.n_models for fold in folds)
    n_kept = len(result.comparison.kept)
    sizes = [size for size in SIZES if n_kept <= size < n_models or size == 1]
    if METHODS[result.method].front_only and not result.selector:
        # These lists stop at the front, so larger sizes would repeat.
        longest = max(len(fold.rest.solver.distinct) for fold in folds) + n_kept
        sizes = sorted({min(size, longest) for size in sizes})
    if 1 < n_models <= _MAX_TESTED and not any(fold.thinned for fold in folds):
        sizes.append(n_models)
    trials: dict[int, list[Trial]] = {size: [] for size in sizes}
    effort = plan.effort(result.effort)
    for fold in folds:
        for size in sizes:
            if size in (1, n_models):
                rows = _by_mean(fold.rest)[:size]
            else:
                rows = choose(
                    fold.rest,
                    size=size,
                    method=result.method,
                    effort=effort,
                    selector=result.selector,
                ).indices
            for target in rated[fold]:
                rates = _success(target, np.r_[target.best_score, target.scores[rows]])
                weight = 1 / (len(folds) * len(rated[fold]))
                trials[size].append(Trial(rates[1:], float(rates[0]), weight))
    return BudgetStudy(
        trials,
        leader=result.comparison.names[_by_mean(result.comparison)[0]],
        n_models=n_models,
        n_folds=len(folds),
        not_rates=not_rates,
    )


def winning_chances(rates: Floats, items: int) -> Floats:
    """Each model's chance of the most successes in independent trials. Ties go to the earlier one.

    >>> winning_chances(np.array([0.5, 0.5]), 1).round(9)
    array([0.75, 0.25])
    """
    if len(rates) == 1:
        return np.ones(1)
    # The winning count lies within these many successes of the best mean, but for about 1e-12.
    reach, centre = 4 * np.sqrt(items), items * rates.max()
    low, high = max(int(centre - reach), 0), min(int(centre + reach) + 1, items)
    wins, p = np.arange(low, high + 1), rates[:, None]
    ways = gammaln(items + 1) - gammaln(wins + 1) - gammaln(items - wins + 1)
    exactly = np.exp(ways + xlogy(wins, p) + xlog1py(items - wins, -p))
    at_most = exactly.cumsum(axis=1) + (bdtr(low - 1, items, p) if low else 0.0)
    fewer = np.maximum(at_most - exactly, 0.0)
    # A model wins with this count if every earlier one has fewer and no later one has more.
    exactly[1:] *= fewer[:-1].cumprod(axis=0)
    exactly[:-1] *= at_most[:0:-1].cumprod(axis=0)[::-1]
    chances: Floats = exactly.sum(axis=1)
    return chances / chances.sum()


def _by_mean(comparison: Comparison) -> Indices:
    return by_mean_then_name(comparison, np.arange(len(comparison.names)))


def _is_rate(target: Target) -> bool:
    column = target.rest.table.columns[target.name]
    if column.unit not in _FULL_MARKS or column.role not in _RATE_ROLES:
        return False
    scores = np.r_[target.best_score, target.scores]
    return bool(scores.min() >= 0 and scores.max() <= _FULL_MARKS[column.unit])


def _success(target: Target, scores: Floats) -> Floats:
    shares = scores / _FULL_MARKS[target.rest.table.columns[target.name].unit]
    return shares if target.higher_is_better else 1 - shares
