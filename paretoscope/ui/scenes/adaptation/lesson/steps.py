"""What each step says."""

from pathlib import Path

from paretoscope.ui import theme
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.adaptation.styles import coloured_name
from paretoscope.ui.scenes.adaptation.words import CAUTIOUS, TWO_STAGE
from paretoscope.ui.settings import Choice, Slider
from paretoscope.ui.study.exercise import Exercise
from paretoscope.ui.study.lesson import Lesson, Step

from . import many_samples, one_sample
from .many_samples import FEW, HUMP_N, SHIFTS, SIZES
from .terms import TERMS

_COLLECTIONS = {"all": "All subsets", "none_good": "Three poor ones"}

_STEPS = [
    Step(
        "target-only",
        "A fit to few samples is noisy",
        f"""
        We add six useless features to X1 to X4. A model predicts Y by adding up all ten, each times
        its coefficient.

        You could ignore the source, and fit the coefficients to the target's n samples. We call this
        [target only]. Its [excess risk] is measured from the
        {coloured("best coefficients", theme.TARGET)}.

        Each new set of samples gives another fit. Raise n until the dots settle.
        """,
        [Slider("n", "Samples n", SIZES, default=SIZES[0])],
        one_sample.noisy_fits,
        source="both",
        credit="Training on the target is the talk's baseline. The simulated example is ours.",
    ),
    Step(
        "candidates",
        "The source offers candidates",
        f"""
        The source has plenty of data, so its fits are free of noise. We fit one for each subset of
        the first four features. These are the [candidates]. Those left of the dashed line beat
        target only.

        Raise the shift. The {coloured("invariant", theme.INVARIANT)} ones never get worse, but the
        [{coloured("shifted", theme.MUTED)}](shifted candidate) ones do. In practice you cannot see
        this picture, so the samples must choose.
        """,
        [Slider("s", "Shift s", SHIFTS, default=2.0)],
        one_sample.candidates,
        source="both",
        credit="Starting from a collection of subsets is the talk's idea. The example is ours.",
    ),
    Step(
        "two-stages",
        "Choose in two stages",
        f"""
        The [{TWO_STAGE} estimator](two-stage estimator) splits the samples in half. First, a
        [guard] drops the candidates that are far from a fit to one half. If none is left, it falls
        back to target only.

        Second, it uses the other half to [blend] the rest into a weighted mean, and drops those far
        from the blend. It repeats such rounds until none is dropped.

        Go through the stages, then change the shift.
        """,
        [
            Choice(
                "stage",
                "Stage",
                {"guard": "1. Guard", "blend": "2. Blend", "result": "Result"},
                default="guard",
            ),
            Slider("s", "Shift s", SHIFTS, default=4.0),
        ],
        one_sample.two_stages,
        source="both",
        credit="The talk names a two-stage estimator. Its steps here are our reconstruction.",
    ),
    Step(
        "guard",
        "What is the guard for?",
        f"""
        Why not skip the guard, and blend all candidates on all samples? With a good candidate on
        offer, this [{coloured_name("aggregation")}](plain blend) even beats {TWO_STAGE} here.

        The curves show excess risk divided by that of target only. Below 1, the source helps.
        """,
        [
            Choice("collection", "Candidates", _COLLECTIONS, default="all"),
            Slider("s", "Shift s", SHIFTS, default=6.0),
        ],
        many_samples.with_and_without_guard,
        source="both",
        credit="The talk compares with aggregation and with the target. The simulation is ours.",
        exercise=Exercise(
            "Which does better at this shift if all the candidates are poor?",
            {"more": "The plain blend", "same": "They are level", "less": "Two-stage"},
            {"collection": "none_good"},
            many_samples.worth_of_the_guard,
            "The blend has to use the candidates, however bad. The guard can reject them all, "
            "which pays once a shift has spoiled them.",
        ),
    ),
    Step(
        "hard-shift",
        "A moderate shift is the hard case",
        """
        A small shift does little harm, so it hardly matters if a shifted candidate is used. A large
        shift does much harm, but the samples expose it.

        In between, a shifted candidate does harm and still passes for a good one. Drag s over the
        hump. Below the picture, the harm rises while the share of runs that are fooled falls.
        """,
        [Slider("s", "Shift s", SHIFTS, default=1.25, plays=(0.0, 6.0))],
        many_samples.hard_shift,
        source="both",
        credit="The talk reports this trend. The simulation is ours.",
    ),
    Step(
        "detection",
        "How large a shift can you detect?",
        """
        A run [detects](detection rate) the shift if its result uses no shifted candidate. It then
        has only invariant ones, or has fallen back to target only.

        The dot marks the shift from which nine runs in ten detect it.
        """,
        [Slider("n", "Samples n", SIZES, default=FEW)],
        many_samples.detection,
        source="both",
        credit="The talk reports this trend. The way of measuring it and the simulation are ours.",
        exercise=Exercise(
            f"What happens to that shift if n grows from {FEW} to {HUMP_N}?",
            {"less": "It gets smaller", "same": "It stays", "more": "It gets larger"},
            {"n": HUMP_N},
            many_samples.shift_needed,
            "More samples can tell apart candidates with a smaller margin between them.",
        ),
        prepare=many_samples.prepare_detection,
    ),
    Step(
        "losses",
        "Can the source make things worse?",
        f"""
        Yes. If even the best candidate is a little worse than target only, the guard may let it
        through, and {TWO_STAGE} loses.

        The [{CAUTIOUS}](cautious two-stage) estimator starts from the target's own fit. It moves
        toward the two-stage result only as far as noise could explain the gap between them.

        Drag n. Then try all subsets, where two-stage loses only with many samples.
        """,
        [
            Choice("collection", "Candidates", _COLLECTIONS, default="none_good"),
            Slider("n", "Samples n", SIZES, default=100),
        ],
        many_samples.losses,
        source="ours",
        credit="The talk promises target only's rate in n, which allows a constant factor. "
        "Measuring that factor and adding the cautious step are ours.",
        prepare=many_samples.prepare_losses,
    ),
]

LESSON = Lesson(
    "adaptation",
    "Adapting with few samples",
    "When do models fitted on the source beat a fit to the target's few samples?",
    _STEPS,
    Path(__file__).with_name("notes.md"),
    TERMS,
)
