"""How monotone is one column of a table in the others?"""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.caching import cached_property
from paretoscope.core.errors import InputError
from paretoscope.core.examples import example_items, example_table
from paretoscope.core.pareto.dominance import top_by_mean
from paretoscope.core.pareto.monotonicity import (
    Study,
    UpperModulus,
    comparable_rows,
    find_violations,
    upper_modulus,
)
from paretoscope.core.phrases import quoted
from paretoscope.core.tables import BenchmarkTable

from .comparison import Comparison, check_size
from .exploring import MAX_MODELS, needs_thinning
from .mixture import TaskScores, benchmarks_beside

_MAX_SUBSETS = 20
_MAX_SIZES = 10
_MAX_MODELS = 600
# With up to this many benchmarks, no size has more than _MAX_SUBSETS subsets.
_ALL_SUBSETS = 6


@dataclass(frozen=True, eq=False)
class Quartiles:
    """For each number of benchmarks, the middle half of the values over its subsets."""

    low: Floats
    median: Floats
    high: Floats

    @classmethod
    def of(cls, groups: list[list[float]]) -> "Quartiles":
        return cls(*np.array([np.quantile(group, (0.25, 0.5, 0.75)) for group in groups]).T)


@dataclass(frozen=True, eq=False)
class AcrossSubsets:
    """Violations and ω̄ when only some of the benchmarks count, by how many do.

    `is_exhaustive` if every subset was tried. If `thinned`, only `n_models` rows were compared.
    """

    sizes: tuple[int, ...]
    violations: Quartiles
    moduli: tuple[tuple[UpperModulus, ...], ...]
    is_exhaustive: bool
    n_models: int
    thinned: bool

    def modulus(self, t: float) -> Quartiles:
        return Quartiles.of([[modulus(t) for modulus in group] for group in self.moduli])


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The models that have a score on a task, on the other benchmarks. `losses` are those scores."""

    comparison: Comparison
    task: TaskScores
    losses: Floats
    is_thinned: bool
    """Whether these are only the best on average of very many."""

    @cached_property
    def study(self) -> Study:
        return Study(self.comparison.risks, self.losses)

    @cached_property
    def subsets(self) -> AcrossSubsets:
        return across_subsets(self.study.risks, self.study.target_risks)

    @cached_property
    def shares_unit(self) -> bool:
        """Whether t and ω̄(t) can be compared with each other."""
        comparison, unit = self.comparison, self.task.unit
        return comparison.scale == "raw" and bool(unit) and set(comparison.units) == {unit}


def hold_out(comparison: Comparison, task: TaskScores) -> HeldOut:
    """Set a task against the other benchmarks, among the models that have a score on it."""
    others = benchmarks_beside(comparison.benchmarks, task)
    rows, losses = task.on(comparison)
    if len(rows) < 2:
        raise InputError(
            f"Monotonicity is about pairs of models, and {quoted(task.name)} has a score for "
            f"{len(rows)} of them. Add more scores, or choose another task."
        )
    check_size((task.name,), losses[:, None])
    known = comparison.on(others).among(rows)
    if not needs_thinning(len(rows), len(others)):
        return HeldOut(known, task, losses, is_thinned=False)
    best = np.sort(top_by_mean(known.risks, MAX_MODELS))
    return HeldOut(known.among(best), task, losses[best], is_thinned=True)


@lru_cache(maxsize=1)
def example_with_targets() -> BenchmarkTable:
    """The example, with a column of accuracies for each condition that its file leaves out."""
    table, items = example_table(), example_items()
    scores = table.scores.loc[list(items.names)].assign(
        **{name: (100 * (1 - items.errors[name].mean(axis=1))).round(6) for name in items.targets}
    )
    return replace(
        table,
        scores=scores,
        higher_is_better=table.higher_is_better | dict.fromkeys(items.targets, True),
        columns=table.columns | dict.fromkeys(items.targets, table.columns[table.benchmarks[0]]),
    )


def across_subsets(risks: Floats, target_risks: Floats) -> AcrossSubsets:
    """Count violations and find ω̄ on subsets of the benchmarks, of each size."""
    rows = comparable_rows(risks, target_risks, max_rows=_MAX_MODELS)
    sample, target = risks[rows], target_risks[rows]
    groups = _subsets(risks.shape[1])
    counts: list[list[float]] = [
        [find_violations(sample[:, subset], target, keep=1).count for subset in group]
        for group in groups
    ]
    return AcrossSubsets(
        tuple(len(group[0]) for group in groups),
        Quartiles.of(counts),
        tuple(tuple(upper_modulus(sample[:, s], target) for s in group) for group in groups),
        risks.shape[1] <= _ALL_SUBSETS,
        len(rows),
        len(rows) < len(risks),
    )


def _subsets(n: int) -> list[list[list[int]]]:
    """The subsets of `n` columns to try, grouped by size.

    With many columns they are the beginnings of seeded random orders. Each subset then holds a
    smaller one, so that chance cannot make the violations rise with the size.
    """
    if n <= _ALL_SUBSETS:
        return [[list(s) for s in combinations(range(n), size)] for size in range(1, n + 1)]
    rng = np.random.default_rng(0)
    orders = [rng.permutation(n).tolist() for _ in range(_MAX_SUBSETS)]
    spread_sizes = np.geomspace(1, n, _MAX_SIZES).round().astype(int).tolist()
    sizes = range(1, n + 1) if n <= _MAX_SIZES else sorted(set(spread_sizes))
    return [[order[:size] for order in (orders if size < n else orders[:1])] for size in sizes]
