"""Would such a list have served for a task that it had not seen? See docs/reference/backtest.md."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats
from paretoscope.core.defaults import Effort
from paretoscope.core.errors import InputError
from paretoscope.core.notebook import result_html
from paretoscope.core.notes import sentences
from paretoscope.core.significance import Difference
from paretoscope.core.tables import share_a_unit

from . import describe
from .comparison import usual_ranges
from .folds import MIN_FOLDS, Fold, FoldPlan, Groups, Target, fold_effort, plan_folds
from .methods import METHODS, Request, Selection, select
from .recommend import Recommendation

RANDOM = "random"
CONTENDERS = {name: method.label for name, method in METHODS.items()} | {RANDOM: "random list"}
"""The lists that a back-test compares, with their labels."""

# Differences below this share of a column's range are rounding error.
_TOLERANCE = 1e-9
_MAX_VIOLATED_SHARE = 0.1
_MIN_VIOLATIONS = 2
_MAX_OMEGA_SHARE = 0.25


@dataclass(frozen=True)
class Outcome:
    """One hidden column as the new task. Losses are in the units of t, except those named `own_…`.

    `regret` is how far `picked`, the best of `shortlist` on this column, is behind `best`.
    `omega_t` is ω̄ at `t`: the t asked for, or else the fold's `radius`. `violations` of the
    `comparable` pairs break monotonicity. `regrets` has each contender's regret with `size` models.
    `span` is the column's range, without diverged scores. If `thinned`, ω̄ and the violations are
    of a sample of the models.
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
        return self.regret > self.radius + _TOLERANCE * self.span

    @property
    def looks_monotone(self) -> bool:
        """False if a tenth of the comparable pairs are violations, or ω̄(0) is a quarter of the range."""
        too_many = max(_MAX_VIOLATED_SHARE * self.comparable, _MIN_VIOLATIONS)
        return self.violations < too_many and self.omega_0 <= _MAX_OMEGA_SHARE * self.span


@dataclass(frozen=True, eq=False)
class Backtest:
    """What a way of choosing a list lost on columns that it had not seen.

    Attributes
    ----------
    result
        The list whose options were repeated in each fold.
    targets
        The outcome on each hidden column, by the column's name.
    plan
        The folds that were run.
    effort
        How hard each fold searched for its cover.
    """

    result: Recommendation
    targets: dict[str, Outcome]
    plan: FoldPlan
    effort: Effort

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
        return describe.backtest.loss(self, loss)

    @property
    def rivals(self) -> dict[str, str]:
        """The other contenders, with their labels."""
        return {name: label for name, label in CONTENDERS.items() if name != self.result.method}

    @property
    def has_few_folds(self) -> bool:
        return len(self.plan.folds) < MIN_FOLDS

    def standing(self, rival: str) -> int:
        """1 if the list lost less than the `rival` on average, −1 if more, and 0 if as much."""
        lead = self._lead(rival)
        return int(np.sign(lead.value)) if abs(lead.value) > lead.negligible else 0

    def is_clear(self, rival: str) -> bool:
        """Whether the difference from the `rival` is more than the noise between folds."""
        return not self.has_few_folds and bool(self._lead(rival).is_clear)

    def _lead(self, rival: str) -> Difference:
        leads = self.fold_regrets(rival) - self.fold_regrets(self.result.method)
        span = max(outcome.span for outcome in self.targets.values())
        return Difference.paired(leads, negligible=_TOLERANCE * span)

    def to_frame(self) -> pd.DataFrame:
        """One row for each hidden column: its best model, the list's best, and each list's regret."""
        return pd.DataFrame(
            {
                "hidden": name,
                "best model": outcome.best,
                "best of the list": outcome.picked,
                **{
                    f"regret, {CONTENDERS[each]}": regret
                    for each, regret in outcome.regrets.items()
                },
            }
            for name, outcome in self.targets.items()
        )

    def _repr_html_(self) -> str:
        notes = [self.result.comparison.unit_sentence, *describe.backtest.warnings(self)]
        return result_html(describe.backtest.verdict(self), self.to_frame(), notes)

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
            "effort": self.effort,
            "benchmarks": list(comparison.benchmarks),
            "scale": comparison.scale,
            "unit": comparison.unit_sentence,
            "verdict": describe.backtest.verdict(self),
            "warnings": describe.backtest.warnings(self),
            "notes": sentences(describe.backtest.notes(self)),
        }


def backtest(
    result: Recommendation,
    *,
    hold_out: Iterable[str] | None = None,
    groups: Groups | None = None,
    higher_is_better: Mapping[str, bool] | None = None,
) -> Backtest:
    """Hide each benchmark in turn, choose a list from the rest, and see what that lost on it.

    Parameters
    ----------
    result
        What `recommend` returned. Each fold chooses its own list with the same options.
    hold_out
        The numeric columns that play the new task, each in turn. By default, every benchmark.
    groups
        Lists of related columns. When one of them plays the new task, all of them are hidden.
        By default they are the groups that the list was recommended with.
    higher_is_better
        Overrules the guessed direction of held-out columns that are not benchmarks.

    Returns
    -------
    Backtest
        The list's regret on each hidden column, beside that of the other methods.

    Examples
    --------
    >>> from paretoscope.core import recommend
    >>> file = b"model,a,b,c\\nA,90,10,50\\nB,10,90,40\\nC,5,5,70\\n"
    >>> on_c = backtest(recommend(file, 2, method="cover"), hold_out=["c"]).targets["c"]
    >>> on_c.picked, on_c.regret, on_c.omega_0, on_c.violations
    ('A', 20.0, 30.0, 2)
    """
    if not isinstance(result, Recommendation):
        raise InputError("A back-test needs a list. Pass what recommend(table) returns.")
    if groups is None:
        groups = list(result.families.values())
    plan = plan_folds(
        result.comparison, hold_out=hold_out, groups=groups, higher_is_better=higher_is_better
    )
    effort = fold_effort(result.comparison, len(plan.folds), result.effort)
    targets: dict[str, Outcome] = {}
    for fold in plan.folds:
        own = select(fold.rest, replace(result.request, effort=effort))
        size = len(own.indices)
        if result.t is None:
            # The rivals get the size that was asked for, even where this list came out shorter.
            size = max(size, min(result.size, fold.n_models))
        lists = dict.fromkeys(METHODS, own)
        for method in METHODS.keys() - {result.method}:
            lists[method] = select(fold.rest, Request(method, size, effort=effort))
        for target in fold.targets:
            targets[target.name] = _outcome(fold, target, result.request, lists, size)
    return Backtest(result, targets, plan, effort)


def random_regret(ordered: Floats, size: int) -> float:
    """The expected least of `size` values drawn without replacement from the rising `ordered`.

    >>> round(random_regret(np.array([0.0, 3.0, 9.0]), 2), 9)
    1.0
    """
    n_remaining = len(ordered) - np.arange(len(ordered) - 1)
    # The chance that none of the first i + 1 values is drawn, for each i.
    all_drawn_later = np.cumprod(np.maximum(n_remaining - size, 0) / n_remaining)
    return float(ordered[0] + all_drawn_later @ np.diff(ordered))


def _random_list(target: Target, size: int) -> float:
    """The expected regret of the kept models, filled up at random."""
    kept = np.sort(target.risks[target.rest.kept]) - target.best_risk
    if not len(kept):
        return random_regret(target.ordered, size)
    # No list loses more than the best kept model. Capped at that, the kept models tie with the
    # last of the order, so dropping the last ones drops them.
    others = np.minimum(target.ordered, kept[0])[: -len(kept)]
    return random_regret(others, size - len(kept)) if size > len(kept) else float(kept[0])


def _outcome(
    fold: Fold, target: Target, asked: Request, lists: Mapping[str, Selection], size: int
) -> Outcome:
    rest, modulus, violations = fold.rest, target.modulus, target.violations
    own = lists[asked.method]
    t = own.radius if asked.t is None else asked.t
    picked = own.indices[target.risks[own.indices].argmin()]
    regrets = {method: target.regret(chosen.indices) for method, chosen in lists.items()}

    def own_omega(at: float) -> float:
        pair = modulus.pair(at)
        return abs(float(target.scores[pair.model] - target.scores[pair.rival])) if pair else 0.0

    return Outcome(
        omega_0=modulus(0.0),
        omega_t=modulus(t),
        violations=violations.count,
        regret=regrets[asked.method],
        own_regret=abs(float(target.scores[picked]) - target.best_score),
        own_omega_0=own_omega(0.0),
        own_omega_t=own_omega(t),
        unit=rest.table.columns[target.name].unit,
        higher_is_better=target.higher_is_better,
        t=t,
        radius=own.radius,
        comparable=violations.comparable,
        span=float(usual_ranges(target.ordered[:, None])[0]),
        shortlist=[rest.names[row] for row in own.indices],
        picked=rest.names[picked],
        best=target.best_model,
        size=size,
        regrets=regrets | {RANDOM: _random_list(target, size)},
        hidden=list(fold.hidden),
        near_copy=target.near_copy,
        n_models=fold.n_models,
        n_front=len(rest.front),
        thinned=fold.thinned or modulus.thinned or violations.thinned,
    )
