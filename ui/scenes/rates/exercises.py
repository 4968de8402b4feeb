"""Exercises on which learner wins. The simulations are those of the picture."""

from functools import partial

from paretoscope.core.pareto.learning import simulate, smooth_task
from paretoscope.core.phrases import number
from paretoscope.ui.scenes.common.fronts import shape_of
from paretoscope.ui.settings import Values
from paretoscope.ui.study.exercise import Exercise, Finding

from .learners import LEARNER_STYLES


def _names(*learners: str) -> dict[str, str]:
    return {learner: LEARNER_STYLES[learner].noun_phrase for learner in learners}


_FEW = _names("pareto", "euclidean", "all")
_COVERS = _names("pareto", "euclidean")
_FLOOR = _names("pareto", "adaptive")


def _best_learner(learners: dict[str, str], values: Values) -> Finding:
    task, n = smooth_task(shape_of(values), w=values["w"], c=values["c"]), values["n"]
    excess = {key: float(simulate(task, key, [n], t=values["t"]).mean[0]) for key in learners}
    listed = ", ".join(f"{number(excess[key], 2)} for {name}" for key, name in learners.items())
    floor = f" The floor is {number(task.floor, 2)}." if values["c"] else ""
    return Finding(
        min(excess, key=excess.__getitem__),
        f"At n = {n:,} the mean excess risk is {listed}.{floor}",
    )


EXERCISES = (
    Exercise(
        "Ten samples",
        "The target weighs both benchmarks equally, and you have n = 10 samples of it. Which "
        "learner has the least excess risk?",
        _FEW,
        {"n": 10, "w": 0.5, "c": 0.0},
        partial(_best_learner, _FEW),
        "Ten samples can hardly tell models apart, so it matters most what is on the list. The "
        "Pareto cover holds few poor deals that could win by luck.",
    ),
    Exercise(
        "A one-sided target",
        "Now w = 0: the target is the second benchmark alone. With n = 100 samples and lists of "
        "the same size, which does better?",
        _COVERS,
        {"view": "w", "n": 100, "w": 0.0, "c": 0.0},
        partial(_best_learner, _COVERS),
        "The best model is now at an end of the front. The Pareto cover gives up as much as t "
        "there on purpose, while even spacing happens to put a model close by.",
    ),
    Exercise(
        "Plenty of samples, not monotone",
        "With c = 4 the target's best model lies behind the front. Which learner does better "
        "with n = 10,000 samples?",
        _FLOOR,
        {"view": "floor", "n": 10_000, "c": 4.0},
        partial(_best_learner, _FLOOR),
        "No number of samples finds a model that is not on the list. Adaptive ERM lengthens its "
        "list as n grows, and so gets behind the front.",
    ),
)
