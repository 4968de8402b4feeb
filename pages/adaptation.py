"""When does invariance beat training on the target? The words are in ui/lessons/adaptation.py."""

from paretoscope.ui.sections import lesson
from paretoscope.ui.shell import page

page.begin()
lesson.show()
