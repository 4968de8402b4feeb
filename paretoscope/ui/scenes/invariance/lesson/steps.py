"""What each step says."""

from pathlib import Path

from paretoscope.core.invariance.models import PRESETS
from paretoscope.ui import theme
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.invariance.graph import GALLERY
from paretoscope.ui.settings import Choice, Slider
from paretoscope.ui.study.exercise import Exercise
from paretoscope.ui.study.lesson import Lesson, Step

from . import margins, samples, subsets
from .margins import STARTING_SHIFT, TRIES
from .subsets import SHIFTS
from .terms import TERMS

_SHIFT = Slider("s", "Shift s", SHIFTS, default=STARTING_SHIFT)
_FEATURES = {name: name for name in ("X1", "X2", "X3", "X4")}
_KINDS = {model: PRESETS[model].label for model in GALLERY}

_STEPS = [
    Step(
        "features",
        "Part II: a source and a target",
        """
        From here on there are no benchmarks. You have plenty of data from a [source], such as one
        hospital, and a few samples from your target, such as another.

        The task is to predict a number Y, such as an illness's severity, from four [features], such
        as blood values. Risk is now the mean squared error.

        Choose each feature in turn. Effects help to predict Y, just as causes do.
        """,
        [Choice("feature", "Feature", _FEATURES, default="X1")],
        samples.one_feature,
        source="both",
        credit="The setting is that of the talk's second part. This graph and its numbers are ours.",
    ),
    Step(
        "shift",
        "In the target, something has shifted",
        f"""
        In the {coloured("target", theme.TARGET)}, {coloured("X4", theme.SHIFTED)} is measured with
        more noise, as if by a worse instrument. The [shift] s says how large this change is. The
        {coloured("orange variables", theme.INVARIANT)} follow the same rules as before.

        Drag s from 0 upward. The target's samples scatter sideways, so X4 says less and less
        about Y.
        """,
        [_SHIFT],
        samples.shift,
        source="both",
        credit="Drawing a shift in a graph, in orange and grey, follows the talk. The example is ours.",
    ),
    Step(
        "invariant",
        "Some subsets survive the shift",
        f"""
        Train a model on the source with a subset of the features: {{1,2,3}} uses X1, X2 and X3. The
        subset is [{coloured("invariant", theme.INVARIANT)}](invariant) if, given those features,
        Y has the same distribution in source and target. Its risk then stays flat.

        Drag s to 0 and back. Using {coloured("all four", theme.SHIFTED)} wins narrowly at first.
        But that model keeps trusting X4, so its risk climbs.
        """,
        [_SHIFT],
        subsets.two_subsets,
        source="both",
        credit="The definition of an invariant subset is the talk's. The example is ours.",
    ),
    Step(
        "kinds",
        "There are many kinds of shift",
        f"""
        Where the shift enters the graph decides which subsets are
        [{coloured("invariant", theme.INVARIANT)}](invariant). Choose a kind of shift, and look for
        flat curves.
        """,
        [Choice("model", "Kind of shift", _KINDS, default="default", menu=True)],
        subsets.kinds,
        source="both",
        credit="That graphs describe many kinds of shift is the talk's point. These six are ours.",
        exercise=Exercise(
            "In a concept shift, X1 acts more strongly on Y. Which subsets are invariant?",
            {"all": "All of them", "some": "Those without X1", "none": "None"},
            {"model": "response"},
            subsets.invariant_subsets,
            "The rule for Y itself has changed. Leaving X1 out does not help: its effect then "
            "counts as noise, and that noise has grown.",
        ),
    ),
    Step(
        "margins",
        "A margin is the distance to the best",
        """
        Back to the noisy X4. In practice you do not know which subsets are invariant. You have only
        [candidates]: subsets, each with its model from the source.

        A candidate's [margin] is how much more risk it has in the target than the best candidate. You
        lose that much if you pick it by mistake. Choose each in turn: even an invariant candidate
        has a margin, if it leaves out a useful feature.
        """,
        [Choice("candidate", "Candidate", margins.OPTIONS, default="1-2-3-4")],
        margins.one_margin,
        source="both",
        credit="Candidates and their margins are the talk's. The example is ours.",
        formula=r"\text{margin} = \text{its risk} - \text{the best risk}",
    ),
    Step(
        "growing-margins",
        "What does the shift do to margins?",
        """
        The solid part of each bar is that candidate's [margin]. A wide margin makes a wrong pick
        costly.
        """,
        [_SHIFT],
        margins.all_margins,
        source="both",
        credit="How margins respond to the shift is the talk's point. The exercise is ours.",
        exercise=Exercise(
            f"The shift grows from {STARTING_SHIFT:g} to {SHIFTS[-1]:g}. What happens to the "
            "margin of {1,2}?",
            {"more": "It grows", "same": "It stays", "less": "It shrinks"},
            {"s": SHIFTS[-1]},
            margins.change_in_margin,
            "Both {1,2} and the best are invariant, so neither risk moves. Only the candidates "
            "that use X4 fall further behind. So a large shift sets the invariant ones apart.",
        ),
    ),
    Step(
        "samples",
        "Wide margins are easy to see",
        f"""
        You can only measure risks on your n target samples, so luck blurs each [margin]. We tried
        {TRIES} times, with one dot for each try. {coloured("Below zero", theme.ALERT)}, a worse
        candidate looks better than the best.

        Raise n. The two wide margins soon clear zero. The narrow one takes longest, but that
        mistake also costs least. Up to a constant factor, n samples reveal a margin if:
        """,
        [Slider("n", "Target samples n", margins.SIZES, default=30)],
        margins.measured,
        source="both",
        credit="The condition on the margin is the talk's. The simulation is ours.",
        formula=r"\text{margin} > \frac{\log(\text{number of candidates})}{n}",
    ),
]

LESSON = Lesson(
    "invariance",
    "Invariance and margins",
    "Which features can you still rely on when the data change?",
    _STEPS,
    Path(__file__).with_name("notes.md"),
    TERMS,
)
