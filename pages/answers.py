"""How far did the candidates shrink? The words are in ui/lessons/answers.py."""

from paretoscope.ui.sections import lesson
from paretoscope.ui.shell import page

page.begin()
lesson.show()
