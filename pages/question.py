"""What is the question, and why does it matter? The words are in ui/lessons/question.py."""

from paretoscope.ui.sections import lesson
from paretoscope.ui.shell import page

page.begin()
lesson.show()
