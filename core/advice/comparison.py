"""The one place where a table's scores become risks: columns, directions and scale."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..pareto.cover import CoverSolver
from ..pareto.dominance import pareto_ranks
from ..tables.table import BenchmarkTable
from ..tables.units import share_a_unit
from ..tables.wording import listed, named
from .missing import lacking, left_out_note, remedy
from .phrases import count, in_unit, number, suggestion
from .scaling import Scale, resolve_scale, to_risks, widest_gaps
from .wishes import Wishes, allowances, ruled_out

# Sums and differences of scores below this size cannot overflow.
_LARGEST_SCORE = 1e150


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
        return _signed(self.scores, self.higher_is_better)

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
        losses = np.nan_to_num(_signed(absent.to_numpy(float), self.higher_is_better), nan=np.inf)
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
        share = number(100 * gap, up=up, limit=None if limit is None else 100 * limit)
        return f"{share}% of the benchmark's range"

    def own_gaps(self, t: float) -> dict[str, float]:
        """The most that a gap of t can be on each benchmark, in that benchmark's own units.

        Places have no fixed size, so on the rank scale this is the widest difference between two
        models that are within t of each other.
        """
        if self.scale == "raw":
            gaps = np.full(len(self.benchmarks), float(t))
        elif self.scale == "range":
            gaps = t * self._own_ranges
        else:
            gaps = widest_gaps(self._ordered_losses, self._places(t))
        return dict(zip(self.benchmarks, gaps.tolist(), strict=True))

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
    def _own_ranges(self) -> NDArray[np.float64]:
        return np.ptp(self.scores, axis=0)

    @cached_property
    def _ordered_losses(self) -> NDArray[np.float64]:
        return np.sort(self.losses, axis=0)


def compare(
    table: BenchmarkTable,
    *,
    benchmarks: Iterable[str] | None = None,
    higher: Iterable[str] = (),
    lower: Iterable[str] = (),
    scale: str = "auto",
) -> Comparison:
    """Choose the columns, apply their directions and put them on one scale.

    `benchmarks` defaults to the table's own choice. `higher` and `lower` name the columns whose
    guessed direction is to be overruled.
    """
    chosen = _columns(table, table.benchmarks if benchmarks is None else benchmarks)
    if not chosen:
        raise InputError(f"No benchmark is chosen. Choose at least one of {_numeric(table)}.")
    overruled = _overruled(_columns(table, higher), _columns(table, lower))
    directions = tuple(bool(overruled.get(c, table.higher_is_better[c])) for c in chosen)
    resolved = resolve_scale(table, chosen, scale)

    names = table.scores.index.tolist()
    order = sorted(range(len(names)), key=names.__getitem__)
    names = [names[row] for row in order]
    scores = table.scores[list(chosen)].to_numpy(dtype=np.float64)[order]
    missing = ~np.isfinite(scores)
    complete = ~missing.any(axis=1)
    if not complete.any():
        advice = remedy(chosen, missing) or "Choose other columns."
        raise InputError(f"No model has a score on every chosen benchmark. {advice}")
    scores = scores[complete]
    _check_size(chosen, scores)
    risks = to_risks(_signed(scores, directions), resolved)
    scores.flags.writeable = risks.flags.writeable = False

    left_out = lacking(names, chosen, missing)
    notes = _column_notes(table, chosen, scores, resolved, overruled)
    if left_out:
        notes.insert(0, f"{left_out_note(table, left_out)} {remedy(chosen, missing)}".rstrip())
    kept = tuple(compress(names, complete))
    return Comparison(table, kept, chosen, directions, scores, risks, resolved, left_out, notes)


def _signed(scores: NDArray[np.float64], higher: tuple[bool, ...]) -> NDArray[np.float64]:
    return np.where(higher, 0.0 - scores, scores)


def _numeric(table: BenchmarkTable) -> str:
    return named(table.scores.columns, limit=12)


def _columns(table: BenchmarkTable, names: Iterable[str]) -> tuple[str, ...]:
    """The names without repeats, each checked to be a numeric column."""
    wanted = (names,) if isinstance(names, str) else tuple(dict.fromkeys(map(str, names)))
    for name in wanted:
        if name in table.scores.columns:
            continue
        if name == table.model_column or name in table.text_columns:
            raise InputError(f"The column “{name}” holds no scores. Choose from {_numeric(table)}.")
        hint = suggestion(name, table.scores.columns) or f" Choose from {_numeric(table)}."
        raise InputError(f"The table has no column “{name}”.{hint}")
    return wanted


def _overruled(higher: tuple[str, ...], lower: tuple[str, ...]) -> dict[str, bool]:
    for column in higher:
        if column in lower:
            raise InputError(f"“{column}” is set to both higher and lower is better. Keep one.")
    return dict.fromkeys(higher, True) | dict.fromkeys(lower, False)


def _check_size(chosen: tuple[str, ...], scores: NDArray[np.float64]) -> None:
    for column in compress(chosen, np.abs(scores).max(axis=0) > _LARGEST_SCORE):
        raise InputError(
            f"The column “{column}” holds a number beyond {_LARGEST_SCORE:g}, too large to "
            "compare. Empty that cell, or drop the column."
        )


def _column_notes(
    table: BenchmarkTable,
    chosen: tuple[str, ...],
    scores: NDArray[np.float64],
    scale: Scale,
    overruled: dict[str, bool],
) -> list[str]:
    notes = []
    if scale == "raw" and len(chosen) > 1 and not share_a_unit(table, list(chosen)):
        notes.append(
            "The chosen columns do not seem to share a unit, so on the raw scale the one with the "
            "largest numbers decides. Scale by range to weigh them alike."
        )
    constant = list(compress(chosen, np.ptp(scores, axis=0) == 0))
    if constant and len(scores) > 1:
        notes.append(f"Every model has the same score on {listed(constant)}: no model gains there.")
    unused = [column for column in overruled if column not in chosen]
    if unused:
        notes.append(
            f"The direction set for {listed(unused)} has no effect: only the chosen benchmarks "
            "count."
        )
    return notes
