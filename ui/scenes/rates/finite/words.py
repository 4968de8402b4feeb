"""What the page says about ERM on each pool of real models."""

from collections.abc import Mapping, Sequence

from paretoscope.core.examples import POOLS, REPETITIONS, Outcome, Pool
from paretoscope.core.phrases import count, number
from paretoscope.core.significance import CONFIDENCE
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.rates.learners import LEARNER_STYLES

POOL_NAMES = {"all": "all models", "front": "the Pareto set", "cover": "the cover"}

POOL_STYLES = {
    "all": LEARNER_STYLES["all"],
    "front": LEARNER_STYLES["front"],
    "cover": LEARNER_STYLES["pareto"],
}
# The keys are the sign of a pool's gain over all models.
_VERBS = {1: "beats", 0: "is level with", -1: "loses to"}


def headline(outcomes: Mapping[Pool, Outcome], task: str, n: int) -> str:
    def verdict(pool: Pool) -> str:
        verb = _VERBS[int(outcomes[pool].gain_over(outcomes["all"]).sign)]
        return f"ERM on {_name(pool)} {verb} {_name('all')}"

    return f"On “{task}” with {count(n, 'item')}, {verdict('front')}, and {verdict('cover')}."


def wins_and_losses(curves: Mapping[Pool, Sequence[Outcome]]) -> str:
    """How often along its curve each smaller pool clearly beats all models, and loses to them."""
    sentences = []
    for pool in POOLS[1:]:
        pairs = zip(curves[pool], curves["all"], strict=True)
        signs = [int(mine.gain_over(everything).sign) for mine, everything in pairs]
        name = POOL_NAMES[pool]
        subject = coloured(name[0].upper() + name[1:], POOL_STYLES[pool].colour)
        sentences.append(f"{subject} wins {signs.count(1)}, loses {signs.count(-1)}.")
    return " ".join(sentences)


def readout(pool: Pool, outcome: Outcome) -> Readout:
    return Readout(
        f"ERM on {POOL_NAMES[pool]}",
        f"{100 * outcome.mean:.2f} points",
        f"{count(outcome.size, 'model')}; the best of them loses {number(100 * outcome.floor)}",
        POOL_STYLES[pool].colour,
    )


def note(t: float) -> str:
    return (
        f"The talk's experiment, on our built-in digit classifiers: means of {REPETITIONS} "
        f"resamples of real test items. Your t is {number(100 * t)} points of error. "
        f"Level means that the difference's {CONFIDENCE:.0%} interval includes zero."
    )


def _name(pool: Pool) -> str:
    return coloured(POOL_NAMES[pool], POOL_STYLES[pool].colour)
