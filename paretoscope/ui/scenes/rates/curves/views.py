"""The four frames of simulated curves, and the slow work behind each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Frame, Label, Readout
from paretoscope.ui.scenes.common import fronts
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import figures, words
from .simulations import NS, Setup, series_across, series_at, series_by_n

_FLOOR_LEARNERS = ("pareto", "all", "adaptive")
_MAX_READOUTS = 4
_COLUMNS = (1, 2.2)


def draw_by_n(workspace: Workspace, values: Values, quick: bool) -> Frame:
    setup = Setup.of(workspace, values)
    learners, n, goal = values["learners"], values["n"], values["goal"]
    runs = {learner: setup.curve(learner, NS, quick) for learner in learners}
    series = {learner: series_by_n(setup, learner, quick) for learner in learners}
    figure = figures.excess_figure(
        "Excess risk against the number of samples",
        series,
        figures.n_axis(),
        at=n,
        label_at=(7, 4, 1, 11, 7, 13),
        level=Label(NS[-2], goal, f"goal {number(goal)}", theme.TARGET, "above"),
        marks=[figures.goal_marker(learner, run, goal) for learner, run in runs.items()],
    )
    now = {learner: series_at(setup, learner, n, quick) for learner in learners}
    more = words.goal_notes(setup, runs, goal, unlisted=learners[_MAX_READOUTS:])
    return Frame(
        {"front": figures.front_figure(setup, learners, fronts.handles(values)), "excess": figure},
        headline=words.samples_headline(now, series, setup),
        readouts=[
            words.goal_readout(learner, runs, series, goal) for learner in learners[:_MAX_READOUTS]
        ],
        notes=[words.note(setup, series, more)],
        columns=_COLUMNS,
    )


def draw_floor(workspace: Workspace, values: Values, quick: bool) -> Frame:
    setup = Setup.of(workspace, values)
    series = {learner: series_by_n(setup, learner, quick) for learner in _FLOOR_LEARNERS}
    floor, n = setup.task.floor, values["n"]
    height = max(floor, figures.foot_of(figures.SPAN))
    figure = figures.excess_figure(
        "Excess risk against the number of samples",
        series,
        figures.n_axis(),
        at=n,
        label_at=(12, 7, 10),
        level=Label(NS[-2], height, f"floor {words.excess(floor)}", theme.TARGET, "below"),
    )
    return Frame(
        {
            "front": figures.front_figure(setup, _FLOOR_LEARNERS, fronts.handles(values)),
            "excess": figure,
        },
        headline=words.floor_headline(setup, n, setup.excess("adaptive", n, quick)),
        readouts=[
            words.floor_readout(setup.task),
            *_readouts(setup, _FLOOR_LEARNERS, n, quick),
        ],
        notes=[words.note(setup, series, [words.FLOOR_NOTE])],
        columns=_COLUMNS,
    )


def draw_by_w(workspace: Workspace, values: Values, quick: bool) -> Frame:
    setup = Setup.of(workspace, values)
    learners, n, setups = values["learners"], values["n"], setup.by_weight()
    series = {learner: series_across(setups, learner, n, quick) for learner in learners}
    figure = figures.excess_figure(
        "Excess risk against the target's mixture",
        series,
        plot.axis("weight w of the first benchmark", (-0.01, 1.01)),
        at=setup.w,
        label_at=(1, 10, 1, 6, 14),
        span=figures.span_at(n),
    )
    return Frame(
        {"front": figures.front_figure(setup, learners, fronts.handles(values)), "excess": figure},
        headline=words.wins_and_losses_headline(series, "w", n),
        readouts=_readouts(setup, learners, n, quick),
        notes=[words.note(setup, series)],
        columns=_COLUMNS,
    )


def draw_by_k(workspace: Workspace, values: Values, quick: bool) -> Frame:
    setup = Setup.of(workspace, values)
    learners, n, setups = values["learners"], values["n"], setup.by_risk_count()
    if len(setups) == 1:
        warning = words.fixed_k_warning(is_drawn_front=values["front"] == "drawn")
        return replace(draw_by_w(workspace, values, quick), warning=warning)
    series = {learner: series_across(setups, learner, n, quick) for learner in learners}
    axis = plot.axis("benchmarks K", (0.7, len(setups) + 0.3), dtick=1)
    figure = figures.excess_figure(
        "Excess risk against the number of benchmarks",
        series,
        axis,
        at=setup.n_risks,
        label_at=(2, 1, 5, 3, 6, 4),
        span=figures.span_at(n),
    )
    return Frame(
        {"sizes": figures.sizes_figure(setups, axis), "excess": figure},
        headline=words.wins_and_losses_headline(series, "K", n) + words.saturation_sentence(setups),
        readouts=_readouts(setup, learners, n, quick),
        notes=[words.note(setup, series, words.k_notes(setup))],
        columns=_COLUMNS,
    )


def _readouts(setup: Setup, learners: Sequence[str], n: int, quick: bool) -> list[Readout]:
    return [
        words.excess_readout(setup, learner, n, setup.excess(learner, n, quick))
        for learner in learners[:_MAX_READOUTS]
    ]


def prepare(workspace: Workspace, values: Values) -> Iterator[float]:
    """Run the simulations that the chosen view needs, yielding the share done after each."""
    try:
        setup = Setup.of(workspace, values)
    except InputError:
        return  # Drawing raises the same error, and the page then shows it.
    view, at_n = values["view"], (values["n"],)
    runs: list[tuple[Setup, tuple[int, ...]]] = [(setup, at_n)]
    if view == "w":
        runs += [(variant, at_n) for variant in setup.by_weight().values()]
    elif view == "K":
        runs += [(variant, at_n) for variant in setup.by_risk_count().values()]
    else:
        runs.append((setup, NS))
    learners = _FLOOR_LEARNERS if view == "floor" else values["learners"]
    jobs = [(variant, learner, ns) for learner in learners for variant, ns in runs]
    for done, (variant, learner, ns) in enumerate(jobs, start=1):
        variant.curve(learner, ns, quick=False)
        yield done / len(jobs)
