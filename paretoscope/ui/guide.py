"""The words and buttons beside a picture, as assets/web/guide.js shows them. No Streamlit here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from inspect import cleandoc
from typing import Any

from . import glossary
from .markup import mathml
from .registry import PAGES, next_page

_SOURCE_LABELS = {
    "talk": "From the talk",
    "ours": "Our addition",
    "both": "The talk’s idea, our way",
}


@dataclass(frozen=True)
class Guide:
    """One step of a lesson, or one stop of a tour."""

    titles: Sequence[str]
    """The plain titles of all steps, of which this is the one at `index`."""
    index: int
    paragraphs: Sequence[str]
    """Markup."""
    onward: str = ""
    """The name of what follows the last step."""
    formula: str = ""
    """MathML."""
    source: Mapping[str, str] | None = None
    """The mark that says whose result this is: its `label`, its `note` and its `href`."""
    exercise: Mapping[str, Any] | None = None
    tour: str | None = None
    """The tour's title, if this is a stop."""
    controls: Sequence[str] | None = None
    """The keys of the controls to show at first, if not all."""
    played: str = ""
    """The key of the slider to play, until the user moves another."""
    wide: bool = False
    """Whether two figures need the page's whole width, as those of a full view do."""


@cache
def lesson_guide(page_name: str, index: int) -> Guide:
    """The guide of one step of a page's lesson."""
    lesson = PAGES[page_name].lesson
    assert lesson is not None
    step = lesson.steps[index]
    paragraphs = (" ".join(text.split()) for text in cleandoc(step.say).split("\n\n"))
    following = next_page(page_name)
    return Guide(
        [each.title for each in lesson.steps],
        index,
        [glossary.explained(paragraph) for paragraph in paragraphs],
        onward=following.title if following else "",
        formula=mathml(step.formula, display=True) if step.formula else "",
        source={"label": _SOURCE_LABELS[step.source], "note": step.credit, "href": "sources"},
        exercise=step.exercise.worked(lesson.scenes[step.key]) if step.exercise else None,
    )
