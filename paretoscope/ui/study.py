"""A page's guided lesson: its steps, their exercises, and its terms. No Streamlit here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from math import isclose
from pathlib import Path
from typing import Any, Literal

from paretoscope.core.caching import cached_property

from .frame import Frame
from .scene import Scene
from .settings import Setting, Values, resolve
from .workspace import Workspace

FULL_VIEW = "all"
"""The value of the URL parameter `lesson` for the view with all controls."""
Source = Literal["talk", "ours", "both"]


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


@dataclass(frozen=True)
class Step:
    """One idea: a few plain sentences, and a small scene that shows only what they speak of.

    tests/ui/test_study.py holds every step to its limits on controls, figures and words.
    """

    key: str
    """Names the step in links and in stored tours, so it never changes once it is released."""
    title: str
    say: str
    """Markup, with a blank line between paragraphs. `[front]` or `[unbeaten](front)` marks a term
    of the glossary, which then explains itself. Computed numbers belong in the frame's headline."""
    settings: Sequence[Setting]
    draw: Callable[[Values], Frame]
    """It must be quick enough for a drag. It uses only built-in data, so all visitors share it."""
    _: KW_ONLY
    source: Source
    """Whether the idea is the talk's, ours, or the talk's in an example or a form of ours."""
    credit: str
    """One plain sentence that says which part is whose."""
    formula: str = ""
    """LaTeX, shown under the words."""
    exercise: Exercise | None = None
    prepare: Callable[[Values], Iterator[float]] | None = None
    wide: bool = False
    """Whether its two figures need the page's whole width before a hall."""
    on_table: Callable[[Workspace], Scene] | None = None
    """The same idea on a lecturer's own table, which a tour then shows in this step's place."""

    def scene(self, key: str) -> Scene:
        """The step's picture as a scene. It has no rougher form for a drag."""
        return Scene(
            key, self.settings, lambda values, quick: self.draw(values), prepare=self.prepare
        ).on_built_in("step")


def lesson_step(
    key: str,
    title: str,
    say: str,
    settings: Sequence[Setting],
    *,
    source: Source,
    credit: str,
    **optional: Any,
) -> Callable[[Callable[[Values], Frame]], Step]:
    """Make a `Step` of the function below, so that its words stand above its picture."""
    return lambda draw: Step(
        key, title, say, settings, draw, source=source, credit=credit, **optional
    )


@dataclass(frozen=True)
class Term:
    """One entry of the glossary."""

    name: str
    symbol: str
    """LaTeX, or nothing."""
    meaning: str
    """Plain text that can be understood by itself, since it is also shown over the term's name."""
    query: str = ""
    """The URL parameters at which the term's page shows it."""


@dataclass(frozen=True)
class Lesson:
    """What a teaching page says. Its full view, with all controls, is the page's own scene."""

    key: str
    heading: str
    question: str
    """The sentence under the heading, as plain text."""
    steps: Sequence[Step]
    terms: Sequence[Term] = ()
    """The terms that this page brings in."""

    @property
    def notes(self) -> Path:
        """The Markdown file beside the lesson, with the definitions and formulas in full."""
        return Path(__file__).with_name("lessons") / f"{self.key}.md"

    @cached_property
    def scenes(self) -> dict[str, Scene]:
        """Each step's scene, by the step's key."""
        return {step.key: step.scene(f"{self.key}-{step.key}") for step in self.steps}

    def index_of(self, key: str) -> int | None:
        """The place of the step with this key, if there is one."""
        return next((at for at, step in enumerate(self.steps) if step.key == key), None)
