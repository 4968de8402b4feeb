"""The closing lesson: each part's short list, and what makes it long or short."""

from paretoscope.core.arrays import Floats
from paretoscope.core.example_runs import model_funnel, subset_funnel
from paretoscope.core.invariance.experiment import Curves
from paretoscope.core.pareto.asymptotics import sample_for
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.phrases import count
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.adaptation.curves import experiment
from paretoscope.ui.scenes.adaptation.scene import N_STOPS
from paretoscope.ui.scenes.answers import TOLERANCE, models_figure, subsets_figure, two_lists
from paretoscope.ui.scenes.common.digits import task_digit, task_sentence
from paretoscope.ui.scenes.common.fronts import LESSON_PS, risk_plane
from paretoscope.ui.settings import Slider, Values, steps
from paretoscope.ui.study import Exercise, Finding, Lesson, compared, lesson_step

_STARTING_P = 5.0
_MODERATE_SHIFT = 2.0
_SHIFTS = steps(0.0, 8.0, 0.25)
N_SAMPLES = 100
_FUNNEL_N = 60
"""Few enough samples that the guard leaves the second stage a choice."""
_TASK = "photo"
_DIGITS_T = 0.05
_FRONT_T = 0.02
_BOTH_SHIFT = 3.0
_SHAPES = LESSON_PS[LESSON_PS.index(1.0) :]


@lesson_step(
    "benchmarks",
    "Part I: benchmarks shorten the list",
    f"""
    A few samples cannot choose well among many models. So keep only the
    [{coloured("front", theme.FRONT)}](front), and thin it to a
    [{coloured("cover", theme.COVER)}](cover). Your samples then pick the
    {coloured("winner", theme.TARGET)}. This works when better on every benchmark also means
    better on your task.

    Here each dot is a model that reads digits. Raise the tolerance t. The cover shrinks, but it
    may lose the best model.
    """,
    [TOLERANCE],
    source="both",
    credit="Choosing from a cover is the talk's method. The digit models are ours.",
)
def benchmarks(values: Values) -> Frame:
    models = model_funnel(_TASK, N_SAMPLES, t=values["t"] / 100)
    cover = coloured(f"a cover of {len(models.cover)}", theme.COVER)
    return Frame(
        {"models": models_figure(models), "digit": task_digit(_TASK)},
        headline=f"Before you see any sample, the benchmarks shrink {models.total} models to {cover}.",
        notes=[task_sentence(_TASK)],
        columns=(3.5, 1),
    )


def _change_in_cover(values: Values) -> Finding:
    before, after = (len(_front_and_cover(p)[1]) for p in (_STARTING_P, values["p"]))
    return Finding(compared(after, before), f"It goes from {before} models to {after}.")


@lesson_step(
    "trade-offs",
    "When do benchmarks help least?",
    f"""
    The larger the [{coloured("cover", theme.COVER)}](cover), the more samples you need to choose
    from it. Its size depends on the [shape] of the front.
    """,
    [Slider("p", "Shape p", _SHAPES, default=_STARTING_P, plays=(_SHAPES[-1], _SHAPES[0]))],
    source="both",
    credit="This is the talk's first conclusion. The curves and the exercise are ours.",
    exercise=Exercise(
        f"What happens to the cover if the front goes from p = {_STARTING_P:g} to flat?",
        {"more": "It grows", "same": "It stays", "less": "It shrinks"},
        {"p": _SHAPES[0]},
        _change_in_cover,
        "On a flat front every model is a proper trade-off. This is the first answer: "
        "<b>the more proper trade-offs there are, the harder it is to choose.</b>",
    ),
)
def trade_offs(values: Values) -> Frame:
    front, cover = _front_and_cover(values["p"])
    traces = [
        plot.line(front[:, 0], front[:, 1], theme.FRONT, name="the front", width=4),
        plot.diamonds(cover[:, 0], cover[:, 1], name="the cover", size=12),
    ]
    needed = coloured(count(len(cover), "model"), theme.COVER)
    return Frame(
        {"front": Figure("An ideal front, on two benchmarks", traces, risk_plane())},
        headline=f"To cover this front with a tolerance of {_FRONT_T:g}, you need {needed}.",
    )


def _front_and_cover(p: float) -> tuple[Floats, Floats]:
    sample = sample_for(Shape("lp", p=p), _FRONT_T)
    return sample.front.risks[::10], sample.front.risks[sample.solver.cover(_FRONT_T).indices]


@lesson_step(
    "invariance",
    "Part II: a test shortens the list",
    f"""
    Now each dot is a [candidate]: a model trained on the source with one subset of the features.
    The [guard] uses half of your samples to drop those that clearly do not fit. The other half then
    {coloured("chooses", theme.TWO_STAGE)} among the rest.

    Lower the [shift] s to 0, then raise it. The subsets that use the shifted feature X4 drop out.
    """,
    [Slider("s", "Shift s", _SHIFTS, default=6.0)],
    source="both",
    credit="The talk names the two-stage estimator. Its details and the example are ours.",
)
def invariance(values: Values) -> Frame:
    causal = experiment("all")
    subsets = subset_funnel(causal, _FUNNEL_N, values["s"])
    return Frame(
        {"subsets": subsets_figure(causal, subsets)},
        headline=f"In a typical run with {_FUNNEL_N} samples, the guard accepts "
        f"<b>{len(subsets.accepted)}</b> of the {subsets.total} subsets.",
    )


def _change_in_excess(values: Values) -> Finding:
    excess = _curves().mean("two_stage")
    before, after = (excess[_SHIFTS.index(s)] for s in (_MODERATE_SHIFT, values["s"]))
    return Finding(
        compared(after, before, within=0.05), f"It goes from {before:.3f} to {after:.3f}."
    )


@lesson_step(
    "large-shift",
    "When does invariance help most?",
    f"""
    Those two stages make the
    [{coloured("two-stage estimator", theme.TWO_STAGE)}](two-stage estimator). The curve shows its
    [excess risk], up to the shift that you set.
    """,
    [Slider("s", "Shift s", _SHIFTS, default=_MODERATE_SHIFT)],
    source="both",
    credit="This is the talk's second conclusion. The simulation and the exercise are ours.",
    exercise=Exercise(
        f"What happens to the excess risk if the shift grows from {_MODERATE_SHIFT:g} to {_SHIFTS[-1]:g}?",
        {"more": "It rises", "same": "It stays", "less": "It falls"},
        {"s": _SHIFTS[-1]},
        _change_in_excess,
        "Wide margins expose the broken subsets. This is the second answer: <b>a large shift "
        "makes a good invariant subset easier to find.</b>",
    ),
)
def large_shift(values: Values) -> Frame:
    """The curve is drawn only up to the slider, so that it does not give the exercise away."""
    curves, at = _curves(), _SHIFTS.index(values["s"])
    excess = curves.mean("two_stage")
    traces = plot.curve_with_dot(
        _SHIFTS, excess, at, theme.TWO_STAGE, end=at + 1, width=3.5, size=13
    )
    layout = plot.plane(
        plot.axis("shift s", plot.padded(_SHIFTS, 0.06)),
        plot.axis("excess risk", (0, 1.3 * excess.max())),
    )
    figure = Figure(
        f"The mean of {curves.repetitions} runs, each with {N_SAMPLES} samples",
        traces,
        layout,
        labels=[Label(_SHIFTS[at], excess[at], "two-stage", theme.TWO_STAGE, "above")],
    )
    return Frame(
        {"excess": figure},
        headline=f"The {coloured('two-stage estimator', theme.TWO_STAGE)} has an excess risk of "
        f"<b>{excess[at]:.3f}</b>. Training on the target alone has "
        f"{curves.mean('target_only')[at]:.3f}.",
    )


def _curves() -> Curves:
    return experiment("all").against_shift(N_SAMPLES, _SHIFTS)


@lesson_step(
    "both",
    "One idea, used twice",
    """
    Both parts use what you already know to make a short list, and let a few samples choose from
    it. Neither is free: a [cover] can leave out the best model, and a moderate [shift] can slip
    past the [guard].

    Raise n. The cover stays as it is, because it never looks at your samples. The guard gets
    stricter, so a typical run keeps fewer subsets.

    The next pages use your own data.
    """,
    [Slider("n", "Samples n, for both", N_STOPS, default=N_SAMPLES)],
    source="both",
    credit="The two methods are the talk's. Setting them side by side is ours.",
)
def both(values: Values) -> Frame:
    n, causal = values["n"], experiment("all")
    models, subsets = model_funnel(_TASK, n, t=_DIGITS_T), subset_funnel(causal, n, _BOTH_SHIFT)
    return Frame(
        {"models": models_figure(models), "subsets": subsets_figure(causal, subsets)},
        headline=two_lists(models, subsets),
    )


LESSON = Lesson(
    "answers",
    "The two answers",
    "How can a few samples be enough to choose a good model?",
    [benchmarks, trade_offs, invariance, large_shift, both],
)
