"""How a page takes a file: into memory, for this visitor alone, and on to the page's `Intake`."""

from collections.abc import Callable

import streamlit as st
from streamlit.typing import UploadedFile

from paretoscope.core import InputError
from paretoscope.core.phrases import quoted
from paretoscope.core.tables import File
from paretoscope.ui.intake import Data, Intake
from paretoscope.ui.markup import literal
from paretoscope.ui.work import is_work

from . import keeping, page, session, starlette_internals, streamlit_internals


def drop_zone(
    zone: str,
    label: str,
    take: Callable[..., None],
    *,
    labelled: bool = False,
    several: bool = True,
) -> None:
    """Show a drop zone that calls `take` with the dropped `File`s, and is then empty again.

    `zone` is its key, which the styles refer to. The label is visible only if `labelled` is set.
    Saved work is opened, whichever zone it is dropped on.
    """
    starlette_internals.keep_uploads_in_memory()
    counter = f"files-{zone}"
    current = st.session_state.setdefault(counter, 0)

    def hand_over(number: int) -> None:
        dropped = st.session_state.get(f"{counter}-{number}")
        # Streamlit may call this again for files that were released, which are then of another type.
        files = [
            one
            for one in (dropped if isinstance(dropped, list) else [dropped])
            if isinstance(one, UploadedFile)
        ]
        if not files:
            return
        st.session_state[counter] = max(st.session_state[counter], number + 1)
        for file in files:
            streamlit_internals.release_upload(file)
        # Browsers hand files over in any order, and the order decides between two runs of a model.
        given = sorted((File(one.name, one.getvalue()) for one in files), key=lambda one: one.name)
        saved = next(filter(is_work, given), None)
        if saved is None:
            return take(*given)
        try:
            keeping.open_work(saved.content, saved.name)
        except InputError as error:
            keeping.refuse(
                f"{quoted(saved.name)} was not opened, and nothing was replaced. {error}"
            )

    # An uploader cannot be emptied, so a new one follows each file. The former stays in its place,
    # hidden, since the next file may be on its way to it, or its dialog may be open.
    with st.container(key=zone, gap=None):
        st.html(f"<style>.st-key-{counter}-{current - 1} {{ display: none; }}</style>")
        for number in sorted({current, max(current - 1, 0)}, key=lambda number: number % 2):
            st.file_uploader(
                label,
                key=f"{counter}-{number}",
                accept_multiple_files=several,
                on_change=hand_over,
                args=(number,),
                label_visibility="visible" if labelled else "collapsed",
            )


def follow_link(intake: Intake[Data], scene_key: str, example: str | None) -> None:
    """Apply the link that opened the page to the data, or wait for the files that it names.

    `example` is the one that the link is about, if it names no file. While the link waits, the
    scene of `scene_key` does not get it: its values suit those files only.
    """
    arrival = session.take_arrival(f"{intake.noun} intake")
    if arrival is session.arrival() and not intake.follow(
        arrival.link, example, is_outdated=arrival.is_resumed
    ):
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
    if intake.problem:
        page.keep_problem("intake", intake.problem, intake.data)
        intake.problem = ""  # Only now, since a click can end this run at any use of the session.
    page.show_problem("intake", intake.data)


def offer_own(intake: Intake[Data]) -> None:
    """Beside an example, the way back to her own data."""
    if intake.own and intake.shown:
        name = intake.own.link()[intake.file_parameters[0]][-1]

        def go_back() -> None:
            intake.choose(None)
            session.reopen({})

        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"This is an example. Your own {intake.noun} is still here.")
            st.button(f"Back to {literal(name)}", on_click=go_back)


def show_awaited(intake: Intake[Data]) -> None:
    """Say which files a link is waiting for, if any."""
    if files := intake.awaited_files():
        st.info(
            f"This link was made with {' and '.join(map(literal, files))}, and links do not carry "
            f"files. Upload the same to see the same result."
        )
        st.button("Go on without that link", on_click=intake.awaited_link.clear, type="tertiary")
