"""Every model's standing against a shortlist: why it is in the list, or why not."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from paretoscope.core.advice.comparison import lacking_cells
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.dominance import beaten_by, gaps, nearest_members
from paretoscope.core.phrases import suggestion

from .shortlist import everywhere

STATUSES = ("shortlisted", "stood for", "beaten", "left out", "ruled out")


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
            "status": np.array(STATUSES)[np.where(listed, 0, np.where(ranks == 1, 1, 2))],
            "Pareto rank": pd.array(ranks, dtype="Int64"),
            "stood for by": _texts(names[closest], ~listed),
            "gap": np.where(listed, np.nan, _tidy(gap)),
            "largest gap on": _texts(np.array(comparison.benchmarks, dtype=object)[worst], gap > 0),
            "gap in its units": np.where(listed, np.nan, _tidy(own_gap)),
            "beaten by": _texts(names[winner], winner >= 0),
        }
    ).iloc[order]
    if comparison.left_out:
        absent = pd.DataFrame({"model": result.left_out, "status": "left out"})
        marks = pd.concat([marks, absent])
    if comparison.ruled_out:
        absent = pd.DataFrame({"model": list(comparison.ruled_out), "status": "ruled out"})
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


def explain(result: Shortlist, name: str) -> str:
    """Answer "why is my model not in the list?"."""
    comparison = result.comparison
    if name in comparison.ruled_out:
        return f"{name} is not compared: {comparison.ruled_out[name]}."
    if name in comparison.left_out:
        cells = lacking_cells(comparison.table, name, comparison.left_out[name])
        return f"{name} is left out: {cells}. Fill that in, or drop the column, to compare it."
    if name not in comparison.names:
        hint = suggestion(name, comparison.table.scores.index) or " Check its spelling."
        raise InputError(f"The table has no model “{name}”.{hint}")
    row = comparison.names.index(name)
    if row in result.indices:
        member = next(member for member in result.members if member.row == row)
        role = "is in the list to use up the budget" if member.filled else "is in the list"
        if row in comparison.kept:
            role = "is in the list because you keep it"
        return f"{name} {role}. It is {member.strength}, and {member.deficit}."

    risks, members = comparison.risks, result.indices
    winner = int(beaten_by(risks, prefer=members, rows=[row], front=comparison.solver.front)[0])
    if winner < 0:
        return f"{name} is on the Pareto front: no model beats it. {_stand_in(result, row)}"
    how = f"better on {comparison.benchmarks[0]}"
    if len(comparison.benchmarks) > 1:
        how = f"at least as good {everywhere(comparison.benchmarks)} and better on at least one"
    beaten = f"{name} is beaten by {comparison.names[winner]}, which is"
    if winner in members:
        return f"{beaten} in the list and is {how}."
    return f"{beaten} {how}. {_stand_in(result, row)}"


def _stand_in(result: Shortlist, row: int) -> str:
    comparison = result.comparison
    risks, members = comparison.risks, result.indices
    closest = members[gaps(risks[members], risks[[row]]).argmin()]
    k = int((risks[closest] - risks[row]).argmax())
    own_gap = comparison.losses[closest, k] - comparison.losses[row, k]
    opening = f"In the list, {comparison.names[closest]} stands for it"
    if own_gap <= 0:
        return f"{opening}, and is at least as good {everywhere(comparison.benchmarks)}."
    benchmark = comparison.benchmarks[k]
    amount = comparison.own_amount(benchmark, own_gap)
    if comparison.scale != "raw":
        amount += f" ({comparison.amount(risks[closest, k] - risks[row, k])})"
    return f"{opening}, and is at worst {amount} behind it, on {benchmark}."


def _texts(values: NDArray[Any], keep: NDArray[np.bool_]) -> "pd.Series[Any]":
    return pd.Series(values, dtype="string").where(keep)


def _tidy(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Drop what subtraction leaves in the last digits: 0.4 − 0.3 is shown as 0.1."""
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
