"""What is a Pareto front, and which trade-offs are proper? The words are in ui/lessons/tradeoffs.py."""

from paretoscope.ui.sections import lesson
from paretoscope.ui.shell import page

page.begin()
lesson.show()
