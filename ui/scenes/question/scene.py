"""The opening: what it costs to pick among all models, among a few, and to keep only one."""

from paretoscope.core.examples import run_erm, single_model_tolerance
from paretoscope.ui.frame import Frame
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import figures, words
from .settings import N_STOPS, page_settings

FEW_T = 0.05
"""The tolerance of the cover that stands for "a few", in units of error rate."""


def question_scene(workspace: Workspace) -> Scene:
    return Scene("question", page_settings(), _draw)


def _draw(values: Values, quick: bool) -> Frame:
    n, task = values["n"], values["task"]
    everything = [run_erm("all", task, stop) for stop in N_STOPS]
    few = [run_erm("cover", task, stop, t=FEW_T) for stop in N_STOPS]
    one = [run_erm("cover", task, stop, t=single_model_tolerance()) for stop in N_STOPS]
    now = N_STOPS.index(n)
    return Frame(
        {
            "models": figures.shrinking(everything[now].size, few[now].size, one[now].size),
            "cost": figures.costs(everything, few, one, n),
        },
        headline=words.headline(everything[now], few[now], n),
        readouts=words.readouts(everything[now].size, task, n),
        notes=[words.NOTE],
        columns=(1, 1.25),
    )
