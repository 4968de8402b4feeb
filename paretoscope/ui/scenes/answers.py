"""The page /answers: the two ways to shorten a list of candidates, side by side."""

from dataclasses import replace

from paretoscope.core.arrays import Indices
from paretoscope.core.example_runs import (
    REPETITIONS,
    ModelFunnel,
    SubsetFunnel,
    model_funnel,
    run_erm,
    subset_funnel,
)
from paretoscope.core.examples import example_items
from paretoscope.core.invariance.candidates import subset_name
from paretoscope.core.invariance.experiment import Experiment
from paretoscope.core.phrases import number
from paretoscope.ui import theme
from paretoscope.ui.frame import Figure, Frame, Readout
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.adaptation.curves import SHIFTS, experiment
from paretoscope.ui.scenes.adaptation.scene import N_STOPS
from paretoscope.ui.scenes.common.digits import (
    Stage,
    funnel,
    task_choice,
    task_digit,
    task_sentence,
)
from paretoscope.ui.settings import Slider, Values, steps
from paretoscope.ui.workspace import Workspace

_MAX_NAMED_SUBSETS = 4
TOLERANCE = Slider("t", "Tolerance t, in points", steps(1.0, 20.0, 0.5), default=5.0)


def answers_scene(workspace: Workspace) -> Scene:
    settings = [
        task_choice(),
        TOLERANCE,
        Slider("n", "Samples n, for both", N_STOPS, default=70),
        Slider("s", "Shift s", steps(0.0, SHIFTS[-1], 0.1), default=4.0),
    ]
    return Scene("answers", settings, _draw)


def _draw(values: Values, quick: bool) -> Frame:
    task, n, shift = values["task"], values["n"], values["s"]
    t = values["t"] / 100  # The slider is in points, and the example in error rates.
    causal = experiment("all")
    models, subsets = model_funnel(task, n, t=t), subset_funnel(causal, n, shift)
    runs = causal.against_shift(n, [shift], quick=quick)
    from_cover, from_all = run_erm("cover", task, n, t=t), run_erm("all", task, n)
    return Frame(
        {
            "digit": task_digit(task),
            "benchmarks": models_figure(models),
            "invariance": subsets_figure(causal, subsets),
        },
        headline=two_lists(models, subsets),
        columns=(1, 3, 3),
        readouts=[
            Readout(
                "Extra error of a pick from the cover",
                f"{100 * from_cover.mean:.1f} points",
                f"a pick from all models: {100 * from_all.mean:.1f}",
                theme.COVER,
            ),
            Readout(
                "Excess risk of the two-stage estimator",
                number(runs.mean("two_stage")[0], 2),
                f"training on the target alone: {number(runs.mean('target_only')[0], 2)}",
                theme.TWO_STAGE,
            ),
        ],
        notes=[
            f"{task_sentence(task)} The dots show one typical run. The two numbers are means of "
            f"{REPETITIONS} and {runs.repetitions} runs."
        ],
    )


def two_lists(models: ModelFunnel, subsets: SubsetFunnel) -> str:
    """The headline over both funnels."""
    n_cover = coloured(str(len(models.cover)), theme.COVER)
    return (
        f"Benchmarks shrink {models.total} models to {n_cover} before any sample is seen. A test on "
        f"the samples typically keeps <b>{len(subsets.accepted)}</b> of {subsets.total} subsets of features."
    )


def models_figure(models: ModelFunnel) -> Figure:
    n_front, n_cover = len(models.front), len(models.cover)
    winner = plain(example_items().names[models.winner], 32)
    stages = [
        Stage(models.total, f"all {models.total} models", theme.MUTED, size=7, rows=5),
        Stage(n_front, f"↓ {n_front} on the front", theme.FRONT, size=7, rows=2),
        Stage(
            n_cover, f"↓ {n_cover} in the cover", theme.COVER, theme.COVER_SYMBOL, size=12, rows=2
        ),
        Stage(1, "↓ 1 wins on your samples", theme.TARGET, theme.TARGET_SYMBOL, size=17),
    ]
    figure = funnel("Part I: models that read digits", stages, across=42)
    return replace(figure, caption=f"The winning model is named “{winner}”.")


def subsets_figure(causal: Experiment, subsets: SubsetFunnel) -> Figure:
    total, accepted, chosen = subsets.total, subsets.accepted, subsets.chosen
    if len(chosen):
        verb = "chosen" if len(chosen) == 1 else "blended"
        result = f"{len(chosen)} {verb}{_names(causal, chosen)}"
    else:
        result = "none chosen: train on the target"
    stages = [
        Stage(total, f"all {total} subsets", theme.MUTED, size=17),
        Stage(
            len(accepted),
            f"↓ {len(accepted)} accepted{_names(causal, accepted)}",
            theme.INK,
            size=17,
        ),
        Stage(len(chosen), f"↓ {result}", theme.TWO_STAGE, size=17),
    ]
    return funnel("Part II: subsets of features", stages, across=total)


def _names(causal: Experiment, places: Indices) -> str:
    """The subsets' names after a colon, or nothing if there are none or too many."""
    if not 0 < len(places) <= _MAX_NAMED_SUBSETS:
        return ""
    return ": " + ", ".join(subset_name(causal.subsets[place]) for place in places)
