"""A page's guided lesson, written as data. No Streamlit here."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Literal

from paretoscope.core.caching import cached_property
from paretoscope.ui.frame import Frame
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Setting, Values
from paretoscope.ui.workspace import Workspace

from .exercise import Exercise

FULL_VIEW = "all"
"""The value of the URL parameter `lesson` for the view with all controls."""
Source = Literal["talk", "ours", "both"]


@dataclass(frozen=True)
class Step:
    """One idea: a few plain sentences, and a small scene that shows only what they speak of.

    tests/ui/study/test_lessons.py holds every step to its limits on controls, figures and words.
    """

    key: str
    """Names the step in links and in stored tours, so it never changes once it is released."""
    title: str
    say: str
    """Markup, with a blank line between paragraphs. `[front]` or `[unbeaten](front)` marks a term
    of the glossary, which then explains itself. Computed numbers belong in the frame's headline."""
    settings: Sequence[Setting]
    draw: Callable[[Values, bool], Frame]
    """As a scene's. Steps use only built-in data, so all visitors share their scenes."""
    _: KW_ONLY
    source: Source
    """Whether the idea is the talk's, ours, or the talk's in an example or a form of ours."""
    credit: str
    """One plain sentence that says which part is whose."""
    formula: str = ""
    """LaTeX, shown under the words."""
    exercise: Exercise | None = None
    prepare: Callable[[Values], Iterator[float]] | None = None
    on_table: Callable[[Workspace], Scene] | None = None
    """The same idea on a lecturer's own table, which a tour then shows in this step's place."""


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
    notes: Path
    """A Markdown file with the definitions and formulas in full."""
    terms: Sequence[Term]
    """The terms that this page brings in."""

    @cached_property
    def scenes(self) -> dict[str, Scene]:
        """Each step's scene, by the step's key."""
        return {
            step.key: Scene(
                f"{self.key}-{step.key}", step.settings, step.draw, prepare=step.prepare
            )
            for step in self.steps
        }

    def index_of(self, key: str) -> int | None:
        """The place of the step with this key, if there is one."""
        return next((at for at, step in enumerate(self.steps) if step.key == key), None)
