"""The models that a plan considers, each with its results so far, and what is odd about those."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.methods import by_mean_then_name, portfolio_order
from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.caching import cached_property
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.dominance import pareto_mask
from paretoscope.core.phrases import named
from paretoscope.core.tables import ItemResults

from .names import Matching
from .options import Failures, PlanOptions
from .prior import Mixture

# Of the tested models, only the best this many are considered.
_MAX_TESTED = 200
# A model has diverged if its median is this many of one item's usual standard deviations behind the best.
_DIVERGED = 15
_MIN_FOR_SPREAD = 5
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
    `prices` are those of one evaluation, and all 1 where the budget counts evaluations.
    """

    names: tuple[str, ...]
    rows: Indices
    is_required: Mask
    """The models that the user named or keeps, which are tested whatever the table says."""
    prices: Floats
    scores: Floats
    clusters: Indices | None
    is_rate: bool
    is_reversed: bool
    not_competing: tuple[str, ...]
    unpriced: list[str]
    """The models of the table that are no candidates because they have no price."""

    @cached_property
    def counts(self) -> Indices:
        return np.count_nonzero(~np.isnan(self.scores), axis=1)

    @property
    def means(self) -> Floats:
        return np.nansum(self.scores, axis=1) / np.where(self.counts > 0, self.counts, np.nan)

    def skipped(self, *, is_final: bool, is_failed: bool) -> Mask:
        """The items that a model lacks although it ran a later one.

        If the results are final, a model that never did badly has skipped all that it lacks.
        An item that no candidate has counts only if some calls are known to have failed.
        """
        is_run = ~np.isnan(self.scores)
        ran_later = np.logical_or.accumulate(is_run[:, ::-1], axis=1)[:, ::-1]
        if is_final and is_run.any():
            is_flawless = ~(self.scores < np.nanmax(self.scores)).any(axis=1)
            ran_later[is_flawless & (self.counts >= _MIN_FLAWLESS)] = True
        return ran_later & ~is_run & (is_run.any(axis=0) | is_failed)

    def n_separate_items(self, at: int) -> int:
        """How many items a model has run, with each cluster counted once."""
        if self.clusters is None:
            return int(self.counts[at])
        return len(np.unique(self.clusters[~np.isnan(self.scores[at])]))

    def as_written(self, scores: Floats) -> Floats:
        """Scores turned back to the direction of the user's file."""
        return _reversed(scores, is_rate=self.is_rate) if self.is_reversed else scores


def choose_entrants(
    comparison: Comparison | None,
    results: ItemResults | None,
    matching: Matching,
    options: PlanOptions,
    *,
    prices: Mapping[str, float] | None,
    higher: bool,
    failures: Failures,
) -> Entrants:
    """The user's own models, those that the table suggests, and the other tested ones."""
    written = results.in_file_order() if results else pd.DataFrame()
    scores = dict(zip(matching.names, written.to_numpy(), strict=True))
    scores = {name: row for name, row in scores.items() if not np.isnan(row).all()}
    required = [*options.own_models, *(comparison.constraints.keep if comparison else ())]
    if prices is not None and (unpriced := [n for n in (*required, *scores) if n not in prices]):
        raise InputError(
            f"There is no price for {named(dict.fromkeys(unpriced))}. Give each a price, or "
            "plan without prices."
        )
    ruled_out = set(comparison.excluded if comparison else ()).difference(required)
    sign = 1 if higher else -1
    allowed = {name: sign * row for name, row in scores.items() if name not in ruled_out}
    out = {*ruled_out, *_too_far_behind(allowed, options.margin), *failures.dropped}
    suggested = _suggested(comparison, options, prices) if comparison else []
    listed = [
        name for name in dict.fromkeys([*required, *suggested, *sorted(allowed)]) if name not in out
    ]
    if not listed:
        raise InputError(
            "There is no model to choose from. Give a table, results or your own candidates, "
            "and with prices, give one for each."
        )

    rows = pd.Index(comparison.names if comparison else ()).get_indexer(pd.Index(listed))
    names = tuple(listed[at] for at in np.argsort(rows < 0, kind="stable"))
    not_run = np.full(written.shape[1], np.nan)
    own_scores = np.array([scores.get(name, not_run) for name in names])
    is_rate = not (own_scores < 0).any() and not (own_scores > 1).any()
    clusters = results.clusters if results else None
    return Entrants(
        names=names,
        rows=rows[rows >= 0],
        is_required=np.array([name in required for name in names]),
        prices=np.array([1.0 if prices is None else prices[name] for name in names]),
        scores=own_scores if higher else _reversed(own_scores, is_rate=is_rate),
        clusters=None if clusters is None else pd.factorize(clusters[written.columns])[0],
        is_rate=is_rate,
        is_reversed=not higher,
        not_competing=tuple(sorted(scores.keys() & out - failures.dropped.keys())),
        unpriced=sorted(set(comparison.names) - prices.keys()) if comparison and prices else [],
    )


def _suggested(
    comparison: Comparison, options: PlanOptions, prices: Mapping[str, float] | None
) -> list[str]:
    """The head of the portfolio and, where cheap is wanted, the best models for their price."""
    if prices is not None:
        priced = [row for row, name in enumerate(comparison.names) if name in prices]
        if not priced:
            return []
        comparison = comparison.among(np.array(priced))
    rows = portfolio_order(comparison, options.size)
    if prices is not None and options.margin:
        by_mean = by_mean_then_name(comparison, np.arange(len(comparison.names)))
        points = np.array(
            [(place, prices[comparison.names[row]]) for place, row in enumerate(by_mean)]
        )
        bargains = by_mean[pareto_mask(points)][: max(options.size // 2, 1)]
        others = rows[~np.isin(rows, bargains)]
        rows = np.concatenate([bargains, others])[: options.size]
    return [comparison.names[row] for row in rows]


def _too_far_behind(scores: Mapping[str, Floats], margin: float) -> Sequence[str]:
    """The models that have diverged, and would flatten the scale, and any beyond `_MAX_TESTED`."""
    medians = {name: np.nanmedian(row) for name, row in scores.items()}
    best_first = sorted(medians, key=lambda name: (-medians[name], name))
    spreads = sorted(
        np.nanstd(row)
        for row in scores.values()
        if np.count_nonzero(~np.isnan(row)) >= _MIN_FOR_SPREAD
    )
    is_rate = all(np.nanmax(np.abs(row)) <= 1 for row in scores.values())
    reach = _DIVERGED * spreads[(len(spreads) - 1) // 2] if spreads and not is_rate else 0
    return [
        name
        for place, name in enumerate(best_first)
        if place >= _MAX_TESTED or 0 < reach < medians[best_first[0]] - medians[name] - margin
    ]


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
