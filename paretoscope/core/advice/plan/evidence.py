"""What the results so far say about the models' levels (see `prior.py`), and how precisely.

Models that ran on the same items err together, which makes their difference surer than either
mean. Items of one cluster err together too, which makes them worth less than their number.
"""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Indices

from .prior import level_to_rate, rate_to_level

# A variance or a correlation is pulled toward its cautious value by this many imagined items.
_IMAGINED_ITEMS = 10
# The correlation within clusters is pulled toward 1 by this many imagined clusters.
_IMAGINED_CLUSTERS = 2
_MAX_PAIRING = 0.9


@dataclass(frozen=True, eq=False)
class Evidence:
    """The results as a Gaussian likelihood of the levels: exp(informationᵀx − xᵀ·precision·x / 2)."""

    precision: Floats
    information: Floats
    is_rate: bool
    centre: float
    spread: float
    """Unless the results are rates, a level x is the mean result centre + spread · x."""
    pairing: float
    """The correlation between two models' results on one item, or on one cluster."""
    clustering: float
    """The correlation between one model's results on two items of a cluster."""

    def to_scores(self, levels: Floats) -> Floats:
        return level_to_rate(levels) if self.is_rate else self.centre + self.spread * levels


def weigh(scores: Floats, clusters: Indices | None, *, is_rate: bool) -> Evidence:
    """`scores` has one row a candidate and one column an item; higher is better, NaN is not run.

    `clusters` numbers each item's cluster from 0, if there are clusters.
    """
    is_run = ~np.isnan(scores)
    counts = is_run.sum(axis=1)
    if not counts.any():
        size = len(scores)
        return Evidence(np.zeros((size, size)), np.zeros(size), is_rate, 0.0, 1.0, 0.0, 0.0)
    totals = scores.sum(axis=1, where=is_run)
    means = totals / np.maximum(counts, 1)
    deviations = np.where(is_run, scores - means[:, None], 0.0)
    freedom = np.maximum(counts - 1, 0)

    centre, spread = float(scores[is_run].mean()), 1.0
    if is_rate:
        # Anscombe's form, so that a few items that all succeed do not mean a perfect model.
        rates = (totals + 3 / 8) / (counts + 3 / 4)
        levels = rate_to_level(rates)
        deviations /= np.sqrt(rates * (1 - rates))[:, None]
    else:
        overall = float(scores[is_run].var()) or 1.0
        spread = float(np.sqrt(_pulled(np.square(deviations).sum(), freedom.sum(), overall)))
        levels = (means - centre) / spread
        deviations /= spread

    # One item's variance, in levels. It is 1 for pass or fail, and often less for other scores.
    variances = np.ones(len(scores))
    if not is_rate or not np.isin(scores[is_run], (0, 1)).all():
        squares = np.square(deviations).sum(axis=1)
        variances = _pulled(squares, freedom, _pulled(squares.sum(), freedom.sum(), 1.0))

    weights, clustering = is_run.astype(float), 0.0
    if clusters is not None:
        deviations, weights, clustering = _by_cluster(deviations, weights, clusters)
    # `roots` turn each cell's deviation into one with a variance of 1.
    roots = np.sqrt(weights / variances[:, None])
    pairing = _pairing(roots * deviations, roots > 0)

    # The inverse of an item's correlation matrix, (1 − ρ)·I + ρ, is (I − shared) / (1 − ρ).
    n_models = np.count_nonzero(roots, axis=0)
    shared = pairing / (1 + np.maximum(n_models - 1, 0) * pairing)
    standardised = roots * (levels[:, None] + deviations)
    precision = np.diag(np.square(roots).sum(axis=1)) - (roots * shared) @ roots.T
    information = (roots * (standardised - shared * standardised.sum(axis=0))).sum(axis=1)
    return Evidence(
        precision / (1 - pairing),
        information / (1 - pairing),
        is_rate,
        centre,
        spread,
        pairing,
        clustering,
    )


def _pulled(total: Floats, count: Floats, cautious: Floats | float) -> Floats:
    """The mean `total / count`, pulled toward a `cautious` value while the count is small."""
    return (total + _IMAGINED_ITEMS * cautious) / (count + _IMAGINED_ITEMS)


def _pairing(residuals: Floats, is_run: np.ndarray) -> float:
    """The mean correlation between two models on the items that both ran."""
    n_others = np.maximum(is_run.sum(axis=0) - 1, 0)
    squares = np.square(residuals).sum(axis=0)
    scale = float(squares @ n_others)
    if scale == 0:
        return 0.0
    products = float((np.square(residuals.sum(axis=0)) - squares).sum())
    n_items = np.count_nonzero(n_others)
    return float(np.clip(products / scale * n_items / (n_items + _IMAGINED_ITEMS), 0, _MAX_PAIRING))


def _by_cluster(
    deviations: Floats, is_run: Floats, clusters: Indices
) -> tuple[Floats, Floats, float]:
    """Each cluster's mean deviation, how many independent items it is worth, and their correlation."""
    n_clusters = int(clusters.max()) + 1
    sizes = np.array([np.bincount(clusters, row, n_clusters) for row in is_run])
    means = np.array([np.bincount(clusters, row, n_clusters) for row in deviations], dtype=float)
    means = means / np.maximum(sizes, 1)

    # One-way analysis of variance, pooled over the models.
    n_seen = np.count_nonzero(sizes, axis=1)
    within_freedom, between_freedom = sizes.sum() - n_seen.sum(), np.maximum(n_seen - 1, 0).sum()
    between_squares = float((sizes * np.square(means)).sum())
    correlation = 1.0
    if within_freedom and between_freedom and deviations.any():
        within = max(float(np.square(deviations).sum()) - between_squares, 0) / within_freedom
        usual_size = sizes.sum() / n_seen.sum()
        between = max(between_squares / between_freedom - within, 0) / usual_size
        correlation = float(
            (between_freedom * between / (between + within) + _IMAGINED_CLUSTERS)
            / (between_freedom + _IMAGINED_CLUSTERS)
        )
    return means, sizes / (1 + np.maximum(sizes - 1, 0) * correlation), correlation
