"""The record of a comparison: a table's models as risks."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
import pandas as pd

from paretoscope.core.advice import describe
from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.caching import Cache, cached_property
from paretoscope.core.defaults import Missing
from paretoscope.core.notes import Note, sentences
from paretoscope.core.pareto.cover import Completion, CoverSolver
from paretoscope.core.pareto.dominance import pareto_ranks
from paretoscope.core.phrases import count
from paretoscope.core.tables import BenchmarkTable, share_a_unit

from .constraints import ColumnTolerance, Constraints, Exclusion
from .estimates import ColumnsToDrop, chance_on_front, is_surely_as_good
from .scaling import (
    DEFAULT_TOLERANCE,
    Scale,
    contenders,
    signed,
    usual_ranges,
    usual_worst,
    widest_gaps,
)

COST_ROLES = ("cost", "size")
"""The roles of the columns that tell what a model costs to run, and not how well it does."""
# A front is crowded if it holds this share of the models, in a table with at least this many.
_CROWDED_SHARE = 0.8
_CROWDED_MIN_MODELS = 10
# Two benchmarks are near-copies if 1 − their correlation is at most this, and at most this share of
# its largest value between any two. So a table on which all agree closely has none.
_COPY_DISTANCE = 0.03
_COPY_SHARE = 0.25
_MIN_TO_CORRELATE, _MAX_TO_CORRELATE = 8, 2_000


@dataclass(frozen=True, eq=False, kw_only=True)
class Comparison:
    """The models of a table that can be compared, sorted by name, on the chosen benchmarks."""

    table: BenchmarkTable
    names: tuple[str, ...]
    benchmarks: tuple[str, ...]
    higher_is_better: tuple[bool, ...]
    scores: Floats
    """The values as written, and the estimates."""
    is_estimated: Mask
    noise: Floats
    """The standard error of each score or estimate. It is 0 where none is known."""
    has_error_bars: bool
    tasks: tuple[str, ...]
    """The benchmarks that a new task may resemble: all but a cost, a speed or a size."""
    weights: dict[str, float]
    missing: Missing
    risks: Floats
    """Finite, lower is better, and in the units of t."""
    scale: Scale
    asked_scale: str
    steps: dict[str, float]
    """One unit of t in each benchmark's own units, or in their logarithm. Ranks have none."""
    logged: frozenset[str]
    """The benchmarks on a log scale."""
    left_out: dict[str, tuple[str, ...]]
    """The models that lack a chosen score, each with the columns that it lacks."""
    columns_to_drop: ColumnsToDrop | None
    constraints: Constraints
    excluded: dict[str, Exclusion]
    """The models that the constraints rule out."""
    exempt: dict[str, Exclusion]
    """The models that are kept in although they fail a limit."""
    tolerances: dict[str, ColumnTolerance]
    given_directions: dict[str, bool]
    """Whether higher is better, for each column about which the user said so."""
    questions: tuple[Note, ...]
    """The table's questions that the user has not answered."""
    n_ranked: int | None = None
    """If these are only some of the rows that the scale was made for, how many those were."""

    def on(self, benchmarks: Iterable[str]) -> "Comparison":
        """The same rows and scaling, on some of the benchmarks."""
        names = tuple(benchmarks)
        place = {name: at for at, name in enumerate(self.benchmarks)}
        columns, chosen = [place[name] for name in names], set(names)
        return replace(
            self,
            benchmarks=names,
            higher_is_better=tuple(self.higher_is_better[k] for k in columns),
            scores=self.scores.take(columns, axis=1),
            is_estimated=self.is_estimated.take(columns, axis=1),
            noise=self.noise.take(columns, axis=1),
            tasks=tuple(name for name in self.tasks if name in chosen) or names,
            weights={name: self.weights[name] for name in names},
            risks=self.risks.take(columns, axis=1),
            logged=self.logged.intersection(names),
        )

    def among(self, rows: Indices) -> "Comparison":
        """Some of the rows, on the same scale."""
        names = tuple(self.names[row] for row in rows)
        keep = tuple(name for name in self.constraints.keep if name in names)
        return replace(
            self,
            names=names,
            scores=self.scores[rows],
            is_estimated=self.is_estimated[rows],
            noise=self.noise[rows],
            risks=self.risks[rows],
            constraints=replace(self.constraints, keep=keep),
            n_ranked=self.n_ranked or len(self.names),
        )

    def __repr__(self) -> str:
        models = count(len(self.names), "model")
        return f"Comparison({models}, benchmarks={self.benchmarks}, scale={self.scale!r})"

    @cached_property
    def cache(self) -> Cache:
        """Costly results about this comparison, which are dropped with it."""
        return Cache(4)

    @cached_property
    def name_order(self) -> Indices:
        """The benchmarks' places, sorted by their names."""
        return np.argsort(self.benchmarks)

    @cached_property
    def risks_by_name(self) -> Floats:
        """`risks` with its columns in `name_order`.

        Lists are chosen from this, since the order of the columns decides how sums are rounded and
        how a search breaks its ties.
        """
        return self.risks.take(self.name_order, axis=1)

    @cached_property
    def solver(self) -> CoverSolver:
        """Holds the front, so that it is found once however often a slider moves.

        Its columns are those of `risks_by_name`.
        """
        return CoverSolver(self.risks_by_name)

    @cached_property
    def kept(self) -> Indices:
        """The rows that every list must hold."""
        return np.array([self.names.index(name) for name in self.constraints.keep], dtype=np.intp)

    @cached_property
    def search(self) -> CoverSolver | Completion:
        """Finds covers that hold the kept rows."""
        return Completion(self.solver, self.kept) if len(self.kept) else self.solver

    @cached_property
    def front(self) -> Indices:
        """The rows that no other row beats."""
        return np.flatnonzero(self.solver.front)

    @cached_property
    def pareto_ranks(self) -> Indices:
        """Each row's layer, counted from 1 for the front."""
        return pareto_ranks(self.risks) + 1

    @cached_property
    def losses(self) -> Floats:
        """The scores in their own units, signed so that lower is better."""
        return signed(self.scores, self.higher_is_better)

    @cached_property
    def best_losses(self) -> Floats:
        """The least loss on each benchmark."""
        return self.losses.min(axis=0)

    @cached_property
    def best_risks(self) -> Floats:
        """The least risk on each benchmark."""
        return self.risks.min(axis=0)

    @cached_property
    def ranges(self) -> Floats:
        """The range of each risk column."""
        return np.ptp(self.risks, axis=0)

    @property
    def span(self) -> float:
        """The largest range of a risk column: at this t, any one model is a cover."""
        return float(self.ranges.max())

    @cached_property
    def usual_span(self) -> float:
        """Like `span`, without the scores that have diverged."""
        return float(usual_ranges(self.risks).max())

    @cached_property
    def usual_ends(self) -> Floats:
        """Two rows: each benchmark's worst score that has not diverged, and its best."""
        ends = np.array([usual_worst(self.losses), self.best_losses])
        return signed(ends, self.higher_is_better)

    @cached_property
    def units(self) -> tuple[str, ...]:
        """Each benchmark's unit: "percent", "fraction", another, or "" where none is known."""
        return tuple(self.table.columns[column].unit for column in self.benchmarks)

    @property
    def has_hopeless_scores(self) -> bool:
        """Whether any score lies outside the range that scales its benchmark."""
        return self.scale == "range" and self.span > 1 + 1e-9

    @property
    def beyond_range(self) -> dict[str, str]:
        """The models that are a whole range behind the worst that counts toward it, and where most.

        Where one model beats all others, the ranges decide nothing.
        """
        decides = self.scale == "range" and len(self.front) > 1
        rows = np.flatnonzero((self.risks > 2).any(axis=1)) if decides else ()
        return {self.names[row]: self.benchmarks[self.risks[row].argmax()] for row in rows}

    @cached_property
    def near_copies(self) -> list[tuple[str, ...]]:
        """The sets of two or more tasks that score the models almost alike, each sorted by name."""
        tasks = np.array(sorted(self.tasks), dtype=object)
        rows = np.flatnonzero(contenders(self.losses))
        if len(rows) < _MIN_TO_CORRELATE:
            return []
        columns = pd.Index(self.benchmarks).get_indexer(pd.Index(tasks))
        losses = self.losses[np.ix_(rows[:: len(rows) // _MAX_TO_CORRELATE + 1], columns)]
        losses = np.minimum(losses, usual_worst(losses))
        losses = losses - losses.mean(axis=0)
        units = losses / np.maximum(np.linalg.norm(losses, axis=0), 1e-300)
        distances = 1 - units.T @ units
        is_near = distances <= max(min(_COPY_DISTANCE, _COPY_SHARE * distances.max()), 1e-9)
        found, is_free = [], np.ones(len(tasks), dtype=bool)
        for at in np.flatnonzero(is_near.sum(axis=1) > 1):
            if is_free[at] and (is_copy := is_near[at] & is_free).sum() > 1:
                found.append(tuple(tasks[is_copy]))
                is_free &= ~is_copy
        return found

    @cached_property
    def absent_leaders(self) -> dict[str, list[str]]:
        """The left-out models that beat all compared ones somewhere, each with those benchmarks."""
        absent = self.table.scores.loc[list(self.left_out), list(self.benchmarks)]
        losses = np.nan_to_num(signed(absent.to_numpy(float), self.higher_is_better), nan=np.inf)
        leaders: dict[str, list[str]] = {}
        for column in np.flatnonzero(losses.min(axis=0, initial=np.inf) < self.best_losses):
            leader = absent.index[int(losses[:, column].argmin())]
            leaders.setdefault(leader, []).append(self.benchmarks[column])
        return leaders

    @property
    def changed_directions(self) -> dict[str, bool]:
        """Whether higher is better, for each chosen column in which that overrules the guess."""
        directions = zip(self.benchmarks, self.higher_is_better, strict=True)
        return {c: higher for c, higher in directions if higher != self.table.higher_is_better[c]}

    def rises(self, metric: str) -> bool:
        """Whether higher is better in the benchmark called `metric`, or else in any benchmark."""
        ways = dict(zip(self.benchmarks, self.higher_is_better, strict=True))
        return ways.get(metric, any(self.higher_is_better))

    @property
    def has_crowded_front(self) -> bool:
        """Whether so many models are on the front that being on it says little."""
        n_models = len(self.names)
        return n_models >= _CROWDED_MIN_MODELS and len(self.front) >= _CROWDED_SHARE * n_models

    @property
    def mixes_units(self) -> bool:
        """Whether columns in different units are being compared as plain numbers."""
        if self.scale != "raw" or len(self.benchmarks) == 1:
            return False
        return not share_a_unit(self.table, list(self.benchmarks))

    @property
    def constant_benchmarks(self) -> list[str]:
        """The benchmarks on which several models all have the same score."""
        if len(self.names) == 1:
            return []
        return list(compress(self.benchmarks, np.ptp(self.scores, axis=0) == 0))

    @property
    def default_tolerances(self) -> dict[str, float]:
        """The benchmarks that lack a tolerance where others have one, with their share of the range."""
        if self.scale != "tolerance":
            return {}
        return {name: DEFAULT_TOLERANCE for name in self.benchmarks if name not in self.tolerances}

    @cached_property
    def cost_columns(self) -> list[str]:
        """The table's columns that tell what a model costs to run, whether compared or not."""
        return [
            name
            for name, column in self.table.columns.items()
            if column.role in COST_ROLES
            and name not in self.tasks
            and self.table.scores[name].notna().any()
        ]

    @property
    def compared_costs(self) -> list[str]:
        """The benchmarks that are no `tasks`."""
        return [name for name in self.benchmarks if name not in self.tasks]

    @cached_property
    def speeds(self) -> list[str]:
        """Those of the `cost_columns` in which more is cheaper, such as tokens a second."""
        chosen = dict(zip(self.benchmarks, self.higher_is_better, strict=True))
        return [n for n in self.cost_columns if chosen.get(n, self.table.higher_is_better[n])]

    @cached_property
    def weight_array(self) -> Floats:
        """The benchmarks' weights in their order, scaled so that the largest is 1.

        A back-test may hide every benchmark that has weight. The others then count alike.
        """
        weights = np.array([self.weights[name] for name in self.benchmarks])
        return weights / weights.max() if weights.any() else np.ones(len(weights))

    @cached_property
    def chance_on_front(self) -> Floats | None:
        """Each row's chance of being on the front. None without error bars, or on a huge table."""
        if not self.has_error_bars:
            return None
        columns = self.name_order
        return chance_on_front(self.losses[:, columns], self.noise[:, columns], self.front)

    def is_surely_as_good(self, row: int, others: Indices) -> Mask:
        """For each of the `others` and each benchmark, whether `row` is no worse beyond the noise."""
        return is_surely_as_good(self.losses, self.noise, row, others)

    def own_gaps(self, t: float) -> dict[str, float]:
        """The most that a gap of t can be on each benchmark, in that benchmark's own units.

        Places have no fixed size, so on the rank scale this is the widest difference between two
        models that are within t of each other. On a log scale it is the logarithm of a ratio.
        """
        if self.scale == "rank":
            gaps = widest_gaps(self._ordered_losses, self.places(t))
            return dict(zip(self.benchmarks, gaps.tolist(), strict=True))
        return {name: t * self.steps[name] for name in self.benchmarks}

    @property
    def places_per_unit(self) -> int:
        """The places from first to last, which are a gap of 1 on the rank scale."""
        return (self.n_ranked or len(self.names)) - 1

    def places(self, gap: float) -> int:
        """A gap on the rank scale as a number of places."""
        # Gaps are whole numbers of places, so rounding down keeps "at most" true.
        return int(min(max(gap, 0.0), 1.0) * self.places_per_unit + 1e-6)

    @cached_property
    def _ordered_losses(self) -> Floats:
        return np.sort(self.losses, axis=0)

    @property
    def diverged(self) -> list[str]:
        """The models that are `excluded` for a loss that blew up."""
        return [name for name, why in self.excluded.items() if why.column and not why.limit]

    @cached_property
    def ruled_out(self) -> dict[str, str]:
        """`excluded`, with each reason in words."""
        return {name: describe.comparison.exclusion(why) for name, why in self.excluded.items()}

    @property
    def reading_notes(self) -> list[Note]:
        """The table's notes, without the questions and the guesses that the user has settled."""
        moved = set(self.benchmarks).symmetric_difference(self.table.benchmarks)
        changed = moved.union(self.changed_directions)

        def is_overruled(note: Note) -> bool:
            is_touched = changed.intersection(note.subject) if note.subject else moved
            is_told = note.kind == "direction" and set(note.subject) <= set(self.given_directions)
            return is_told or (note.kind in ("direction", "roles", "scales") and bool(is_touched))

        asked = {question.key: question for question in self.questions}
        notes = (asked.get(note.key) if note.options else note for note in self.table.note_records)
        return [note for note in notes if note and not is_overruled(note)]

    @property
    def doubts(self) -> list[str]:
        """What may have been misread, as far as the user has not settled it."""
        return sentences(note for note in self.reading_notes if note.doubt)

    @property
    def notes(self) -> list[str]:
        """What was done to the table to compare its models, in sentences."""
        return describe.comparison.notes(self)

    @property
    def all_notes(self) -> list[str]:
        """`notes`, after the guesses that were made in reading the table."""
        return sentences(describe.comparison.all_notes(self))

    @property
    def unit_sentence(self) -> str:
        """What one unit of t means."""
        return describe.amounts.unit_of_t(self)

    def amount(self, gap: float, *, up: bool = True, limit: float | None = None) -> str:
        """A gap between risks, in words. See `describe.amounts.gap`."""
        return describe.amounts.gap(self, gap, up=up, limit=limit)

    def own_amount(self, benchmark: str, gap: float, *, up: bool = True) -> str:
        """A difference between two scores on one benchmark, in words."""
        return describe.amounts.on_benchmark(self, benchmark, gap, up=up)


def covered_corners(comparison: Comparison, rows: Indices, t: float) -> Floats:
    """For each row, the best scores that a model can have while that row is within t of it."""
    signs = np.where(comparison.higher_is_better, -1.0, 1.0)
    if comparison.scale != "rank" and not comparison.logged:
        reach = np.array(list(comparison.own_gaps(t).values()))
        return signs * (comparison.losses[rows] - reach)
    corners = np.empty((len(rows), len(signs)))
    for k, (risks, losses) in enumerate(zip(comparison.risks.T, comparison.losses.T, strict=True)):
        places = np.searchsorted(np.sort(risks), risks[rows] - t - 1e-12)
        corners[:, k] = np.sort(losses)[places]
    return signs * corners
