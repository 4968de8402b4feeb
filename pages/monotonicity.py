"""When do benchmarks say something about a new task? The words are in ui/lessons/monotonicity.py."""

from paretoscope.ui.sections import lesson
from paretoscope.ui.shell import page

page.begin()
lesson.show()
