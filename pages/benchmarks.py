"""From a leaderboard to a decision, in four stages: table, models to try, test, decision."""

import streamlit as st

from paretoscope.core import InputError
from paretoscope.ui.live import view
from paretoscope.ui.scenes.benchmarks import list_scene, result_of
from paretoscope.ui.sections.benchmarks import decision, drawers, models, reading, testing
from paretoscope.ui.shell import navigation, page, session, table_link

page.begin()
workspace = session.workspace()

reading.section(
    "Which model should I use?",
    "Drop in a leaderboard, get a short list, [test it](#stage-3) and [decide](#stage-4).",
)

models.heading(workspace)
try:
    scene = list_scene(workspace)
except InputError as error:
    page.refuse(f'{error} Open "Check or change" above to do so.')
    page.stop(table_link.current())
values = view.show(scene, link=table_link.current() | drawers.link(), rerun_page=True)
try:
    result = result_of(workspace, values)
except InputError:
    st.stop()  # The live view has said why.
models.notes(workspace, result)
drawers.show(workspace, result)
navigation.link_to("explore", "**Explore this table:** its front and its mixtures")

plan = testing.section(workspace)
decision.section(workspace, plan)
decision.downloads(workspace, result, plan)
