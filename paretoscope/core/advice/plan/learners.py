"""What the talk's two learners make of the same results: Pareto ERM and exponential weights.

They see only the results, so they need models that ran the same items.
"""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.pareto.learning.learners import exponential_weights, temperature

from .entrants import Entrants

# A model takes part with this many results, or with this share of the most that any has.
_ENOUGH_ITEMS = 30
_ENOUGH_SHARE = 0.25
# The δ of the guarantee that sets the temperature.
_FAILURE_CHANCE = 0.05


@dataclass(frozen=True)
class Learners:
    """Of the models in `weights`, `erm` has the best mean on the `n_items` that all of them ran.

    They are the tested models of the Pareto front or, unless `is_on_front`, all tested models.
    """

    erm: str
    weights: dict[str, float]
    n_items: int
    is_on_front: bool


def run_learners(comparison: Comparison | None, entrants: Entrants) -> Learners | None:
    """None if there are no results, or no item that the models share."""
    counts = entrants.counts
    if not counts.any():
        return None
    # A model with very few results would cut everyone's items down to its own.
    tested = np.flatnonzero(counts >= min(_ENOUGH_ITEMS, _ENOUGH_SHARE * counts.max()))
    on_front, table_means = tested[:0], np.full(len(counts), np.inf)
    if comparison is not None:
        in_table = tested[tested < len(entrants.rows)]
        on_front = in_table[[_is_unbeaten(comparison, row) for row in entrants.rows[in_table]]]
        table_means[in_table] = comparison.risks_by_name[entrants.rows[in_table]].mean(axis=1)
    places = on_front if len(on_front) else tested
    scores = entrants.scores[places]
    scores = scores[:, ~np.isnan(scores).any(axis=0)]
    if not scores.size:
        return None
    span = 1.0 if entrants.is_rate else np.ptp(scores) or 1.0
    risks = np.round((scores.max() - scores).mean(axis=1) / span, 12)
    n_items = scores.shape[1]
    weights = exponential_weights(risks, None, temperature(n_items, len(places), _FAILURE_CHANCE))
    names = [entrants.names[place] for place in places]
    return Learners(
        erm=names[np.lexsort((table_means[places], risks))[0]],
        weights=dict(zip(names, weights.tolist(), strict=True)),
        n_items=n_items,
        is_on_front=bool(len(on_front)),
    )


def _is_unbeaten(comparison: Comparison, row: int) -> bool:
    """This costs far less than finding the whole front."""
    risks = comparison.risks
    return not (risks[(risks <= risks[row]).all(axis=1)] < risks[row]).any()
