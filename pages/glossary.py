"""Every term and symbol, in plain words."""

import streamlit as st

from paretoscope.ui import glossary
from paretoscope.ui.shell import page

page.begin()
page.title(
    "Glossary",
    "Every term and symbol, in the order that the pages bring them in. Click one to see it.",
)
with st.container(key="reference"):
    st.markdown(glossary.markdown())
