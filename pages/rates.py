"""How many target samples does a cover save? The words are in ui/lessons/rates.py."""

from paretoscope.ui.sections import lesson
from paretoscope.ui.shell import page

page.begin()
lesson.show()
