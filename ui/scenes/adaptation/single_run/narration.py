"""One sentence for each step of a run."""

import numpy as np

from paretoscope.core.arrays import Mask
from paretoscope.core.invariance.experiment import Run, RunRound
from paretoscope.core.phrases import count
from paretoscope.ui import theme
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.adaptation.words import TWO_STAGE, excess_text

from .figures import CandidateRows

_MAX_NAMED = 4


def at_start(rows: CandidateRows, run: Run) -> str:
    best = _name(rows, int(run.candidate_excess.argmin()))
    return f"Of {len(rows.names)} candidates the best is {best}, which the estimator cannot see."


def after_guard(rows: CandidateRows, run: Run) -> str:
    accepted = _names(rows, run.accepted) or "no candidate"
    return f"The guard accepts those near the target's own fit: {accepted}."


def after_round(rows: CandidateRows, rounds_done: tuple[RunRound, ...]) -> str:
    latest = rounds_done[-1]
    members = _names(rows, latest.members)
    if latest.members.sum() == 1:
        return f"Only {members} is left, so there is nobody to drop."
    blends = f"Round {len(rounds_done)} blends {members}"
    if latest.dropped.any():
        return f"{blends}, and drops {_names(rows, latest.dropped)}: too far from the blend."
    return f"{blends}. All are near the blend, so nobody is dropped."


def at_end(rows: CandidateRows, run: Run) -> str:
    if not run.rounds:
        return f"No candidate passed the guard, so {TWO_STAGE} falls back to target only."
    result = _names(rows, run.chosen)
    if run.chosen.sum() > 1:
        result = f"a blend of {result}"
    compares = "beats" if run.excess < run.target_only_excess else "loses to"
    return (
        f"The result is {result}. It {compares} target only, "
        f"{excess_text(run.excess)} against {excess_text(run.target_only_excess)}."
    )


def _name(rows: CandidateRows, index: int) -> str:
    return coloured(rows.names[index], theme.INVARIANT if rows.invariant[index] else theme.MUTED)


def _names(rows: CandidateRows, chosen: Mask) -> str:
    """The chosen candidates by name, or only their number if they are many."""
    indices = np.flatnonzero(chosen).tolist()
    if len(indices) > _MAX_NAMED:
        return count(len(indices), "candidate")
    return ", ".join(_name(rows, index) for index in indices)
