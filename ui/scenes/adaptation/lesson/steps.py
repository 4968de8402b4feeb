"""What each step says."""

from pathlib import Path

from paretoscope.ui.study.lesson import Lesson

from .terms import TERMS

LESSON = Lesson(
    "adaptation",
    "Adapting with few samples",
    "When do models fitted on plentiful old data, the source, beat a fit to the target's few samples?",
    [],
    Path(__file__).with_name("notes.md"),
    TERMS,
)
