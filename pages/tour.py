"""The stop of a tour that the visitor is at. The sidebar does not list this page."""

from paretoscope.ui.sections.tours import showing
from paretoscope.ui.shell import page

page.begin()
showing.section()
