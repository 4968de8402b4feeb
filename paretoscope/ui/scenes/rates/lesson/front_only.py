"""Choosing among the models on a table's front, against choosing among all its models."""

from functools import cache, partial

from paretoscope.core.pareto.learning import ExcessSeries
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot
from paretoscope.ui.frame import Figure, Frame, Label
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.rates.curves import Setup
from paretoscope.ui.scenes.rates.learners import LEARNER_STYLES, VERBS
from paretoscope.ui.settings import Slider, Values
from paretoscope.ui.workspace import Workspace

from .example import NS

_NS = tuple(n for n in NS if n <= 1_000)
SETTINGS = [Slider("n", "Samples n", _NS, default=5)]
_MEAN_OVER_MIXTURES = {"front": "table", "targets": "mean", "t": 0.0}


def on_table(workspace: Workspace) -> Scene:
    return Scene("front-only", SETTINGS, partial(_draw, workspace))


def on_language_models(values: Values, quick: bool) -> Frame:
    return _draw(_language_models(), values, quick)


@cache
def _language_models() -> Workspace:
    return Workspace.example("llm")


def _draw(workspace: Workspace, values: Values, quick: bool) -> Frame:
    setup, at = Setup.of(workspace, _MEAN_OVER_MIXTURES), _NS.index(values["n"])
    curves = {learner: setup.curve(learner, _NS, quick=False) for learner in ("front", "all")}
    names = {
        "front": f"the {curves['front'].n_models:,} on the front",
        "all": f"all {count(curves['all'].n_models, 'model')}",
    }
    traces, labels = [], []
    for (learner, curve), side in zip(curves.items(), ("below", "right"), strict=True):
        colour, points = LEARNER_STYLES[learner].colour, 100 * curve.mean
        traces += [
            plot.line(_NS, points, colour, width=3),
            plot.points([_NS[at]], points[[at]], colour, size=12),
        ]
        labels.append(Label(_NS[2], points[2], names[learner], colour, side))
    top = 110 * max(curve.mean.max() for curve in curves.values()) or 1.0
    layout = plot.plane(
        plot.axis("target samples n", (0.8, 1.3 * _NS[-1]), log=True, tickformat=","),
        plot.axis("mean excess risk, in points", (0, top)),
    )
    front, everything = (ExcessSeries.of(_NS, [curve]) for curve in curves.values())
    first, second = (coloured(name, LEARNER_STYLES[key].colour) for key, name in names.items())
    source = "real language models" if workspace.is_example else plain(workspace.name)
    return Frame(
        {"excess": Figure("The mean over many runs and targets", traces, layout, labels=labels)},
        headline=f"With {count(_NS[at], 'sample')}, choosing among {first} "
        f"{VERBS[int(front.gain_over(everything).sign[at])]} choosing among {second}: the excess risk is "
        f"{number(100 * front.mean[at], 2)} points, against {number(100 * everything.mean[at], 2)}.",
        notes=[
            f"The scores are those of {source}. The targets are mixtures of the "
            f"{count(setup.n_risks, 'benchmark')}, and their samples are simulated."
        ],
    )
