"""What each step says."""

from pathlib import Path

from paretoscope.ui.study.lesson import Lesson

from .terms import TERMS

LESSON = Lesson(
    "monotonicity",
    "Monotonicity",
    "If a model is at most t worse on every benchmark, how much worse can it be on a new task, the target?",
    [],
    Path(__file__).with_name("notes.md"),
    TERMS,
)
