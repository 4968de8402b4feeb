"""The one way in which a page takes a file: into memory, for this visitor alone."""

import sys
from collections.abc import Callable

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from . import session

# The web server would spool an upload of over 1 MB to a temporary file. Its size limit still holds.
MultiPartParser.spool_max_size = sys.maxsize


def drop_zone(
    zone: str, label: str, take: Callable[[str, bytes], None], *, labelled: bool = False
) -> None:
    """Hand each file's name and bytes to `take`, and be empty again: the caller keeps the bytes."""
    count = f"files-{zone}"
    key = f"{count}-{st.session_state.setdefault(count, 0)}"

    def hand_over() -> None:
        if not isinstance(file := st.session_state.get(key), UploadedFile):
            return
        st.session_state[count] += 1
        session.outdate_page()
        # Streamlit would hold every file until the visitor leaves.
        if context := get_script_run_ctx():
            getattr(context.uploaded_file_mgr, "remove_file", lambda *_: None)(
                context.session_id, file.file_id
            )
        take(file.name, file.getvalue())

    with st.container(key=zone):
        st.file_uploader(
            label,
            key=key,
            on_change=hand_over,
            label_visibility="visible" if labelled else "collapsed",
        )
