"""What each step says."""

from pathlib import Path

from paretoscope.ui.study.lesson import Lesson

from .terms import TERMS

LESSON = Lesson(
    "answers",
    "The two answers",
    "Benchmarks (I) and invariance (II) each leave a short list, and the target's samples choose from it.",
    [],
    Path(__file__).with_name("notes.md"),
    TERMS,
)
