"""What each step says."""

from dataclasses import replace
from pathlib import Path

from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.hedging.settings import NS, SAMPLES, SHAPE
from paretoscope.ui.scenes.hedging.words import HEDGING_COLOUR, SELECTING_COLOUR
from paretoscope.ui.settings import Slider, steps
from paretoscope.ui.study.exercise import Exercise
from paretoscope.ui.study.lesson import Lesson, Step

from . import pictures
from .pictures import STARTING_N
from .terms import TERMS

_CREDIT = "The talk only names this result. The example and its numbers are ours."
_FLATTENING = replace(SHAPE, plays=(2.0, 1.0))

_STEPS = [
    Step(
        "three-models",
        "Start with three models",
        """
        Suppose that you hold three models: a specialist for each benchmark, and an all-rounder. Such
        a list is called a [dictionary]. Your aim is to do as well as the best of the three.

        The target is a [mixture] that gives benchmark 1 the weight w. Drag w, and find the two places
        where the best model changes.
        """,
        [Slider("w", "Weight w of benchmark 1", steps(0.0, 1.0, 0.02), default=0.6)],
        pictures.three_models,
        source="ours",
        credit=_CREDIT,
    ),
    Step(
        "selecting",
        "Selecting is slow near a tie",
        f"""
        You do not know w. But a share w of the samples comes from benchmark 1, so you can estimate it.
        [{coloured("Selecting", SELECTING_COLOUR)}](selecting) takes the best of the three for that
        estimate. Here, [excess risk] is measured from the truly best of the three.

        Raise n. Near a tie, a small error picks the wrong model. To make the peaks ten times lower,
        you need about a hundred times the samples.
        """,
        [replace(SAMPLES, default=20)],
        pictures.selecting,
        source="ours",
        credit=_CREDIT,
    ),
    Step(
        "bulge",
        "A curved front offers more",
        f"""
        Take a target for which two of the models tie. Choosing between them at random puts you on the
        [{coloured("chord", SELECTING_COLOUR)}](chord), the straight line that joins them. That gains
        nothing.

        But the front {coloured("bulges", HEDGING_COLOUR)} past the chord, so the models in between
        beat both. Drag p, and watch the bulge grow and shrink.
        """,
        [_FLATTENING],
        pictures.chord_and_bulge,
        source="ours",
        credit=_CREDIT,
    ),
    Step(
        "fast-rate",
        "Hedging uses the bulge",
        f"""
        [{coloured("Hedging", HEDGING_COLOUR)}](hedging) may take any model on the front. It takes the
        best one for the estimated w, so a small error in w moves it only a little. Near a tie, it
        even beats all three models.
        """,
        [replace(SAMPLES, default=STARTING_N)],
        pictures.hedging,
        source="both",
        credit=_CREDIT,
        exercise=Exercise(
            "With 100 times the samples, how far does hedging's worst excess risk fall?",
            {"1": "Hardly at all", "10": "About 10-fold", "100": "About 100-fold"},
            {"n": NS[-1]},
            pictures.fall_of_hedging,
            "An excess that falls like 1/n is called a fast rate. Selecting has the slow rate, 1/√n.",
        ),
    ),
    Step(
        "curvature",
        "The speed comes from the curve",
        """
        On a curved front, [hedging] has the [fast rate]: its excess risk falls like 1/n. That of
        [selecting] only falls like 1/√n.
        """,
        [_FLATTENING],
        pictures.curvature,
        source="both",
        credit=_CREDIT,
        exercise=Exercise(
            "Which does better if the front is flat?",
            {"less": "Hedging", "more": "Selecting", "same": "Neither"},
            {"p": 1.0},
            pictures.hedging_against_selecting,
            "A flat front has no bulge to use. Now raise p slowly: the more the front curves, the "
            "sooner hedging pulls away.",
        ),
    ),
]

LESSON = Lesson(
    "hedging",
    "Hedging on a curved front",
    "Can you learn faster by settling between your models than by picking one of them?",
    _STEPS,
    Path(__file__).with_name("notes.md"),
    TERMS,
)
