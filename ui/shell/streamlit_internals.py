"""The only Python that relies on what Streamlit does not document.

tests/ui/shell/test_streamlit_internals.py and tests/browser/test_internals.py fail if it changes.
The browser's counterpart is assets/web/streamlit_internals.js.
"""

from pathlib import Path

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile


def release_upload(file: UploadedFile) -> None:
    """Drop the server's copy of a file, which Streamlit would hold until the visitor leaves."""
    context = get_script_run_ctx()
    if context is None:
        return
    # The manager's interface lacks this method, though the manager that the server uses has it.
    remove_file = getattr(context.uploaded_file_mgr, "remove_file", None)
    if remove_file is not None:
        remove_file(context.session_id, file.file_id)


def serve_folder(name: str, folder: Path) -> str:
    """Have the server offer a folder's files under this name, and return the folder's address.

    Streamlit serves the folder of every declared component, whether or not it is ever shown.
    """
    component = declare_component(name, path=folder)
    base = str(st.get_option("server.baseUrlPath")).strip("/")
    prefix = f"/{base}" if base else ""
    return f"{prefix}/component/{component.name}"
