"""How a page takes a file: into memory, for this visitor alone, and on to the page's `Intake`."""

from collections.abc import Callable

import streamlit as st
from streamlit.typing import UploadedFile

from paretoscope.core.tables import File
from paretoscope.ui.intake import Data, Intake
from paretoscope.ui.markup import literal

from . import absent, page, session, starlette_internals, streamlit_internals


def drop_zone(
    zone: str,
    label: str,
    take: Callable[..., None],
    *,
    labelled: bool = False,
    several: bool = True,
    megabytes: int | None = None,
) -> None:
    """Show a drop zone that calls `take` with the dropped `File`s, and is then empty again.

    `zone` is its key, which the styles refer to. The label is visible only if `labelled` is set.
    `megabytes` lowers the server's limit on a file's size.
    """
    starlette_internals.keep_uploads_in_memory()
    # An uploader cannot be emptied, so each file is followed by a new one with a new key.
    counter = f"files-{zone}"
    key = f"{counter}-{st.session_state.setdefault(counter, 0)}"

    def hand_over() -> None:
        dropped = st.session_state.get(key)
        # Streamlit may call this again for files that were released, which are then of another type.
        files = [
            one
            for one in (dropped if isinstance(dropped, list) else [dropped])
            if isinstance(one, UploadedFile)
        ]
        if not files:
            return
        st.session_state[counter] += 1
        for file in files:
            streamlit_internals.release_upload(file)
        absent.note_upload(sum(file.size for file in files))
        # Browsers hand files over in any order, and the order decides between two runs of a model.
        take(
            *(
                File(file.name, file.getvalue())
                for file in sorted(files, key=lambda file: file.name)
            )
        )

    with st.container(key=zone):
        st.file_uploader(
            label,
            key=key,
            accept_multiple_files=several,
            max_upload_size=megabytes,
            on_change=hand_over,
            label_visibility="visible" if labelled else "collapsed",
        )


def follow_link(intake: Intake[Data], scene_key: str) -> None:
    """Apply the link that opened the page to the data, or wait for the files that it names.

    While the link waits, the scene of `scene_key` does not get it: its values suit those files only.
    """
    link = session.take_link(f"{intake.noun} intake")
    if not intake.follow(link):
        session.take_link(scene_key)


def take_file(intake: Intake[Data], name: str, read: Callable[[], Data]) -> bool:
    """Adopt what `read` makes of the file of this name, and open a link that was waiting for it.

    Return whether the file could be read.
    """
    if not intake.adopt_file(name, read):
        return False
    if link := intake.take_ready_link():
        session.reopen(link)
    return True


def show_problem(intake: Intake[Data]) -> None:
    """Say what went wrong with the last file, link or choice, if anything did."""
    if problem := intake.take_problem():
        page.refuse(problem)


def show_awaited(intake: Intake[Data], where: str = "") -> None:
    """Say which files a link is waiting for, if any, and `where` to upload them."""
    if files := intake.awaited_files():
        st.info(
            f"This link was made with {' and '.join(map(literal, files))}, and links do not carry "
            f"files. Upload the same{where} to see the same result."
        )
