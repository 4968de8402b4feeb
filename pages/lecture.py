"""Give a built-in tour, or make your own."""

from paretoscope.ui.sections.tours import editor
from paretoscope.ui.shell import page

page.begin()
page.title(
    "Give a lecture",
    "A tour is a list of pictures, each with a few words. A clicker steps through it, and P "
    "enlarges it for a hall.",
)
editor.built_in_tours()
editor.section()
