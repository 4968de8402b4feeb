"""Each part's short list, what makes it long or short, and the two lists side by side."""

from paretoscope.core import pareto_cover
from paretoscope.core.arrays import Floats
from paretoscope.core.examples import model_funnel, subset_funnel
from paretoscope.core.invariance.experiment import Curves
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.phrases import count
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.adaptation import experiment
from paretoscope.ui.scenes.answers.figures import models_figure, subsets_figure, two_lists
from paretoscope.ui.scenes.common.digits import task_digit, task_sentence
from paretoscope.ui.scenes.common.fronts import risk_plane
from paretoscope.ui.settings import Values, steps
from paretoscope.ui.study.exercise import Finding, compared

STARTING_P = 5.0
MODERATE_SHIFT = 2.0
SHIFTS = steps(0.0, 8.0, 0.25)
N_SAMPLES = 100
_TASK = "photo"
_DIGITS_T = 0.05
_FRONT_T = 0.02
_LARGE_SHIFT = 4.0


def benchmarks(values: Values, quick: bool) -> Frame:
    models = model_funnel(_TASK, N_SAMPLES, t=values["t"] / 100)
    cover = coloured(f"a cover of {len(models.cover)}", theme.COVER)
    return Frame(
        {"models": models_figure(models), "digit": task_digit(_TASK)},
        headline=f"Before you see any sample, the benchmarks shrink {models.total} models to {cover}.",
        notes=[task_sentence(_TASK)],
        columns=(3.5, 1),
    )


def trade_offs(values: Values, quick: bool) -> Frame:
    front, cover = _front_and_cover(values["p"])
    traces = [
        plot.line(front[:, 0], front[:, 1], theme.FRONT, name="the front", width=4),
        plot.points(
            cover[:, 0],
            cover[:, 1],
            theme.COVER,
            name="the cover",
            size=12,
            symbol=theme.COVER_SYMBOL,
        ),
    ]
    needed = coloured(count(len(cover), "model"), theme.COVER)
    return Frame(
        {"front": Figure("An ideal front, on two benchmarks", traces, risk_plane())},
        headline=f"To cover this front with a tolerance of {_FRONT_T:g}, you need {needed}.",
    )


def change_in_cover(values: Values) -> Finding:
    before, after = (len(_front_and_cover(p)[1]) for p in (STARTING_P, values["p"]))
    return Finding(compared(after, before), f"It goes from {before} models to {after}.")


def invariance(values: Values, quick: bool) -> Frame:
    causal = experiment("all")
    subsets = subset_funnel(causal, N_SAMPLES, values["s"])
    return Frame(
        {"subsets": subsets_figure(causal, subsets)},
        headline=f"In this run with {N_SAMPLES} samples, the guard accepts "
        f"<b>{len(subsets.accepted)}</b> of the {subsets.total} subsets.",
    )


def large_shift(values: Values, quick: bool) -> Frame:
    """The curve is drawn only up to the slider, so that it does not give the exercise away."""
    curves, at = _curves(), SHIFTS.index(values["s"])
    excess = curves.mean("two_stage")
    traces = [
        plot.line(SHIFTS[: at + 1], excess[: at + 1], theme.TWO_STAGE, width=3.5),
        plot.points([SHIFTS[at]], [excess[at]], theme.TWO_STAGE, size=13),
    ]
    layout = plot.plane(
        plot.axis("shift s", plot.padded(SHIFTS, 0.06)),
        plot.axis("excess risk", (0, 1.3 * excess.max())),
    )
    figure = Figure(
        f"The mean of {curves.repetitions} runs, each with {N_SAMPLES} samples",
        traces,
        layout,
        labels=[Label(SHIFTS[at], excess[at], "two-stage", theme.TWO_STAGE, "above")],
    )
    return Frame(
        {"excess": figure},
        headline=f"The {coloured('two-stage estimator', theme.TWO_STAGE)} has an excess risk of "
        f"<b>{excess[at]:.3f}</b>. Training on the target alone has "
        f"{curves.mean('target_only')[at]:.3f}.",
    )


def change_in_excess(values: Values) -> Finding:
    excess = _curves().mean("two_stage")
    before, after = (excess[SHIFTS.index(s)] for s in (MODERATE_SHIFT, values["s"]))
    return Finding(
        compared(after, before, within=0.05), f"It goes from {before:.3f} to {after:.3f}."
    )


def both(values: Values, quick: bool) -> Frame:
    n, causal = values["n"], experiment("all")
    models, subsets = model_funnel(_TASK, n, t=_DIGITS_T), subset_funnel(causal, n, _LARGE_SHIFT)
    return Frame(
        {"models": models_figure(models), "subsets": subsets_figure(causal, subsets)},
        headline=two_lists(models, subsets),
    )


def _front_and_cover(p: float) -> tuple[Floats, Floats]:
    risks = Shape("lp", p=p).front(801).risks
    return risks[::4], risks[pareto_cover(risks, _FRONT_T).indices]


def _curves() -> Curves:
    return experiment("all").against_shift(N_SAMPLES, SHIFTS)
