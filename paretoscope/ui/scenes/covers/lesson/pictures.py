"""The pictures of the lesson, and the calculations behind its exercises."""

from dataclasses import replace
from functools import cache

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.asymptotics import sample_for
from paretoscope.core.pareto.cover import ComparedCover
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.member_rows import ROWS_NOTE, member_rows
from paretoscope.ui.scenes.common.stand_in import stand_in
from paretoscope.ui.scenes.covers import words
from paretoscope.ui.scenes.covers.pictures import on_curve
from paretoscope.ui.scenes.covers.traces import cover_marker, shape_axis
from paretoscope.ui.settings import Values, steps
from paretoscope.ui.study.exercise import Finding, compared

T = 0.03
"""The tolerance, in the steps that have no slider for it."""
STARTING_T = 0.04
STARTING_P = 4.0
SHAPES = (*steps(0.6, 2.0, 0.1), *steps(2.25, 4.0, 0.25), *steps(5.0, 10.0, 1.0))
RISK_COUNTS = range(1, 7)
_ROUND_FRONT = Shape("lp", p=2)
# The samples of the round front resolve this tolerance at all of `RISK_COUNTS`.
_COARSE_T = 0.2


def one_model(values: Values, quick: bool) -> Frame:
    risks, t = _ROUND_FRONT.front(2001).risks, values["t"]
    shown = stand_in(risks, len(risks) // 2, t)
    share = coloured(f"{shown.share:.0%} of the front", theme.COVER)
    headline = f"With a tolerance of {t:g}, this one model stands in for {share}."
    return Frame({"front": shown.figure}, headline=headline)


def growing_list(values: Values, quick: bool) -> Frame:
    sample, size = sample_for(_ROUND_FRONT, T), values["size"]
    entry = sample.comparison.entry(sample.solver.best(size), T)
    verdict = f"That is within t = {T:g}, so {coloured('the list is a cover', theme.COVER)}."
    if len(entry.uncovered):
        verdict = (
            f"That is more than t = {T:g}, so "
            f"{coloured('parts of the front have no stand-in', theme.ALERT)}."
        )
    title = f"The best list of {count(size, 'model')}"
    return Frame(
        {"front": on_curve(entry, sample.front.risks, T, title)},
        headline=f"This list has a radius of <b>{number(entry.radius)}</b>. {verdict}",
    )


def smallest_cover(values: Values, quick: bool) -> Frame:
    t = values["t"]
    return Frame(
        {"front": _pareto_picture(_ROUND_FRONT, t)},
        headline=f"At t = {t:g}, the shortest cover has {_models(_size(_ROUND_FRONT, t))}.",
    )


def three_covers(values: Values, quick: bool) -> Frame:
    t = values["t"]
    sample = sample_for(Shape("lp", p=STARTING_P), t)
    entries = sample.comparison.at_equal_size(sample.solver.cover(t), t)
    return Frame(
        {entry.kind: _picture(entry, sample.front.risks, t) for entry in entries},
        headline=words.equal_size_headline(entries, t),
    )


def mixtures(values: Values, quick: bool) -> Frame:
    risks = sample_for(Shape("lp", p=values["p"]), T).front.risks
    entries = _pareto_and_simplex(values["p"])
    return Frame(
        # A phone stacks the panels in this order, so the one that the step is about comes first.
        {entry.kind: _picture(entry, risks, T) for entry in reversed(entries)},
        grid=["pareto simplex"],
        headline=words.equal_radius_headline(entries, T),
    )


def by_shape(values: Values, quick: bool) -> Frame:
    shape = Shape("lp", p=values["p"])
    size, sizes = _size(shape, T), [_size(Shape("lp", p=p), T) for p in SHAPES]
    # The curve ends at the slider, so that it does not give away the exercise's answer.
    at = SHAPES.index(values["p"])
    curve = Figure(
        "The size of the cover, by shape",
        [plot.line(SHAPES[at:], sizes[at:], theme.COVER), cover_marker(shape.p, size)],
        plot.plane(shape_axis(), plot.axis("models in the cover", (0, 1.15 * max(sizes)))),
    )
    return Frame(
        {"front": _pareto_picture(shape, T), "sizes": curve},
        headline=f"At t = {T:g}, this front needs {_models(size)}.",
    )


def by_benchmarks(values: Values, quick: bool) -> Frame:
    n_risks = values["K"]
    ks, sizes = np.array(RISK_COUNTS), np.array([len(_members(k)) for k in RISK_COUNTS])
    before, size = ks < n_risks, len(_members(n_risks))
    bars = Figure(
        "The size of the cover, as K grows",
        [
            plot.rectangles(ks[before] - 0.35, 0, ks[before] + 0.35, sizes[before], theme.COVER),
            plot.rectangles(n_risks - 0.35, 0, n_risks + 0.35, size, theme.COVER, opacity=0.8),
        ],
        plot.plane(
            plot.axis("benchmarks K", (0.4, ks[-1] + 0.6), dtick=1, showgrid=False),
            plot.axis("models in the cover", (0, 1.15 * sizes.max())),
        ),
        labels=[
            Label(k, sizes[k - 1], str(sizes[k - 1]), theme.COVER, "above") for k in ks[:n_risks]
        ],
    )
    rows = member_rows("The models of the cover", _members(n_risks), theme.COVER)
    found = "shortest cover" if n_risks <= 2 else "shortest cover that we found"
    return Frame(
        {"members": replace(rows, caption=ROWS_NOTE), "sizes": bars},
        headline=f"With {count(n_risks, 'benchmark')} and t = {_COARSE_T:g}, the {found} has "
        f"{_models(size)}.",
    )


def growth_with_t(values: Values) -> Finding:
    before, after = _size(_ROUND_FRONT, STARTING_T), _size(_ROUND_FRONT, values["t"])
    return Finding(f"×{round(after / before)}", f"The cover goes from {before} to {after} models.")


def simplex_size(values: Values) -> Finding:
    pareto, simplex = _pareto_and_simplex(values["p"])
    return Finding(
        "never" if simplex.is_never else compared(len(simplex.indices), len(pareto.indices)),
        f"Its radius stops at {number(simplex.radius, 2)}.",
    )


def growth_with_shape(values: Values) -> Finding:
    before, after = (_size(Shape("lp", p=p), T) for p in (STARTING_P, values["p"]))
    return Finding(compared(after, before), f"The cover goes from {before} to {after} models.")


def _models(size: int) -> str:
    return coloured(count(size, "model"), theme.COVER)


def _picture(entry: ComparedCover, risks: Floats, t: float) -> Figure:
    return on_curve(entry, risks, t, words.cover_name(entry))


def _pareto_picture(shape: Shape, t: float) -> Figure:
    sample = sample_for(shape, t)
    entry = sample.comparison.entry(sample.solver.cover(t), t)
    marks = ("has a stand-in", "the front", "on the list")
    return on_curve(entry, sample.front.risks, t, "The Pareto cover", legend=marks)


@cache
def _size(shape: Shape, t: float) -> int:
    return len(sample_for(shape, t).solver.cover(t).indices)


@cache
def _pareto_and_simplex(p: float) -> tuple[ComparedCover, ComparedCover]:
    sample = sample_for(Shape("lp", p=p), T)
    pareto, _, simplex = sample.comparison.at_equal_radius(sample.solver.cover(T), T)
    return pareto, simplex


@cache
def _members(n_risks: int) -> Floats:
    """The risks of a cover of the round front, with this many benchmarks."""
    sample = sample_for(replace(_ROUND_FRONT, n_risks=n_risks), _COARSE_T)
    return sample.front.risks[sample.solver.cover(_COARSE_T, effort="quick").indices]
