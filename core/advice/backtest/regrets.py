"""Would such a shortlist have served for a task that it had not seen? See docs/backtest.md."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.shortlist import METHODS, Shortlist, choose
from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.phrases import gap_text
from paretoscope.core.tables import share_a_unit

from .folds import Fold, Groups, Plan, Target, needs_pool, plan_folds, split_columns

CONTENDERS = (*METHODS, "random")
# What a sentence that follows a slider may cost, in pairs of front models × benchmarks.
_LIVE_WORK = 12_000_000
_WORK_PER_FOLD = 200_000


@dataclass(frozen=True)
class Outcome:
    """One hidden column as the new task. Losses are in the units of t, except `own_regret`.

    `regret` is how far `picked`, the best of `shortlist` on this column, is behind `best`.
    `omega_t` is ω̄ at `t`: the t asked for, or else the fold's `radius`. `violations` of the
    `comparable` pairs break monotonicity. `regrets` has each contender's regret with `size` models.
    `span` is the column's range. If `thinned`, ω̄ and the violations are of a sample of the models.
    """

    omega_0: float
    omega_t: float
    violations: int
    regret: float
    own_regret: float
    own_omega_0: float
    own_omega_t: float
    unit: str
    higher_is_better: bool
    t: float
    radius: float
    comparable: int
    span: float
    shortlist: list[str]
    picked: str
    best: str
    size: int
    regrets: dict[str, float]
    hidden: list[str]
    near_copy: str | None
    n_models: int
    n_front: int
    thinned: bool

    @property
    def exceeds_radius(self) -> bool:
        return self.regret > self.radius + 1e-9 * self.span


@dataclass(frozen=True, eq=False)
class Backtest:
    """The outcome on each hidden column of choosing as `result` was chosen."""

    result: Shortlist
    targets: dict[str, Outcome]
    plan: Plan

    def __repr__(self) -> str:
        return f"Backtest({list(self.targets)}, mean_regret={self.mean_regret:g})"

    def fold_regrets(self, contender: str) -> Floats:
        """A contender's mean regret in each fold. A group counts once, however many it holds."""
        return np.array(
            [
                np.mean([self.targets[target.name].regrets[contender] for target in fold.targets])
                for fold in self.plan.folds
            ]
        )

    @property
    def mean_regrets(self) -> dict[str, float]:
        return {name: float(self.fold_regrets(name).mean()) for name in CONTENDERS}

    @property
    def mean_regret(self) -> float:
        return float(self.fold_regrets(self.result.method).mean())

    @property
    def worst_target(self) -> str:
        return max(self.targets, key=lambda name: self.targets[name].regret)

    @property
    def worst_regret(self) -> float:
        return self.targets[self.worst_target].regret

    @property
    def shares_unit(self) -> bool:
        """Whether losses on the hidden columns can be set against each other, and against t."""
        comparison = self.result.comparison
        columns = list(dict.fromkeys([*comparison.benchmarks, *self.targets]))
        return comparison.scale != "raw" or share_a_unit(comparison.table, columns)

    def amount(self, loss: float) -> str:
        """A loss in words."""
        if not self.shares_unit:
            return gap_text(loss, up=False)
        return loss_in_words(self.result.comparison, loss)

    def to_dict(self) -> dict[str, Any]:
        """The result in plain Python values, as the command prints it with `--json`."""
        result, comparison = self.result, self.result.comparison
        return {
            "targets": {name: asdict(outcome) for name, outcome in self.targets.items()},
            "mean_regret": self.mean_regret,
            "worst_regret": self.worst_regret,
            "mean_regrets": self.mean_regrets,
            "folds": len(self.plan.folds),
            "possible_folds": self.plan.n_possible,
            "method": result.method,
            "size": result.size if result.t is None else None,
            "t": result.t,
            "effort": self.plan.effort(result.effort),
            "benchmarks": list(comparison.benchmarks),
            "scale": comparison.scale,
            "unit": comparison.unit_sentence,
        }


def backtest(
    result: Shortlist,
    *,
    hold_out: Iterable[str] | None = None,
    groups: Groups | None = None,
    higher_is_better: Mapping[str, bool] | None = None,
) -> Backtest:
    """Hide each benchmark in turn, shortlist from the rest, and see what that lost on it.

    `hold_out` names the targets, which may be any numeric columns; `higher_is_better` overrules
    the guessed direction of those that are not benchmarks. A target's whole group is hidden.

    >>> from paretoscope.core import shortlist
    >>> file = b"model,a,b,c\\nA,90,10,50\\nB,10,90,40\\nC,5,5,70\\n"
    >>> on_c = backtest(shortlist(file, 2), hold_out=["c"]).targets["c"]
    >>> on_c.picked, on_c.regret, on_c.omega_0, on_c.violations
    ('A', 20.0, 30.0, 2)
    """
    if not isinstance(result, Shortlist):
        raise InputError("A back-test needs a shortlist. Pass what shortlist(table) returns.")
    plan = plan_folds(
        result.comparison, hold_out=hold_out, groups=groups, higher_is_better=higher_is_better
    )
    targets: dict[str, Outcome] = {}
    for fold in plan.folds:
        own = plan.repeat(result, fold)
        size = max(len(own.indices), min(result.size, fold.n_models) if result.t is None else 0)
        lists = {
            method: own
            if method == result.method
            else choose(fold.rest, size=size, method=method, effort=own.effort)
            for method in METHODS
        }
        targets |= {
            target.name: _outcome(fold, target, own, lists, size) for target in fold.targets
        }
    return Backtest(result, targets, plan)


def held_out_sentence(result: Shortlist, *, groups: Groups | None = None) -> str:
    """The back-test's mean and worst regret, or "" if there is none or it cannot keep up."""
    comparison = result.comparison
    if len(result.indices) == len(comparison.names) or needs_pool(comparison):
        return ""
    groups = [*(groups or ())]
    try:
        splits = split_columns(comparison, groups=groups)
    except InputError:
        return ""
    work = len(comparison.front) ** 2 * len(comparison.benchmarks) + 20 * comparison.risks.size
    if len(splits) * (work + _WORK_PER_FOLD) > _LIVE_WORK:
        return ""
    plan = plan_folds(comparison, groups=groups)
    regrets = []
    for fold in plan.folds:
        rows = plan.repeat(result, fold).indices
        regrets.append([target.regret(rows) for target in fold.targets])
    mean, worst = np.mean([sum(fold) / len(fold) for fold in regrets]), max(map(max, regrets))
    each = "benchmark" if len(splits) == len(comparison.benchmarks) else "group of benchmarks"
    opening = f"With each {each} hidden in turn, such a list"
    if worst == 0:
        return f"{opening} always held the best model."
    return (
        f"{opening} lost {loss_in_words(comparison, float(mean))} on average and "
        f"{loss_in_words(comparison, worst).removesuffix(' of the range')} at worst."
    )


def loss_in_words(comparison: Comparison, loss: float) -> str:
    """A loss in the units of t, to the nearest. A mean need not be a whole number of places."""
    if comparison.scale == "rank":
        places = gap_text(loss * (len(comparison.names) - 1), up=False)
        return f"{places} place{'s' * (places != '1')}"
    return comparison.amount(loss, up=False).replace("the benchmark's range", "the range")


def random_regret(ordered: Floats, size: int) -> float:
    """The expected least of `size` values drawn without replacement from the rising `ordered`.

    >>> round(random_regret(np.array([0.0, 3.0, 9.0]), 2), 9)
    1.0
    """
    left = len(ordered) - np.arange(len(ordered) - 1)
    all_later = np.cumprod(np.maximum(left - size, 0) / left)
    return float(ordered[0] + all_later @ np.diff(ordered))


def _random_list(target: Target, size: int) -> float:
    """The expected regret of the kept models, filled up at random."""
    kept = np.sort(target.risks[target.rest.kept]) - target.best_risk
    if not len(kept):
        return random_regret(target.ordered, size)
    # Capped at the best kept model's regret, the kept ones equal the last of the order.
    others = np.minimum(target.ordered, kept[0])[: -len(kept)]
    return random_regret(others, size - len(kept)) if size > len(kept) else float(kept[0])


def _outcome(
    fold: Fold, target: Target, own: Shortlist, lists: Mapping[str, Shortlist], size: int
) -> Outcome:
    rest, modulus, violations = fold.rest, target.modulus, target.violations
    t = own.radius if own.t is None else own.t
    picked = own.indices[target.risks[own.indices].argmin()]
    regrets = {method: target.regret(chosen.indices) for method, chosen in lists.items()}

    def own_omega(at: float) -> float:
        pair = modulus.pair(at)
        return abs(float(target.scores[pair.model] - target.scores[pair.rival])) if pair else 0.0

    return Outcome(
        omega_0=modulus(0.0),
        omega_t=modulus(t),
        violations=violations.count,
        regret=regrets[own.method],
        own_regret=abs(float(target.scores[picked]) - target.best_score),
        own_omega_0=own_omega(0.0),
        own_omega_t=own_omega(t),
        unit=rest.table.columns[target.name].unit,
        higher_is_better=target.higher_is_better,
        t=t,
        radius=own.radius,
        comparable=violations.comparable,
        span=float(target.ordered[-1]),
        shortlist=own.names,
        picked=rest.names[picked],
        best=target.best_model,
        size=size,
        regrets=regrets | {"random": _random_list(target, size)},
        hidden=list(fold.hidden),
        near_copy=target.near_copy,
        n_models=fold.n_models,
        n_front=len(rest.front),
        thinned=fold.thinned or modulus.thinned or violations.thinned,
    )
