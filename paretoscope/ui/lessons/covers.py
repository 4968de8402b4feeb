"""The lesson on covers: how few models stand in for a front, and what sets their number."""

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
from paretoscope.ui.scenes.common.covers import cover_rows, stand_in
from paretoscope.ui.scenes.common.fronts import LESSON_PS, shape_word
from paretoscope.ui.scenes.covers.comparison import (
    cover_name,
    current_cover,
    equal_radius_headline,
    equal_size_headline,
    shape_axis,
)
from paretoscope.ui.scenes.covers.pictures import on_curve
from paretoscope.ui.settings import Slider, Values, steps
from paretoscope.ui.study import Exercise, Finding, Lesson, Term, compared, lesson_step

from .tradeoffs import share_proper

_T = 0.03
"""The tolerance, in the steps that have no slider for it."""
_STARTING_T = 0.04
_STARTING_P = 4.0
RISK_COUNTS = range(1, 7)
_ROUND_FRONT = Shape("lp", p=2)
# The samples of the round front resolve this tolerance at all of `RISK_COUNTS`.
_COARSE_T = 0.2
_TS = (*steps(0.01, 0.04, 0.002), *steps(0.045, 0.1, 0.005))
_P_SLIDER = Slider(
    "p", "Shape p", LESSON_PS, default=_STARTING_P, plays=(LESSON_PS[-1], LESSON_PS[0])
)
_RED = coloured("Red", theme.ALERT)


@lesson_step(
    "stand-in",
    "One model can stand in for many",
    f"""
    Even the [front] has too many models to test. Suppose you keep just one. As on the last
    page, it [stands in](stand-in) for every model in the shaded region: it is at most t worse
    than they are, on every benchmark. How much of the front is that?

    Raise the [tolerance] t, and watch the {coloured("orange stretch", theme.COVER)} grow.
    """,
    [Slider("t", "Tolerance t", steps(0.0, 0.3, 0.01), default=0.08)],
    source="both",
    credit="Being within t on every benchmark is the talk's condition. The word stand-in is ours.",
    formula=r"\text{your risk} \le \text{the other's risk} + t",
)
def one_model(values: Values) -> Frame:
    risks, t = _ROUND_FRONT.front(2001).risks, values["t"]
    figure, share = stand_in(risks, len(risks) // 2, t)
    headline = f"With a tolerance of {t:g}, this one model stands in for {share}."
    return Frame({"front": figure}, headline=headline)


@lesson_step(
    "cover",
    "A cover leaves no model out",
    f"""
    Now keep a list of models. It is a [cover] if every model on the front has a stand-in on the
    list. The list's [radius] is the smallest t at which that is so.

    Here t is {_T:g}. {_RED} stretches have no stand-in yet, and ✖ marks the model that is served
    worst. Add models until the red is gone.
    """,
    [Slider("size", "Models on the list", range(1, 21), default=4)],
    source="talk",
    credit="The talk calls such a list a t-Pareto set. The word radius is ours.",
)
def growing_list(values: Values) -> Frame:
    sample, size = sample_for(_ROUND_FRONT, _T), values["size"]
    entry = sample.comparison.entry(sample.solver.best(size), _T)
    verdict = f"That is within t = {_T:g}, so {coloured('the list is a cover', theme.COVER)}."
    if len(entry.uncovered):
        verdict = (
            f"That is more than t = {_T:g}, so "
            f"{coloured('parts of the front have no stand-in', theme.ALERT)}."
        )
    title = f"The best list of {count(size, 'model')}"
    return Frame(
        {"front": on_curve(entry, sample.front.risks, _T, title)},
        headline=f"This list has a radius of <b>{number(entry.radius)}</b>. {verdict}",
    )


def _growth_with_t(values: Values) -> Finding:
    before, after = _size(_ROUND_FRONT, _STARTING_T), _size(_ROUND_FRONT, values["t"])
    return Finding(f"×{round(after / before)}", f"The cover goes from {before} to {after} models.")


@lesson_step(
    "shortest",
    "A smaller t needs a longer list",
    f"""
    On your task, a cover's best model trails the best of all by at most the [modulus] ω̄(t).
    To find it you must test the whole list. The shortest cover is
    called the [{coloured("Pareto cover", theme.COVER)}](Pareto cover).
    """,
    [Slider("t", "Tolerance t", _TS, default=_STARTING_T, plays=(_TS[-1], _TS[0]))],
    source="both",
    credit="The Pareto cover is the talk's. The exercise is ours.",
    exercise=Exercise(
        f"What happens to its size if you halve t, from {_STARTING_T:g} to {_STARTING_T / 2:g}?",
        {"×1": "It hardly changes", "×2": "It about doubles", "×4": "It about quadruples"},
        {"t": _STARTING_T / 2},
        _growth_with_t,
        "Each model then stands in for a stretch about half as long.",
    ),
)
def smallest_cover(values: Values) -> Frame:
    t = values["t"]
    return Frame(
        {"front": _pareto_picture(_ROUND_FRONT, t)},
        headline=f"At t = {t:g}, the shortest cover has {_models(_size(_ROUND_FRONT, t))}.",
    )


def _pareto_picture(shape: Shape, t: float) -> Figure:
    sample = sample_for(shape, t)
    entry = sample.comparison.entry(sample.solver.cover(t), t)
    marks = ("has a stand-in", "the front", "on the list")
    return on_curve(entry, sample.front.risks, t, "The Pareto cover", legend=marks)


def _models(size: int) -> str:
    return coloured(count(size, "model"), theme.COVER)


@cache
def _size(shape: Shape, t: float) -> int:
    return len(sample_for(shape, t).solver.cover(t).indices)


@lesson_step(
    "three-covers",
    "Two simpler lists do worse",
    f"""
    The [{coloured("Euclidean cover", theme.EUCLIDEAN)}](Euclidean cover) spaces its models
    evenly. It wastes them on the two arms, and has too few at the bend. The
    [{coloured("simplex cover", theme.SIMPLEX)}](simplex cover) takes the best model for each of
    several evenly spaced [mixtures](mixture).

    All three lists are equally long. Drag t, and watch where
    {coloured("red gaps", theme.ALERT)} open.
    """,
    [Slider("t", "Tolerance t", _TS, default=_T, plays=(_TS[-1], _TS[0]))],
    source="both",
    credit="The talk names the two simpler covers and their faults. How we build them is ours.",
)
def three_covers(values: Values) -> Frame:
    t = values["t"]
    sample = sample_for(Shape("lp", p=_STARTING_P), t)
    entries = sample.comparison.at_equal_size(sample.solver.cover(t), t)
    return Frame(
        {entry.kind: _picture(entry, sample.front.risks, t) for entry in entries},
        headline=equal_size_headline(entries, t),
    )


def _picture(entry: ComparedCover, risks: Floats, t: float) -> Figure:
    return on_curve(entry, risks, t, cover_name(entry))


def _simplex_size(values: Values) -> Finding:
    pareto, simplex = _pareto_and_simplex(values["p"])
    return Finding(
        "never" if simplex.is_never else compared(len(simplex.indices), len(pareto.indices)),
        f"At p = {values['p']:g}, its radius stops at {number(simplex.radius, 2)}.",
    )


@lesson_step(
    "hollow",
    "Can mixtures reach every front?",
    f"""
    Now each list may grow until it is a cover. On a bulging front, the
    [{coloured("simplex cover", theme.SIMPLEX)}](simplex cover) gets there, but with more models
    than the Pareto cover.
    """,
    [_P_SLIDER],
    source="both",
    credit="That mixtures miss parts of a front is the talk's point. The exercise is ours.",
    exercise=Exercise(
        "How many will it need on a hollow front?",
        {
            "less": "Fewer than the Pareto cover",
            "more": "More than the Pareto cover",
            "never": "No number is enough",
        },
        {"p": LESSON_PS[0]},
        _simplex_size,
        "On a hollow front, the best model for any mixture is at one of the two ends. More "
        "mixtures only find those two again.",
    ),
)
def mixtures(values: Values) -> Frame:
    risks = sample_for(Shape("lp", p=values["p"]), _T).front.risks
    entries = _pareto_and_simplex(values["p"])
    note = "Each mixture picks its best model, and here one of the front's two ends is always best."
    return Frame(
        # A phone stacks the panels in this order, so the one that the step is about comes first.
        {entry.kind: _picture(entry, risks, _T) for entry in reversed(entries)},
        grid=["pareto simplex"],
        headline=equal_radius_headline(entries, _T),
        notes=[note] if entries[1].is_never else [],
    )


@cache
def _pareto_and_simplex(p: float) -> tuple[ComparedCover, ComparedCover]:
    sample = sample_for(Shape("lp", p=p), _T)
    pareto, _, simplex = sample.comparison.at_equal_radius(sample.solver.cover(_T), _T)
    return pareto, simplex


def _growth_with_shape(values: Values) -> Finding:
    before, after = (_size(Shape("lp", p=p), _T) for p in (_STARTING_P, values["p"]))
    return Finding(compared(after, before), f"The cover goes from {before} to {after} models.")


@lesson_step(
    "shape",
    "The shape sets the size",
    """
    The Pareto cover works on every front, but its size depends on the [shape]. The more a front
    bulges, the longer are its arms, where the trade-offs are [improper].
    """,
    [_P_SLIDER],
    source="both",
    credit="That proper trade-offs make the problem hard is the talk's point. The exercise is ours.",
    exercise=Exercise(
        f"A flat front, with p = 1, is a shorter line than that of p = {_STARTING_P:g}. How many "
        "models does it need?",
        {"less": "Fewer", "same": "Just as many", "more": "More"},
        {"p": 1.0},
        _growth_with_shape,
        "On a flat front every trade-off is proper, so no model can stand in for a long stretch.",
    ),
)
def by_shape(values: Values) -> Frame:
    shape = Shape("lp", p=values["p"])
    size, sizes = _size(shape, _T), [_size(Shape("lp", p=p), _T) for p in LESSON_PS]
    # The curve ends at the slider, so that it does not give away the exercise's answer.
    at = LESSON_PS.index(values["p"])
    curve = Figure(
        "The size of the cover, by shape",
        [plot.line(LESSON_PS[at:], sizes[at:], theme.COVER), current_cover(shape.p, size)],
        plot.plane(shape_axis(), plot.axis("models in the cover", (0, 1.15 * max(sizes)))),
    )
    return Frame(
        {"front": _pareto_picture(shape, _T), "sizes": curve},
        headline=f"On this {shape_word(shape.p)} front, {share_proper(shape.p):.0%} of the trade-offs are "
        f"proper. At t = {_T:g}, it needs {_models(size)}.",
    )


@lesson_step(
    "benchmarks",
    "More benchmarks, a longer list",
    """
    A stand-in must be within t on every one of the K benchmarks. Each new benchmark is one more
    way to fall short, so the cover grows.

    We cannot draw a front with many benchmarks, so the picture lists the cover's models, one in
    each row. Raise K, and watch the rows multiply.
    """,
    [Slider("K", "Benchmarks K", RISK_COUNTS, default=3)],
    source="both",
    credit="The growth with K is the talk's. Our covers are found for a sample of the front.",
)
def by_benchmarks(values: Values) -> Frame:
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
    found = "shortest cover" if n_risks <= 2 else "shortest cover that we found"
    return Frame(
        {"members": cover_rows(_members(n_risks)), "sizes": bars},
        headline=f"With {count(n_risks, 'benchmark')} and t = {_COARSE_T:g}, the {found} has "
        f"{_models(size)}.",
    )


@cache
def _members(n_risks: int) -> Floats:
    """The risks of a cover of the round front, with this many benchmarks."""
    sample = sample_for(replace(_ROUND_FRONT, n_risks=n_risks), _COARSE_T)
    return sample.front.risks[sample.solver.cover(_COARSE_T, effort="quick").indices]


_TERMS = [
    Term(
        "Stand-in",
        "",
        "A model that is at most t worse than another model, on every benchmark.",
        "lesson=stand-in",
    ),
    Term(
        "Cover, t-Pareto set",
        "S",
        "A list of models such that, for every model on the front, one on the list is at most t "
        "worse on every benchmark.",
        "lesson=cover",
    ),
    Term(
        "Radius",
        "",
        "The smallest tolerance t at which a list of models covers the whole front.",
        "lesson=cover",
    ),
    Term(
        "Pareto cover",
        r"N_\text{par}(t)",
        "The shortest list of models that covers the front at tolerance t. The symbol is its size.",
        "lesson=shortest",
    ),
    Term(
        "Euclidean cover",
        "",
        "A list of models that are spaced evenly along the front.",
        "lesson=three-covers",
    ),
    Term(
        "Simplex cover",
        "",
        "A list with the best model for each of several evenly spaced mixtures of the benchmarks.",
        "lesson=three-covers",
    ),
    Term(
        "Proved minimal",
        "",
        "Said of a cover if no shorter one exists. Otherwise it is the shortest that was found.",
        "K=3",
    ),
    Term(
        "Cover constant",
        "C",
        "A number that says how hard a front's shape is to cover. With two benchmarks and a small t, "
        "a cover needs about C / t models.",
        "view=shape",
    ),
    Term(
        "Overlap",
        r"\theta",
        "The factor by which a cover grows because the regions that its models cover must overlap.",
        "view=K",
    ),
]

LESSON = Lesson(
    "covers",
    "Covering the front",
    "How few models can stand in for the whole front?",
    [one_model, growing_list, smallest_cover, three_covers, mixtures, by_shape, by_benchmarks],
    _TERMS,
)
