"""What each step says."""

from pathlib import Path

from paretoscope.ui.study.lesson import Lesson

from .terms import TERMS

LESSON = Lesson(
    "invariance",
    "Invariance and margins",
    "Which features can you still rely on when the data change?",
    [],
    Path(__file__).with_name("notes.md"),
    TERMS,
)
