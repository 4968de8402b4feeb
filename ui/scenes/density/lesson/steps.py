"""What each step says."""

from pathlib import Path

from paretoscope.ui.study.lesson import Lesson

from .terms import TERMS

LESSON = Lesson(
    "density",
    "The limiting density",
    "Lower the tolerance t, and the models of the smallest cover settle into one distribution, μ.",
    [],
    Path(__file__).with_name("notes.md"),
    TERMS,
)
