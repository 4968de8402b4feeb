"""The frame at one step of a run: first the candidates, then the guard, each round and the result."""

import numpy as np

from paretoscope.core.invariance.experiment import Run, RunRound, one_run
from paretoscope.ui import theme
from paretoscope.ui.frame import Frame, Readout
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.adaptation.simulations import experiment
from paretoscope.ui.scenes.adaptation.words import RECONSTRUCTION, excess_text
from paretoscope.ui.settings import Values

from . import narration
from .figures import CandidateRows, candidates_figure, guard_figure, round_figure

MAX_STEPS = 7
"""Enough for four rounds. A shorter run stays on its result, and a longer one skips to it."""
_GUARD_STEP = 2
_NOTE = (
    f"{coloured('● invariant', theme.INVARIANT)}, {coloured('■ shifted', theme.SHIFTED)}, "
    f"{coloured('✖ dropped', theme.ALERT)}. The estimator sees neither the colours nor the "
    f"true excess. {RECONSTRUCTION}"
)


def draw(values: Values, quick: bool) -> Frame:
    """The frame for the settings' `values`. One run is cheap, so `quick` changes nothing."""
    chosen, n = experiment(values["collection"]), values["n"]
    run = one_run(chosen, n, values["s"], number=values["run"] - 1)
    rows = CandidateRows(chosen)
    last_step = min(_GUARD_STEP + len(run.rounds) + 1, MAX_STEPS)
    step = min(values["step"], last_step)
    is_over = step == last_step
    rounds_done = run.rounds if is_over else run.rounds[: max(step - _GUARD_STEP, 0)]

    if step < _GUARD_STEP:
        left = np.ones_like(run.accepted)
        sentence = narration.at_start(rows, run)
    elif not rounds_done:
        left = run.accepted
        sentence = narration.after_guard(rows, run)
    else:
        left = rounds_done[-1].kept
        sentence = narration.after_round(rows, rounds_done)
    if is_over:
        sentence = narration.at_end(rows, run)

    target_only = excess_text(run.target_only_excess)
    return Frame(
        {
            "candidates": candidates_figure(rows, run, left, show_result=is_over),
            "guard": guard_figure(rows, run, n // 2, is_done=step >= _GUARD_STEP),
            "round": round_figure(rows, rounds_done, n - n // 2),
        },
        headline=f"<b>Step {step} of {last_step}.</b> {sentence}",
        readouts=[
            Readout("Candidates left", str(left.sum()), f"of {len(left)}"),
            _excess_so_far(run, rounds_done, is_over),
            Readout("target only: excess risk", target_only, f"on all {n} rows"),
        ],
        notes=[_NOTE],
    )


def _excess_so_far(run: Run, rounds_done: tuple[RunRound, ...], is_over: bool) -> Readout:
    if is_over:
        value, detail = excess_text(run.excess), "the result"
    elif rounds_done:
        value, detail = excess_text(rounds_done[-1].excess), "this round's blend"
    else:
        value, detail = "–", "no blend yet"
    return Readout("two-stage: excess risk", value, detail, theme.TWO_STAGE)
