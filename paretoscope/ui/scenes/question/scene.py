"""The opening: what it costs to pick among all models, among a few, and to keep only one."""

from paretoscope.core.examples import Outcome, run_erm, single_model_tolerance
from paretoscope.ui.frame import Frame
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.digits import all_digits, task_sentence
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import figures, words
from .settings import N_STOPS, page_settings

FEW_T = 0.05
"""The tolerance of the cover that stands for "a few", in units of error rate."""


def question_scene(workspace: Workspace) -> Scene:
    return Scene("question", page_settings(), _draw)


def curves(task: str) -> tuple[list[Outcome], list[Outcome], list[Outcome]]:
    """The outcomes on `task` at each of `N_STOPS`, with all models, with a few, and with one."""
    return (
        [run_erm("all", task, stop) for stop in N_STOPS],
        [run_erm("cover", task, stop, t=FEW_T) for stop in N_STOPS],
        [run_erm("cover", task, stop, t=single_model_tolerance()) for stop in N_STOPS],
    )


def _draw(values: Values, quick: bool) -> Frame:
    n, task = values["n"], values["task"]
    everything, few, one = curves(task)
    now = N_STOPS.index(n)
    return Frame(
        {
            "digits": all_digits(task),
            "models": figures.shrinking(everything[now].size, few[now].size, one[now].size),
            "cost": figures.costs(everything, few, one, n),
        },
        headline=words.headline(everything[now], few[now], n),
        notes=[task_sentence(task), words.NOTE],
        columns=(0.8, 1, 1.4),
    )
