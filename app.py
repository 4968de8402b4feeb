"""What runs before every page. The pages themselves are listed in ui/registry.py."""

import streamlit as st

from paretoscope.ui.assets import ASSETS
from paretoscope.ui.registry import page_at
from paretoscope.ui.shell import (
    keeping,
    navigation,
    session,
    streamlit_internals,
    table_link,
    touring,
)

# A Material icon here would be fetched from the internet.
st.set_page_config(page_icon=ASSETS / "icon.svg", layout="wide")
script = navigation.sidebar()
page = page_at(script.url_path)
st.set_page_config(page_title=f"{page.title} · Paretoscope")
st.logo(str(ASSETS / "icon.svg"))
st.html(ASSETS / "shell.css")

streamlit_internals.send_without_delay()
streamlit_internals.keep_every_click()
streamlit_internals.keep_downloads()
if keeping.is_waiting():
    keeping.show()
    st.stop()
session.begin_run(page.name)
touring.follow_link(page)
table_link.follow_link(page)
keeping.show()
script.run()
session.run().is_complete = True
