"""What is this?"""

import streamlit as st

from paretoscope.ui.assets import BUILT_IN_TOURS
from paretoscope.ui.live import view
from paretoscope.ui.shell import navigation, page, session, touring
from paretoscope.ui.tour import built_in

page.begin()
page.title(
    "Paretoscope",
    "Many models, a new task, few samples: how few models do you need to try? Drag the slider.",
)
with st.container(horizontal=True):
    for route in BUILT_IN_TOURS:
        if st.button(
            f"**Lecture:** {route} tour, {len(built_in(route).stops)} stops", key=f"tour-{route}"
        ):
            touring.start(route)
    if st.button("**Study:** start with the question"):
        navigation.go_to("question")
    if st.button("**My data:** explore a leaderboard"):
        navigation.go_to("explore")
    if st.button("**Decide:** choose a model"):
        navigation.go_to("benchmarks")
view.show(navigation.current().build_scene(session.workspace()))
