"""Where the ideas come from, and which results are ours."""

import streamlit as st

from paretoscope.ui.assets import SOURCES
from paretoscope.ui.shell import page

page.begin()
page.title("Sources", "Where the ideas come from, and which results are the talk's and which ours.")
with st.container(key="reference"):
    st.markdown(SOURCES.read_text("utf-8"))
