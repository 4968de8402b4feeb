"""What each step says."""

from pathlib import Path

from paretoscope.ui import theme
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.monotonicity.table import violations_scene
from paretoscope.ui.settings import Choice, Slider, steps
from paretoscope.ui.study.exercise import Exercise
from paretoscope.ui.study.lesson import Lesson, Step

from . import real_models, smooth_front
from .real_models import MAX_K, SUBJECTS, TARGET
from .smooth_front import T_END
from .terms import TERMS

_T = Slider("t", "Tolerance t", steps(0.0, T_END, 0.01), default=0.15)
_W = Slider("w", "Weight w of benchmark 1", steps(0.0, 1.0, 0.02), default=0.5)
_SCORES = "The scores are from the ObsScaling project."

_STEPS = [
    Step(
        "monotone",
        "Do benchmarks predict a new task?",
        f"""
        Dropping dominated models is safe if the [target] is [monotone]: a model that is at least as
        good on every benchmark is at least as good on the target.

        Let exam questions be the target. The {coloured("models that dominate", theme.BETTER)} the ringed
        one should then lie below its dotted line. Drag left to find an exception, called a
        [{coloured("violation", theme.ALERT)}](violation).
        """,
        [Slider("model", "Model, from weak to strong", range(1, 61), default=35)],
        real_models.one_model,
        source="both",
        credit=f"Monotonicity is the talk's assumption. {_SCORES}",
    ),
    Step(
        "more-benchmarks",
        "More benchmarks, fewer violations",
        f"""
        Now check every pair of these language models. Raise K, and watch the
        [{coloured("violations", theme.ALERT)}](violation) dwindle. Winning on every benchmark gets
        harder, so the pairs that remain are clearer cases.

        So with many benchmarks, a target is more easily monotone. It can still fail: choose
        truthfulness, which the other benchmarks hardly measure.
        """,
        [
            Slider("K", "Benchmarks K", range(1, MAX_K + 1), default=2),
            Choice("target", "Target", SUBJECTS, default=TARGET, menu=True),
        ],
        real_models.more_benchmarks,
        source="both",
        credit=f"That more benchmarks weaken the assumption is the talk's point. {_SCORES}",
        on_table=violations_scene,
    ),
    Step(
        "mixture",
        "A mixture is always monotone",
        f"""
        Return to the ideal front. The simplest monotone target is a [mixture]: its risk is a weighted
        mean of the benchmark risks. The weight w says how much benchmark 1 counts.

        Drag w. The {coloured("best model", theme.TARGET)} moves, but never leaves the
        {coloured("front", theme.FRONT)}. So even if you do not know w, you can drop the grey models.
        """,
        [_W],
        smooth_front.mixture,
        source="talk",
        credit="Mixtures are the talk's example of a monotone target.",
        formula=r"\text{target risk} = w \cdot \text{risk}_1 + (1 - w) \cdot \text{risk}_2",
    ),
    Step(
        "tolerance",
        "Accept being slightly behind",
        f"""
        To keep even fewer models, let one stand in for others. Your [tolerance] t is how far
        behind you are willing to be, on each benchmark.

        {coloured("Your model", theme.FRONT)} then stands in for its [rivals](rival): the models that
        are nowhere more than t better. Raise t. You can drop more rivals, but the strongest one beats
        you by more on the target, here a half-and-half mixture.
        """,
        [_T],
        smooth_front.tolerance,
        source="both",
        credit="Comparing a model with those at most t better is the talk's idea. The front is ours.",
    ),
    Step(
        "modulus",
        "The modulus is the price of t",
        f"""
        On the target, each model of the front may lose to its strongest [rival]. The largest
        of these losses is the
        [{coloured("modulus", theme.TARGET)}](modulus) ω̄(t), read “omega bar”.

        It turns a promise about benchmarks into one about the target: give up at most t on each
        benchmark, and you lose at most ω̄(t). Drag t to trace the curve. For a monotone
        target, it starts at zero.
        """,
        [_T],
        smooth_front.modulus,
        source="talk",
        credit="This is the talk's upper modulus of monotonicity.",
        formula=r"\bar\omega(t) = \text{largest loss to a rival}",
    ),
    Step(
        "price",
        "How high can the price be?",
        """
        You rarely know the target, so you rarely know its [modulus]. Suppose you only know that it is
        some [mixture]. On the dashed line, the loss on the target equals the [tolerance].
        """,
        [_W],
        smooth_front.any_mixture,
        source="both",
        credit="The bound for mixtures is the talk's. The exercise is ours.",
        exercise=Exercise(
            "Can a very uneven mixture push the modulus above that line?",
            {"yes": "Yes", "no": "No"},
            {"w": 0.9},
            smooth_front.passes_t,
            "If you trail by at most t on each benchmark, you trail by at most t on any weighted "
            "mean of them. Try every w.",
        ),
    ),
    Step(
        "nearly-monotone",
        "Nearly monotone can be enough",
        f"""
        The language models had a few violations. This target has some too: it favours models near a
        point behind the front. The pull c says how strongly.

        Lower c to 0, then raise it. The {coloured("best model", theme.TARGET)} leaves the front, and the
        modulus no longer starts at zero. Its start ω̄(0) is the [irreducible error]. Keeping only
        the front costs you at most that much.
        """,
        [Slider("c", "Pull c", steps(0.0, 8.0, 0.2), default=4.0)],
        smooth_front.nearly_monotone,
        source="both",
        credit="Nearly monotone targets and the irreducible error are the talk's. This target is ours.",
    ),
]

LESSON = Lesson(
    "monotonicity",
    "Monotonicity",
    "When do good benchmark scores promise a good result on your new task?",
    _STEPS,
    Path(__file__).with_name("notes.md"),
    TERMS,
)
