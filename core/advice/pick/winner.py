"""Picking the winner of a shortlist from results on the user's own items."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.learning import exponential_weights, temperature
from paretoscope.core.phrases import named, suggestion
from paretoscope.core.tables import ItemResults, Source, read_items

from .evidence import (
    CONFIDENCE,
    RESAMPLES,
    Gaps,
    chance_best,
    items_needed,
    level_field,
    paired_gaps,
)
from .names import Matching, match_names

PRIORS = ("uniform", "leaderboard")
DELTA = 0.05


@dataclass(frozen=True)
class Entry:
    """One tested model. Only those that compete have a `chance_best`, a `prior` and a `weight`.

    `score` is its mean on the items that count, of which it has `items`. `behind` is its gap to
    the choice on those items, negative if it is ahead, give or take `margin`; `clear` says that
    the gap is more than luck. `status` is "shortlisted", "not shortlisted", "ruled out"
    or "not in the table".
    """

    name: str
    status: str
    items: int
    score: float | None
    behind: float | None
    margin: float | None
    clear: bool
    chance_best: float | None
    prior: float | None
    weight: float | None


@dataclass(frozen=True, eq=False)
class Pick:
    """Pareto ERM's choice and the evidence. `models` has those that compete first, best first.

    `rival` is the competitor that is hardest to tell from the choice, if there is still doubt, and
    `items_needed` a rough total that would do so. `is_rate` says that all scores lie in [0, 1].
    """

    results: ItemResults
    matching: Matching
    models: tuple[Entry, ...]
    among_shortlist: bool
    untested: tuple[str, ...]
    set_aside: tuple[str, ...]
    higher_is_better: bool
    is_rate: bool
    n_items: int
    gaps: str
    prior: str
    temperature: float
    rival: str | None
    items_needed: int | None
    seed: int

    def __repr__(self) -> str:
        return f"Pick({self.choice!r}, needs_more_items={self.needs_more_items})"

    @property
    def choice(self) -> str:
        """The competitor with the best mean on the items."""
        return self.models[0].name

    @property
    def competitors(self) -> list[Entry]:
        """The models that were chosen among, best first."""
        return [entry for entry in self.models if entry.weight is not None]

    @property
    def tied(self) -> list[str]:
        """The competitors that scored the same as the choice."""
        return [entry.name for entry in self.competitors[1:] if entry.behind == 0]

    @property
    def did_better(self) -> list[Entry]:
        """The other tested models that beat the choice on the items both have, best first."""
        return [e for e in self.models if e.weight is None and (e.behind or 0) < 0]

    @property
    def needs_more_items(self) -> bool:
        """Whether some competitor cannot yet be told from the choice."""
        return self.rival is not None

    def to_dict(self) -> dict[str, Any]:
        """The result in plain Python values, as the command prints it with `--json`."""
        return {
            "choice": self.choice,
            "tied": self.tied,
            "weights": {entry.name: entry.weight for entry in self.competitors},
            "chance_best": {entry.name: entry.chance_best for entry in self.competitors},
            "needs_more_items": self.needs_more_items,
            "rival": self.rival,
            "items_needed": self.items_needed,
            "did_better": [entry.name for entry in self.did_better],
            "among_shortlist": self.among_shortlist,
            "untested": list(self.untested),
            "set_aside": list(self.set_aside),
            "unmatched": dict(self.matching.unmatched),
            "respelled": dict(self.matching.respelled),
            "models": [asdict(entry) for entry in self.models],
            "n_items": self.n_items,
            "gaps": self.gaps,
            "layout": self.results.layout,
            "higher_is_better": self.higher_is_better,
            "prior": self.prior,
            "temperature": self.temperature,
            "resamples": RESAMPLES,
            "seed": self.seed,
        }


def pick(
    shortlist: Shortlist,
    results: ItemResults | Source,
    *,
    higher_is_better: bool | None = None,
    prior: str = "uniform",
    seed: int = 0,
) -> Pick:
    r"""Choose among the shortlisted models that have results, or among all if none has.

    >>> from paretoscope.core import shortlist
    >>> two = shortlist(b"model,a,b\nA,100,0\nB,96,50\nD,50,96\nE,0,100\n", 2)
    >>> pick(two, b"model,q1,q2,q3\nB,pass,fail,fail\nD,pass,pass,fail\n")
    Pick('D', needs_more_items=True)
    """
    if prior not in PRIORS:
        raise InputError(f"There is no prior “{prior}”. Use one of: {', '.join(PRIORS)}.")
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"The seed must be a whole number from 0 up, not {seed}.")
    known = shortlist.comparison.table.scores.index.tolist()
    if not isinstance(results, ItemResults):
        results = read_items(results, models=known)
    matching = _matched(results, known)
    names, listed = matching.names, set(shortlist.names)
    higher = results.higher_is_better if higher_is_better is None else bool(higher_is_better)
    losses = 0.0 - results.scores if higher else results.scores

    members = [row for row, name in enumerate(names) if name in listed]
    barred = shortlist.comparison.ruled_out
    entered = np.array(members or [row for row, name in enumerate(names) if name not in barred])
    if not len(entered):
        raise InputError(
            f"Every model with results is ruled out: {named(names)}. Test the shortlist, or lift "
            "the limits and exclusions."
        )
    level = level_field(losses[entered])
    rows, n = entered[level.rows], len(level.items)
    if n == 0:
        raise InputError(
            f"No two of {named(names[row] for row in rows)} have a result on the same item, so "
            "they cannot be compared. Test them on the same items, under the same item names."
        )
    is_rate = bool(np.nanmin(results.scores) >= 0 and np.nanmax(results.scores) <= 1)
    scaled = (level.losses - level.losses.min()) / (1.0 if is_rate else np.ptp(level.losses) or 1.0)
    risks = scaled.mean(axis=1)
    places = _leaderboard_places(shortlist.comparison, [names[row] for row in rows])
    order = np.lexsort((places, np.round(risks - risks.min(), 12)))
    start = 1 / places if prior == "leaderboard" else np.ones(len(rows))
    start = start / start.sum()
    heat = float(temperature(n, len(rows), DELTA))
    weights, chances = exponential_weights(risks, start, heat), chance_best(scaled, seed=seed)

    counted = losses[:, level.items]
    given = np.count_nonzero(~np.isnan(counted), axis=1)
    counted[rows] = level.losses
    gaps = paired_gaps(counted, level.losses[order[0]])
    means = np.nansum(counted, axis=1) / np.where(gaps.shared, gaps.shared, np.nan)
    shares = dict(zip(rows.tolist(), np.c_[chances, start, weights].tolist(), strict=True))
    others = [row for row in np.argsort(gaps.mean, kind="stable").tolist() if row not in shares]
    status = dict.fromkeys(matching.unmatched, "not in the table")
    status |= dict.fromkeys(barred, "ruled out") | dict.fromkeys(listed, "shortlisted")
    clear = gaps.clear
    entries = [
        Entry(
            names[row],
            status.get(names[row], "not shortlisted"),
            int(given[row]),
            _finite(0.0 - means[row] if higher else means[row]),
            _finite(gaps.mean[row]),
            _finite(gaps.margin[row]),
            bool(clear[row]),
            *shares.get(row, (None, None, None)),
        )
        for row in [*rows[order].tolist(), *others]
    ]
    rival = _hardest_rival(gaps, rows[order], chances[order])
    tested = set(names)
    return Pick(
        results=results,
        matching=matching,
        models=tuple(entries),
        among_shortlist=bool(members),
        untested=tuple(name for name in shortlist.names if name not in tested),
        set_aside=tuple(names[row] for row in np.setdiff1d(entered, rows)),
        higher_is_better=higher,
        is_rate=is_rate,
        n_items=n,
        gaps=level.treatment,
        prior=prior,
        temperature=heat,
        rival=None if rival is None else names[rival],
        items_needed=None if rival is None else items_needed(gaps, rival),
        seed=int(seed),
    )


def _matched(results: ItemResults, known: list[str]) -> Matching:
    matching = match_names(results.names, known)
    if len(matching.unmatched) == len(results.names):
        near = [
            f" For “{name}”, the nearest is “{other}”."
            for name, other in matching.unmatched.items()
            if other
        ]
        raise InputError(
            f"No model in the results is in the table: they name {named(results.names)}."
            f"{''.join(near[:5]) or suggestion(results.names[0], known)} "
            f"Use the table's names, such as {named(known[:2])}."
        )
    return matching


def _leaderboard_places(comparison: Comparison, names: list[str]) -> Floats:
    """Places from 1 by mean benchmark risk. Equals share one; models without a risk come last."""
    totals = (comparison.risks - comparison.best_risks).sum(axis=1) / (comparison.span or 1.0)
    by_name = dict(zip(comparison.names, np.round(totals, 12).tolist(), strict=True))
    own = np.array([by_name.get(name, np.inf) for name in names])
    return (1 + np.searchsorted(np.sort(own), own)).astype(np.float64)


def _hardest_rival(gaps: Gaps, rows: NDArray[np.intp], chances: Floats) -> int | None:
    """Of the competitors after the first, the one in doubt that needs the most items."""
    doubtful = rows[1:][~gaps.clear[rows[1:]]]
    if not len(doubtful):
        return None if chances[0] >= CONFIDENCE else int(rows[1 + chances[1:].argmax()])
    return max(doubtful.tolist(), key=lambda row: items_needed(gaps, row) or np.inf)


def _finite(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None
