"""What each step says."""

from pathlib import Path

from paretoscope.ui import theme
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.adaptation import N_STOPS
from paretoscope.ui.settings import Slider, steps
from paretoscope.ui.study.exercise import Exercise
from paretoscope.ui.study.lesson import Lesson, Step

from . import pictures
from .pictures import MODERATE_SHIFT, N_SAMPLES, SHIFTS, STARTING_P
from .terms import TERMS

_SHAPES = (*steps(1.0, 2.0, 0.1), *steps(2.25, 4.0, 0.25), *steps(5.0, 10.0, 1.0))

_STEPS = [
    Step(
        "benchmarks",
        "Part I: benchmarks shorten the list",
        f"""
        A few samples cannot choose well among many models. So keep only the
        [{coloured("front", theme.FRONT)}](front), and thin it to a
        [{coloured("cover", theme.COVER)}](cover). Your samples then pick the
        {coloured("winner", theme.TARGET)}. This works when better on every benchmark also means
        better on your task.

        Here each dot is a model that reads digits. Raise the tolerance t. The cover shrinks, but it
        may lose the best model.
        """,
        [Slider("t", "Tolerance t, in points", steps(1.0, 20.0, 0.5), default=5.0)],
        pictures.benchmarks,
        source="both",
        credit="Choosing from a cover is the talk's method. The digit models are ours.",
    ),
    Step(
        "trade-offs",
        "When do benchmarks help least?",
        f"""
        The larger the [{coloured("cover", theme.COVER)}](cover), the more samples you need to choose
        from it. Its size depends on the [shape] of the front.
        """,
        [Slider("p", "Shape p", _SHAPES, default=STARTING_P, plays=(_SHAPES[-1], _SHAPES[0]))],
        pictures.trade_offs,
        source="both",
        credit="This is the talk's first conclusion. The curves and the exercise are ours.",
        exercise=Exercise(
            "What happens to the cover if the front becomes flat?",
            {"more": "It grows", "same": "It stays", "less": "It shrinks"},
            {"p": _SHAPES[0]},
            pictures.change_in_cover,
            "On a flat front every model is a proper trade-off. This is the first answer: "
            "<b>the more proper trade-offs there are, the harder it is to choose.</b>",
        ),
    ),
    Step(
        "invariance",
        "Part II: a test shortens the list",
        f"""
        Now each dot is a [candidate]: a model trained on the source with one subset of the features.
        The [guard] uses half of your samples to drop those that clearly do not fit. The other half then
        {coloured("chooses", theme.TWO_STAGE)} among the rest.

        Lower the [shift] s to 0, then raise it. The subsets that use the shifted feature X4 drop out.
        """,
        [Slider("s", "Shift s", SHIFTS, default=6.0)],
        pictures.invariance,
        source="both",
        credit="The talk names the two-stage estimator. Its details and the example are ours.",
    ),
    Step(
        "large-shift",
        "When does invariance help most?",
        f"""
        Those two stages make the
        [{coloured("two-stage estimator", theme.TWO_STAGE)}](two-stage estimator). The curve shows its
        [excess risk], up to the shift that you set.
        """,
        [Slider("s", "Shift s", SHIFTS, default=MODERATE_SHIFT)],
        pictures.large_shift,
        source="both",
        credit="This is the talk's second conclusion. The simulation and the exercise are ours.",
        exercise=Exercise(
            "What happens to the excess risk if the shift becomes much larger?",
            {"more": "It rises", "same": "It stays", "less": "It falls"},
            {"s": SHIFTS[-1]},
            pictures.change_in_excess,
            "Wide margins expose the broken subsets. This is the second answer: <b>a large shift "
            "makes a good invariant subset easier to find.</b>",
        ),
    ),
    Step(
        "both",
        "One idea, used twice",
        """
        Both parts use what you already know to make a short list, and let a few samples choose from
        it. Neither is free: a [cover] can leave out the best model, and a moderate [shift] can slip
        past the [guard].

        Raise n. The cover stays as it is, because it never looks at your samples. The guard gets
        stricter.

        The next pages do all this with your own data.
        """,
        [Slider("n", "Samples n, for both", N_STOPS, default=N_SAMPLES)],
        pictures.both,
        source="both",
        credit="The two methods are the talk's. Setting them side by side is ours.",
    ),
]

LESSON = Lesson(
    "answers",
    "The two answers",
    "How can a few samples be enough to choose a good model?",
    _STEPS,
    Path(__file__).with_name("notes.md"),
    TERMS,
)
