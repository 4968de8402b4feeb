"""What each step says."""

from pathlib import Path

from paretoscope.ui.study.lesson import Lesson

from .terms import TERMS

LESSON = Lesson(
    "covers",
    "Covering the front",
    "A cover is a short list that comes within t of every model on the front. How short can it be?",
    [],
    Path(__file__).with_name("notes.md"),
    TERMS,
)
