"""The models that a plan considers, each with its results so far, and what is odd about those."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.arguments import as_list
from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.caching import cached_property
from paretoscope.core.tables import Clusters, ItemResults, ItemSource, NoResults, read_items

from .names import Matching
from .prior import Mixture

# Of the tested models that are not recommended, only the best this many are considered.
_MAX_OTHERS = 100
# This many results without one failure, beside items that others ran, suggest that failures are blank.
_MIN_FLAWLESS = 10
# Results oppose the table below this correlation, among at least this many models.
_OPPOSITE = -0.7
_MIN_MODELS = 4
_MAX_STRAY_SHARE = 0.03


@dataclass(frozen=True, eq=False)
class Entrants:
    """The first `len(rows)` of the `names` are these rows of the comparison; it lacks the others.

    `scores` has a column for each item, in the file's order. Higher is better, and NaN is not run.
    `leader` is the model with the best weighted mean in the table.
    """

    names: tuple[str, ...]
    rows: Indices
    leader: int
    scores: Floats
    clusters: Indices | None
    is_rate: bool
    is_reversed: bool
    not_competing: tuple[str, ...]

    @cached_property
    def counts(self) -> Indices:
        return np.count_nonzero(~np.isnan(self.scores), axis=1)

    @property
    def means(self) -> Floats:
        return np.nansum(self.scores, axis=1) / np.where(self.counts > 0, self.counts, np.nan)

    def skipped(self, *, is_final: bool) -> Mask:
        """The items that a model lacks although it ran a later one.

        If the results are final, a model that never did badly has skipped all that it lacks.
        """
        is_run = ~np.isnan(self.scores)
        ran_later = np.logical_or.accumulate(is_run[:, ::-1], axis=1)[:, ::-1]
        if is_final and is_run.any():
            is_flawless = ~(self.scores < np.nanmax(self.scores)).any(axis=1)
            ran_later[is_flawless & (self.counts >= _MIN_FLAWLESS)] = True
        return ran_later & ~is_run & is_run.any(axis=0)

    def n_separate_items(self, at: int) -> int:
        """How many items a model has run, with each cluster counted once."""
        if self.clusters is None:
            return int(self.counts[at])
        return len(np.unique(self.clusters[~np.isnan(self.scores[at])]))

    def as_written(self, scores: Floats) -> Floats:
        """Scores turned back to the direction of the user's file."""
        return _reversed(scores, is_rate=self.is_rate) if self.is_reversed else scores


def results_so_far(
    source: ItemSource | None, comparison: Comparison, clusters: Clusters | None = None
) -> ItemResults | None:
    """Read the results. A template that holds none yet is no error: it is the plan's start."""
    if source is None:
        if clusters is not None and not isinstance(clusters, Mapping):
            as_list(clusters, "clusters", "a name, a mapping or a list")
        return None
    try:
        return read_items(source, models=comparison.table.scores.index, clusters=clusters)
    except NoResults:
        return None


def choose_entrants(
    comparison: Comparison,
    recommended: Indices,
    results: ItemResults | None,
    matching: Matching,
    *,
    higher: bool,
) -> Entrants:
    """The `recommended` rows, and the other tested models that are not ruled out."""
    scores = results.in_file_order().to_numpy() if results else np.empty((0, 0))
    is_rate = not (scores < 0).any() and not (scores > 1).any()
    if not higher:
        scores = _reversed(scores, is_rate=is_rate)
    results_row = {name: at for at, name in enumerate(matching.names)}
    listed = [comparison.names[row] for row in recommended]
    others = results_row.keys() - listed - comparison.excluded.keys()
    others = {name for name in others if not np.isnan(scores[results_row[name]]).all()}
    best_first = sorted(others, key=lambda name: (-np.nanmean(scores[results_row[name]]), name))
    tested = sorted(best_first[:_MAX_OTHERS])

    table_row = {name: row for row, name in enumerate(comparison.names)} if tested else {}
    rows = np.array([*recommended, *(table_row[name] for name in tested if name in table_row)])
    names = (
        *(comparison.names[row] for row in rows),
        *(name for name in tested if name not in table_row),
    )
    own_scores = np.full((len(names), scores.shape[1]), np.nan)
    for at, name in enumerate(names):
        if name in results_row:
            own_scores[at] = scores[results_row[name]]

    clusters = None
    if results and results.clusters is not None:
        clusters = pd.factorize(results.clusters[results.in_file_order().columns])[0]
    behind, columns = comparison.risks[recommended] - comparison.best_risks, comparison.name_order
    mean_risks = behind[:, columns] @ comparison.weight_array[columns]
    return Entrants(
        names=names,
        rows=rows,
        leader=int(mean_risks.argmin()),
        scores=own_scores,
        clusters=clusters,
        is_rate=is_rate,
        is_reversed=not higher,
        not_competing=tuple(
            sorted(results_row.keys() & {*comparison.excluded, *best_first[_MAX_OTHERS:]})
        ),
    )


@dataclass(frozen=True)
class Oddities:
    """Signs that the results were written or read wrongly."""

    are_all_equal: bool = False
    oppose_table: bool = False
    """Whether the models that are best in the table do worst, as if the direction were wrong."""
    strays: tuple[float, ...] = ()
    """A few values outside 0 to 1, among results that are otherwise 0 or 1."""


def oddities(entrants: Entrants, prior: Mixture) -> Oddities:
    values = entrants.as_written(entrants.scores[~np.isnan(entrants.scores)])
    if len(values) < 2:
        return Oddities()
    others = values[~np.isin(values, (0, 1))]
    is_stray = len(others) <= _MAX_STRAY_SHARE * len(values) and not entrants.is_rate
    tested = entrants.counts > 0
    correlation = 0.0
    if tested.sum() >= _MIN_MODELS:
        pairs = [(prior.probabilities @ prior.means)[tested], entrants.means[tested]]
        covariance = np.cov(pairs, aweights=entrants.counts[tested])
        correlation = covariance[0, 1] / (np.sqrt(covariance.diagonal().prod()) or 1.0)
    # With few models even unrelated results can correlate strongly, so ask for more of them.
    is_clear = correlation * np.sqrt(tested.sum()) < -2
    return Oddities(
        are_all_equal=bool(np.ptp(values) == 0),
        oppose_table=bool(correlation < _OPPOSITE and is_clear),
        strays=tuple(np.unique(others).tolist()) if is_stray else (),
    )


def _reversed(scores: Floats, *, is_rate: bool) -> Floats:
    return 1 - scores if is_rate else -scores
