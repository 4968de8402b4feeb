"""The closing: the two ways to shrink the candidates, side by side."""

from paretoscope.core.examples import (
    REPETITIONS,
    model_funnel,
    run_erm,
    subset_funnel,
)
from paretoscope.core.phrases import number
from paretoscope.ui import theme
from paretoscope.ui.frame import Frame, Readout
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.adaptation import N_STOPS, SHIFTS, experiment
from paretoscope.ui.scenes.common.digits import task_digit, task_sentence
from paretoscope.ui.scenes.common.funnel import task_choice
from paretoscope.ui.settings import Slider, Values, steps
from paretoscope.ui.workspace import Workspace

from .figures import models_figure, subsets_figure, two_lists


def answers_scene(workspace: Workspace) -> Scene:
    settings = [
        task_choice(),
        Slider("t", "Tolerance t, in points", steps(1.0, 20.0, 0.5), default=5.0),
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
            f"{task_sentence(task)} The dots show one run. The two numbers are means of "
            f"{REPETITIONS} and {runs.repetitions} runs."
        ],
    )
