"""What each step says."""

from pathlib import Path

from paretoscope.core.pareto.learning import DELTA
from paretoscope.ui import theme
from paretoscope.ui.markup import coloured
from paretoscope.ui.settings import Slider
from paretoscope.ui.study.exercise import Exercise
from paretoscope.ui.study.lesson import Lesson, Step

from . import comparison, front_only, guarantee, one_run
from .example import FEW, NS, WS
from .terms import TERMS

_PARETO = f"[{coloured('Pareto ERM', theme.COVER)}](pareto erm)"
_SIMULATED = "Pareto ERM is the talk's. The front, the targets and the simulation are ours."

_STEPS = [
    Step(
        "luck",
        "The rule to beat is called ERM",
        f"""
        Back to the opening question. There you tried every model on n [samples], and kept the one
        with the fewest mistakes. That rule is called [ERM], for empirical risk minimisation.

        Raise n, and see how many samples ERM needs to get near the
        {coloured("best model", theme.TARGET)}. Can the front and its cover bring the [excess risk]
        down sooner?
        """,
        [Slider("n", "Samples n", NS[NS.index(3) :], default=5)],
        one_run.luck,
        source="both",
        credit="ERM and excess risk are standard ideas, which the talk builds on. The simulation is ours.",
    ),
    Step(
        "front-only",
        "First, try only the front",
        f"""
        If the target is [monotone], its best model lies on the [{coloured("front", theme.FRONT)}](front).
        So you can leave out the dominated models for free, and none of them can win by luck.

        Here are the language models again. Drag n. With many samples, it hardly matters whether the
        dominated models compete.
        """,
        front_only.SETTINGS,
        front_only.on_language_models,
        source="both",
        credit="Searching only the front is the talk's idea. The scores are from the ObsScaling project, "
        "and the simulation is ours.",
        on_table=front_only.on_table,
    ),
    Step(
        "pareto-erm",
        "A short list gives luck less room",
        f"""
        Return to an ideal front. {_PARETO} tries only the models of the [Pareto cover]. They are
        few, and they are good trade-offs, so even a wrong choice does little harm.

        The curves average many runs, on many different [mixtures](mixture). Drag n: Pareto ERM's
        lead is largest when samples are fewest.
        """,
        [Slider("n", "Samples n", comparison.FEW_NS, default=3)],
        comparison.few_samples,
        source="both",
        credit=_SIMULATED,
    ),
    Step(
        "many-samples",
        "Does the lead last?",
        f"""
        These are the same two curves. Each grid line now marks a factor of ten, to make room for many
        more samples. {_PARETO} keeps the same cover throughout.
        """,
        [Slider("n", "Samples n", NS, default=7)],
        comparison.many_samples,
        source="both",
        credit=_SIMULATED,
        exercise=Exercise(
            f"Which does better with {NS[-1]:,} samples?",
            comparison.OUTCOMES,
            {"n": NS[-1]},
            comparison.winner_at_n,
            "The very best model is seldom in the cover, and no number of samples finds a model "
            "that is not on the list.",
        ),
    ),
    Step(
        "one-sided",
        "Does it help on every target?",
        f"""
        Go back to {FEW} samples, and look at one target at a time. At w = 0.5 both benchmarks count
        equally, and the {coloured("best model", theme.TARGET)} lies in the middle of the front.
        """,
        [Slider("w", "Weight w of benchmark 1", WS, default=0.5)],
        comparison.one_target,
        source="ours",
        credit="That a Pareto cover loses on one-sided targets is our finding.",
        exercise=Exercise(
            "Which does better at w = 1, where only benchmark 1 counts?",
            comparison.OUTCOMES,
            {"w": 1.0},
            comparison.winner_at_w,
            "The best model is now at an end of the front, which the cover leaves out on purpose. "
            "Drag w to see where the cover wins.",
        ),
    ),
    Step(
        "guarantee",
        "The guarantee adds two costs",
        f"""
        Pareto ERM's excess risk is at most the sum of two costs.
        {coloured("The cover", theme.TARGET)} costs the [modulus] ω̄(t), which for a mixture is at most t.
        {coloured("Luck", theme.MUTED)} costs more, the more models N the cover has. This [guarantee]
        may fail with a small chance δ, here {DELTA:.0%}.

        Raise t. The cover shrinks, so one cost falls while the other rises. Find the lowest sum.
        """,
        [Slider("t", "Tolerance t", guarantee.TS, default=guarantee.TS[3])],
        guarantee.guarantee,
        source="both",
        credit="The theorem is the talk's, which states it without constants. The constants are ours.",
        formula=r"\text{excess} \le \bar\omega(t) + \sqrt{2 \log(2N/\delta) / n}",
    ),
    Step(
        "weights",
        "You need not pick just one",
        f"""
        [{coloured("Exponential weights", theme.MU)}](exponential weights) keep every model on the
        front, and average them. The weights start as the density μ, which favours balanced trade-offs.
        Each error on a sample then shrinks that model's weight, at a pace λ (“lambda”).

        Raise n, and watch the weight gather around the {coloured("best model", theme.TARGET)}. This
        rule has the same kind of guarantee.
        """,
        [Slider("n", "Samples n", NS, default=30)],
        one_run.weights,
        source="both",
        credit="The learner is the talk's. The simulation, and how fast weights shrink, are ours.",
        formula=r"\text{weight} = \text{constant} \cdot \mu \cdot e^{-\lambda \cdot \text{sample risk}}",
    ),
]

LESSON = Lesson(
    "rates",
    "Learning with few samples",
    "When does it pay to test only a cover of the front on your new task?",
    _STEPS,
    Path(__file__).with_name("notes.md"),
    TERMS,
)
