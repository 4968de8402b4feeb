"""What each step says."""

from pathlib import Path

from paretoscope.ui import theme
from paretoscope.ui.markup import coloured
from paretoscope.ui.settings import Slider, steps
from paretoscope.ui.study.exercise import Exercise
from paretoscope.ui.study.lesson import Lesson, Step

from . import pictures
from .pictures import RISK_COUNTS, SHAPES, STARTING_P, STARTING_T, T
from .terms import TERMS

_TS = (*steps(0.01, 0.04, 0.002), *steps(0.045, 0.1, 0.005))
_SHAPE = Slider("p", "Shape p", SHAPES, default=STARTING_P, plays=(SHAPES[-1], SHAPES[0]))
_RED = coloured("Red", theme.ALERT)

_STEPS = [
    Step(
        "stand-in",
        "One model can stand in for many",
        f"""
        Even the [front] has too many models to test. Suppose you keep just one. As on the last
        page, it [stands in](stand-in) for every model in the shaded region: it is at most t worse
        than they are, on every benchmark. How much of the front is that?

        Raise the [tolerance] t, and watch the {coloured("orange stretch", theme.COVER)} grow.
        """,
        [Slider("t", "Tolerance t", steps(0.0, 0.3, 0.01), default=0.08)],
        pictures.one_model,
        source="both",
        credit="Being within t on every benchmark is the talk's condition. The word stand-in is ours.",
        formula=r"\text{your risk} \le \text{the other's risk} + t",
    ),
    Step(
        "cover",
        "A cover leaves no model out",
        f"""
        Now keep a list of models. It is a [cover] if every model on the front has a stand-in on the
        list. The list's [radius] is the smallest t at which that is so.

        Here t is {T:g}. {_RED} stretches have no stand-in yet, and ✖ marks the model that is served
        worst. Add models until the red is gone.
        """,
        [Slider("size", "Models on the list", range(1, 21), default=4)],
        pictures.growing_list,
        source="talk",
        credit="The talk calls such a list a t-Pareto set. The word radius is ours.",
    ),
    Step(
        "shortest",
        "A smaller t needs a longer list",
        f"""
        On your task, a cover's best model trails the best of all by at most the [modulus] ω̄(t).
        To find it you must test the whole list. The shortest cover is
        called the [{coloured("Pareto cover", theme.COVER)}](Pareto cover).
        """,
        [Slider("t", "Tolerance t", _TS, default=STARTING_T, plays=(_TS[-1], _TS[0]))],
        pictures.smallest_cover,
        source="both",
        credit="The Pareto cover is the talk's. The exercise is ours.",
        exercise=Exercise(
            f"What happens to its size if you halve t, from {STARTING_T:g} to {STARTING_T / 2:g}?",
            {"×1": "It hardly changes", "×2": "It about doubles", "×4": "It about quadruples"},
            {"t": STARTING_T / 2},
            pictures.growth_with_t,
            "Each model now stands in for a stretch about half as long.",
        ),
    ),
    Step(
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
        [Slider("t", "Tolerance t", _TS, default=T, plays=(_TS[-1], _TS[0]))],
        pictures.three_covers,
        source="both",
        credit="The talk names the two simpler covers and their faults. How we build them is ours.",
    ),
    Step(
        "hollow",
        "Can mixtures reach every front?",
        f"""
        Now each list may grow until it is a cover. On a bulging front, the
        [{coloured("simplex cover", theme.SIMPLEX)}](simplex cover) needs only a few extra models.
        """,
        [_SHAPE],
        pictures.mixtures,
        source="both",
        credit="That mixtures miss parts of a front is the talk's point. The exercise is ours.",
        exercise=Exercise(
            "How many will it need on a hollow front?",
            {
                "less": "Fewer than the Pareto cover",
                "more": "More than the Pareto cover",
                "never": "No number is enough",
            },
            {"p": SHAPES[0]},
            pictures.simplex_size,
            "On a hollow front, the best model for any mixture is at one of the two ends. More "
            "mixtures only find those two again.",
        ),
    ),
    Step(
        "shape",
        "The shape sets the size",
        """
        The Pareto cover works on every front, but its size depends on the [shape]. This strongly bulging
        front has long arms, where the trade-offs are [improper].
        """,
        [_SHAPE],
        pictures.by_shape,
        source="both",
        credit="That proper trade-offs make the problem hard is the talk's point. The exercise is ours.",
        exercise=Exercise(
            "A flat front, with p = 1, is a shorter line. How many models does it need?",
            {"less": "Fewer", "same": "Just as many", "more": "More"},
            {"p": 1.0},
            pictures.growth_with_shape,
            "On a flat front every trade-off is proper, so no model can stand in for a long stretch.",
        ),
    ),
    Step(
        "benchmarks",
        "More benchmarks, a longer list",
        """
        A stand-in must be within t on every one of the K benchmarks. Each new benchmark is one more
        way to fall short, so the cover grows.

        We cannot draw a front with many benchmarks, so the picture lists the cover's models, one in
        each row. Raise K, and watch the rows multiply.
        """,
        [Slider("K", "Benchmarks K", RISK_COUNTS, default=3)],
        pictures.by_benchmarks,
        source="both",
        credit="The growth with K is the talk's. Our covers are found for a sample of the front.",
    ),
]

LESSON = Lesson(
    "covers",
    "Covering the front",
    "How few models can stand in for the whole front?",
    _STEPS,
    Path(__file__).with_name("notes.md"),
    TERMS,
)
