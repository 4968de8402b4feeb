"""The folds of a back-test or a bound: which columns are hidden together, and what is left to choose by."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from paretoscope.core.arguments import as_list, wrong
from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.caching import cached_property
from paretoscope.core.defaults import Effort
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.monotonicity import (
    UpperModulus,
    Violations,
    find_violations,
    upper_modulus,
)
from paretoscope.core.phrases import count, named
from paretoscope.core.tables import BenchmarkTable

from .comparison import (
    DEFAULT_TOLERANCE,
    Comparison,
    check_size,
    numeric_columns,
    to_risks,
    usual_ranges,
)

Groups = Iterable[Iterable[str]]
Columns = tuple[str, ...]

# A table with more models and more cells than these is back-tested on a pool of its models.
POOL = 800
_MAX_CELLS = 50_000
# Run only some folds above this many front models × models × benchmarks, which take a few seconds.
_MAX_WORK = 1_000_000_000
# However few the models, each benchmark costs a fold as much as this many pairs of them.
_PAIRS_PER_BENCHMARK = 8_000
_MIN_FOLDS_RUN, MAX_FOLDS = 12, 200
# Search for covers quickly above this many pairs of front models, summed over the folds.
_MAX_PAIRS = 1_000_000
# Two columns are near-copies from this rank correlation up, measured on at least this many models.
_NEAR_COPY = 0.95
_MIN_TO_CORRELATE = 8
MIN_FOLDS = 5
"""Fewer folds than this are too few to draw a conclusion from."""
_WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True, eq=False)
class SharedWork:
    """For folds that have all the models of `whole`, and lack only a few of its benchmarks."""

    whole: Comparison

    def no_worse(self, rest: Comparison) -> Mask:
        """Whether each model is no worse than each other one, on all the benchmarks of `rest`."""
        is_hidden = ~self._is_visible(rest)
        return self._times_worse == _count_worse(self.whole.risks[:, is_hidden])

    def unit_ranks(self, rest: Comparison) -> Floats:
        """The `unit_ranks` of the benchmarks of `rest`."""
        return self._unit_ranks[:, self._is_visible(rest)]

    def _is_visible(self, rest: Comparison) -> Mask:
        return np.array([name in rest.weights for name in self.whole.benchmarks])

    @cached_property
    def _times_worse(self) -> NDArray[np.int32]:
        return _count_worse(self.whole.risks)

    @cached_property
    def _unit_ranks(self) -> Floats:
        return unit_ranks(self.whole.risks)


def unit_ranks(risks: Floats) -> Floats:
    """Each column's ranks, centred and of length 1. The product of two is their rank correlation."""
    ranks = pd.DataFrame(risks).rank().to_numpy()
    ranks = ranks - ranks.mean(axis=0)
    return ranks / np.maximum(np.linalg.norm(ranks, axis=0), 1e-300)


def _count_worse(risks: Floats) -> NDArray[np.int32]:
    """On how many columns each row is worse than each other row."""
    counts = np.zeros((len(risks), len(risks)), dtype=np.int32)
    for column in np.ascontiguousarray(risks.T):
        counts += column[:, None] > column
    return counts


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
    shared: SharedWork | None

    def regret(self, rows: Indices) -> float:
        """How far the best of these rows is behind the best of all models."""
        return float(self.risks[rows].min() - self.best_risk)

    @cached_property
    def modulus(self) -> UpperModulus:
        return upper_modulus(self.rest.risks, self.risks)

    @cached_property
    def violations(self) -> Violations:
        no_worse = self.shared.no_worse(self.rest) if self.shared else None
        return find_violations(self.rest.risks, self.risks, keep=1, no_worse=no_worse)

    @cached_property
    def near_copy(self) -> str | None:
        """The visible benchmark that ranks the models almost as this one does, if there is one."""
        if len(self.risks) < _MIN_TO_CORRELATE:
            return None
        visible = self.shared.unit_ranks(self.rest) if self.shared else unit_ranks(self.rest.risks)
        correlations = unit_ranks(self.risks[:, None])[:, 0] @ visible
        return (
            self.rest.benchmarks[correlations.argmax()]
            if correlations.max() >= _NEAR_COPY
            else None
        )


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
class FoldPlan:
    """The folds that are run, of `n_possible`."""

    folds: tuple[Fold, ...]
    n_possible: int
    pool_size: ClassVar[int] = POOL


def plan_folds(
    comparison: Comparison,
    *,
    hold_out: Iterable[str] | None = None,
    groups: Groups | None = None,
    higher_is_better: Mapping[str, bool] | None = None,
) -> FoldPlan:
    """One fold for each group or lone column that holds a target. See `backtest`."""
    splits = _split_columns(comparison, hold_out=hold_out, groups=groups)
    directions = comparison.given_directions | _directions(comparison, higher_is_better)
    key = ("folds", splits, hold_out is None, tuple(directions.items()))
    return comparison.cache.get(
        key, lambda: _plan(comparison, splits, directions, run_all=hold_out is not None)
    )


def _directions(comparison: Comparison, given: Mapping[str, bool] | None) -> dict[str, bool]:
    """Check the directions that a caller states for held-out columns."""
    if given is None:
        return {}
    if not callable(getattr(given, "items", None)) or not all(
        isinstance(higher, int | np.integer | np.bool_) and higher in (0, 1)
        for _, higher in given.items()
    ):
        raise wrong("higher_is_better", 'True or False by column, such as {"WER": False}', given)
    directions = {str(name): bool(higher) for name, higher in given.items()}
    numeric_columns(comparison.table, list(directions))
    for name, higher in zip(comparison.benchmarks, comparison.higher_is_better, strict=True):
        if directions.get(name, higher) != higher:
            raise InputError(
                f"The list was chosen with the other direction for “{name}”. "
                "Choose it again, with that column in higher or lower."
            )
    return directions


def _plan(
    comparison: Comparison,
    splits: tuple[tuple[Columns, Columns], ...],
    directions: Mapping[str, bool],
    *,
    run_all: bool,
) -> FoldPlan:
    n_folds = len(splits) if run_all else affordable_folds(comparison)
    # They are spread over the columns' names, so that the file's order does not choose them.
    by_name = np.argsort([min(hidden) for hidden, _ in splits])
    chosen = [splits[at] for at in np.sort(_evenly(by_name, n_folds))]
    shared = SharedWork(comparison) if len(comparison.names) <= POOL else None
    folds = tuple(
        _fold(comparison, hidden, targets, directions, shared) for hidden, targets in chosen
    )
    return FoldPlan(folds, len(splits))


def affordable_folds(comparison: Comparison) -> int:
    """How many folds can each have their own front and cover in a few seconds."""
    n_rows = _pool_size(comparison)
    n_pairs = max(min(len(comparison.front), n_rows) * n_rows, _PAIRS_PER_BENCHMARK)
    affordable = _MAX_WORK // (n_pairs * (len(comparison.benchmarks) + 4))
    return min(max(affordable, _MIN_FOLDS_RUN), MAX_FOLDS)


def fold_effort(comparison: Comparison, n_folds: int, asked: Effort) -> Effort:
    """The effort for each fold's cover: quick if there are many large fronts, unless more was asked."""
    n_front = min(len(comparison.front), _pool_size(comparison))
    is_slow = len(comparison.benchmarks) > 3 and n_folds * n_front**2 > _MAX_PAIRS
    return "quick" if is_slow and asked == "normal" else asked


def _pool_size(comparison: Comparison) -> int:
    return POOL if needs_pool(comparison) else len(comparison.names)


def needs_pool(comparison: Comparison) -> bool:
    """Whether the table is too large to find a front and covers again for every fold."""
    return len(comparison.names) > POOL and comparison.risks.size > _MAX_CELLS


def pool_of_models(comparison: Comparison) -> Indices:
    """The rows to choose from when many lists are needed: all of them, unless the table is large."""
    rows = np.arange(len(comparison.names))
    if not needs_pool(comparison):
        return rows
    return comparison.cache.get("pool", lambda: _pool(comparison, rows))


def guess_families(names: Sequence[str]) -> tuple[tuple[str, ...], ...]:
    """Group the names by their first word, leaving aside numbers and words that all of them hold.

    >>> guess_families(["MMLU", "fog 1", "MMLU-Pro", "fog 2", "GSM8K"])
    (('MMLU', 'MMLU-Pro'), ('fog 1', 'fog 2'))
    """
    words = {name: _WORD.findall(name.casefold()) for name in names}
    held_by = Counter(word for found in words.values() for word in set(found))
    families: dict[str, list[str]] = {}
    for name, found in words.items():
        if distinctive := [word for word in found if held_by[word] < len(words)]:
            families.setdefault(distinctive[0], []).append(name)
    return tuple(tuple(family) for family in families.values() if 1 < len(family) < len(words))


def families_of(table: BenchmarkTable, groups: Groups | None) -> dict[str, Columns]:
    """For each column that is in one of the `groups`, that group."""
    family: dict[str, Columns] = {}
    wanted = 'a list of lists of names, such as [["MATH", "GSM8K"]]'
    given = [] if groups is None else as_list(groups, "groups", wanted)
    if any(isinstance(names, str) for names in given):
        raise wrong("groups", wanted, groups)
    for group in dict.fromkeys(numeric_columns(table, names, "A group") for names in given):
        for name in group:
            if family.setdefault(name, group) != group:
                raise InputError(f"“{name}” is in two groups. Merge them, or keep it in one.")
    return family


def _split_columns(
    comparison: Comparison, *, hold_out: Iterable[str] | None = None, groups: Groups | None = None
) -> tuple[tuple[Columns, Columns], ...]:
    """For each fold, the columns that it hides and those of them that serve as targets."""
    table, chosen = comparison.table, comparison.benchmarks
    wanted = chosen if hold_out is None else numeric_columns(table, hold_out, "hold_out")
    if not wanted:
        raise InputError("No column is held out. Name one, or hold out every benchmark in turn.")
    family = families_of(table, groups)
    splits: dict[Columns, Columns] = {}
    for name in wanted:
        hidden = family.get(name, (name,))
        splits[hidden] = (*splits.get(hidden, ()), name)
    for hidden in splits:
        if any(name not in hidden for name in chosen):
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
    comparison: Comparison,
    hidden: Columns,
    targets: Columns,
    directions: Mapping[str, bool],
    shared: SharedWork | None,
) -> Fold:
    columns = [_column(comparison, name, directions) for name in targets]
    rows = np.flatnonzero(np.isfinite([scores for _, scores, _ in columns]).all(axis=0))
    if not len(rows):
        raise InputError(
            f"None of the compared models has a score on {named(targets)}. Hold out another column."
        )
    rest, pool = without_columns(comparison, hidden, rows)
    if len(pool) < len(comparison.names):
        shared = None
    made = []
    for name, (higher, scores, risks) in zip(targets, columns, strict=True):
        best = rows[risks[rows].argmin()]
        made.append(
            Target(
                name,
                higher,
                rest,
                risks=risks[pool],
                scores=scores[pool],
                best_risk=float(risks[best]),
                best_score=float(scores[best]),
                best_model=comparison.names[best],
                ordered=np.sort(risks[rows]) - risks[best],
                shared=shared,
            )
        )
    return Fold(hidden, rest, tuple(made), len(rows))


def without_columns(
    comparison: Comparison, hidden: Columns, rows: Indices
) -> tuple[Comparison, Indices]:
    """What a fold chooses from: these `rows`, or a pool of them on a large table, and which it holds."""
    rest = comparison.on([name for name in comparison.benchmarks if name not in hidden])
    pool = _pool(rest, rows) if needs_pool(comparison) else rows
    return (rest.among(pool) if len(pool) < len(rest.names) else rest), pool


def _column(
    comparison: Comparison, name: str, directions: Mapping[str, bool]
) -> tuple[bool, Floats, Floats]:
    """A column's direction, scores and risks on the compared rows: NaN where one is missing."""
    if name in comparison.benchmarks:
        k = comparison.benchmarks.index(name)
        # An estimate is no truth to test against.
        scores = np.where(comparison.is_estimated[:, k], np.nan, comparison.scores[:, k])
        return comparison.higher_is_better[k], scores, comparison.risks[:, k]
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
    if comparison.scale in ("range", "tolerance") and comparison.asked_scale != "range":
        share = DEFAULT_TOLERANCE if comparison.scale == "tolerance" else 1
        return (losses - losses.min()) / (share * usual_ranges(losses)[0] or 1.0)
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
    columns = np.ascontiguousarray(rest.risks[rows].T)[rest.name_order]
    per_column = max(POOL // 4 // len(columns), 1)
    leaders = np.unique(np.argpartition(columns, per_column, axis=1)[:, :per_column])
    order = np.argsort(columns.sum(axis=0), kind="stable")
    parts = [_evenly(leaders, POOL // 4), order[: POOL // 2], _evenly(order, POOL // 4)]
    return np.union1d(rows[np.concatenate(parts)], np.intersect1d(rest.kept, rows))


def _evenly(rows: Indices, limit: int) -> Indices:
    """At most `limit` of the rows, evenly spread."""
    return rows[np.linspace(0, len(rows) - 1, min(limit, len(rows))).round().astype(np.intp)]
