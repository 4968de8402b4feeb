"""How far did the candidates shrink? The words are in ui/scenes/answers/lesson."""

from paretoscope.ui.sections import lesson
from paretoscope.ui.shell import page

page.begin()
lesson.show()
