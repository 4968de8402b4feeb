"""What each step says."""

from pathlib import Path

from paretoscope.ui.study.lesson import Lesson

from .terms import TERMS

LESSON = Lesson(
    "rates",
    "Learning with few samples",
    "How many samples of a new task do you save by testing only a cover of the front?",
    [],
    Path(__file__).with_name("notes.md"),
    TERMS,
)
