"""What is this?"""

import streamlit as st

from ui import page, session
from ui.live import view
from ui.scenes.home import home_scene

page.begin()
page.title(
    "Paretoscope",
    "Many models, a new task, few samples: how few models do you need to try? Drag the slider.",
)
with st.container(horizontal=True):
    st.page_link(
        "pages/benchmarks.py", label="**My data:** upload a leaderboard, get a shortlist →"
    )
view.show(home_scene(session.workspace()))
