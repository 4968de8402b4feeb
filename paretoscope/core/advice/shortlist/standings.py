"""Where one model stands: against the best on each benchmark, and against a shortlist."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.arrays import Indices
from paretoscope.core.pareto.dominance import beaten_by, gaps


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
