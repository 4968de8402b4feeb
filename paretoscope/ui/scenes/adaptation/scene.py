"""When source models beat training on the target: the estimators, simulated."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from paretoscope.core.invariance.candidates import COLLECTIONS
from paretoscope.core.invariance.estimators import ESTIMATORS
from paretoscope.ui.frame import Frame
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Choice, Several, Slider, Values, steps
from paretoscope.ui.workspace import Workspace

from . import single_run, views
from .simulations import SHIFTS, Plan
from .styles import name_of, style_of


class View(NamedTuple):
    label: str
    draw: Callable[[Values, bool], Frame]


KEY = "adaptation"
VIEWS = {
    "shift": View("three sample sizes", views.three_sizes),
    "collections": View("three collections", views.three_collections),
    "samples": View("as n grows", views.against_n),
    "trends": View("the three trends", views.three_trends),
    "detection": View("detection rate", views.detection),
    "run": View("one run, step by step", single_run.draw),
    "never": View("with poor candidates", views.never_worse),
}
N_STOPS = (24, 27, 30, 35, 40, 50, 60, 70, 85, 100, 120, 150, 200, 250, 300, 400, 500, 700, 1000)


def adaptation_scene(workspace: Workspace) -> Scene:
    """The page's scene. All its data is simulated, so it makes no use of the `workspace`."""
    view_labels = {key: view.label for key, view in VIEWS.items()}
    settings = [
        Choice("view", "View", view_labels, default="shift", menu=True, aside=True),
        Slider(
            "s",
            "Shift s",
            steps(0.0, SHIFTS[-1], 0.1),
            default=3.0,
            help="How much the target differs from the source. "
            "The noise in feature 4 has variance 1 + s² there.",
        ),
        Slider("n", "Samples n", N_STOPS, default=100),
        Slider("step", "Step", steps(1, single_run.N_STEPS, 1), default=3, when={"view": ["run"]}),
        Slider(
            "run",
            "Run",
            steps(1, 50, 1),
            default=1,
            help="Each run draws new samples from the same target.",
            when={"view": ["run"]},
        ),
        Choice(
            "collection",
            "Collection",
            {key: each.label for key, each in COLLECTIONS.items()},
            default="all",
            menu=True,
            help="The subsets of features on which the candidates are fitted. ICP, invariant "
            "causal prediction, keeps those that look invariant across three sources.",
            when={"view": [view for view in VIEWS if view != "never"]},
        ),
        Choice(
            "scale",
            "Excess risk",
            {"ratio": "÷ target only", "absolute": "absolute"},
            default="ratio",
            when={"view": ("shift", "collections")},
        ),
        Several(
            "estimators",
            "Estimators",
            {key: name_of(key) for key in ("cautious", *ESTIMATORS)},
            default=("cautious", "two_stage", "shrinkage", "target_only", "oracle"),
            help="The headline is about the first one that is ticked, other than target only.",
            colours={key: style_of(key).colour for key in ESTIMATORS},
            when={"view": ("shift", "collections", "samples")},
        ),
    ]
    return Scene(KEY, settings, _draw, prepare=_prepare)


def _draw(values: Values, quick: bool) -> Frame:
    return VIEWS[values["view"]].draw(values, quick)


def _prepare(values: Values) -> Iterator[float]:
    if values["view"] != "run":
        yield from Plan.of(values).prepare()
