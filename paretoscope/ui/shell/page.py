"""The parts that every page is made of."""

import runpy
from collections.abc import Callable
from typing import Any, Literal, NoReturn, Protocol

import pandas as pd
import streamlit as st

from paretoscope import ROOT
from paretoscope.ui.inputs import Link
from paretoscope.ui.markup import literal

from . import session


class Drawer(Protocol):
    """What `st.expander` returns. Streamlit has no public name for that type."""

    @property
    def open(self) -> bool | None: ...

    def __enter__(self) -> object: ...

    def __exit__(self, kind: Any, error: Any, traceback: Any, /) -> Literal[False]: ...


def begin() -> None:
    """Call this first on a page.

    When a link opens a fresh server, Streamlit runs the script in pages/ by itself, without app.py.
    This then runs app.py, which runs the page properly.
    """
    if not session.has_begun():
        runpy.run_path(str(ROOT / "app.py"), run_name="__main__")
        st.stop()


def stop(link: Link) -> NoReturn:
    """End a page that has no live view to write its address. A reload would follow an older one."""
    if link != {key: st.query_params.get_all(key) for key in st.query_params}:
        st.query_params.from_dict(link)
    st.stop()


def title(text: str, sentence: str) -> None:
    """Show the page's title, and under it one sentence of Markdown."""
    session.run().title = text
    with st.container(key="heading", gap=None):
        st.title(text, anchor=False)
        st.markdown(sentence)


def stage(number: int, text: str) -> None:
    """Show the heading of one of a page's numbered stages. Links reach it as #stage-NUMBER."""
    st.header(f"{number} · {text}", anchor=f"stage-{number}")


def drawer(label: str, key: str, *, expanded: bool = False) -> Drawer:
    """An expander. Fill it only if it is `.open`, because every widget on a page slows its drags.

    `key` names its state in the session, and `expanded` says whether it starts open.
    """
    # A new label makes a new expander, which would otherwise start shut.
    return st.expander(label, st.session_state.get(key, expanded), key=key, on_change="rerun")


def single_button(label: str, subject: object, act: Callable[[], None], **options: Any) -> None:
    """A button that acts once on its `subject`, although the next such button takes its place.

    A second click that is already on its way finds no button of that key. One that comes later, as
    part of a double click, is dropped by assets/web/streamlit_internals.js.
    """
    st.button(label, key=f"single-{hash(repr(subject)):x}", on_click=act, **options)


def table(rows: pd.DataFrame, key: str) -> None:
    """A small table to read. Streamlit's grid loads large scripts, which delay the first picture."""
    with st.container(key=f"table-{key}"):
        st.html(rows.to_html(index=False, border=0, float_format="{:.4g}".format, na_rep="–"))


def refuse(message: object) -> None:
    """Say what was wrong with some input. The message may quote the user, so it is not Markdown."""
    st.error(literal(message))


def keep_problem(place: str, message: str, subject: object, *details: Any) -> None:
    """Have this place say why the `subject` did not change. Any earlier problem is dropped."""
    session.arrival().problem = session.Problem(place, message, subject, details)


def problem_at(place: str, subject: object) -> session.Problem | None:
    """The problem of this place. It stands until its `subject` is replaced or she leaves the page.

    To show it once would not do, since the page may run again before she has read it.
    """
    arrival = session.arrival()
    if arrival.problem is None or arrival.problem.place != place:
        return None
    if arrival.problem.subject is not subject:
        arrival.problem = None
    return arrival.problem


def show_problem(place: str, subject: object) -> None:
    if problem := problem_at(place, subject):
        refuse(problem.message)
