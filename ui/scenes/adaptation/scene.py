"""When source models beat training on the target: the estimators, simulated."""

from collections.abc import Iterator

from paretoscope.core.invariance.candidates import COLLECTIONS
from paretoscope.ui.frame import Frame
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Choice, Several, Slider, Values, steps
from paretoscope.ui.workspace import Workspace

from . import run as adaptation_run
from . import views as adaptation_views
from .figures import SHIFTS, STYLES

KEY = "adaptation"
VIEWS = {
    "shift": "by shift, three n",
    "collections": "by shift, three collections",
    "samples": "by n",
    "trends": "the three trends",
    "detection": "detection rate",
    "run": "one run, step by step",
    "never": "“never worse”?",
}
N_STOPS = (24, 27, 30, 35, 40, 50, 60, 70, 85, 100, 120, 150, 200, 250, 300, 400, 500, 700, 1000)
_COMPARING = ("shift", "collections", "samples")


def adaptation_scene(workspace: Workspace) -> Scene:
    settings = [
        Choice("view", "View", VIEWS, default="shift", menu=True, aside=True),
        Slider(
            "s",
            "Shift s",
            steps(0.0, SHIFTS[-1], 0.1),
            default=3.0,
            help="The variance of the fourth feature's noise is 1 + s² in the target.",
        ),
        Slider("n", "Samples n", N_STOPS, default=100),
        Slider(
            "step", "Step", steps(1, adaptation_run.STEPS, 1), default=3, when={"view": ["run"]}
        ),
        Slider(
            "run",
            "Run",
            steps(1, 50, 1),
            default=1,
            help="Another sample of the same target.",
            when={"view": ["run"]},
        ),
        Choice(
            "collection",
            "Collection",
            COLLECTIONS,
            default="all",
            menu=True,
            help="The feature subsets whose source fits are the candidates. ICP is invariant "
            "causal prediction, run on three source environments.",
            when={"view": [view for view in VIEWS if view != "never"]},
        ),
        Choice(
            "scale",
            "Excess risk",
            {"ratio": "÷ target only", "absolute": "absolute"},
            default="ratio",
            when={"view": _COMPARING[:2]},
        ),
        Several(
            "estimators",
            "Estimators",
            {key: style.name for key, style in STYLES.items()},
            default=("two_stage", "shrinkage", "target_only", "oracle"),
            colours={key: style.colour for key, style in STYLES.items()},
            when={"view": _COMPARING},
        ),
    ]
    return Scene(KEY, settings, _draw, prepare=_prepare)


def _draw(values: Values, quick: bool) -> Frame:
    if values["view"] == "run":
        return adaptation_run.draw(values)
    return adaptation_views.draw(values, quick)


def _prepare(values: Values) -> Iterator[float]:
    if values["view"] != "run":
        yield from adaptation_views.prepare(values)
