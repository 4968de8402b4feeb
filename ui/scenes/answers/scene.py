"""The closing: the two ways to shrink the candidates, side by side."""

from paretoscope.core.arrays import Indices
from paretoscope.core.examples import (
    REPETITIONS,
    example_items,
    model_funnel,
    picking,
    subset_funnel,
)
from paretoscope.core.invariance.candidates import subset_name
from paretoscope.core.invariance.experiment import Experiment
from paretoscope.core.phrases import number
from paretoscope.ui import theme
from paretoscope.ui.frame import Figure, Frame, Readout
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.adaptation import N_STOPS, SHIFTS, experiment
from paretoscope.ui.scenes.common.funnel import Stage, funnel, task_choice
from paretoscope.ui.settings import Slider, Values, steps
from paretoscope.ui.workspace import Workspace

_MOST_NAMED = 3


def answers_scene(workspace: Workspace) -> Scene:
    settings = [
        task_choice(),
        Slider("t", "Tolerance t, in points", steps(1.0, 20.0, 0.5), default=5.0),
        Slider("n", "Samples n, for both", N_STOPS, default=70),
        Slider("s", "Shift s", steps(0.0, SHIFTS[-1], 0.1), default=4.0),
    ]
    return Scene("answers", settings, _draw)


def _draw(values: Values, quick: bool) -> Frame:
    task, t, n, shift = values["task"], values["t"] / 100, values["n"], values["s"]
    causal = experiment("all")
    models, subsets = model_funnel(task, n, t=t), subset_funnel(causal, n, shift)
    runs = causal.against_shift(n, [shift], quick=quick)
    front, cover = len(models.front), len(models.cover)
    winner = plain(example_items().names[models.winner], 32)
    by_benchmarks = [
        Stage(models.total, f"all {models.total} models", theme.MUTED, size=7, rows=5),
        Stage(front, f"↓ {front} on the front", theme.FRONT, size=7, rows=2),
        Stage(cover, f"↓ {cover} in the cover", theme.COVER, theme.COVER_SYMBOL, 12, rows=2),
        Stage(1, f"↓ the winner: {winner}", theme.TARGET, theme.TARGET_SYMBOL, 17),
    ]
    return Frame(
        {
            "benchmarks": funnel(
                "I. Many proper trade-offs make the choice hard", by_benchmarks, across=42
            ),
            "invariance": _subsets(causal, subsets.accepted, subsets.chosen),
        },
        headline=f"Benchmarks shrink {models.total} models to {coloured(str(cover), theme.COVER)} "
        f"before any sample is seen. With invariance, a test on the samples shrinks {subsets.total} "
        f"subsets of features to {coloured(str(len(subsets.accepted)), theme.INK)}.",
        readouts=[
            Readout(
                "Extra error of a pick from the cover",
                f"{100 * picking(task, n, t=t).mean:.1f} points",
                f"from all models: {100 * picking(task, n).mean:.1f}",
                theme.COVER,
            ),
            Readout(
                "Excess risk of the two-stage estimator",
                number(runs.mean("two_stage")[0], 2),
                f"from the target alone: {number(runs.mean('target_only')[0], 2)}",
                theme.TWO_STAGE,
            ),
        ],
        notes=[
            f"The dots show one run; the read-outs are means of {REPETITIONS} and "
            f"{runs.repetitions} runs. The examples and the estimator's details are ours."
        ],
    )


def _subsets(causal: Experiment, accepted: Indices, chosen: Indices) -> Figure:
    def named(places: Indices) -> str:
        names = ", ".join(subset_name(causal.subsets[at]) for at in places)
        return f": {names}" if 0 < len(places) <= _MOST_NAMED else ""

    total = len(causal.subsets)
    last = f"{len(chosen)} {'chosen' if len(chosen) == 1 else 'blended'}{named(chosen)}"
    if not len(chosen):
        last = "none chosen: fit the target alone"
    stages = [
        Stage(total, f"all {total} subsets of features", theme.MUTED, size=17),
        Stage(len(accepted), f"↓ {len(accepted)} accepted{named(accepted)}", theme.INK, size=17),
        Stage(len(chosen), f"↓ {last}", theme.TWO_STAGE, size=17),
    ]
    return funnel("II. A large shift makes the choice easy", stages, across=total)
