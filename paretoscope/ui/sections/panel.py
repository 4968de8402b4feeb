"""Stage 1 of both data pages: the upload, its messages, the line on what was read, and a question."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from paretoscope.core.notes import Note, Option, sentences
from paretoscope.core.phrases import count
from paretoscope.core.tables import File
from paretoscope.ui.inputs import Answer
from paretoscope.ui.intake import Intake
from paretoscope.ui.markup import literal
from paretoscope.ui.shell import page, session, streamlit_internals, uploads

_MAX_DOUBTS = 2
_MAX_BUTTONS = 24


def heading(
    title: str, sentence: str, intake: Intake[Any], take: Callable[..., None], *, several: bool
) -> None:
    """The page's title, beside a drop zone and a place to paste. `take` gets the `File`s."""

    def take_pasted() -> None:
        text, before = st.session_state["pasted-text"], intake.data
        take(File("pasted.txt", text.encode("utf-8", "replace")))
        # Text that could not be read is offered again, so that it can be corrected.
        session.arrival().unread_text = text if intake.data is before else ""
        st.session_state["paste"] = False  # Left open, it would cover the reason for a refusal.

    left, right = st.columns(2, vertical_alignment="center")
    with left:
        page.title(title, sentence)
    with right, st.container(horizontal=True, vertical_alignment="center", key="intake"):
        uploads.drop_zone("upload", f"Upload your {intake.noun}", take, several=several)
        paste = st.popover("Paste", key="paste", on_change="rerun")
    if st.session_state["paste"]:
        with paste, st.form("pasted", border=False):
            label = "Cells from a spreadsheet, CSV, JSON, Markdown or LaTeX"
            st.text_area(
                label, session.arrival().unread_text, key="pasted-text", height=220, width=520
            )
            st.form_submit_button("Read it", on_click=take_pasted)


def messages(intake: Intake[Any], notes: Sequence[Note], notice: str = "") -> None:
    """What went wrong with the last file or change, what a link awaits, and the plain doubts."""
    doubts = sentences(note for note in notes if note.doubt and not note.options)
    if len(doubts) > _MAX_DOUBTS:
        doubts[_MAX_DOUBTS:] = [f"{len(doubts) - _MAX_DOUBTS} more under “Check or change”."]
    with st.container(key="messages"):
        uploads.show_problem(intake)
        uploads.show_awaited(intake)
        uploads.offer_own(intake)
        if notice:
            st.info(literal(notice))
        if doubts:
            st.warning(literal(" ".join(doubts)))


def reading(
    intake: Intake[Any], summary: Sequence[str], tabs: Mapping[str, Callable[[], None]]
) -> None:
    """One line of the parts of a `summary`, in Markdown. It opens into the `tabs`."""
    if given := intake.answers():
        summary = [*summary, count(len(given), "answer")]
        tabs = {**tabs, "Your answers": partial(answers, intake, given)}
    stage = "" if session.arrival().page == "explore" else "1 · "  # That page has no stages.
    label = (
        f"**{stage}Your {intake.noun}** &ensp; {' · '.join(summary)} &ensp; :blue[Check or change]"
    )
    with st.container(key="reading"):
        drawer = page.drawer(label, f"{intake.noun}-open")
    if not drawer.open:
        return
    # Changing how a file is read may reorder the tabs, which would otherwise close that one.
    key = f"{intake.noun}-tab"
    last = st.session_state.get(key)
    with drawer:
        shown = st.tabs(
            list(tabs), default=last if last in tabs else None, key=key, on_change="rerun"
        )
    for tab, show in zip(shown, tabs.values(), strict=True):
        if tab.open:
            with tab:
                show()


def open_reading(intake: Intake[Any]) -> None:
    """Have the next `reading` start open."""
    st.session_state[f"{intake.noun}-open"] = True


def question(
    questions: Sequence[Note],
    answer: Callable[[Note, Option], None],
    outcomes: Sequence[str] = (),
    *,
    key: str = "question",
    is_waiting: bool = False,
) -> None:
    """The first of the `questions`, with a button that calls `answer` for each option.

    `outcomes` say, in Markdown, what each of its options would lead to. Unless the page
    `is_waiting` for the answer, it goes on with the first option meanwhile.
    """
    with st.container(key=key):
        if not questions:
            return
        first, place = questions[0], f" 1 of {len(questions)}" if len(questions) > 1 else ""
        st.markdown(f"**Question{place}:** {literal(first.text)}")
        with st.container(horizontal=True):
            for at, option in enumerate(first.options[:_MAX_BUTTONS]):
                label = f"**{literal(option.label)}**"
                label += " (taken for now)" * (at == 0 and not is_waiting)
                label += outcomes[at] if outcomes else ""
                page.single_button(label, (key, first.text, at), partial(answer, first, option))
        if len(first.options) > _MAX_BUTTONS:
            st.caption("The others are under “Check or change”.")
        elif len(first.subject) > 1 and any(option.lower for option in first.options):
            st.markdown(
                "If these columns differ, first set each one above, or under “Check or change”."
            )


def answers(intake: Intake[Any], given: Sequence[Answer], place: str = "") -> None:
    """Each of these answers, with a button that has its question asked again."""
    for one in given:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            said = f"{literal(one.question)} **{literal(one.label)}**"
            st.markdown(said, width="stretch")
            page.single_button(
                "Change", (place, one), partial(intake.take_back, one), type="tertiary"
            )


def bound(key: str, value: Any, change: Callable[[Any], None]) -> dict[str, Any]:
    """The options that make a widget show this `value`, and call `change` with a new one."""
    # Setting a value that the browser has already would undo a click that is on its way. A widget
    # that it has yet to draw would start empty without one, and report that as her change.
    is_shown = streamlit_internals.browser_has_widget(key) and session.run().follows_complete_run
    if not (is_shown and key in st.session_state and st.session_state[key] == value):
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}
