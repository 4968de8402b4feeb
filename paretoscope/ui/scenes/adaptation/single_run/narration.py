"""One sentence for each step of a run."""

import numpy as np

from paretoscope.core.arrays import Mask
from paretoscope.core.invariance.experiment import Run
from paretoscope.core.phrases import count, listed
from paretoscope.ui import theme
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.adaptation.words import TWO_STAGE, excess_text

from .figures import CandidateRows

_MAX_NAMED = 4
_NOTHING_TO_BLEND = "The guard left no candidate, so there is nothing to blend."


def at_start(rows: CandidateRows, run: Run) -> str:
    best = _name(rows, int(run.candidate_excess.argmin()))
    return (
        f"The best of the {len(rows.names)} candidates is {best}. The estimator is not told this."
    )


def after_guard(rows: CandidateRows, run: Run) -> str:
    if not run.accepted.any():
        return "The guard drops every candidate: all are too far from the target's own fit."
    if run.accepted.all():
        return "The guard keeps every candidate: all are near enough to the target's own fit."
    return f"The guard keeps {_names(rows, run.accepted)}, and drops the rest."


def after_first_round(rows: CandidateRows, run: Run) -> str:
    if not run.rounds:
        return _NOTHING_TO_BLEND
    first = run.rounds[0]
    if first.members.sum() == 1:
        return f"Only {_names(rows, first.members)} is left, so it gets all the weight."
    blends = f"The first round blends {count(int(first.members.sum()), 'candidate')}"
    if first.dropped.any():
        return f"{blends}. It drops {_names(rows, first.dropped)} as too far from the blend."
    return f"{blends}. All are near the blend, so none is dropped."


def after_later_rounds(rows: CandidateRows, run: Run) -> str:
    if not run.rounds:
        return _NOTHING_TO_BLEND
    if len(run.rounds) == 1:
        return "The first round dropped no candidate, so no further round is needed."
    dropped = run.rounds[0].kept & ~run.survivors
    if dropped.any():
        return f"Later rounds drop {_names(rows, dropped)}, and round {len(run.rounds)} drops none."
    return (
        f"The second round keeps {_names(rows, run.survivors)}. It drops none, so it is the last."
    )


def at_end(rows: CandidateRows, run: Run) -> str:
    if not run.rounds:
        return f"No candidate passed the guard, so {TWO_STAGE} falls back to target only."
    result = _names(rows, run.chosen)
    if run.chosen.sum() > 1:
        result = f"a blend of {result}"
    compares = "beats" if run.excess < run.target_only_excess else "loses to"
    return (
        f"The result is {result}. It {compares} target only, with an excess risk of "
        f"{excess_text(run.excess)} against {excess_text(run.target_only_excess)}."
    )


def _name(rows: CandidateRows, index: int) -> str:
    return coloured(rows.names[index], theme.INVARIANT if rows.invariant[index] else theme.MUTED)


def _names(rows: CandidateRows, chosen: Mask) -> str:
    """The chosen candidates by name, or only their number if they are many."""
    indices = np.flatnonzero(chosen).tolist()
    if len(indices) > _MAX_NAMED:
        return count(len(indices), "candidate")
    return listed([_name(rows, index) for index in indices])
