"""Picking the winner of a shortlist from results on the user's own items."""

import numpy as np

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.core.arguments import as_choice
from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.defaults import CONFIDENCE, PRIORS
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.learning import exponential_weights, temperature
from paretoscope.core.phrases import named
from paretoscope.core.tables import ItemResults, ItemSource, read_items

from .evidence import Gaps, chance_best, close_gaps, items_needed, paired_gaps
from .names import Matching, match_results
from .record import Entry, GapsFailed, Pick

# The δ of the guarantee that sets the temperature.
_FAILURE_CHANCE = 0.05


def pick(
    shortlist: Shortlist,
    results: ItemSource,
    *,
    higher_is_better: bool | None = None,
    prior: str = "uniform",
    seed: int = 0,
) -> Pick:
    r"""Choose among the shortlisted models that have results, or among all if none has.

    Parameters
    ----------
    shortlist
        The models that compete.
    results
        Their results item by item: a DataFrame, what `read_items` returns, or a file's path or bytes.
        Items in one cluster, such as the questions on one passage, are not taken as independent.
    higher_is_better
        The results' direction. By default it is as `read_items` guessed.
    prior
        Where the exponential weights start: "uniform", or "leaderboard" for 1 / place by mean
        benchmark score. The choice does not depend on it.
    seed
        The seed of the bootstrap that gives each model's chance of being best.

    Returns
    -------
    Pick
        The model with the best mean, how sure that is, and whether more items are needed.

    Examples
    --------
    >>> from paretoscope.core import shortlist
    >>> two = shortlist(b"model,a,b\nA,100,0\nB,96,50\nD,50,96\nE,0,100\n", 2)
    >>> pick(two, b"model,q1,q2,q3\nB,pass,fail,fail\nD,pass,pass,fail\n")
    Pick('D', needs_more_items=True)
    """
    prior = as_choice(prior, PRIORS, "prior")
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"The seed must be a whole number from 0 up, not {seed}.")
    if not isinstance(shortlist, Shortlist):
        raise InputError(
            "A pick needs a list. Pass what recommend(table) or shortlist(table) returns."
        )
    results = read_items(results, models=shortlist.comparison.table.scores.index)
    matching = match_results(results, shortlist.comparison)
    names = matching.names
    higher = as_direction(higher_is_better, results)
    losses = 0.0 - results.scores if higher else results.scores

    entered = _entrants(shortlist, names)
    contest = close_gaps(losses[entered])
    rows, n_items = entered[contest.rows], len(contest.items)
    if n_items == 0:
        raise InputError(
            f"No two of {named(names[row] for row in rows)} have a result on the same item, so "
            "they cannot be compared. Test them on the same items, under the same item names."
        )

    # The bootstrap and the exponential weights both take losses from 0 to 1.
    is_rate = bool(np.nanmin(results.scores) >= 0 and np.nanmax(results.scores) <= 1)
    span = 1.0 if is_rate else np.ptp(contest.losses) or 1.0
    scaled = (contest.losses - contest.losses.min()) / span
    risks = scaled.mean(axis=1)
    places = _leaderboard_places(shortlist.comparison, [names[row] for row in rows])
    best_first = np.lexsort((places, np.round(risks - risks.min(), 12)))
    prior_weights = 1 / places if prior == "leaderboard" else np.ones(len(rows))
    prior_weights = prior_weights / prior_weights.sum()
    weights_temperature = float(temperature(n_items, len(rows), _FAILURE_CHANCE))
    weights = exponential_weights(risks, prior_weights, weights_temperature)
    clusters = _cluster_numbers(results)[contest.items]
    chances = chance_best(scaled, clusters, seed=seed)

    # Every tested model meets the choice, also those that do not compete.
    counted = losses[:, contest.items]
    n_given = np.count_nonzero(~np.isnan(counted), axis=1)
    counted[rows] = contest.losses
    gaps = paired_gaps(counted, contest.losses[best_first[0]], clusters)
    mean_losses = np.nansum(counted, axis=1) / np.where(gaps.shared, gaps.shared, np.nan)
    is_clear, statuses = gaps.is_clear, _statuses(shortlist, matching)

    def entry(row: int, place: int | None = None) -> Entry:
        return Entry(
            name=names[row],
            status=statuses[row],
            items=int(n_given[row]),
            score=_finite(0.0 - mean_losses[row] if higher else mean_losses[row]),
            behind=_finite(gaps.mean[row]),
            margin=_finite(gaps.margin[row]),
            clear=bool(is_clear[row]),
            chance_best=None if place is None else float(chances[place]),
            prior=None if place is None else float(prior_weights[place]),
            weight=None if place is None else float(weights[place]),
        )

    by_gap = np.argsort(gaps.mean, kind="stable")
    competitors = [entry(rows[place], place) for place in best_first]
    others = [entry(row) for row in by_gap[~np.isin(by_gap, rows)]]
    rival = _hardest_rival(gaps, rows[best_first], chances[best_first])
    tested = set(names)
    return Pick(
        results=results,
        matching=matching,
        models=(*competitors, *others),
        among_shortlist=not tested.isdisjoint(shortlist.names),
        untested=tuple(name for name in shortlist.names if name not in tested),
        set_aside=tuple(names[row] for row in np.setdiff1d(entered, rows)),
        higher_is_better=higher,
        is_rate=is_rate,
        n_items=n_items,
        gaps=contest.treatment,
        prior=prior,
        temperature=weights_temperature,
        rival=None if rival is None else names[rival],
        items_needed=None if rival is None else items_needed(gaps, rival),
        seed=int(seed),
        shortlist=tuple(shortlist.names),
        if_gaps_fail=_if_gaps_fail(
            losses[rows[best_first]], [entry.name for entry in competitors], higher
        ),
    )


def as_direction(higher_is_better: object, results: ItemResults | None) -> bool:
    """Whether higher results are better: as the user says, or else as was guessed from `results`."""
    if higher_is_better is None:
        return results.higher_is_better if results else True
    if not isinstance(higher_is_better, int | np.integer | np.bool_) or higher_is_better not in (
        0,
        1,
    ):
        raise InputError(f"higher_is_better must be True or False, not {higher_is_better!r}.")
    return bool(higher_is_better)


def _cluster_numbers(results: ItemResults) -> Indices:
    if results.clusters is None:
        return np.arange(len(results.items))
    return np.unique(results.clusters[list(results.items)].to_numpy(), return_inverse=True)[1]


def _entrants(shortlist: Shortlist, names: tuple[str, ...]) -> Indices:
    """The rows of the shortlisted models or, if none was tested, of all that are not ruled out."""
    listed, excluded = set(shortlist.names), shortlist.comparison.excluded
    rows = [row for row, name in enumerate(names) if name in listed]
    rows = rows or [row for row, name in enumerate(names) if name not in excluded]
    if not rows:
        raise InputError(
            f"Every model with results is ruled out: {named(names)}. Test the shortlist, or lift "
            "the limits and exclusions."
        )
    return np.array(rows)


def _if_gaps_fail(losses: Floats, names: list[str], higher: bool) -> GapsFailed | None:
    """The rows of `losses` are the competitors, the choice first."""
    losses = losses[:, ~np.isnan(losses).all(axis=0)]
    means = np.where(np.isnan(losses), np.nanmax(losses), losses).mean(axis=1)
    winner = int(means.argmin())
    if np.isclose(means[winner], means[0], rtol=1e-12, atol=0):
        return None
    scores = 0.0 - means if higher else means
    return GapsFailed(names[winner], float(scores[winner]), float(scores[0]), losses.shape[1])


def _statuses(shortlist: Shortlist, matching: Matching) -> list[str]:
    status = dict.fromkeys(matching.unmatched, "not in the table")
    status |= dict.fromkeys(shortlist.comparison.excluded, "ruled out")
    status |= dict.fromkeys(shortlist.names, "shortlisted")
    return [status.get(name, "not shortlisted") for name in matching.names]


def _leaderboard_places(comparison: Comparison, names: list[str]) -> Floats:
    """Places from 1 by mean benchmark risk. Equals share one; models without a risk come last."""
    totals = (comparison.risks - comparison.best_risks).sum(axis=1) / (comparison.span or 1.0)
    by_name = dict(zip(comparison.names, np.round(totals, 12).tolist(), strict=True))
    own = np.array([by_name.get(name, np.inf) for name in names])
    return (1 + np.searchsorted(np.sort(own), own)).astype(np.float64)


def _hardest_rival(gaps: Gaps, rows: Indices, chances: Floats) -> int | None:
    """Of the competitors after the first, the one in doubt that needs the most items."""
    doubtful = rows[1:][~gaps.is_clear[rows[1:]]]
    if not len(doubtful):
        return None if chances[0] >= CONFIDENCE else int(rows[1 + chances[1:].argmax()])
    return max(doubtful.tolist(), key=lambda row: items_needed(gaps, row) or np.inf)


def _finite(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None
