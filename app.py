"""The shell: the list of pages, and what every page shares."""

import streamlit as st

from paretoscope.ui.assets import ASSETS
from paretoscope.ui.shell import session, table_link, touring
from paretoscope.ui.shell.warm import warm_up

PAGES = {
    "": [
        st.Page("pages/home.py", title="Start", default=True),
        st.Page("pages/question.py", title="The question"),
    ],
    "I. Benchmarks": [
        st.Page("pages/tradeoffs.py", title="Trade-offs"),
        st.Page("pages/monotonicity.py", title="Monotonicity"),
        st.Page("pages/covers.py", title="Covers"),
        st.Page("pages/density.py", title="Density"),
        st.Page("pages/rates.py", title="Rates"),
    ],
    "II. Invariance": [
        st.Page("pages/invariance.py", title="Margins"),
        st.Page("pages/adaptation.py", title="Adaptation"),
    ],
    "Summing up": [
        st.Page("pages/answers.py", title="The two answers"),
        st.Page("pages/glossary.py", title="Glossary"),
        st.Page("pages/sources.py", title="Sources"),
    ],
    "Your data": [
        st.Page("pages/benchmarks.py", title="Shortlist models"),
        st.Page("pages/environments.py", title="Environments"),
    ],
}

# A Material icon here would be fetched from the internet.
st.set_page_config(page_icon=ASSETS / "icon.svg", layout="wide")
current = st.navigation(PAGES, expanded=True)
st.set_page_config(page_title=f"{current.title} · Paretoscope")
st.logo(str(ASSETS / "icon.svg"))
st.html(ASSETS / "shell.css")
session.arrive(current.url_path)
touring.follow_link(current.url_path)
if current.url_path != "environments":  # That page has data of its own.
    table_link.follow()
table_link.notice(on_its_page=current.url_path == "benchmarks")
warm_up()
current.run()
