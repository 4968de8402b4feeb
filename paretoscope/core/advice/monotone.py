"""How monotone is one column of a table in the others?"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.caching import cached_property
from paretoscope.core.errors import InputError
from paretoscope.core.examples import example_items, example_table
from paretoscope.core.pareto.monotonicity import (
    Study,
    UpperModulus,
    comparable_rows,
    find_violations,
    upper_modulus,
)
from paretoscope.core.tables import BenchmarkTable, share_a_unit

from . import describe
from .comparison import Comparison, compare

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
    """A table whose last compared column plays the new task, and the rest the benchmarks."""

    comparison: Comparison

    @property
    def target(self) -> str:
        return self.comparison.benchmarks[-1]

    @property
    def benchmarks(self) -> tuple[str, ...]:
        return self.comparison.benchmarks[:-1]

    @cached_property
    def study(self) -> Study:
        risks = self.comparison.risks
        return Study(np.ascontiguousarray(risks[:, :-1]), risks[:, -1])

    @cached_property
    def subsets(self) -> AcrossSubsets:
        return across_subsets(self.study.risks, self.study.target_risks)

    @cached_property
    def shares_unit(self) -> bool:
        """Whether t and ω̄(t) can be compared with each other."""
        both = self.comparison
        return both.scale != "raw" or share_a_unit(both.table, list(both.benchmarks))

    def amount(self, loss: float) -> str:
        """A difference between target risks, in words."""
        if self.comparison.scale == "raw":
            return describe.amounts.on_benchmark(self.comparison, self.target, loss, up=False)
        return describe.amounts.gap(self.comparison, loss, up=False, of="its range")


def hold_out(
    comparison: Comparison,
    target: str,
    *,
    table: BenchmarkTable | None = None,
    higher_is_better: Mapping[str, bool] | None = None,
) -> HeldOut:
    """Take any column as the target, under this comparison's directions and scale.

    `table` is the comparison's table with further columns. `higher_is_better` overrules the
    guessed direction of a target that is not among the benchmarks. Models without a score on the
    target are left out.
    """
    others = [name for name in comparison.benchmarks if name != target]
    if not others:
        raise InputError(
            f"With “{target}” as the target, no benchmark is left to compare it with. "
            "Choose another target, or more benchmarks."
        )
    directions = dict(zip(comparison.benchmarks, comparison.higher_is_better, strict=True))
    if higher_is_better and target in higher_is_better:
        directions.setdefault(target, higher_is_better[target])
    return HeldOut(
        compare(
            comparison.table if table is None else table,
            benchmarks=[*others, target],
            higher=[name for name, higher in directions.items() if higher],
            lower=[name for name, higher in directions.items() if not higher],
            scale="auto" if comparison.scale == "tolerance" else comparison.scale,
            constraints=replace(comparison.constraints, keep=()),
            missing="drop",
        )
    )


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
