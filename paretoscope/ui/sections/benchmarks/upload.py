"""Taking in a benchmark table, as files or as pasted text."""

from collections.abc import Callable, Sequence

import streamlit as st

from paretoscope.core.tables import File
from paretoscope.ui.intake import name_of
from paretoscope.ui.markup import literal
from paretoscope.ui.memory import SHARED
from paretoscope.ui.scenes.benchmarks import LIST_KEY
from paretoscope.ui.shell import session, table_link, uploads
from paretoscope.ui.shell.drop_zone import drop_zone
from paretoscope.ui.workspace import Workspace

_MAX_DOUBTS = 2


def uploader() -> None:
    """The drop zone, and a place to paste a table."""
    with st.container(horizontal=True, vertical_alignment="center", key="intake"):
        drop_zone("upload", "Upload a benchmark table", _take_files)
        with st.popover("Paste", key="paste", on_change="rerun"):
            if st.session_state["paste"]:
                _paste_form()


def messages() -> None:
    """What went wrong with the last file or change, and what is doubtful in the table."""
    with st.container(key="messages"):
        uploads.show_problem(session.table_intake())
        if notice := session.workspace().notice:
            st.info(literal(notice))
        table = session.workspace().table
        asked = {question.doubt for question in table.questions}
        doubts = [doubt for doubt in table.doubts if doubt not in asked]
        sentences = list(doubts[:_MAX_DOUBTS])
        if len(doubts) > _MAX_DOUBTS:
            sentences.append(f"{len(doubts) - _MAX_DOUBTS} more under “Check or change”.")
        if sentences:
            st.warning(literal(" ".join(sentences)))


def add_files(*files: File) -> None:
    """Join more files to the current table."""
    _take(files, lambda: session.workspace().joined_with(*files))


def use_example(key: str) -> None:
    """Go to the built-in table of this key."""
    table_link.adopt(lambda: Workspace.example(key))
    forget_table_settings()


def forget_table_settings() -> None:
    """Reset the tolerances and the axes, which mean nothing in another table."""
    session.memory().forget(LIST_KEY, ("t", "x", "y", "z", "cost"))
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
    _take_files(File("pasted.txt", st.session_state["pasted-text"].encode("utf-8", "replace")))
    # Text that could not be read stays open, so that it can be corrected.
    st.session_state["paste"] = bool(session.table_intake().problem)


def _take_files(*files: File) -> None:
    _take(files, lambda: session.workspace().replaced_by(*files))


def _take(files: Sequence[File], read: Callable[[], Workspace]) -> None:
    if uploads.take_file(session.table_intake(), name_of(files), read):
        forget_table_settings()
