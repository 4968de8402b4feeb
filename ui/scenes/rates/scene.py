"""How many target samples a cover saves: the learners, simulated."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from paretoscope.core import InputError
from paretoscope.core.pareto.learning import COVERS
from paretoscope.core.pareto.monotonicity import PULL
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Frame, Label, Readout
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common import fronts
from paretoscope.ui.settings import Choice, Setting, Several, Slider, Values, steps
from paretoscope.ui.workspace import Workspace

from . import curves
from . import curves_figures as figures
from . import curves_words as words
from . import more as rates_more
from .curves import NS, Setup
from .curves_figures import STYLES

KEY = "rates"
VIEWS = {
    "samples": "excess by n",
    "w": "excess by w",
    "K": "excess by K",
    "floor": "the floor",
}
_COMMON = ("n", "t", "w", "c", "p", "K", "front")
_AT_ONE_N = ("n", "t", "w", "p", "K", "front", "learners")
_USES = {
    "samples": (*_COMMON, "goal", "learners"),
    "w": _AT_ONE_N,
    "K": _AT_ONE_N,
    "floor": _COMMON,
    **rates_more.USES,
}
_ON_FLOOR = ("pareto", "all", "adaptive")
_MANTISSAS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8)
N_STOPS = (*sorted({round(m * 10**power) for power in range(5) for m in _MANTISSAS}), NS[-1])
GOALS = (*(round(m / 10**power, 6) for power in (3, 2) for m in _MANTISSAS), 0.1)
_MOST_READOUTS = 4
_COLUMNS = (1, 2.2)


def rates_scene(workspace: Workspace) -> Scene:
    settings: list[Setting] = [
        Choice("view", "View", VIEWS | rates_more.VIEWS, default="samples", menu=True, aside=True),
        Slider("n", "Samples n", N_STOPS, default=20),
        Slider("t", "Tolerance t", steps(0.005, 0.2, 0.0025), default=0.03),
        Slider(
            "w",
            "Weight w",
            steps(0.0, 1.0, 0.01),
            default=0.5,
            help="The first benchmark's share of the target. The others share the rest.",
        ),
        Slider(
            "c",
            "Off front c",
            steps(0.0, 8.0, 0.1),
            when={"front": fronts.SMOOTH},
            help="The distance from monotone: at 0 the target is a mixture of the benchmarks, "
            "and a larger c pulls its best model behind the front.",
        ),
        Slider("goal", "Goal", GOALS, default=0.02, help="The excess risk to reach."),
        *fronts.front_settings(p=4.0),
        Several(
            "learners",
            "Learners",
            {key: style.name for key, style in STYLES.items()},
            default=("pareto", "euclidean", "all"),
            colours={key: style.colour for key, style in STYLES.items()},
        ),
    ]
    return Scene(
        KEY,
        [*map(_where_used, settings), *rates_more.SETTINGS],
        partial(_draw, workspace),
        prepare=partial(_prepare, workspace),
    )


def _where_used(setting: Setting) -> Setting:
    views = [view for view, keys in _USES.items() if setting.key in keys]
    if len(views) in (0, len(_USES)):
        return setting
    return replace(setting, when={**setting.when, "view": views})


def _with_c(values: Values) -> Values:
    """Until it is moved, c is 0, except in the view that is about it. Views without it use 0."""
    if "c" not in _USES[values["view"]]:
        return {**values, "c": 0.0}
    if values["c"] is not None:
        return values
    return {**values, "c": PULL if values["view"] == "floor" else 0.0}


def _draw(workspace: Workspace, given: Values, quick: bool) -> Frame:
    values = _with_c(given)
    if values["view"] in VIEWS:
        draw = {"samples": _by_n, "floor": _floor, "w": _by_w, "K": _by_k}[values["view"]]
        frame = draw(Setup.of(workspace, values), values, quick)
    else:
        frame = rates_more.draw(workspace, values, quick)
    return (
        replace(frame, follow={**frame.follow, "c": values["c"]}) if given["c"] is None else frame
    )


def _prepare(workspace: Workspace, given: Values) -> Iterator[float]:
    values = _with_c(given)
    view = values["view"]
    if view not in VIEWS:
        yield from rates_more.prepare(workspace, values)
        return
    try:
        setup = Setup.of(workspace, values)
    except InputError:
        return
    here = (values["n"],)
    runs: list[tuple[Setup, tuple[int, ...]]] = [(setup, here)]
    if view in ("w", "K"):
        runs += [(variant, here) for variant in curves.variants(setup, view).values()]
    else:
        runs.append((setup, NS))
    learners = _ON_FLOOR if view == "floor" else values["learners"]
    jobs = [(one, learner, ns) for learner in learners for one, ns in runs]
    for done, (one, learner, ns) in enumerate(jobs, start=1):
        one.curve(learner, ns, False)
        yield done / len(jobs)


def _now(setup: Setup, learner: str, n: int, quick: bool) -> float:
    return float(setup.curve(learner, (n,), quick).mean[0])


def _readouts(setup: Setup, learners: Sequence[str], n: int, quick: bool) -> list[Readout]:
    return [
        Readout(
            f"{STYLES[learner].name}: excess",
            words.excess(_now(setup, learner, n, quick)),
            f"at n = {n:,}, w = {number(setup.w)}, K = {setup.n_risks}",
            STYLES[learner].colour,
        )
        for learner in learners[:_MOST_READOUTS]
    ]


def _by_n(setup: Setup, values: Values, quick: bool) -> Frame:
    learners, n, goal = values["learners"], values["n"], values["goal"]
    runs = {learner: setup.curve(learner, NS, quick) for learner in learners}
    series = {learner: curves.against_n(setup, learner, quick) for learner in learners}
    marks = []
    for learner, run in runs.items():
        reached = [run.samples_for(goal) or np.nan] if run.mean[0] > goal else []
        marks.append(plot.points(reached, [goal] * len(reached), STYLES[learner].colour, size=11))
    figure = figures.excess_figure(
        "Excess risk against the number of samples",
        series,
        figures.n_axis(),
        at=n,
        label_at=(7, 4, 1, 11, 7, 13),
        level=Label(NS[-2], goal, f"goal {number(goal)}", theme.TARGET, "above"),
        marks=marks,
    )
    more = [
        f"{STYLES[learner].words}: {words.needed(learner, runs[learner], goal)}."
        for learner in learners[_MOST_READOUTS:]
    ]
    if any(runs[learner].best < 1e-9 for learner in learners if learner in COVERS):
        more.append("A cover that happens to hold the best model falls to 0.")
    if (floor := setup.task.floor) > 1e-9:
        more.append(f"No model on the front is below the floor, {words.excess(floor)}.")
    return Frame(
        {"front": figures.front_figure(setup, learners, fronts.handles(values)), "excess": figure},
        headline=words.goal_headline(runs, series, goal),
        readouts=[
            words.goal_readout(learner, runs[learner], goal, n, _now(setup, learner, n, quick))
            for learner in learners[:_MOST_READOUTS]
        ],
        notes=[words.note(setup, series, more)],
        columns=_COLUMNS,
    )


def _floor(setup: Setup, values: Values, quick: bool) -> Frame:
    series = {learner: curves.against_n(setup, learner, quick) for learner in _ON_FLOOR}
    floor, n = setup.task.floor, values["n"]
    height = max(floor, figures.SPAN[0] * 1.06)
    figure = figures.excess_figure(
        "Excess risk against the number of samples",
        series,
        figures.n_axis(),
        at=n,
        label_at=(12, 7, 10),
        level=Label(NS[-2], height, f"floor {words.excess(floor)}", theme.TARGET, "below"),
    )
    headline = words.floor_headline(setup, series)
    if setup.benchmarks:
        headline = (
            "A mixture of your columns is monotone, so it has no floor. Choose a smooth front."
        )
    front = count(len(setup.task.models.front), "model")
    return Frame(
        {"front": figures.front_figure(setup, _ON_FLOOR, fronts.handles(values)), "excess": figure},
        headline=headline,
        readouts=[
            Readout("The floor", words.excess(floor), f"best of the front's {front}", theme.TARGET),
            *_readouts(setup, _ON_FLOOR, n, quick),
        ],
        notes=[words.note(setup, series, ["This target and adaptive ERM are ours."])],
        columns=_COLUMNS,
    )


def _by_w(setup: Setup, values: Values, quick: bool) -> Frame:
    learners, n, setups = values["learners"], values["n"], curves.variants(setup, "w")
    series = {learner: curves.across(setups, learner, n, quick) for learner in learners}
    figure = figures.excess_figure(
        "Excess risk against the target's mixture",
        series,
        plot.axis("weight w of the first benchmark", (-0.01, 1.01)),
        at=setup.w,
        label_at=(1, 10, 1, 6, 14),
        span=figures.span_at(n),
        has_bands=False,
    )
    return Frame(
        {"front": figures.front_figure(setup, learners, fronts.handles(values)), "excess": figure},
        headline=words.contest_headline(series, "w", n),
        readouts=_readouts(setup, learners, n, quick),
        notes=[words.note(setup, series, has_bands=False)],
        columns=_COLUMNS,
    )


def _by_k(setup: Setup, values: Values, quick: bool) -> Frame:
    learners, n, setups = values["learners"], values["n"], curves.variants(setup, "K")
    if len(setups) == 1:
        why = "A drawn front has two benchmarks" if values["front"] == "drawn" else "One column"
        frame = _by_w(setup, values, quick)
        return replace(frame, warning=f"{why}: K cannot vary, so here is the excess against w.")
    series = {learner: curves.across(setups, learner, n, quick) for learner in learners}
    axis = plot.axis("benchmarks K", (0.7, len(setups) + 0.3), dtick=1)
    figure = figures.excess_figure(
        "Excess risk against the number of benchmarks",
        series,
        axis,
        at=setup.n_risks,
        label_at=(2, 1, 5, 3, 6, 4),
        span=figures.span_at(n),
        has_bands=False,
    )
    more = "Each K has its own target"
    more += ", on the first K columns." if setup.benchmarks else ", and about 200 front points."
    return Frame(
        {"sizes": figures.sizes_figure(setups, axis), "excess": figure},
        headline=words.contest_headline(series, "K", n) + words.saturation(setups),
        readouts=_readouts(setup, learners, n, quick),
        notes=[
            words.note(
                setup, series, [more, "Covers above K = 2 may not be minimal."], has_bands=False
            )
        ],
        columns=_COLUMNS,
    )
