"""A "predict, then try" exercise. Its words are plain text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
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
    """A question that a student answers first, and then checks against the picture.

    No prediction is marked as right. The calculation decides, so it cannot disagree with the picture.
    """

    title: str
    question: str
    predictions: Mapping[str, str]
    """The answers on offer, each under the outcome that would bear it out."""
    setting: Values
    """What the button sets. The scene's other settings return to their defaults."""
    work: Callable[[Values], Finding]
    """The calculation, given the values of all the scene's settings."""
    why: str
    """The explanation that follows the answer."""

    def finding(self, scene: Scene) -> Finding:
        """Do the calculation at this exercise's setting of the scene."""
        return self.work(resolve(scene.settings, self.setting))

    def verdict(self, finding: Finding, guess: str | None) -> str:
        """One sentence on a student's prediction, if they made one."""
        answer = self.predictions[finding.outcome]
        if guess is None:
            return f"The answer is “{answer}”."
        if guess == finding.outcome:
            return f"You were right: “{answer}”."
        return f"You predicted “{self.predictions[guess]}”, but the answer is “{answer}”."


def compared(value: float, other: float, *, within: float = 1e-9) -> str:
    """Whether `value` is "less" than `other`, "more", or the "same" to within a share of it."""
    if isclose(value, other, rel_tol=within):
        return "same"
    return "less" if value < other else "more"
