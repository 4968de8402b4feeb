"""Everything that is shown. Only `live`, `shell` and `sections` use Streamlit.

registry    the list of pages
scenes/     each page's full view: its settings, figures and words
lessons/    one file a lesson
scene, settings, frame, plot, theme, markup    what scenes are made of
live/       shows a scene in the app
shell/      what every page shares: heading, lesson, session, links, uploads and tours
sections/   the Streamlit parts of the two data pages
export/     scenes, tours and reports as HTML files
work        all that one visitor has done, and its stored form; `packing` holds its files
workspace, dataset, intake, inputs, memory    its parts: her table, rows, answers and settings
tour, glossary, study        the tours' stops, the terms, and what a lesson is made of
assets      where the browser's scripts and styles are
"""
