"""How few models stand for the whole front? The words are in ui/lessons/covers.py."""

from paretoscope.ui.sections import lesson
from paretoscope.ui.shell import page

page.begin()
lesson.show()
