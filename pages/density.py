"""Where do a cover's models sit as t falls to 0? The words are in ui/scenes/density/lesson."""

from paretoscope.ui.sections import lesson
from paretoscope.ui.shell import page

page.begin()
lesson.show()
