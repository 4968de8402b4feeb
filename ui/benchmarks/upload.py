"""Taking in a file, or a link that names one. Whatever fails, the previous table stays."""

from collections.abc import Callable

import streamlit as st

from core import InputError
from ui import page, session
from ui.markup import literal
from ui.scenes import shortlist
from ui.workspace import Workspace

_PROBLEM = "table-problem"
_AWAITED = "awaited-link"


def adopt(make: Callable[[], Workspace]) -> None:
    """Make this the current table, or keep the old one and remember why."""
    try:
        st.session_state["workspace"] = make()
    except InputError as error:
        st.session_state[_PROBLEM] = str(error)


def follow_link() -> None:
    """Apply the columns in the link that opened the page, or wait for the file that it names."""
    link, workspace = session.take_link("table"), session.workspace()
    named = link.get("table", [None])[-1]
    if named is not None and (workspace.is_example or named != workspace.name):
        st.session_state[_AWAITED] = link
        session.take_link(shortlist.KEY)
    elif link:
        adopt(lambda: workspace.follow(link))


def page_link() -> dict[str, list[str]]:
    """The page's own URL parameters. A link that awaits its file stays whole, for a reload."""
    return st.session_state.get(_AWAITED) or session.workspace().link()


def uploader() -> None:
    """The drop zone. It is renewed after each file, because the workspace keeps the bytes."""
    key = f"file-{st.session_state.setdefault('uploads', 0)}"
    with st.container(key="upload"):
        st.file_uploader(
            "Upload a benchmark table",
            key=key,
            on_change=_take_file,
            args=(key,),
            label_visibility="collapsed",
        )


def _take_file(key: str) -> None:
    file = st.session_state[key]
    if file is None:
        return
    st.session_state["uploads"] += 1
    try:
        st.session_state["workspace"] = Workspace.read(file.name, file.getvalue())
    except InputError as error:
        st.session_state[_PROBLEM] = f"{file.name}: {error} The previous table is still shown."
        return
    _forget_table_settings()
    link = st.session_state.pop(_AWAITED, {})
    if link.get("table", [None])[-1] == file.name:
        session.set_link(link)


def use_example() -> None:
    adopt(Workspace.example)
    _forget_table_settings()


def _forget_table_settings() -> None:
    """A tolerance in one table's units means nothing in another's."""
    session.memory().forget(shortlist.KEY, ("t", "x", "y", "z"))
    session.memory().forget("", ("table_t",))


def messages() -> None:
    """What went wrong with the last file or link, and what is doubtful in the table."""
    with st.container(key="messages"):
        if problem := st.session_state.pop(_PROBLEM, None):
            page.refuse(problem)
        if doubts := session.workspace().table.doubts:
            st.warning(literal(" ".join(doubts)))
        if link := st.session_state.get(_AWAITED):
            st.info(
                f"This link was made with the uploaded file {literal(link['table'][-1])}, which "
                "links do not carry. Upload that file to see the same result."
            )
