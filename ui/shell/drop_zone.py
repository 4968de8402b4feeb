"""The one way in which a page takes a file: into memory, for this visitor alone."""

from collections.abc import Callable

import streamlit as st
from streamlit.typing import UploadedFile

from . import session, starlette_internals, streamlit_internals


def drop_zone(
    zone: str, label: str, take: Callable[[str, bytes], None], *, labelled: bool = False
) -> None:
    """Show a drop zone that hands each file's name and bytes to `take`, and is then empty again.

    `zone` is its key, which the styles refer to. The label is visible only if `labelled` is set.
    """
    starlette_internals.keep_uploads_in_memory()
    # An uploader cannot be emptied, so each file is followed by a new one with a new key.
    counter = f"files-{zone}"
    key = f"{counter}-{st.session_state.setdefault(counter, 0)}"

    def hand_over() -> None:
        file = st.session_state.get(key)
        if not isinstance(file, UploadedFile):
            return
        st.session_state[counter] += 1
        session.run().is_outdated = True
        streamlit_internals.release_upload(file)
        take(file.name, file.getvalue())

    with st.container(key=zone):
        st.file_uploader(
            label,
            key=key,
            on_change=hand_over,
            label_visibility="visible" if labelled else "collapsed",
        )
