"""The Pareto geometry of the visitor's table, in six questions."""

import streamlit as st

from paretoscope.core import InputError
from paretoscope.ui.live import view
from paretoscope.ui.scenes.explore import explore_scene
from paretoscope.ui.sections import explore
from paretoscope.ui.sections.benchmarks import reading
from paretoscope.ui.shell import navigation, page, session, table_link

page.begin()
workspace = session.workspace()

reading.section("Explore my table", "Drop in a leaderboard, pick a question, and drag a slider.")
try:
    scene = explore_scene(workspace)
except InputError as error:
    page.refuse(f'{error} Open "Check or change" above to do so.')
    page.stop(table_link.current())
view.show(scene, link=table_link.current(), obey=explore.obey)
explore.task_dialog()

navigation.link_to("benchmarks", "**Next: choose a model** from this table")
if credit := workspace.origin().credit:
    st.caption(credit)
