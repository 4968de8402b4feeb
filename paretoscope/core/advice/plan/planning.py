"""Planning the next round of tests from a table and the results so far."""

from collections.abc import Iterable, Mapping
from numbers import Integral

import numpy as np

from paretoscope.core.advice.comparison import Comparison, Constraints, Missing, Weights, compare
from paretoscope.core.advice.methods import portfolio_order
from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.defaults import CONFIDENCE, DEFAULT_CANDIDATES, DEFAULT_ROUNDS, DEFAULT_SIZE
from paretoscope.core.errors import InputError
from paretoscope.core.tables import Clusters, ItemResults, ItemSource, TableSource, as_table

from .allocation import allocate, round_size, shares
from .entrants import Entrants, choose_entrants, oddities, results_so_far
from .evidence import weigh
from .names import Matching, match_results
from .posterior import Belief, draw, update
from .prior import Mixture, table_prior
from .record import Candidate, Plan, Stop

MAX_BUDGET = 1_000_000
MAX_CANDIDATES = 200
_MAX_ROUNDS = 100
# Stop early at this chance of being best, or at this expected loss in levels: 0.05 points at most.
_SURE = 0.98
_CLOSE = 0.001
# But not before the choice has results on this many items, or clusters.
_MIN_TO_STOP = 10
_ITEMS_PER_LISTED = 15
# A model without results is chosen only with this chance of beating the best one that has some.
_UNTESTED_LEAD = 0.8


def plan(
    table: TableSource,
    results: ItemSource | None = None,
    *,
    budget: int | None = None,
    size: int = DEFAULT_CANDIDATES,
    rounds: int = DEFAULT_ROUNDS,
    max_items: int | None = None,
    clusters: Clusters | None = None,
    higher_is_better: bool | None = None,
    weights: Weights | None = None,
    missing: Missing = "estimate",
    benchmarks: Iterable[str] | None = None,
    higher: Iterable[str] = (),
    lower: Iterable[str] = (),
    scale: str = "auto",
    limit: Iterable[str] = (),
    keep: Iterable[str] = (),
    exclude: Iterable[str] = (),
    log: Iterable[str] = (),
    tolerance: Mapping[str, object] | Iterable[str] = (),
) -> Plan:
    """Say which models to run on how many more items of your task, or which model to use.

    Shuffle your items once and run every model on them in that order. Then call this again with
    all the results so far. The same table and results always give the same plan.

    Parameters
    ----------
    table
        A DataFrame, a table from `read_table`, or a file's path or bytes.
    results
        The results so far, in any form that `read_items` takes: for example one row a model and
        one column an item, empty where not run. They may be pass or fail, ratings or other scores.
    budget
        The evaluations (one model on one item) to spend in all, those in `results` included.
        Without one, the plan decides on the results that there are, and asks for no more.
    size
        How many of the recommended models to consider. Models with results are always considered.
    rounds
        How many equal parts to spend the budget in.
    max_items
        How many items you have. No model is asked to run more.
    clusters
        Which items belong together, such as the questions on one passage. See `read_items`.
    higher_is_better
        The results' direction. By default it is as `read_items` guessed.
    weights, missing, benchmarks, higher, lower, scale, limit, keep, exclude, log, tolerance
        As in `recommend`.

    Returns
    -------
    Plan
        The next round, and the model to use if you stopped now with its chance of being the best.

    Examples
    --------
    >>> sum(plan(b"model,a,b\\nA,90,60\\nB,60,85\\n", budget=200).next.values())
    40
    >>> plan(b"model,a,b\\nA,90,60\\nB,60,85\\n", b"model,q1,q2,q3\\nA,1,0,0\\nB,1,1,1\\n").choice
    'B'
    """
    comparison = compare(
        as_table(table),
        benchmarks=benchmarks,
        higher=higher,
        lower=lower,
        scale=scale,
        constraints=Constraints.of(
            limit=limit, keep=keep, exclude=exclude, log=log, tolerance=tolerance
        ),
        weights=weights,
        missing=missing,
    )
    return plan_from(
        comparison,
        results_so_far(results, comparison, clusters),
        budget=budget,
        size=size,
        rounds=rounds,
        max_items=max_items,
        higher_is_better=higher_is_better,
    )


def plan_from(
    comparison: Comparison,
    results: ItemResults | None,
    *,
    budget: int | None = None,
    size: int = DEFAULT_CANDIDATES,
    rounds: int = DEFAULT_ROUNDS,
    max_items: int | None = None,
    higher_is_better: bool | None = None,
) -> Plan:
    """Plan from a comparison and results that are read already. See `plan`."""
    if budget is not None:
        budget = _whole_number(budget, "budget", MAX_BUDGET)
    size = _whole_number(size, "number of candidates", MAX_CANDIDATES)
    rounds = _whole_number(rounds, "number of rounds", _MAX_ROUNDS)
    if max_items is not None:
        max_items = _whole_number(max_items, "number of items", MAX_BUDGET)
    higher = _direction(higher_is_better, results)
    matching = match_results(results, comparison) if results else Matching((), {}, {})
    entrants = choose_entrants(
        comparison, portfolio_order(comparison, size), results, matching, higher=higher
    )

    prior = table_prior(comparison, entrants.rows, len(entrants.names) - len(entrants.rows))
    evidence = weigh(entrants.scores, entrants.clusters, is_rate=entrants.is_rate)
    belief = update(prior, evidence)
    levels = draw(belief)
    choice = _choice(belief, levels, entrants.counts) if entrants.counts.any() else entrants.leader
    chances = np.bincount(levels.argmax(axis=1), minlength=len(entrants.names)) / len(levels)

    used = int(np.count_nonzero(~np.isnan(results.scores))) if results else 0
    evaluations, next_round, n_rounds = round_size(budget, used, rounds) if budget else (0, 0, 0)
    stop = _reason_to_stop(entrants, levels, choice, budget, used)
    more = np.zeros(len(entrants.names), dtype=np.intp)
    if budget and stop is None:
        room = np.maximum((max_items or budget) - entrants.counts, 0)
        # The user expects to see the models that she keeps, and those at the head of the list.
        n_first = max(len(comparison.kept), min(DEFAULT_SIZE, evaluations // _ITEMS_PER_LISTED))
        untested = np.flatnonzero(entrants.counts[:n_first] == 0)
        more = allocate(
            shares(levels, choice), entrants.counts, evaluations, room=room, first=untested
        )
        stop = None if more.any() else "items"

    scores = evidence.to_scores(levels) if entrants.counts.any() else None
    return Plan(
        comparison=comparison,
        candidates=_candidates(entrants, choice, chances, more, scores),
        expected_loss=None
        if scores is None
        else float((scores.max(axis=1) - scores[:, choice]).mean()),
        stop=stop,
        budget=budget,
        used=used,
        round=next_round,
        rounds=n_rounds,
        size=size,
        max_rounds=rounds,
        max_items=max_items,
        results=results,
        matching=matching,
        entrants=entrants,
        higher_is_better=higher,
        pairing=evidence.pairing,
        clustering=evidence.clustering,
        oddities=oddities(entrants, prior),
        gaps_favour=_choice_if_gaps_fail(entrants, prior, choice, is_final=stop is not None),
    )


def _whole_number(value: object, what: str, most: int) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise InputError(f"The {what} must be a whole number from 1 to {most:,}, not {value!r}.")
    return int(value)


def _direction(higher_is_better: object, results: ItemResults | None) -> bool:
    """Whether higher results are better: as the user says, or else as was guessed from `results`."""
    if higher_is_better is None:
        return results.higher_is_better if results else True
    if not isinstance(higher_is_better, int | np.integer | np.bool_) or higher_is_better not in (
        0,
        1,
    ):
        raise InputError(f"higher_is_better must be True or False, not {higher_is_better!r}.")
    return bool(higher_is_better)


def _choice(belief: Belief, levels: Floats, counts: Indices) -> int:
    """The best of the tested models on average, unless an untested one is likely to be better."""
    tested = int(np.where(counts > 0, belief.mean, -np.inf).argmax())
    best = int(belief.mean.argmax())
    return best if np.mean(levels[:, best] > levels[:, tested]) >= _UNTESTED_LEAD else tested


def _reason_to_stop(
    entrants: Entrants, levels: Floats, choice: int, budget: int | None, used: int
) -> Stop | None:
    if len(entrants.names) == 1:
        return "alone"
    behind = levels.max(axis=1) - levels[:, choice]
    if entrants.n_separate_items(choice) >= _MIN_TO_STOP:
        if np.mean(behind == 0) >= _SURE:
            return "sure"
        if behind.mean() <= _CLOSE:
            return "close"
    if budget is None:
        return "no budget"
    return "budget" if used >= budget else None


def _choice_if_gaps_fail(
    entrants: Entrants, prior: Mixture, choice: int, *, is_final: bool
) -> str | None:
    """Who would be chosen if skipped items had the worst result, if the choice skipped some."""
    is_skipped = entrants.skipped(is_final=is_final)
    if not is_skipped[choice].any():
        return None
    failed = np.where(is_skipped, np.nanmin(entrants.scores), entrants.scores)
    belief = update(prior, weigh(failed, entrants.clusters, is_rate=entrants.is_rate))
    other = _choice(belief, draw(belief), entrants.counts)
    return None if other == choice else entrants.names[other]


def _candidates(
    entrants: Entrants, choice: int, chances: Floats, more: Indices, scores: Floats | None
) -> tuple[Candidate, ...]:
    """`scores` are draws of the candidates' mean results, or None before any result."""
    figures = np.full((5, len(entrants.names)), np.nan)
    if scores is not None:
        # A thousand draws, spread over the mixture's parts, are enough for an interval.
        leads = scores[::4] - scores[::4, [choice]]
        means, estimates = entrants.means, scores.mean(axis=0)
        low, high = np.quantile(leads, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2], axis=0)
        lead = estimates - estimates[choice]
        figures = np.array(
            [entrants.as_written(means), entrants.as_written(estimates), lead, low, high]
        )
    order = sorted(range(len(chances)), key=lambda at: (at != choice, -chances[at]))
    return tuple(
        Candidate(
            entrants.names[at],
            int(entrants.counts[at]),
            int(more[at]),
            float(chances[at]),
            *(None if np.isnan(figure) else figure for figure in figures[:, at].tolist()),
        )
        for at in order
    )
