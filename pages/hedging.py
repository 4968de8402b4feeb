"""Why does a curved front allow faster learning? The words are in ui/lessons/hedging.py."""

from paretoscope.ui.sections import lesson
from paretoscope.ui.shell import page

page.begin()
lesson.show()
