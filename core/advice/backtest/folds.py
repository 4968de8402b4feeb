"""The folds of a back-test: which columns are hidden together, and what is left to choose from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from paretoscope.core.advice.comparison import (
    UNSTATED_TOLERANCE,
    Comparison,
    check_size,
    numeric_columns,
    to_risks,
)
from paretoscope.core.advice.shortlist import Shortlist, choose
from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.dominance import Effort
from paretoscope.core.pareto.monotonicity import (
    UpperModulus,
    Violations,
    find_violations,
    upper_modulus,
)
from paretoscope.core.phrases import count, named

Groups = Iterable[Iterable[str]]
Columns = tuple[str, ...]

POOL = 800
_MOST_CELLS = 50_000
# Front models × models × benchmarks, summed over the folds: a few seconds.
_MOST_WORK = 1_000_000_000
_FEWEST_FOLDS, _MOST_FOLDS = 12, 200
# Pairs of front models, summed over the folds, beyond which covers get the quick search.
_MOST_PAIRS = 1_000_000
_NEAR_COPY = 0.95
_FEWEST_TO_CORRELATE = 8
_PLANS_KEPT = 3


@dataclass(frozen=True, eq=False)
class Target:
    """A hidden column. `risks` (in the units of t) and `scores` follow the rows of `rest`.

    `best_risk`, `best_score` and `ordered` (every excess risk, rising) are of all models, also
    where `rest` holds only a pool of them.
    """

    name: str
    higher_is_better: bool
    rest: Comparison
    risks: Floats
    scores: Floats
    best_risk: float
    best_score: float
    best_model: str
    ordered: Floats

    def regret(self, rows: Indices) -> float:
        """How far the best of these rows is behind the best of all models."""
        return float(self.risks[rows].min() - self.best_risk)

    @cached_property
    def modulus(self) -> UpperModulus:
        return upper_modulus(self.rest.risks, self.risks)

    @cached_property
    def violations(self) -> Violations:
        return find_violations(self.rest.risks, self.risks, keep=1)

    @cached_property
    def near_copy(self) -> str | None:
        """The visible benchmark that ranks the models almost as this one does, if there is one."""
        if len(self.risks) < _FEWEST_TO_CORRELATE:
            return None
        ranks = pd.DataFrame(np.column_stack([self.rest.risks, self.risks])).rank().to_numpy()
        ranks = ranks - ranks.mean(axis=0)
        ranks /= np.maximum(np.linalg.norm(ranks, axis=0), 1e-300)
        likeness = ranks[:, -1] @ ranks[:, :-1]
        return self.rest.benchmarks[likeness.argmax()] if likeness.max() >= _NEAR_COPY else None


@dataclass(frozen=True, eq=False)
class Fold:
    """`hidden` columns are unseen by `rest`, the comparison that a list is chosen from.

    `n_models` have every score that the fold needs. If `thinned`, `rest` holds a pool of them.
    """

    hidden: Columns
    rest: Comparison
    targets: tuple[Target, ...]
    n_models: int

    @property
    def thinned(self) -> bool:
        return len(self.rest.names) < self.n_models


@dataclass(frozen=True, eq=False)
class Plan:
    """The folds that are run, of `n_possible`. `hurried` if their covers get the quick search."""

    folds: tuple[Fold, ...]
    n_possible: int
    hurried: bool

    def effort(self, asked: Effort) -> Effort:
        return "quick" if self.hurried and asked == "normal" else asked

    def repeat(self, result: Shortlist, fold: Fold) -> Shortlist:
        """The list that the options behind `result` give without the fold's hidden columns."""
        effort = self.effort(result.effort)
        return choose(fold.rest, size=result.size, t=result.t, method=result.method, effort=effort)


# No plan refers to its comparison, so it is dropped with it.
_PLANS: WeakKeyDictionary[Comparison, dict[Any, Plan]] = WeakKeyDictionary()
_LOCK = Lock()


def plan_folds(
    comparison: Comparison,
    *,
    hold_out: Iterable[str] | None = None,
    groups: Groups | None = None,
    higher_is_better: Mapping[str, bool] | None = None,
) -> Plan:
    """One fold for each group or lone column that holds a target. See `backtest`."""
    splits = split_columns(comparison, hold_out=hold_out, groups=groups)
    directions = dict(higher_is_better or {})
    key = (splits, hold_out is None, tuple(directions.items()))
    with _LOCK:
        plans = _PLANS.setdefault(comparison, {})
        if key in plans:
            return plans[key]
    n_rows = POOL if needs_pool(comparison) else len(comparison.names)
    n_front = min(len(comparison.front), n_rows)
    room = _MOST_WORK // (n_front * n_rows * (len(comparison.benchmarks) + 4))
    most = len(splits) if hold_out is not None else min(max(room, _FEWEST_FOLDS), _MOST_FOLDS)
    run = [splits[at] for at in _evenly(np.arange(len(splits)), most)]
    folds = tuple(_fold(comparison, hidden, targets, directions) for hidden, targets in run)
    hurried = len(comparison.benchmarks) > 3 and len(folds) * n_front**2 > _MOST_PAIRS
    plan = Plan(folds, len(splits), hurried)
    with _LOCK:
        plans[key] = plan
        if len(plans) > _PLANS_KEPT:
            del plans[next(iter(plans))]
    return plan


def needs_pool(comparison: Comparison) -> bool:
    """Whether the table is too large to find a front and covers again for every fold."""
    return len(comparison.names) > POOL and comparison.risks.size > _MOST_CELLS


def split_columns(
    comparison: Comparison, *, hold_out: Iterable[str] | None = None, groups: Groups | None = None
) -> tuple[tuple[Columns, Columns], ...]:
    """For each fold, the columns that it hides and those of them that serve as targets."""
    table, chosen = comparison.table, comparison.benchmarks
    wanted = chosen if hold_out is None else numeric_columns(table, hold_out)
    if not wanted:
        raise InputError("No column is held out. Name one, or hold out every benchmark in turn.")
    family: dict[str, Columns] = {}
    for group in dict.fromkeys(numeric_columns(table, names) for names in groups or ()):
        for name in group:
            if family.setdefault(name, group) != group:
                raise InputError(f"“{name}” is in two groups. Merge them, or keep it in one.")
    splits: dict[Columns, Columns] = {}
    for name in wanted:
        hidden = family.get(name, (name,))
        splits[hidden] = (*splits.get(hidden, ()), name)
    for hidden in splits:
        if not set(chosen) <= set(hidden):
            continue
        if len(chosen) == 1:
            raise InputError(
                f"A back-test hides one benchmark and chooses by the others, but “{chosen[0]}” is "
                "the only one. Choose at least two benchmarks."
            )
        raise InputError(
            f"The group of {named(hidden)} holds all {count(len(chosen), 'benchmark')}, so none "
            "is left to choose by. Split the group."
        )
    return tuple(splits.items())


def _fold(
    comparison: Comparison, hidden: Columns, targets: Columns, directions: Mapping[str, bool]
) -> Fold:
    rest = comparison.on([name for name in comparison.benchmarks if name not in hidden])
    columns = [_column(comparison, name, directions) for name in targets]
    rows = np.flatnonzero(np.isfinite([scores for _, scores, _ in columns]).all(axis=0))
    if not len(rows):
        raise InputError(
            f"None of the compared models has a score on {named(targets)}. Hold out another column."
        )
    pool = _pool(rest, rows) if needs_pool(comparison) else rows
    if len(pool) < len(rest.names):
        rest = _among(rest, pool)
    made = []
    for name, (higher, scores, risks) in zip(targets, columns, strict=True):
        best = rows[risks[rows].argmin()]
        facts = (float(risks[best]), float(scores[best]), comparison.names[best])
        ordered = np.sort(risks[rows]) - risks[best]
        made.append(Target(name, higher, rest, risks[pool], scores[pool], *facts, ordered))
    return Fold(hidden, rest, tuple(made), len(rows))


def _column(
    comparison: Comparison, name: str, directions: Mapping[str, bool]
) -> tuple[bool, Floats, Floats]:
    """A column's direction, scores and risks on the compared rows: NaN where one is missing."""
    if name in comparison.benchmarks:
        k = comparison.benchmarks.index(name)
        return comparison.higher_is_better[k], comparison.scores[:, k], comparison.risks[:, k]
    higher = bool(directions.get(name, comparison.table.higher_is_better[name]))
    scores = comparison.table.scores[name].loc[list(comparison.names)].to_numpy(dtype=np.float64)
    risks = 0.0 - scores if higher else scores.copy()
    known = np.isfinite(scores)
    if known.any():
        check_size((name,), scores[known, None])
        risks[known] = _scaled(comparison, risks[known, None])[:, 0]
    return higher, scores, risks


def _scaled(comparison: Comparison, losses: Floats) -> Floats:
    """A column that is not among the benchmarks, in the units of t."""
    if comparison.scale == "tolerance":
        return to_risks(losses, "range") / UNSTATED_TOLERANCE
    risks = to_risks(losses, comparison.scale)
    if comparison.scale == "rank":  # A place keeps its size where some models lack the score.
        return risks * (len(losses) - 1) / max(len(comparison.names) - 1, 1)
    return risks


def _pool(rest: Comparison, rows: Indices) -> Indices:
    """The leaders of each visible benchmark, the best by mean, and an even sample of the others.

    The hidden columns have no say, or the pool would give the answer away.
    """
    if len(rows) <= POOL:
        return rows
    columns = np.ascontiguousarray(rest.risks[rows].T)
    each = max(POOL // 4 // len(columns), 1)
    leaders = np.unique(np.argpartition(columns, each, axis=1)[:, :each])
    order = np.argsort(columns.sum(axis=0), kind="stable")
    parts = [_evenly(leaders, POOL // 4), order[: POOL // 2], _evenly(order, POOL // 4)]
    return np.union1d(rows[np.concatenate(parts)], np.intersect1d(rest.kept, rows))


def _among(comparison: Comparison, rows: Indices) -> Comparison:
    names = tuple(comparison.names[row] for row in rows)
    keep = tuple(name for name in comparison.wishes.keep if name in names)
    scores, risks = comparison.scores[rows], comparison.risks[rows]
    wishes = replace(comparison.wishes, keep=keep)
    return replace(comparison, names=names, scores=scores, risks=risks, wishes=wishes)


def _evenly(rows: Indices, most: int) -> Indices:
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).round().astype(np.intp)]
