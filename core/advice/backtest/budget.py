"""How many models to test with a fixed number of evaluations. See docs/backtest.md."""

from dataclasses import asdict, dataclass
from numbers import Integral
from typing import Any

import numpy as np
from scipy.special import bdtr, gammaln, xlog1py, xlogy

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.shortlist import Shortlist, by_mean_then_name, choose
from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.errors import InputError
from paretoscope.core.phrases import count, in_unit, listed

from .folds import Plan, Target

SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100)
LARGEST_BUDGET = 10**7
_MOST_TESTED = 2000
_FULL_MARKS = {"percent": 100.0, "fraction": 1.0}
_RATE_ROLES = ("benchmark", "average", "mirror", "constant", "other")
# A shorter list is suggested if it loses at most this share, and this many points, more.
_NEAR_SHARE, _NEAR_POINTS = 0.05, 0.01
_FEWEST_FOLDS = 5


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
    leader: str
    n_models: int
    notes: tuple[str, ...]

    @property
    def sentence(self) -> str:
        best, untested = self.suggested, points(self.options[0].loss)
        given = f"With {count(self.budget, 'evaluation')}"
        if best.size == 1:
            return (
                f"{given}, just take the leader, {self.leader}: it loses an estimated {untested}, "
                "and testing a list gains little or nothing."
            )
        tested = f"all {best.size:,}" if best.size == self.n_models else f"{best.size:,}"
        return (
            f"{given}, test {tested} models on {count(best.items, 'item')} each: an estimated loss "
            f"of {points(best.loss)}, against {untested} for the untested leader."
        )

    def to_dict(self) -> dict[str, Any]:
        """The advice in plain Python values."""
        return {
            "evaluations": self.budget,
            "suggested_size": self.suggested.size,
            "expected_loss": self.suggested.loss,
            "leader": self.leader,
            "options": [asdict(option) for option in self.options],
            "advice": self.sentence,
            "notes": list(self.notes),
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
    notes: tuple[str, ...]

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
        whole = isinstance(budget, Integral) and not isinstance(budget, bool)
        if not whole or not 1 <= budget <= LARGEST_BUDGET:
            raise InputError(
                f"The budget must be a whole number of evaluations (models × items) from 1 to "
                f"{LARGEST_BUDGET:,}, not {budget}."
            )
        options = tuple(self.option(size, int(budget)) for size in self.trials if size <= budget)
        near = min(option.loss for option in options) * (1 + _NEAR_SHARE) + _NEAR_POINTS
        suggested = next(option for option in options if option.loss <= near)
        return BudgetAdvice(int(budget), options, suggested, self.leader, self.n_models, self.notes)


def study_budget(result: Shortlist, plan: Plan) -> BudgetStudy:
    """Choose lists of each size as `result` was chosen, in the folds whose targets are rates."""
    rated = {fold: [one for one in fold.targets if _is_rate(one)] for fold in plan.folds}
    others = [one.name for fold in plan.folds for one in fold.targets if one not in rated[fold]]
    folds = [fold for fold in plan.folds if rated[fold]]
    if not folds:
        raise InputError(
            f"The scores on {listed(others, limit=3)} are not rates (shares of items, from 0 to 1 "
            "or to 100), so they do not tell how noisy a few items are. Choose such columns to "
            "get advice on a budget."
        )
    n_models = min(fold.n_models for fold in folds)
    n_kept = len(result.comparison.kept)
    sizes = [size for size in SIZES if n_kept <= size < n_models or size == 1]
    if result.method != "mean":  # These lists stop at the front, so larger sizes would repeat.
        longest = max(len(fold.rest.solver.distinct) for fold in folds) + n_kept
        sizes = sorted({min(size, longest) for size in sizes})
    if 1 < n_models <= _MOST_TESTED and not any(fold.thinned for fold in folds):
        sizes.append(n_models)
    trials: dict[int, list[Trial]] = {size: [] for size in sizes}
    effort = plan.effort(result.effort)
    for fold in folds:
        for size in sizes:
            if size in (1, n_models):
                rows = _by_mean(fold.rest)[:size]
            else:
                rows = choose(fold.rest, size=size, method=result.method, effort=effort).indices
            for target in rated[fold]:
                rates = _success(target, np.r_[target.best_score, target.scores[rows]])
                weight = 1 / (len(folds) * len(rated[fold]))
                trials[size].append(Trial(rates[1:], float(rates[0]), weight))
    notes = [
        f"An estimate, not a bound: it takes your task to be like the "
        f"{count(len(trials[1]), 'hidden column')}, and the models to err independently. Real "
        "models tend to fail on the same items, which makes testing work somewhat better."
    ]
    if len(folds) < _FEWEST_FOLDS:
        notes.append(f"It rests on only {count(len(folds), 'fold')}, so take it as a rough guide.")
    if others:
        notes.append(f"Not rates, and so not used as tasks: {listed(others, limit=3)}.")
    leader = result.comparison.names[_by_mean(result.comparison)[0]]
    return BudgetStudy(trials, leader, n_models, tuple(notes))


def winning_chances(rates: Floats, items: int) -> Floats:
    """Each model's chance of the most successes in independent trials. Ties go to the earlier one.

    >>> winning_chances(np.array([0.5, 0.5]), 1).round(9)
    array([0.75, 0.25])
    """
    if len(rates) == 1:
        return np.ones(1)
    # The winning count lies within these many successes of the best mean, but for about 1e-12.
    reach, centre = 4 * np.sqrt(items), items * rates.max()
    low = max(int(centre - reach), 0)
    wins, p = np.arange(low, min(int(centre + reach) + 1, items) + 1), rates[:, None]
    ways = gammaln(items + 1) - gammaln(wins + 1) - gammaln(items - wins + 1)
    exactly = np.exp(ways + xlogy(wins, p) + xlog1py(items - wins, -p))
    at_most = exactly.cumsum(axis=1) + (bdtr(low - 1, items, p) if low else 0.0)
    fewer = np.maximum(at_most - exactly, 0.0)
    exactly[1:] *= fewer[:-1].cumprod(axis=0)
    exactly[:-1] *= at_most[:0:-1].cumprod(axis=0)[::-1]
    chances: Floats = exactly.sum(axis=1)
    return chances / chances.sum()


def points(loss: float) -> str:
    """An expected loss in words."""
    return in_unit(round(loss, 3), "percent", up=False)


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
