"""What the page says about ERM on each pool of real models."""

from collections.abc import Mapping, Sequence

from paretoscope.core.defaults import CONFIDENCE
from paretoscope.core.examples import POOLS, REPETITIONS, Outcome, Pool
from paretoscope.core.phrases import count, number
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.digits import task_sentence
from paretoscope.ui.scenes.rates.learners import LEARNER_STYLES, VERBS

POOL_NAMES = {"all": "all models", "front": "the front", "cover": "the cover"}

POOL_STYLES = {
    "all": LEARNER_STYLES["all"],
    "front": LEARNER_STYLES["front"],
    "cover": LEARNER_STYLES["pareto"],
}


def headline(outcomes: Mapping[Pool, Outcome], task: str, n: int) -> str:
    def verdict(pool: Pool) -> str:
        verb = VERBS[int(outcomes[pool].gain_over(outcomes["all"]).sign)]
        return f"searching {_name(pool)} {verb} searching {_name('all')}"

    return f"With {count(n, 'sample')} of “{task}”, {verdict('front')}, and {verdict('cover')}."


def wins_and_losses(curves: Mapping[Pool, Sequence[Outcome]]) -> str:
    """How often along its curve each smaller pool clearly beats all models, and loses to them."""
    sentences = []
    for pool in POOLS[1:]:
        pairs = zip(curves[pool], curves["all"], strict=True)
        signs = [int(mine.gain_over(everything).sign) for mine, everything in pairs]
        name = POOL_NAMES[pool]
        subject = coloured(name[0].upper() + name[1:], POOL_STYLES[pool].colour)
        sentences.append(f"{subject} wins at {signs.count(1)} and loses at {signs.count(-1)}.")
    return f"There are {len(curves['all'])} values of K. {' '.join(sentences)}"


def readout(pool: Pool, outcome: Outcome) -> Readout:
    return Readout(
        f"ERM on {POOL_NAMES[pool]}",
        f"{100 * outcome.mean:.2f} points",
        f"{count(outcome.size, 'model')}; the best of them loses {number(100 * outcome.floor)}",
        POOL_STYLES[pool].colour,
    )


def note(task: str, t: float) -> str:
    return (
        f"{task_sentence(task)} Each value is the mean of {REPETITIONS} draws of real test digits. "
        f"A point is one percentage point of error, and t is {number(100 * t)} points. "
        f"“Level” means that the {CONFIDENCE:.0%} interval of the difference includes zero."
    )


def _name(pool: Pool) -> str:
    return coloured(POOL_NAMES[pool], POOL_STYLES[pool].colour)
