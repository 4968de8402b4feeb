"""What is this?"""

import streamlit as st

from paretoscope.ui.live import view
from paretoscope.ui.scenes.home import home_scene
from paretoscope.ui.shell import navigation, page, session, touring
from paretoscope.ui.tour import ROUTES

page.begin()
page.title(
    "Paretoscope",
    "Many models, a new task, few samples: how few models do you need to try? Drag the slider.",
)
with st.container(horizontal=True):
    for route, stops in ROUTES.items():
        if st.button(f"**Lecture:** {route} tour, {len(stops)} stops", key=f"tour-{route}"):
            touring.start(route)
    if st.button("**Study:** start with the question"):
        navigation.go_to("question")
    if st.button("**My data:** upload a leaderboard"):
        navigation.go_to("benchmarks")
view.show(home_scene(session.workspace()))
