"""A table's models as risks, and what a gap between them means in words."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.pareto.cover import Completion, CoverSolver
from paretoscope.core.pareto.dominance import pareto_ranks
from paretoscope.core.phrases import count, gap_text, in_unit, named
from paretoscope.core.tables import BenchmarkTable

from .constraints import Wishes
from .scaling import Scale, signed, widest_gaps


@dataclass(frozen=True, eq=False)
class Comparison:
    """The complete rows of a table, sorted by name, on the chosen benchmarks.

    `scores` holds the values as written. `risks` is finite, lower is better, and in the units of t.
    `left_out` gives, for each other model, the chosen columns that it lacks, and `ruled_out` the
    reason for each that `wishes` exclude. `steps` is one unit of t in each benchmark's own units
    or, for those in `logged`, in their logarithm; ranks have none.
    """

    table: BenchmarkTable
    names: tuple[str, ...]
    benchmarks: tuple[str, ...]
    higher_is_better: tuple[bool, ...]
    scores: NDArray[np.float64]
    risks: NDArray[np.float64]
    scale: Scale
    left_out: dict[str, tuple[str, ...]]
    notes: list[str]
    wishes: Wishes = field(default_factory=Wishes)
    ruled_out: dict[str, str] = field(default_factory=dict)
    steps: dict[str, float] = field(default_factory=dict)
    logged: frozenset[str] = frozenset()

    def on(self, benchmarks: Iterable[str]) -> "Comparison":
        """The same rows and scaling, on some of the benchmarks."""
        names = tuple(benchmarks)
        columns = [self.benchmarks.index(name) for name in names]
        return replace(
            self,
            benchmarks=names,
            higher_is_better=tuple(self.higher_is_better[k] for k in columns),
            scores=self.scores[:, columns],
            risks=self.risks[:, columns],
            logged=self.logged.intersection(names),
        )

    def __repr__(self) -> str:
        models = count(len(self.names), "model")
        return f"Comparison({models}, benchmarks={self.benchmarks}, scale={self.scale!r})"

    @cached_property
    def solver(self) -> CoverSolver:
        """Holds the front, so that it is found once however often a slider moves."""
        return CoverSolver(self.risks)

    @cached_property
    def kept(self) -> NDArray[np.intp]:
        """The rows that every list must hold."""
        return np.array([self.names.index(name) for name in self.wishes.keep], dtype=np.intp)

    @cached_property
    def search(self) -> CoverSolver | Completion:
        """Finds covers that hold the kept rows."""
        return Completion(self.solver, self.kept) if len(self.kept) else self.solver

    @cached_property
    def front(self) -> NDArray[np.intp]:
        """The rows that no other row beats."""
        return np.flatnonzero(self.solver.front)

    @cached_property
    def pareto_ranks(self) -> NDArray[np.intp]:
        """Each row's layer, counted from 1 for the front."""
        return pareto_ranks(self.risks) + 1

    @cached_property
    def losses(self) -> NDArray[np.float64]:
        """The scores in their own units, signed so that lower is better."""
        return signed(self.scores, self.higher_is_better)

    @cached_property
    def best_losses(self) -> NDArray[np.float64]:
        """The least loss on each benchmark."""
        return self.losses.min(axis=0)

    @cached_property
    def best_risks(self) -> NDArray[np.float64]:
        """The least risk on each benchmark."""
        return self.risks.min(axis=0)

    @cached_property
    def ranges(self) -> NDArray[np.float64]:
        """The range of each risk column."""
        return np.ptp(self.risks, axis=0)

    @property
    def span(self) -> float:
        """The largest range of a risk column: at this t, any one model is a cover."""
        return float(self.ranges.max())

    @cached_property
    def units(self) -> tuple[str, ...]:
        """Each benchmark's unit: "percent", "fraction", another, or "" where none is known."""
        return tuple(self.table.columns[column].unit for column in self.benchmarks)

    @cached_property
    def absent_leaders(self) -> dict[str, list[str]]:
        """The left-out models that beat all compared ones somewhere, each with those benchmarks."""
        absent = self.table.scores.loc[list(self.left_out), list(self.benchmarks)]
        losses = np.nan_to_num(signed(absent.to_numpy(float), self.higher_is_better), nan=np.inf)
        leaders: dict[str, list[str]] = {}
        for k in np.flatnonzero(losses.min(axis=0, initial=np.inf) < self.best_losses):
            leaders.setdefault(absent.index[int(losses[:, k].argmin())], []).append(
                self.benchmarks[k]
            )
        return leaders

    @property
    def changed_directions(self) -> dict[str, bool]:
        """Whether higher is better, for each chosen column in which that overrules the guess."""
        directions = zip(self.benchmarks, self.higher_is_better, strict=True)
        return {c: higher for c, higher in directions if higher != self.table.higher_is_better[c]}

    @property
    def all_notes(self) -> list[str]:
        """The reader's guesses, which of them were overruled, and this comparison's own notes."""
        changes = [
            f"{'higher' if higher else 'lower'} is better in “{column}”"
            for column, higher in self.changed_directions.items()
        ]
        if set(self.benchmarks) != set(self.table.benchmarks):
            changes.insert(0, f"the benchmarks are {named(self.benchmarks)}")
        overruled = [f"As asked, in place of the guess: {'; '.join(changes)}."] if changes else []
        return [*self.table.notes, *overruled, *self.notes]

    @property
    def unit_sentence(self) -> str:
        """What one unit of t means."""
        if self.scale == "tolerance":
            return "t counts your tolerances: t = 1 is one tolerance on each benchmark."
        if self.scale == "range":
            return (
                "t is a share of each benchmark's range, from its best model to its worst: "
                "t = 0.1 is 10% of that range."
            )
        if self.scale == "rank":
            return (
                "t is a share of each benchmark's ranking: t = 1 is the "
                f"{count(len(self.names) - 1, 'place')} from first to last."
            )
        meaning = {
            "percent": "t = 1 is one point out of 100",
            "fraction": "on scores from 0 to 1, t = 0.01 is one point",
        }.get(self._shared_unit, f"t = 1 is a difference of {in_unit(1, self._shared_unit)}")
        return f"t is in the scores' own units: {meaning}."

    def amount(self, gap: float, *, up: bool = True, limit: float | None = None) -> str:
        """A gap between risks, in words. It is rounded up, but not past `limit` if it can help it.

        Pass `up=False` for a figure that is not a promise, to round it to the nearest.
        """
        if self.scale == "raw":
            return in_unit(gap, self._shared_unit, up=up, limit=limit)
        if self.scale == "rank":
            return count(self._places(gap), "place")
        if self.scale == "tolerance":
            return f"{gap_text(gap, up=up, limit=limit)} × your tolerance"
        share = gap_text(100 * gap, up=up, limit=None if limit is None else 100 * limit)
        return f"{share}% of the benchmark's range"

    def own_gaps(self, t: float) -> dict[str, float]:
        """The most that a gap of t can be on each benchmark, in that benchmark's own units.

        Places have no fixed size, so on the rank scale this is the widest difference between two
        models that are within t of each other. On a log scale it is the logarithm of a ratio.
        """
        if self.scale == "rank":
            gaps = widest_gaps(self._ordered_losses, self._places(t))
            return dict(zip(self.benchmarks, gaps.tolist(), strict=True))
        return {name: t * self.steps[name] for name in self.benchmarks}

    def own_promise(self, benchmark: str, gap: float) -> str:
        """One of `own_gaps` in words. On a log scale it is a share of the other model's score."""
        if benchmark not in self.logged:
            return f"{self.own_amount(benchmark, gap)} on {benchmark}"
        if self.higher_is_better[self.benchmarks.index(benchmark)]:
            return f"{gap_text(-100 * np.expm1(-gap))}% less on {benchmark}"
        return f"{gap_text(100 * np.expm1(min(gap, 200)))}% more on {benchmark}"

    def own_amount(self, benchmark: str, gap: float, *, up: bool = True) -> str:
        """A difference between two scores on one benchmark, in words."""
        return in_unit(gap, self.units[self.benchmarks.index(benchmark)], up=up)

    def _places(self, gap: float) -> int:
        # Gaps are whole numbers of places, so rounding down keeps "at most" true.
        return int(min(max(gap, 0.0), 1.0) * (len(self.names) - 1) + 1e-6)

    @cached_property
    def _shared_unit(self) -> str:
        return self.units[0] if len(set(self.units)) == 1 else ""

    @cached_property
    def _ordered_losses(self) -> NDArray[np.float64]:
        return np.sort(self.losses, axis=0)
