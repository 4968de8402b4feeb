"""Adding one's own runs to a table, and seeing how the files were joined."""

import streamlit as st

from paretoscope.ui.markup import literal
from paretoscope.ui.shell.drop_zone import drop_zone
from paretoscope.ui.shell.table_link import adopt
from paretoscope.ui.workspace import Workspace

from . import upload

_MAX_BUTTONS = 12


def section(workspace: Workspace) -> None:
    """A drop zone for more files, the files so far, and the columns that they share."""
    left, right = st.columns(2, gap="large")
    with left:
        st.markdown(
            "Add the scores of your own models, as a table or as your evaluation tool wrote them. "
            "Columns of the same name are joined. If two names are only alike, you will be asked."
        )
        drop_zone("add-upload", "Add files to this table", upload.add_files)
    if len(workspace.table.reading.files) < 2:
        return
    with right:
        st.text("\n".join(workspace.table.join_notes))
        with st.container(horizontal=True):
            for at, file in enumerate(workspace.files[1:_MAX_BUTTONS], start=1):
                st.button(
                    f"Remove {literal(file.path.name)}",
                    key=f"remove-file-{at}",
                    on_click=adopt,
                    args=(lambda file=file: workspace.without(file),),
                    type="tertiary",
                )
