"""The pictures of the first steps: the fits to single samples, and the candidates."""

import numpy as np

from paretoscope.core.invariance.experiment import one_run, target_only_fits
from paretoscope.core.phrases import count
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label
from paretoscope.ui.scenes.adaptation.simulations import experiment
from paretoscope.ui.scenes.adaptation.single_run import figures, narration
from paretoscope.ui.scenes.adaptation.words import excess_text
from paretoscope.ui.settings import Values

from .many_samples import N, curves

N_FITS = 20
_SHIFT = 3.0
"""The shift of the first step, which has no control for it."""


def noisy_fits(values: Values, quick: bool) -> Frame:
    """Target-only's coefficients on several samples, around the best ones."""
    causal, n = experiment("all"), values["n"]
    fits = target_only_fits(causal, n, _SHIFT, runs=N_FITS)
    best = causal.best_coef(_SHIFT)
    places = np.arange(1, len(best) + 1)
    spread = places + np.linspace(-0.2, 0.2, N_FITS)[:, None]
    marks = plot.line(
        plot.strokes(np.column_stack([places - 0.38, places + 0.38])),
        plot.strokes(np.column_stack([best, best])),
        theme.TARGET,
        width=3,
        name="best coefficient",
    )
    dots = plot.points(spread.ravel(), fits.ravel(), theme.INK, size=5, name="fitted coefficient")
    features = plot.axis("feature", (0.4, len(best) + 0.6), tickvals=places, showgrid=False)
    figure = Figure(
        f"{N_FITS} fits, each to its own {n:,} samples",
        [dots | {"opacity": 0.55}, marks],
        plot.plane(features, plot.axis("coefficient", (-1.1, 1.9))),
    )
    excess = excess_text(causal.against_shift(n, [_SHIFT]).mean("target_only")[0])
    return Frame(
        {"fits": figure},
        headline=f"With {n:,} samples, the target-only fit has a mean excess risk of <b>{excess}</b>.",
    )


def candidates(values: Values, quick: bool) -> Frame:
    """Each candidate's excess risk, beside the mean one of target-only."""
    causal, shift = experiment("all"), values["s"]
    rows, by_shift = figures.CandidateRows(causal), curves("all", N)
    excess = causal.excess(causal.candidates, shift)
    target_only = by_shift.mean("target_only")[by_shift.x.tolist().index(shift)]
    every = np.ones(len(excess), dtype=bool)
    figure = rows.figure(
        "Candidates, named by their features",
        "excess risk in the target",
        figures.EXCESS_SPAN,
        [
            plot.line([target_only] * 2, [-1, rows.top + 1], theme.INK, dash="dash", width=2),
            *rows.marks(excess, figures.EXCESS_SPAN, kept=every, dropped=~every),
        ],
        [
            Label(target_only, rows.top - 0.2, f"target only, n = {N}"),
            *rows.labels_below(excess, figures.EXCESS_SPAN),
        ],
    )
    better = count(int((excess < target_only).sum()), "candidate")
    return Frame(
        {"candidates": figure},
        headline=f"At s = {shift:g}, the target-only fit is beaten by <b>{better}</b> of the "
        f"{len(excess)}. The best is {rows.names[excess.argmin()]}.",
        notes=[f"{figures.KINDS_LEGEND}. The candidate ∅ uses no feature."],
    )


def two_stages(values: Values, quick: bool) -> Frame:
    """One stage of one run of the two-stage estimator."""
    causal = experiment("all")
    run, rows = one_run(causal, N, values["s"]), figures.CandidateRows(causal)
    if values["stage"] == "guard":
        figure = figures.guard_figure(rows, run, N // 2, is_done=True)
        headline = narration.after_guard(rows, run)
    elif values["stage"] == "blend":
        figure = figures.round_figure(rows, run.rounds[:1], N - N // 2)
        headline = narration.after_first_round(rows, run)
    else:
        figure = figures.candidates_figure(rows, run, run.survivors, show_result=True)
        headline = narration.at_end(rows, run)
    return Frame(
        {"stage": figure},
        headline=headline,
        notes=[f"{figures.LEGEND}. The estimator is not told which candidates are invariant."],
    )
