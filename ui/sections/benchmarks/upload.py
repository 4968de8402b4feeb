"""Taking in a file, or pasted text. Whatever fails, the previous table stays."""

import streamlit as st

from paretoscope.core import InputError
from paretoscope.ui.markup import literal
from paretoscope.ui.scenes.benchmarks import shortlist
from paretoscope.ui.shell import page, session
from paretoscope.ui.shell.drop_zone import drop_zone
from paretoscope.ui.shell.table_link import AWAITED, PROBLEM, adopt
from paretoscope.ui.workspace import Workspace


def uploader() -> None:
    """The drop zone, and a place to paste a table."""
    with st.container(horizontal=True, vertical_alignment="center", key="intake"):
        drop_zone("upload", "Upload a benchmark table", _take)
        with st.popover("Paste", key="paste", on_change="rerun"):
            if st.session_state["paste"]:
                with st.form("pasted", border=False):
                    st.text_area(
                        "Cells from a spreadsheet, CSV, JSON, Markdown or LaTeX",
                        key="pasted-text",
                        height=220,
                        width=520,
                    )
                    st.form_submit_button("Read it", on_click=_take_pasted)


def _take_pasted() -> None:
    _take("pasted.txt", st.session_state["pasted-text"].encode("utf-8", "replace"))
    # Text that could not be read stays open, to be mended.
    st.session_state["paste"] = PROBLEM in st.session_state


def _take(name: str, content: bytes) -> None:
    try:
        st.session_state["workspace"] = Workspace.read(name, content)
    except InputError as error:
        st.session_state[PROBLEM] = f"{name}: {error} The previous table is still shown."
        return
    forget_table_settings()
    link = st.session_state.pop(AWAITED, {})
    if link.get("table", [None])[-1] == name:
        session.set_link(link)


def use_example() -> None:
    adopt(Workspace.example)
    forget_table_settings()


def forget_table_settings() -> None:
    """A tolerance in one table's units means nothing in another's."""
    session.memory().forget(shortlist.KEY, ("t", "x", "y", "z"))
    session.memory().forget("", ("table_t",))


def messages() -> None:
    """What went wrong with the last file or change, and what is doubtful in the table."""
    with st.container(key="messages"):
        if problem := st.session_state.pop(PROBLEM, None):
            page.refuse(problem)
        if doubts := session.workspace().table.doubts:
            more = f" {len(doubts) - 2} more under “Check or change”." * (len(doubts) > 2)
            st.warning(literal(" ".join(doubts[:2]) + more))
