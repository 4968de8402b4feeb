"""The page /rates on a table: its scores as error rates, and choosing on its front against on all of it."""

from paretoscope.core import InputError
from paretoscope.core.caching import Cache
from paretoscope.core.pareto.learning.simulation import ExcessSeries
from paretoscope.core.pareto.learning.tasks import Models, Task, error_rates, table_task
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot
from paretoscope.ui.frame import Figure, Frame, Label
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.fronts import MAX_RISKS, table_with_small_front
from paretoscope.ui.settings import Slider, Values
from paretoscope.ui.workspace import Workspace

from .learners import LEARNER_STYLES, VERBS, Setup

# Time and memory grow with the benchmarks: 2,000 would take seconds for each picture.
_MAX_BENCHMARKS = 500


_NS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300, 400, 500, 700, 1000)
FRONT_ONLY_SETTINGS = [Slider("n", "Samples n", _NS, default=5)]


class ErrorTable:
    """A visitor's table as error rates, with caches that no other visitor sees."""

    def __init__(self, workspace: Workspace) -> None:
        chosen = table_with_small_front(workspace)
        if len(chosen.benchmarks) > _MAX_BENCHMARKS:
            raise InputError(
                f"This table has {len(chosen.benchmarks):,} benchmarks, and this page simulates at "
                f"most {_MAX_BENCHMARKS}. Choose fewer on the page “Choose a model”."
            )
        self.benchmarks = chosen.benchmarks
        self.risk_counts = range(1, min(len(self.benchmarks), MAX_RISKS) + 1)
        self.curves = Cache(2048)
        self._models = Models(error_rates(chosen.scores, chosen.units, chosen.higher_is_better))
        self._narrower_models = Cache(MAX_RISKS)

    def task(self, n_risks: int, w: float, c: float) -> Task:
        """A mixture of the first `n_risks` benchmarks. No `c` can pull it off the front."""
        models = self._models
        if n_risks < len(self.benchmarks):
            models = self._narrower_models.get(n_risks, lambda: Models(models.risks[:, :n_risks]))
        return table_task(models, w=w)


def error_table(workspace: Workspace) -> ErrorTable:
    return workspace.memo("rates", lambda: ErrorTable(workspace))


def front_only_scene(workspace: Workspace) -> Scene:
    """The lesson's step on the front, for a lecture on this table."""
    return Scene(
        "front-only",
        FRONT_ONLY_SETTINGS,
        lambda values, quick: front_against_all(workspace, values),
    )


def front_against_all(workspace: Workspace, values: Values) -> Frame:
    """Choosing among the models on the table's front, against choosing among all its models."""
    table = error_table(workspace)
    setup, at = Setup(table, len(table.benchmarks), is_mean=True), _NS.index(values["n"])
    curves = {learner: setup.curve(learner, _NS, quick=False) for learner in ("front", "all")}
    names = {
        "front": f"the {curves['front'].n_models:,} on the front",
        "all": f"all {count(curves['all'].n_models, 'model')}",
    }
    traces, labels = [], []
    for (learner, curve), side in zip(curves.items(), ("below", "right"), strict=True):
        colour, points = LEARNER_STYLES[learner].colour, 100 * curve.mean
        traces += plot.curve_with_dot(_NS, points, at, colour)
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
