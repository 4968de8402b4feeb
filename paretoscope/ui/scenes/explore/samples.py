"""How many samples would I need? The learners of the lesson on rates, simulated on the table."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from paretoscope.core.advice.exploring import Exploration, Explorations
from paretoscope.core.advice.rates import TableRates
from paretoscope.core.caching import Cache
from paretoscope.core.pareto.learning.simulation import ExcessCurve, ExcessSeries
from paretoscope.core.pareto.learning.tasks import Task, candidates
from paretoscope.core.phrases import count, in_unit, number
from paretoscope.ui import plot
from paretoscope.ui.frame import Figure, Frame, Label, Readout
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.fronts import MAX_RISKS
from paretoscope.ui.scenes.rates.curves import (
    draw_by_k,
    draw_by_n,
    draw_by_w,
    prepare_curves,
    samples_needed,
)
from paretoscope.ui.scenes.rates.learners import LEARNER_STYLES, NS, VERBS, Setup
from paretoscope.ui.settings import Slider, Values
from paretoscope.ui.workspace import Workspace

from .shown import Rows, Shown, light, model_dots, short_name, some_of

_LEARNERS = ("all", "front", "pareto", "adaptive")
_LESSON_VIEWS = {"rates-n": draw_by_n, "rates-w": draw_by_w, "rates-K": draw_by_k}
_MAX_MEMBERS = 14
_NOT_RATES = (
    "These scores are not shares of right answers, so the table does not tell how noisy a sample is. "
    "We assume that on each benchmark the best model is always right and the worst never, so that "
    "a point is 1&#37; of the range. Compare the methods, and do not rely on the numbers of samples."
)

_NS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300, 400, 500, 700, 1000)
FRONT_ONLY_SETTINGS = [Slider("n", "Samples n", _NS, default=5)]


class TableSource:
    """A visitor's table as a source of simulations, with caches that no other visitor sees."""

    def __init__(self, exploration: Exploration, on: str) -> None:
        self.benchmarks = exploration.everyone.benchmarks
        self.risk_counts = range(1, min(len(self.benchmarks), MAX_RISKS) + 1)
        self.curves = Cache(2048)
        self.rates = TableRates(exploration.comparison)
        self._exploration, self._on, self._narrower = exploration, on, Cache(MAX_RISKS)

    def task(self, n_risks: int, w: float, c: float) -> Task:
        """A mixture of the first `n_risks` benchmarks. No `c` can pull it off the front."""
        if n_risks == len(self.benchmarks):
            return self.rates.task(self._exploration.mixture(self._on, w))
        first = self.benchmarks[:n_risks]
        on = self._on if self._on in first else first[0]
        fewer = replace(self._exploration, benchmarks=frozenset(first))
        return self._narrower.get(n_risks, lambda: TableSource(fewer, on)).task(n_risks, w, c)


def _source(shown: Shown) -> TableSource:
    on = shown.values["on"]
    return shown.exploration.cache.get(("rates", on), lambda: TableSource(shown.exploration, on))


def _values(shown: Shown) -> Values:
    """The values as the lesson's full view names them."""
    view = shown.values["view"]
    if view == "samples":
        return {**shown.values, "learners": _LEARNERS, "targets": "one", "n": NS[0]}
    targets = shown.values["targets"] if view == "rates-n" else "one"
    t = _source(shown).rates.in_units_of_t(shown.values["t_share"])
    return {**shown.values, "view": view.removeprefix("rates-"), "targets": targets, "t": t}


def prepare(shown: Shown) -> Iterator[float]:
    yield from prepare_curves(_values(shown), _source(shown))


def rates_frame(shown: Shown) -> Frame:
    """The lesson's own views, with all its learners."""
    source = _source(shown)
    frame = _LESSON_VIEWS[shown.values["view"]](_values(shown), shown.quick, source)
    return frame if source.rates.are_rates else replace(frame, warning=_NOT_RATES)


def samples_frame(shown: Shown) -> Frame:
    source, values, goal = _source(shown), _values(shown), shown.values["goal"]
    setup = Setup(source, len(source.benchmarks), w=values["w"], t=shown.t)
    curves = {learner: setup.curve(learner, NS, shown.quick) for learner in _LEARNERS}
    whom = {
        "all": f"all {count(curves['all'].n_models, 'model')}",
        "front": f"the {curves['front'].n_models:,} on the front",
        "pareto": f"the {curves['pareto'].n_models:,} in the cover",
        "adaptive": "the front, then more",
    }
    needs = {learner: _needed(learner, curve, goal) for learner, curve in curves.items()}
    said = {key: coloured(words, LEARNER_STYLES[key].colour) for key, words in whom.items()}
    headline = (
        f"To choose a model that is on average within {in_unit(goal, 'fraction')} of the best, "
        f"you need {needs['all']} if you test {said['all']}, "
        f"and {needs['front']} if you test {said['front']}. "
    )
    if curves["pareto"].never_reaches(goal):
        headline += f"Testing {said['pareto']} never gets there: lower t."
    else:
        headline += f"Testing {said['pareto']} needs {needs['pareto']}."
    lesson = draw_by_n(values, shown.quick, source)
    return Frame(
        {"cover": _members(shown, setup), "excess": lesson.panels["excess"]},
        headline=headline,
        readouts=[
            Readout(LEARNER_STYLES[key].name, needs[key], words, LEARNER_STYLES[key].colour)
            for key, words in whom.items()
        ],
        notes=[
            "Each candidate is tested on that many samples, and ERM takes the one with the fewest "
            f"errors. {_task_sentence(shown)} It is simulated in {curves['all'].repetitions:,} runs, "
            "in which models err independently. An excess risk of 0.01 is one point."
        ],
        warning="" if source.rates.are_rates else _NOT_RATES,
        columns=(1, 1.5),
    )


def _needed(learner: str, curve: ExcessCurve, goal: float) -> str:
    """The samples that a learner needs. A simulation tells that only roughly."""
    if curve.n_models == 1 and curve.best <= goal:
        return "no samples"
    needed = samples_needed(learner, curve, goal)
    return f"about {needed}" if needed[0].isdigit() else needed


def _task_sentence(shown: Shown) -> str:
    comparison = shown.comparison
    if len(comparison.benchmarks) == 1:
        return f"The task is {plain(comparison.benchmarks[0], 40)}."
    aside = ", leaving out any cost" if comparison.compared_costs else ""
    return f"The task is {shown.mixture_words}{aside}."


def _members(shown: Shown, setup: Setup) -> Figure:
    """What each member of the cover would lose if it were chosen."""
    task, comparison = setup.task, shown.comparison
    members = candidates(task, "pareto", t=shown.t)
    rows = members[np.argsort(task.excess[members], kind="stable")][:_MAX_MEMBERS]
    points = 100 * task.excess[rows]
    frame = Rows(
        [short_name(comparison, row) for row in rows],
        max(points.max(), 1.0),
        "points behind the best",
    )
    style = LEARNER_STYLES["pareto"]
    details = [f"{number(one, 2)} points behind" for one in points]
    dots = model_dots(
        comparison,
        rows,
        points / frame.reach,
        frame.heights,
        style.colour,
        details,
        size=13,
        symbol=style.symbol,
    )
    ring, _ = light(
        shown.lit, [comparison.names[row] for row in rows], points / frame.reach, frame.heights
    )
    caption = some_of(len(rows), len(members), "models")
    return Figure(
        "The cover's models on this task",
        [*frame.traces, dots, ring],
        frame.layout,
        caption=caption,
        click="model",
    )


def front_only_scene(workspace: Workspace) -> Scene:
    """The lesson's step on the front, for a lecture on this table."""
    return Scene(
        "front-only",
        FRONT_ONLY_SETTINGS,
        lambda values, quick: front_against_all(workspace, values),
    )


def front_against_all(workspace: Workspace, values: Values) -> Frame:
    """Choosing among the models on the table's front, against choosing among all its models."""
    comparison = workspace.comparison()
    table = workspace.memo(
        "rates",
        lambda: TableSource(
            Explorations(comparison).on_first(len(comparison.benchmarks)), comparison.benchmarks[0]
        ),
    )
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
        warning="" if table.rates.are_rates else _NOT_RATES,
    )
