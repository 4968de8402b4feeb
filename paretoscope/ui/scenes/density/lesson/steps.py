"""What each step says."""

from pathlib import Path

from paretoscope.ui import theme
from paretoscope.ui.markup import coloured
from paretoscope.ui.settings import Slider, steps
from paretoscope.ui.study.exercise import Exercise
from paretoscope.ui.study.lesson import Lesson, Step

from . import pictures
from .pictures import FRONT, REACH_T, STARTING_T
from .terms import TERMS

_TS = (*steps(0.002, 0.005, 0.0005), *steps(0.006, 0.02, 0.001), *steps(0.022, 0.04, 0.002))
_T = Slider("t", "Tolerance t", _TS, default=STARTING_T, plays=(_TS[-1], _TS[0]))
_SHAPES = (*steps(1.0, 2.0, 0.1), *steps(2.2, 5.0, 0.2))
_MU = f"[{coloured('μ', theme.MU)}](limiting density)"

_PLACE = "Place along the front, in %"


_STEPS = [
    Step(
        "crowding",
        "A cover is not evenly spaced",
        f"""
        The {coloured("diamonds", theme.COVER)} are the [Pareto cover]: the fewest models that can
        stand in for the whole front.

        Lower the [tolerance] t, and watch where the new models go. They crowd around the bend, and
        stay sparse on the two arms.
        """,
        [_T],
        pictures.crowding,
        source="both",
        credit="The talk asks where a cover's models lie. This front is our example.",
    ),
    Step(
        "reach",
        "Why the bend needs more models",
        f"""
        On an arm, one risk hardly changes, so one model [stands in](stand-in) for a
        {coloured("long stretch", theme.COVER)}. At the bend, what you gain on one benchmark you
        lose on the other, so a model stands in only for close neighbours.

        Here t stays at {REACH_T:g}. Drag the model from the arm to the bend, and watch its stretch
        shrink.
        """,
        # Nearer to an end, a model's stretch is cut short by the end itself.
        [Slider("place", _PLACE, range(26, 75), default=26, plays=(26, 50))],
        pictures.reach,
        source="ours",
        credit="This explanation of the crowding is ours.",
    ),
    Step(
        "shares",
        "Count where the models sit",
        f"""
        Cut the front into nine pieces of equal length. Each {coloured("bar", theme.COVER)} shows
        the share of the cover's models that lie in one piece.
        """,
        [_T],
        pictures.shares,
        source="both",
        credit="That the shares settle is the talk's theorem. The exercise is ours.",
        exercise=Exercise(
            "Make t ten times smaller. What happens to the share in the middle third?",
            {"less": "It falls a lot", "same": "It stays about the same", "more": "It rises a lot"},
            {"t": STARTING_T / 10},
            pictures.change_in_share,
            "Every piece needs about ten times as many models as before.",
        ),
    ),
    Step(
        "limit",
        "The shares settle on one curve, μ",
        f"""
        Lower t. The {coloured("bars", theme.COVER)} jump at first, and then settle on a curve that
        does not depend on t. This curve is the limiting density {_MU}, pronounced “mew”.

        So μ tells you what share of a very fine cover lies in each part of the front. It is high
        where many models are needed.
        """,
        [_T],
        pictures.limit,
        source="both",
        credit="That this limit exists is the talk's theorem. The formula for the curve is ours.",
        formula=r"\frac{\text{models in a piece}}{\text{models in the cover}} \to \mu(\text{piece})",
    ),
    Step(
        "normal",
        "μ is highest at even trade-offs",
        f"""
        You can read {_MU} off the front, without finding any cover. The arrow at right angles to
        the front is its [normal]. Where it points along the dotted diagonal, the two benchmarks
        trade one for one.

        Move the arrow with the slider. The closer it is to the diagonal, the thicker the
        {coloured("band of μ", theme.MU)}. Only this direction counts, not how sharply the front
        curves.
        """,
        [Slider("place", _PLACE, steps(0, 100, 2), default=30)],
        pictures.normal,
        source="both",
        credit="That μ favours normals near the diagonal is the talk's. The exact values are ours.",
    ),
    Step(
        "shape",
        "Each front has its own μ",
        f"""
        On a strongly bulging front, only a short stretch trades about one for one, so {_MU}
        gathers there. Raise p to see it.
        """,
        [Slider("p", "Shape p", _SHAPES, default=FRONT.p, plays=(_SHAPES[-1], _SHAPES[0]))],
        pictures.by_shape,
        source="ours",
        credit="This family of fronts and the exercise are ours.",
        exercise=Exercise(
            "On a flat front, with p = 1, what share does μ give the middle third?",
            {"less": "Almost nothing", "same": "A third", "more": "Almost everything"},
            {"p": 1.0},
            pictures.share_against_a_third,
            "A flat front has the same normal everywhere, so μ is spread evenly.",
        ),
    ),
    Step(
        "three-benchmarks",
        "μ with three benchmarks",
        f"""
        With three benchmarks the front is a curved triangle. A stronger
        {coloured("purple", theme.MU)} means more {_MU}. Drag t: the
        {coloured("cover's models", theme.COVER)} stay in the middle, where all three benchmarks
        trade evenly.

        So μ points to the real contenders before you have any data from your own task. The next page
        puts that to use.
        """,
        [Slider("t", "Tolerance t", steps(0.048, 0.12, 0.004), default=0.052, plays=(0.12, 0.048))],
        pictures.three_benchmarks,
        source="both",
        credit="The theorem is the talk's. Our covers are found for a sample of the front.",
    ),
]

LESSON = Lesson(
    "density",
    "The limiting density",
    "Where on the front do the models of a cover sit?",
    _STEPS,
    Path(__file__).with_name("notes.md"),
    TERMS,
)
