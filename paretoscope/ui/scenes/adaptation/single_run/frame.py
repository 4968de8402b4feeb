"""The frame at one step of a run. Every run has the same steps, however many rounds it takes."""

import numpy as np

from paretoscope.core.invariance.experiment import Run, RunRound, one_run
from paretoscope.ui import theme
from paretoscope.ui.frame import Frame, Readout
from paretoscope.ui.scenes.adaptation.simulations import experiment
from paretoscope.ui.scenes.adaptation.words import RECONSTRUCTION, excess_text
from paretoscope.ui.settings import Values

from . import narration
from .figures import LEGEND, CandidateRows, candidates_figure, guard_figure, round_figure

_SENTENCES = (
    narration.at_start,
    narration.after_guard,
    narration.after_first_round,
    narration.after_later_rounds,
    narration.at_end,
)
N_STEPS = len(_SENTENCES)
_GUARD_STEP, _FIRST_ROUND_STEP = 2, 3
_NOTE = (
    f"{LEGEND}. The estimator sees neither the colours nor the true excess risks. {RECONSTRUCTION}"
)


def draw(values: Values, quick: bool) -> Frame:
    """The frame for the settings' `values`. One run is cheap, so `quick` changes nothing."""
    chosen, n, step = experiment(values["collection"]), values["n"], values["step"]
    run = one_run(chosen, n, values["s"], number=values["run"] - 1)
    rows = CandidateRows(chosen)
    is_over = step == N_STEPS
    first_round = run.rounds[:1] if step == _FIRST_ROUND_STEP else ()
    rounds_done = run.rounds if step > _FIRST_ROUND_STEP else first_round
    if step < _GUARD_STEP:
        left = np.ones_like(run.accepted)
    else:
        left = rounds_done[-1].kept if rounds_done else run.accepted

    target_only = excess_text(run.target_only_excess)
    return Frame(
        {
            "candidates": candidates_figure(rows, run, left, show_result=is_over),
            "guard": guard_figure(rows, run, n // 2, is_done=step >= _GUARD_STEP),
            "round": round_figure(rows, rounds_done, n - n // 2),
        },
        headline=f"<b>Step {step} of {N_STEPS}.</b> {_SENTENCES[step - 1](rows, run)}",
        readouts=[
            Readout("Candidates left", str(left.sum()), f"of {len(left)}"),
            _excess_so_far(run, rounds_done, is_over),
            Readout("Excess risk of target only", target_only, f"on all {n:,} samples"),
        ],
        notes=[_NOTE],
    )


def _excess_so_far(run: Run, rounds_done: tuple[RunRound, ...], is_over: bool) -> Readout:
    if is_over:
        value, detail = excess_text(run.excess), "of the result"
    elif rounds_done:
        value, detail = excess_text(rounds_done[-1].excess), "of the blend so far"
    else:
        value, detail = "–", "there is no blend yet"
    return Readout("Excess risk of two-stage", value, detail, theme.TWO_STAGE)
