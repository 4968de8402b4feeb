"""What is this?"""

import streamlit as st

from ui import page, session
from ui.live import touring, view
from ui.scenes.home import home_scene
from ui.tour import ROUTES

page.begin()
page.title(
    "Paretoscope",
    "Many models, a new task, few samples: how few models do you need to try? Drag the slider.",
)
lecture, study, data = st.columns((1.25, 1, 1), border=True)
with lecture:
    st.markdown("**Lecture:** step through with the arrow keys")
    with st.container(horizontal=True):
        for route, stops in ROUTES.items():
            if st.button(f"{route.capitalize()} tour, {len(stops)} stops", key=f"tour-{route}"):
                touring.start(route)
with study:
    st.markdown("**Study:** at your own pace")
    if st.button("Start with the question"):
        st.switch_page("pages/question.py")
with data:
    st.markdown("**My data:** get a shortlist")
    if st.button("Upload a leaderboard"):
        st.switch_page("pages/benchmarks.py")
view.show(home_scene(session.workspace()))
