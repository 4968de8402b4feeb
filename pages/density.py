"""Where do a cover's models sit as t falls to 0? The words are in ui/lessons/density.py."""

from paretoscope.ui.sections import lesson
from paretoscope.ui.shell import page

page.begin()
lesson.show()
