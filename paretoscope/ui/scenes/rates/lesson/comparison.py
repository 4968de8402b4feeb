"""Pareto ERM against ERM on all models: with few samples, with many, and target by target."""

from collections.abc import Callable

from paretoscope.core.pareto.learning import ExcessSeries, smooth_task
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label
from paretoscope.ui.scenes.common.fronts import risk_plane
from paretoscope.ui.scenes.rates.learners import LEARNER_STYLES, VERBS
from paretoscope.ui.settings import Values
from paretoscope.ui.study.exercise import Finding

from .example import FEW, LEARNERS, NS, SHAPE, WS, T, by_target, mean_over_targets

FEW_NS = tuple(n for n in NS if n <= 20)
OUTCOMES = {"pareto": "Pareto ERM", "all": "ERM on all models", "level": "Neither"}
_WINNERS = {1: "pareto", -1: "all", 0: "level"}
_BAR_TOP = 0.08

Excess = Callable[[str], ExcessSeries]


def few_samples(values: Values, quick: bool) -> Frame:
    n = values["n"]
    layout = plot.plane(
        plot.axis("target samples n", (0, FEW_NS[-1] + 1)), plot.axis("mean excess risk", (0, 0.17))
    )
    return Frame(
        {"front": _front_figure(None), "excess": _curves_figure(n, FEW_NS[-1], layout)},
        headline=_headline(f"With {count(n, 'sample')}", mean_over_targets, NS.index(n)),
    )


def many_samples(values: Values, quick: bool) -> Frame:
    n = values["n"]
    layout = plot.plane(
        plot.axis("target samples n", (0.8, 1.3 * NS[-1]), log=True, tickformat=","),
        plot.axis("mean excess risk", (3e-4, 0.3), log=True),
    )
    return Frame(
        {"excess": _curves_figure(n, n, layout)},
        headline=_headline(f"With {count(n, 'sample')}", mean_over_targets, NS.index(n)),
    )


def one_target(values: Values, quick: bool) -> Frame:
    w = values["w"]
    bars, labels = [], []
    for place, learner in enumerate(LEARNERS):
        style, height = LEARNER_STYLES[learner], by_target(learner).mean[WS.index(w)]
        bars.append(plot.rectangles(place - 0.3, 0, place + 0.3, height, style.colour, opacity=0.8))
        labels.append(Label(place, height, style.name, style.colour, "above"))
    layout = plot.plane(
        plot.axis("", (-0.6, 1.6), showgrid=False, **plot.NO_TICKS),
        plot.axis("mean excess risk", (0, _BAR_TOP)),
    )
    return Frame(
        {
            "front": _front_figure(w),
            "excess": Figure(f"This target, with {FEW} samples", bars, layout, labels=labels),
        },
        headline=_headline(f"At w = {w:g}", by_target, WS.index(w)),
    )


def winner_at_n(values: Values) -> Finding:
    return _finding(mean_over_targets, NS.index(values["n"]))


def winner_at_w(values: Values) -> Finding:
    return _finding(by_target, WS.index(values["w"]))


def _compared(excess: Excess, at: int) -> tuple[int, str, str]:
    """The sign of Pareto ERM's gain at one place of the series, and both excess risks."""
    pareto, everything = map(excess, LEARNERS)
    sign = int(pareto.gain_over(everything).sign[at])
    return sign, number(pareto.mean[at], 2), number(everything.mean[at], 2)


def _headline(start: str, excess: Excess, at: int) -> str:
    sign, mine, theirs = _compared(excess, at)
    pareto, everything = (LEARNER_STYLES[learner].markup for learner in LEARNERS)
    return f"{start}, {pareto} {VERBS[sign]} {everything}: its excess risk is {mine}, against {theirs}."


def _finding(excess: Excess, at: int) -> Finding:
    sign, mine, theirs = _compared(excess, at)
    return Finding(_WINNERS[sign], f"Pareto ERM has an excess risk of {mine}, against {theirs}.")


def _curves_figure(n: int, last_n: int, layout: dict[str, object]) -> Figure:
    """Both learners' curves as far as `last_n`, with a dot at `n`."""
    at, end = NS.index(n), NS.index(last_n) + 1
    traces, labels = [], []
    for learner, side in zip(LEARNERS, ("below", "right"), strict=True):
        style, mean = LEARNER_STYLES[learner], mean_over_targets(learner).mean
        traces += [
            plot.line(NS[:end], mean[:end], style.colour, width=3),
            plot.points([n], mean[[at]], style.colour, size=12),
        ]
        place = min(2, end - 1)
        height = mean[place] * (0.82 if side == "below" else 1.05)
        labels.append(Label(NS[place], height, style.name, style.colour, side))
    return Figure("The mean over many runs and targets", traces, layout, labels=labels)


def _front_figure(w: float | None) -> Figure:
    """All models and the cover, and the best model for the target `w` if one is given."""
    task = smooth_task(SHAPE, w=0.5 if w is None else w)
    risks = task.models.risks
    cover = risks[task.models.cover(T).indices]
    traces = [
        plot.points(risks[:, 0], risks[:, 1], theme.BEATEN, name="a model", size=5),
        plot.points(cover[:, 0], cover[:, 1], theme.COVER, size=12, symbol=theme.COVER_SYMBOL),
    ]
    top = cover[cover[:, 1].argmax()]
    labels = [Label(top[0], top[1], "Pareto cover", theme.COVER)]
    if w is not None:
        x, y = risks[task.excess.argmin()]
        traces.append(plot.points([x], [y], theme.TARGET, size=18, symbol=theme.TARGET_SYMBOL))
        labels.insert(0, Label(x + 0.02, y + 0.03, "best model", theme.TARGET))
    title = f"The cover holds {len(cover)} of {len(risks)} models"
    return Figure(title, traces, risk_plane(), labels=labels)
