"""A "predict, then try" exercise. Its words are plain text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from math import isclose

from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Values, resolve


@dataclass(frozen=True)
class Finding:
    """What the calculation gave: the key of the prediction that it bears out, and the figures."""

    outcome: str
    figures: str


@dataclass(frozen=True)
class Exercise:
    """No prediction is marked as right: `work` decides, from the values that the picture shows."""

    title: str
    question: str
    predictions: Mapping[str, str]
    setting: Values
    """What the button sets. The scene's other settings return to their defaults."""
    work: Callable[[Values], Finding]
    why: str

    def finding(self, scene: Scene) -> Finding:
        return self.work(resolve(scene.settings, self.setting))

    def verdict(self, finding: Finding, guess: str | None) -> str:
        """One sentence on a student's prediction, if they made one."""
        answer = self.predictions[finding.outcome]
        if guess is None:
            return f"The answer is “{answer}”."
        if guess == finding.outcome:
            return f"You were right: “{answer}”."
        return f"You predicted “{self.predictions[guess]}”, but the answer is “{answer}”."


def exercises_of(scene: Scene) -> Sequence[Exercise]:
    """The `EXERCISES` of the module in this package that is named after the scene."""
    return import_module(f"paretoscope.ui.scenes.{scene.key}.exercises").EXERCISES


def compared(value: float, other: float, *, within: float = 1e-9) -> str:
    """Whether `value` is "less" than `other`, "more", or the "same" to within a share of it."""
    if isclose(value, other, rel_tol=within):
        return "same"
    return "less" if value < other else "more"
