"""The current table in a URL. Its choices travel with a link; an upload does not, and the page says so."""

from collections.abc import Callable

import streamlit as st

from paretoscope.core import InputError
from paretoscope.ui.markup import literal
from paretoscope.ui.workspace import Workspace

from . import page, session

PROBLEM = "table-problem"
AWAITED = "awaited-link"


def adopt(make: Callable[[], Workspace]) -> None:
    """Make this the current table, or keep the old one and remember why."""
    try:
        st.session_state["workspace"] = make()
    except InputError as error:
        st.session_state[PROBLEM] = str(error)


def follow() -> None:
    """Apply the choices in the link that opened the page, or wait for the file that it names."""
    link, workspace = session.take_link("table"), session.workspace()
    named = link.get("table", [None])[-1]
    if named is not None and (workspace.is_example or named != workspace.name):
        st.session_state[AWAITED] = link
        session.take_link("shortlist")  # Its t is in that file's units.
    elif link:
        adopt(lambda: workspace.follow(link))


def current() -> dict[str, list[str]]:
    """The table's URL parameters. A link that awaits its file stays whole, for a reload."""
    return st.session_state.get(AWAITED) or session.workspace().link()


def notice(*, on_its_page: bool) -> None:
    """Say that a link needs an upload, or did not fit the table, on the page that it opened."""
    awaited = st.session_state.get(AWAITED)
    with st.container(key="link-notice"):
        if awaited and (on_its_page or awaited is st.session_state["link"]):
            where = "" if on_its_page else " under “Shortlist models”"
            st.info(
                f"This link was made with the uploaded file {literal(awaited['table'][-1])}, which "
                f"links do not carry. Upload that file{where} to see the same result."
            )
        if not on_its_page and (problem := st.session_state.pop(PROBLEM, None)):
            page.refuse(problem)
