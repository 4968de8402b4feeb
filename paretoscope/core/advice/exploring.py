"""The geometry of a user's table: who stands in for whom, and how far a model is from the front."""

import re
from dataclasses import dataclass, replace

import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.caching import Cache, cached_property
from paretoscope.core.defaults import Effort
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.cover import Cover
from paretoscope.core.pareto.dominance import by_mean, nearest_rows, top_by_mean
from paretoscope.core.pareto.mixtures import NeverBest, Win, never_best, winning_ranges
from paretoscope.core.pareto.subsets import Subsets, best_subsets, rank_correlations
from paretoscope.core.pareto.tradeoffs import relations
from paretoscope.core.phrases import quoted, suggestion

from .comparison import Comparison

ScoreRange = tuple[str, float, float]
"""A benchmark, with the lowest and the highest score that a model may have on it."""

MAX_MODELS = 5000
"""On more than three benchmarks, only this many models are explored: the best on average."""
# Stand-ins are found for as many models as this many comparisons of two scores allow.
_MAX_COMPARISONS = 4_000_000
_MAX_ORDERED_MODELS = 1000
_MAX_KEPT_CELLS = 8_000_000
_MIN_TO_CORRELATE = 5
# Two weighted sums that differ by less than this share of their terms' size differ by rounding alone.
_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class StandIns:
    """A cover, and for each of `rows` its nearest `member` and how far behind that is at worst.

    The rows are the other models of the front and then the beaten ones, or on a large table the
    best of them on average.
    """

    cover: Cover
    rows: Indices
    member: Indices
    gaps: Floats


@dataclass(frozen=True)
class Pair:
    """Two benchmarks, and the correlation between their rankings."""

    one: str
    other: str
    correlation: float


@dataclass(frozen=True, eq=False)
class Place:
    """Where one model stands.

    `better` are the rows that beat it everywhere, best on average first. Gaining more than `depth` on
    every benchmark puts it on the front, and so does gaining more than `gains[k]` on benchmark k
    alone, in that benchmark's own units. A model of the front stays there while it loses less than
    `margin` on every benchmark. `places` count from 1 among `n_models`, and `is_tied` marks the shared ones.
    """

    better: Indices
    n_worse: int
    depth: float
    margin: float
    gains: Floats
    places: Indices
    is_tied: Mask
    n_models: int


def needs_thinning(n_models: int, n_benchmarks: int) -> bool:
    """Whether only the `MAX_MODELS` best of so many models are explored."""
    return n_benchmarks > 3 and n_models > MAX_MODELS


def place_of(comparison: Comparison, row: int, among: Mask) -> Place:
    """Compare the model in this `row` with those that `among` marks."""
    risks, losses = comparison.risks, comparison.losses
    related, others = relations(risks, row), among & (np.arange(len(risks)) != row)
    better = by_mean(risks, np.flatnonzero(related.better & among))
    leads = risks[others] - risks[row]
    return Place(
        better=better,
        n_worse=int((related.worse & among).sum()),
        depth=float((risks[row] - risks[better]).min(axis=1).max(initial=0.0)),
        margin=float(leads.max(axis=1).min()) if len(leads) else 0.0,
        gains=(losses[row] - losses[better]).max(axis=0, initial=0.0),
        places=1 + (leads < 0).sum(axis=0),
        is_tied=(leads == 0).any(axis=0),
        n_models=1 + len(leads),
    )


def find_model(comparison: Comparison, text: str) -> Indices:
    """The rows whose names hold each word of `text`: the closest match, then the best on average."""
    words = text.casefold().split()
    folded = comparison.cache.get("folded", lambda: [one.casefold() for one in comparison.names])
    rows = [row for row, name in enumerate(folded) if all(word in name for word in words)]
    if not rows:
        why = " It is ruled out." if text in comparison.excluded else ""
        why = " It lacks a score." if text in comparison.left_out else why
        hint = why or suggestion(text, comparison.names[:MAX_MODELS])
        raise InputError(f"No model that is compared has {quoted(text)} in its name.{hint}")
    ranked = by_mean(comparison.risks, np.array(rows, dtype=np.intp)).tolist()
    whole = re.compile(rf"(?<![^\W_]){re.escape(text.casefold())}(?![^\W_])")
    ranked.sort(key=lambda row: (comparison.names[row] != text, not whole.search(folded[row])))
    return np.array(ranked, dtype=np.intp)


@dataclass(frozen=True, eq=False)
class Exploration:
    """The models of `table` that `is_chosen` marks, on the `benchmarks`."""

    table: Comparison
    benchmarks: frozenset[str]
    is_chosen: Mask

    @cached_property
    def cache(self) -> Cache:
        """Costly results about these models, which are dropped with them."""
        return Cache(24)

    @cached_property
    def everyone(self) -> Comparison:
        """Every model, chosen or not, on the benchmarks."""
        names = [name for name in self.table.benchmarks if name in self.benchmarks]
        return self.table if len(names) == len(self.table.benchmarks) else self.table.on(names)

    @cached_property
    def chosen(self) -> Comparison:
        """All the chosen models, however many."""
        return (
            self.everyone.among(np.flatnonzero(self.is_chosen))
            if self.is_thinned
            else self.comparison
        )

    @cached_property
    def comparison(self) -> Comparison:
        """The chosen models or, if `is_thinned`, the best of them. Then its front is a part of the true one.

        That holds because whatever beats a model is also better on average.
        """
        everyone, rows = self.everyone, self._rows
        return everyone if len(rows) == len(everyone.names) else everyone.among(rows)

    @cached_property
    def _rows(self) -> Indices:
        rows = np.flatnonzero(self.is_chosen)
        if not len(rows):
            raise InputError(
                "No model lies in all the marked ranges. Show all models, or widen a range."
            )
        if self.is_thinned:
            return np.sort(rows[top_by_mean(self.everyone.risks[rows], MAX_MODELS)])
        return rows

    @cached_property
    def is_thinned(self) -> bool:
        return needs_thinning(int(self.is_chosen.sum()), len(self.benchmarks))

    @cached_property
    def ranked(self) -> Indices:
        """The rows of `comparison`: the front and then the others, each best on average first."""
        comparison = self.comparison
        rows = by_mean(comparison.risks, np.arange(len(comparison.names)))
        return rows[np.argsort(~comparison.solver.front[rows], kind="stable")]

    @property
    def front(self) -> Indices:
        """The rows of the front, best on average first."""
        return self.ranked[: len(self.comparison.front)]

    def column(self, name: str) -> tuple[Floats, Mask]:
        """The values of `comparison`'s models in any column of the table, and which are estimates."""
        table = self.table
        if name in table.benchmarks:
            k = table.benchmarks.index(name)
            return table.scores[self._rows, k], table.is_estimated[self._rows, k]
        values = self.cache.get(
            ("column", name),
            lambda: table.table.scores[name].reindex(self.comparison.names).to_numpy(float),
        )
        return values, np.zeros(len(values), dtype=bool)

    def stand_ins(self, t: float, effort: Effort) -> StandIns:
        """The smallest cover found at `t`, and whom each of its members stands in for."""
        risks, cover = self.comparison.risks, self.comparison.solver.cover(t, effort=effort)
        is_member = np.isin(self.ranked, cover.indices)
        members = self.ranked[is_member]
        rows = self.ranked[~is_member][: max(_MAX_COMPARISONS // risks[members].size, 20)]
        nearest = nearest_rows(risks[members], risks[rows])
        return StandIns(cover, rows, members[nearest.member], np.maximum(nearest.gap, 0))

    @cached_property
    def leaders_weakest(self) -> str:
        """The benchmark on which the model that is best on average is furthest behind."""
        everyone = self.everyone
        behind = everyone.risks[everyone.risks.mean(axis=1).argmin()] - everyone.best_risks
        return everyone.benchmarks[int(behind.argmax())]

    def share_of(self, benchmark: str) -> float:
        """The share that the user's weights give to one benchmark."""
        weights = self.everyone.weight_array
        return float(weights[self.everyone.benchmarks.index(benchmark)] / weights.sum())

    def mixture(self, benchmark: str, w: float) -> Floats:
        """Weights with the share `w` on one benchmark. The others keep the user's proportions."""
        is_it = np.array(self.everyone.benchmarks) == benchmark
        if is_it.all():
            return np.ones(1)
        others = np.where(is_it, 0.0, self.everyone.weight_array)
        if not others.any():
            others = np.where(is_it, 0.0, 1.0)
        return np.where(is_it, w, (1 - w) * others / others.sum())

    def behind(self, benchmark: str, w: float) -> Floats:
        """How far each model is behind the best one, on that mixture. Ties are exactly equal."""
        weights = self.mixture(benchmark, w)
        risks = self.comparison.risks @ weights
        order = np.argsort(risks)
        rising = risks[order]
        noise = _ROUNDING * (np.abs(rising[1:]) + np.abs(self.comparison.best_risks) @ weights)
        is_new = np.r_[True, np.diff(rising) > noise]
        risks[order] = rising[is_new][np.cumsum(is_new) - 1]
        return np.asarray(risks - rising[0])

    def wins(self, benchmark: str) -> list[Win]:
        """The best model at each w of `benchmark`. Of models that tie, it is the first in `ranked`."""

        def find() -> list[Win]:
            at_zero, at_one = (self.behind(benchmark, w)[self.front] for w in (0, 1))
            found = winning_ranges(at_zero, at_one)
            return [replace(win, row=int(self.front[win.row])) for win in found]

        return self.cache.get(("wins", benchmark), find)

    @property
    def knows_never_best(self) -> bool:
        """Whether `never_best` has been worked out, and so costs nothing."""
        return "never_best" in vars(self)

    @cached_property
    def never_best(self) -> NeverBest:
        return never_best(self.comparison.risks, self.front)

    @cached_property
    def subsets(self) -> Subsets:
        """Its columns count in `comparison.name_order`, and its points in `solver.distinct`."""
        return best_subsets(self.comparison.risks_by_name[self.comparison.solver.distinct])

    @cached_property
    def correlations(self) -> Floats:
        """How alike each two benchmarks order the models."""
        return rank_correlations(self.comparison.risks)

    @cached_property
    def alike_order(self) -> list[int]:
        """The benchmarks' places, in an order that puts like ones side by side."""
        if len(self.correlations) < 3:
            return list(range(len(self.correlations)))
        distances = 1 - self.correlations[np.triu_indices(len(self.correlations), 1)]
        return [int(at) for at in leaves_list(linkage(distances.clip(min=0), "average"))]

    @cached_property
    def front_correlations(self) -> Floats | None:
        """The same among the front's models, or None if they are too few to tell."""
        comparison = self.comparison
        # On two benchmarks, any two different models of the front trade one for the other.
        enough = _MIN_TO_CORRELATE if len(comparison.benchmarks) > 2 else 2
        if len(comparison.solver.distinct) < enough:
            return None
        return rank_correlations(comparison.risks[comparison.front])

    @property
    def most_alike(self) -> Pair | None:
        """The two benchmarks that order all models most alike, if any two agree."""
        return self._strongest(self.correlations, 1)

    @property
    def trade_off(self) -> Pair | None:
        """The two benchmarks that order the front most oppositely, if any two disagree."""
        found = self.front_correlations
        return None if found is None else self._strongest(found, -1)

    def _strongest(self, correlations: Floats, sign: int) -> Pair | None:
        strengths = np.triu(sign * correlations, 1)
        if strengths.max() < 1e-9:
            return None
        one, other = divmod(int(strengths.argmax()), len(strengths))
        names = self.comparison.benchmarks
        return Pair(names[one], names[other], float(correlations[one, other]))


class Explorations:
    """One table's explorations, kept while its sliders move."""

    def __init__(self, table: Comparison) -> None:
        self.table = table
        # Each holds a copy of the table, so a large table keeps few.
        self._kept = Cache(min(max(_MAX_KEPT_CELLS // table.risks.size, 2), 64))
        self._ends = Cache(256)

    @cached_property
    def order(self) -> tuple[str, ...]:
        """The benchmarks, each time the one that brings the front on those so far nearest to the whole.

        Once nothing is missing, the rest follow in the table's order.
        """
        table = self.table
        best = table.among(np.sort(top_by_mean(table.risks, _MAX_ORDERED_MODELS)))
        found = best_subsets(best.risks_by_name[best.solver.distinct], nested=True).best[-1]
        first = [table.benchmarks[table.name_order[at]] for at in found.columns]
        return tuple(dict.fromkeys([*first, *table.benchmarks]))

    def on_first(
        self, n: int, ranges: tuple[ScoreRange, ...] = (), *, in_table_order: bool = False
    ) -> Exploration:
        """The models whose scores lie in the `ranges`, on the first `n` benchmarks."""
        table = self.table
        is_all = n >= len(table.benchmarks)
        names = frozenset((table.benchmarks if in_table_order or is_all else self.order)[:n])

        def make() -> Exploration:
            is_chosen = np.ones(len(table.names), dtype=bool)
            for name, low, high in ranges:
                if name in table.benchmarks:
                    scores = table.scores[:, table.benchmarks.index(name)]
                    is_chosen &= (low <= scores) & (scores <= high)
            return Exploration(table, names, is_chosen)

        return self._kept.get((names, ranges), make)

    def ends(self, name: str) -> tuple[float, float]:
        """The worst and the best value of any column. A score that has diverged does not count."""

        def find() -> tuple[float, float]:
            table = self.table
            if name in table.benchmarks:
                worst, best = table.usual_ends[:, table.benchmarks.index(name)].tolist()
                return worst, best
            values = table.table.scores[name].reindex(table.names).to_numpy(float)
            known = values[np.isfinite(values)]
            return (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)

        return self._ends.get(name, find)
