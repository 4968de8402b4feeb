"""What each step says."""

from pathlib import Path

from paretoscope.ui.study.lesson import Lesson

from .terms import TERMS

LESSON = Lesson(
    "question",
    "How far can the candidates shrink?",
    "You have a set H of trained models, a new task, and a few samples from it to pick one model by.",
    [],
    Path(__file__).with_name("notes.md"),
    TERMS,
)
