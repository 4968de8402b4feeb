"""Which models of my table should I try, and what can I lose?"""

import streamlit as st

from paretoscope.core import InputError
from paretoscope.ui.live import view
from paretoscope.ui.scenes.benchmarks import result_of, shortlist_scene
from paretoscope.ui.sections.benchmarks import reading, results, steps, upload
from paretoscope.ui.shell import page, session, table_link

page.begin()
workspace = session.workspace()

heading, drop_zone = st.columns([1, 1], vertical_alignment="center")
with heading:
    page.title(
        "Which models should I try?",
        "Drop in a leaderboard: CSV, Excel, JSON, Markdown or LaTeX.",
    )
with drop_zone:
    upload.uploader()
upload.messages()
reading.section(workspace)

try:
    comparison = workspace.comparison()
except InputError as error:
    page.refuse(f'{error} Open "Check or change" above to do so.')
    st.stop()

values = view.show(
    shortlist_scene(workspace), link=table_link.current() | steps.link(), rerun_page=True
)
try:
    result = result_of(comparison, values)
except InputError:
    st.stop()  # The live view has said why.

results.reading_notes(result)
steps.show(workspace, result)
results.downloads(workspace, result)
results.statuses(workspace, result)
