"""Taking in a benchmark table, as a file or as pasted text."""

import streamlit as st

from paretoscope.ui.markup import literal
from paretoscope.ui.memory import SHARED
from paretoscope.ui.scenes.benchmarks import SHORTLIST_KEY
from paretoscope.ui.shell import session, table_link, uploads
from paretoscope.ui.shell.drop_zone import drop_zone
from paretoscope.ui.workspace import Workspace

_MAX_DOUBTS = 2


def uploader() -> None:
    """The drop zone, and a place to paste a table."""
    with st.container(horizontal=True, vertical_alignment="center", key="intake"):
        drop_zone("upload", "Upload a benchmark table", _take_file)
        with st.popover("Paste", key="paste", on_change="rerun"):
            if st.session_state["paste"]:
                _paste_form()


def messages() -> None:
    """What went wrong with the last file or change, and what is doubtful in the table."""
    with st.container(key="messages"):
        uploads.show_problem(session.table_intake())
        if notice := session.workspace().notice:
            st.info(literal(notice))
        doubts = session.workspace().table.doubts
        sentences = list(doubts[:_MAX_DOUBTS])
        if len(doubts) > _MAX_DOUBTS:
            sentences.append(f"{len(doubts) - _MAX_DOUBTS} more under “Check or change”.")
        if sentences:
            st.warning(literal(" ".join(sentences)))


def use_example(key: str) -> None:
    """Go to the built-in table of this key."""
    table_link.adopt(lambda: Workspace.example(key))
    forget_table_settings()


def forget_table_settings() -> None:
    """Reset the tolerances and the axes, which mean nothing in another table."""
    session.memory().forget(SHORTLIST_KEY, ("t", "x", "y", "z", "cost"))
    session.memory().forget(SHARED, ("table_t",))


def _paste_form() -> None:
    with st.form("pasted", border=False):
        st.text_area(
            "Cells from a spreadsheet, CSV, JSON, Markdown or LaTeX",
            key="pasted-text",
            height=220,
            width=520,
        )
        st.form_submit_button("Read it", on_click=_take_pasted)


def _take_pasted() -> None:
    _take_file("pasted.txt", st.session_state["pasted-text"].encode("utf-8", "replace"))
    # Text that could not be read stays open, so that it can be corrected.
    st.session_state["paste"] = bool(session.table_intake().problem)


def _take_file(name: str, content: bytes) -> None:
    workspace = session.workspace()
    if uploads.take_file(
        session.table_intake(), name, lambda: workspace.replaced_by(name, content)
    ):
        forget_table_settings()
