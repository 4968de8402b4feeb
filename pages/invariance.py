"""Which feature subsets survive a shift, and by what margin? The words are in ui/lessons/invariance.py."""

from paretoscope.ui.sections import lesson
from paretoscope.ui.shell import page

page.begin()
lesson.show()
