"""A "predict, then try" exercise. Its words are markup, except for the plain `predictions`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import isclose
from typing import Any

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

    question: str
    predictions: Mapping[str, str]
    """The answers on offer, each under the outcome that would bear it out."""
    setting: Values
    """What answering sets. The scene's other settings return to their defaults."""
    work: Callable[[Values], Finding]
    """The calculation, given the values of all the scene's settings."""
    why: str
    """The explanation that follows the answer."""

    def finding(self, scene: Scene) -> Finding:
        """Do the calculation at this exercise's setting of the scene."""
        return self.work(resolve(scene.settings, self.setting))

    def worked(self, scene: Scene) -> dict[str, Any]:
        """The exercise with its answer, as assets/web/guide.js takes it."""
        finding = self.finding(scene)
        return {
            "question": self.question,
            "predictions": list(self.predictions.items()),
            "outcome": finding.outcome,
            "explanation": f"{finding.figures} {self.why}",
            "setting": resolve(scene.settings, self.setting),
        }


def compared(value: float, other: float, *, within: float = 1e-9) -> str:
    """Whether `value` is "less" than `other`, "more", or the "same" to within a share of it."""
    if isclose(value, other, rel_tol=within):
        return "same"
    return "less" if value < other else "more"
