"""Where each model stands: against the best on each benchmark, and against a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.pareto.dominance import beaten_by, gaps, nearest_members

from .comparison import Comparison


@dataclass(frozen=True)
class Distance:
    """How far one score is behind another on a benchmark."""

    benchmark: str
    gap: float
    """In the units of t."""
    own_gap: float
    """In the benchmark's own units."""
    ratio: float | None = None
    """The larger score over the smaller, if the benchmark is on a log scale."""
    is_estimated: bool = False


@dataclass(frozen=True)
class Profile:
    """Where a model leads, where it comes `closest` to the best, and where it is `furthest` behind."""

    best_on: list[str]
    is_lead_within_noise: bool
    """Whether some other model may be as good on one of `best_on`, given the error bars."""
    closest: Distance
    furthest: Distance


@dataclass(frozen=True)
class Standing:
    """A model outside a list. `stand_in` is the member that is least far behind it at worst."""

    beaten_by: str | None
    stand_in: str
    stand_in_behind: Distance
    is_surely_beaten: bool
    is_surely_matched: bool
    """Whether `beaten_by`, and `stand_in`, are no worse anywhere even after allowing for noise."""


def profile(comparison: Comparison, row: int) -> Profile:
    """The strengths and weaknesses of the model in this `row`, judged on the scale of t."""
    behind = comparison.risks[row] - comparison.best_risks
    own_behind = comparison.losses[row] - comparison.best_losses
    # Being level with everyone on a constant column is no strength.
    columns = np.flatnonzero(comparison.ranges > 0)
    if not len(columns):
        columns = np.arange(len(behind))

    def distance(column: int) -> Distance:
        benchmark, ratio = comparison.benchmarks[column], None
        if benchmark in comparison.logged:
            share = comparison.losses[row, column] / comparison.best_losses[column]
            ratio = max(share, 1 / share)
        return Distance(
            benchmark,
            behind[column],
            own_behind[column],
            ratio,
            bool(comparison.is_estimated[row, column]),
        )

    leads = columns[(own_behind[columns] == 0) & ~comparison.is_estimated[row, columns]]
    is_sure = True
    if comparison.has_error_bars and len(leads):
        others = np.delete(np.arange(len(comparison.names)), row)
        is_sure = bool(comparison.is_surely_as_good(row, others)[:, leads].all())
    return Profile(
        best_on=[comparison.benchmarks[column] for column in leads],
        is_lead_within_noise=not is_sure,
        closest=distance(columns[behind[columns].argmin()]),
        furthest=distance(int(behind.argmax())),
    )


def standing(comparison: Comparison, members: Indices, row: int) -> Standing:
    """Who beats the model in this `row`, a member if possible, and which member stands for it."""
    risks, losses = comparison.risks, comparison.losses
    winner = int(beaten_by(risks, prefer=members, rows=[row], front=comparison.solver.front)[0])
    stand_in = members[gaps(risks[members], risks[[row]]).argmin()]
    column = int((risks[stand_in] - risks[row]).argmax())
    return Standing(
        beaten_by=comparison.names[winner] if winner >= 0 else None,
        stand_in=comparison.names[stand_in],
        stand_in_behind=Distance(
            comparison.benchmarks[column],
            gap=risks[stand_in, column] - risks[row, column],
            own_gap=losses[stand_in, column] - losses[row, column],
            is_estimated=bool(comparison.is_estimated[[stand_in, row], column].any()),
        ),
        is_surely_beaten=winner >= 0
        and bool(comparison.is_surely_as_good(winner, np.array([row])).all()),
        is_surely_matched=bool(comparison.is_surely_as_good(stand_in, np.array([row])).all()),
    )


def marked_table(comparison: Comparison, members: Indices) -> pd.DataFrame:
    """One row for every model of the table: the members first, then by Pareto rank and mean.

    "gap" is how far the closest member, "stood for by", is behind the model at worst, in the units
    of t; it is 0 where that member is nowhere behind. The chosen scores come last.
    """
    risks = comparison.risks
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
    is_sure = np.ones(len(rows), dtype=bool)
    if comparison.noise.any():
        for row in np.unique(winner[winner >= 0]):
            beaten = np.flatnonzero(winner == row)
            is_sure[beaten] = comparison.is_surely_as_good(row, beaten).all(axis=1)

    order = np.lexsort((risks.mean(axis=1), ranks))
    order = np.concatenate([members, order[~listed[order]]])
    marks = pd.DataFrame(
        {
            "model": names,
            "status": np.select(
                [listed, ranks == 1, is_sure],
                ["shortlisted", "stood for", "beaten"],
                "beaten within noise",
            ),
            "Pareto rank": pd.array(ranks, dtype="Int64"),
            "stood for by": _texts(names[closest], ~listed),
            "gap": np.where(listed, np.nan, _without_rounding_error(gap)),
            "largest gap on": _texts(np.array(comparison.benchmarks, dtype=object)[worst], gap > 0),
            "gap in its units": np.where(listed, np.nan, _without_rounding_error(own_gap)),
            "beaten by": _texts(names[winner], winner >= 0),
        }
    ).iloc[order]
    if comparison.left_out:
        absent = pd.DataFrame({"model": list(comparison.left_out), "status": "left out"})
        marks = pd.concat([marks, absent])
    if comparison.excluded:
        absent = pd.DataFrame({"model": list(comparison.excluded), "status": "ruled out"})
        marks = pd.concat([marks, absent])
    return with_scores(comparison, marks)


def _texts(values: NDArray[Any], keep: Mask) -> "pd.Series[Any]":
    return pd.Series(values, dtype="string").where(keep)


def _without_rounding_error(values: Floats) -> Floats:
    """Keep twelve digits, so that 0.4 − 0.3 is shown as 0.1."""
    return np.array([float(f"{value:.12g}") for value in values.tolist()])


def with_scores(
    comparison: Comparison, marks: pd.DataFrame, *, costs: Sequence[str] = ()
) -> pd.DataFrame:
    """`marks`, which has a column "model", followed by those models' `costs` and chosen scores.

    If the comparison has error bars or estimates, further columns give the former and name the latter.
    """
    table, models = comparison.table, marks["model"]
    columns = list(dict.fromkeys([*costs, *comparison.benchmarks]))
    scores = table.scores.loc[models, columns].reset_index(drop=True)
    rows = pd.Index(comparison.names).get_indexer(pd.Index(models))
    is_compared = rows >= 0
    marks = marks.reset_index(drop=True)
    if comparison.chance_on_front is not None:
        marks["chance on the front"] = np.where(
            is_compared, comparison.chance_on_front[rows], np.nan
        )
    is_estimated = comparison.is_estimated[rows] & is_compared[:, None]
    if is_estimated.any():
        marks["estimated scores"] = [
            ", ".join(compress(comparison.benchmarks, row)) for row in is_estimated.tolist()
        ]
        chosen = list(comparison.benchmarks)
        scores[chosen] = np.where(is_estimated, comparison.scores[rows], scores[chosen])
    errors = table.errors.reindex(index=models, columns=[c for c in columns if c in table.errors])
    scores = pd.concat([scores, errors.add_suffix(" ±").reset_index(drop=True)], axis=1)
    headers = _free_headers(list(scores.columns), list(marks.columns))
    return pd.concat([marks, scores.set_axis(headers, axis=1)], axis=1)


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
