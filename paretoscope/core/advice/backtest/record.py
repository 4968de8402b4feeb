"""The records of a back-test."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd

from paretoscope.core.advice import describe
from paretoscope.core.advice.shortlist import METHODS, Shortlist
from paretoscope.core.arrays import Floats
from paretoscope.core.notebook import result_html
from paretoscope.core.significance import Difference
from paretoscope.core.tables import share_a_unit

from .folds import MIN_FOLDS, FoldPlan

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
        return self.regret > self.radius + _TOLERANCE * self.span

    @property
    def looks_monotone(self) -> bool:
        """False if a tenth of the comparable pairs are violations, or ω̄(0) is a quarter of the range."""
        too_many = max(_MAX_VIOLATED_SHARE * self.comparable, _MIN_VIOLATIONS)
        return self.violations < too_many and self.omega_0 <= _MAX_OMEGA_SHARE * self.span


@dataclass(frozen=True, eq=False)
class Backtest:
    """What a way of choosing a shortlist lost on columns that it had not seen.

    Attributes
    ----------
    result
        The shortlist whose options were repeated in each fold.
    targets
        The outcome on each hidden column, by the column's name.
    plan
        The folds that were run.
    """

    result: Shortlist
    targets: dict[str, Outcome]
    plan: FoldPlan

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
            "effort": self.plan.effort(result.effort),
            "benchmarks": list(comparison.benchmarks),
            "scale": comparison.scale,
            "unit": comparison.unit_sentence,
            "verdict": describe.backtest.verdict(self),
            "warnings": describe.backtest.warnings(self),
            "notes": describe.backtest.notes(self),
        }


@dataclass(frozen=True)
class Summary:
    """A back-test's mean and worst regret alone. `is_grouped` if some columns were hidden together."""

    mean_regret: float
    worst_regret: float
    is_grouped: bool
