"""A shortlist and a pick as data frames, for the page and for CSV files."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from paretoscope.core.advice import describe
from paretoscope.core.advice.pick import Pick
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.pareto.dominance import beaten_by, nearest_members


def marked_table(result: Shortlist) -> pd.DataFrame:
    """One row for every model of the table: the shortlist first, then by Pareto rank and mean.

    "gap" is how far the closest member, "stood for by", is behind the model at worst, in the units
    of t; it is 0 where that member is nowhere behind. The chosen scores come last.
    """
    comparison = result.comparison
    risks, members = comparison.risks, result.indices
    names = np.array(comparison.names, dtype=object)
    rows = np.arange(len(names))
    ranks = comparison.pareto_ranks
    listed = np.isin(rows, members)

    closest = rows.copy()
    if not listed.all():
        closest = np.where(listed, rows, nearest_members(risks, members).member)
    differences = risks[closest] - risks
    worst = differences.argmax(axis=1)
    gap = np.maximum(differences[rows, worst], 0.0)
    own_gap = np.maximum(comparison.losses[closest, worst] - comparison.losses[rows, worst], 0.0)
    winner = beaten_by(risks, prefer=members, front=comparison.solver.front)

    order = np.lexsort((risks.mean(axis=1), ranks))
    order = np.concatenate([members, order[~listed[order]]])
    marks = pd.DataFrame(
        {
            "model": names,
            "status": np.select([listed, ranks == 1], ["shortlisted", "stood for"], "beaten"),
            "Pareto rank": pd.array(ranks, dtype="Int64"),
            "stood for by": _texts(names[closest], ~listed),
            "gap": np.where(listed, np.nan, _without_rounding_error(gap)),
            "largest gap on": _texts(np.array(comparison.benchmarks, dtype=object)[worst], gap > 0),
            "gap in its units": np.where(listed, np.nan, _without_rounding_error(own_gap)),
            "beaten by": _texts(names[winner], winner >= 0),
        }
    ).iloc[order]
    if comparison.left_out:
        absent = pd.DataFrame({"model": result.left_out, "status": "left out"})
        marks = pd.concat([marks, absent])
    if comparison.excluded:
        absent = pd.DataFrame({"model": list(comparison.excluded), "status": "ruled out"})
        marks = pd.concat([marks, absent])
    return _with_scores(result, marks.reset_index(drop=True))


def shortlist_table(result: Shortlist) -> pd.DataFrame:
    """One row for each member, best mean first, with its chosen scores."""
    members = result.members
    marks = pd.DataFrame(
        {
            "model": [member.name for member in members],
            "strength": [member.strength for member in members],
            "largest deficit": [member.deficit for member in members],
            "front models stood for": [member.stands_for for member in members],
        }
    )
    return _with_scores(result, marks)


def pick_table(result: Pick) -> pd.DataFrame:
    """Every tested model, those that compete first."""
    models = result.models
    numbers = {
        "mean score": [entry.score for entry in models],
        "behind the pick": [entry.behind for entry in models],
        "± (95%)": [entry.margin for entry in models],
        "chance to be best": [entry.chance_best for entry in models],
        "exponential weight": [entry.weight for entry in models],
    }
    table = pd.DataFrame(
        {
            "model": [entry.name for entry in models],
            "status": [describe.pick.standing(result, entry) for entry in models],
            "items": [entry.items for entry in models],
            **{header: np.array(values, dtype=float) for header, values in numbers.items()},
        }
    )
    if unmatched := result.matching.unmatched:
        table["nearest in the table"] = [unmatched.get(entry.name) or "" for entry in models]
    return table


def _texts(values: NDArray[Any], keep: Mask) -> "pd.Series[Any]":
    return pd.Series(values, dtype="string").where(keep)


def _without_rounding_error(values: Floats) -> Floats:
    """Keep twelve digits, so that 0.4 − 0.3 is shown as 0.1."""
    return np.array([float(f"{value:.12g}") for value in values.tolist()])


def _with_scores(result: Shortlist, marks: pd.DataFrame) -> pd.DataFrame:
    comparison = result.comparison
    scores = comparison.table.scores.loc[marks["model"], list(comparison.benchmarks)]
    scores = scores.set_axis(_free_headers(comparison.benchmarks, list(marks.columns)), axis=1)
    return pd.concat([marks, scores.reset_index(drop=True)], axis=1)


def _free_headers(benchmarks: Sequence[str], ours: Sequence[str]) -> list[str]:
    """The user's headers, with " (score)" added to any that is also one of ours."""
    taken = {*ours, *benchmarks}
    headers = []
    for header in benchmarks:
        if header in ours:
            while header in taken:
                header += " (score)"
            taken.add(header)
        headers.append(header)
    return headers
