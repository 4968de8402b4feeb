"""Every term and symbol, in plain words."""

import streamlit as st

from paretoscope.ui import glossary
from paretoscope.ui.shell import page

page.begin()
page.title(
    "Glossary",
    "Every term and symbol, in the order that the pages bring them in. Click one to see it.",
)
wanted = st.text_input(
    "Search the glossary",
    placeholder="Search for a word or a symbol",
    label_visibility="collapsed",
    width=420,
    live=True,
)
with st.container(key="reference"):
    st.markdown(glossary.markdown(wanted) or "No entry has all these words.")
