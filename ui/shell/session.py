"""What the app keeps for one visitor, in memory only."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from paretoscope.ui.workspace import Workspace

from .memory import Memory

T = TypeVar("T")
WHOLE = " whole"
"""Marks a link in which a setting that is not named is meant to be at its default."""


def kept(name: str, make: Callable[[], T]) -> T:
    """This visitor's object of that name, made on first use."""
    if name not in st.session_state:
        st.session_state[name] = make()
    return st.session_state[name]


def memory() -> Memory:
    """The settings of every scene."""
    return kept("memory", Memory)


def workspace() -> Workspace:
    """The current benchmark table and the choices made about it."""
    return kept("workspace", Workspace.example)


def arrive(page: str) -> None:
    """Note the page being run. Its URL is read on arrival only: then the browser writes it."""
    st.session_state["outdated"] = False
    expected, link = st.session_state.pop("expected", (None, {}))
    if expected == page:
        st.session_state["page"] = page
        set_link({**link, WHOLE: []})
    elif st.session_state.get("page") != page:
        st.session_state["page"] = page
        set_link({key: st.query_params.get_all(key) for key in st.query_params})


def expect(page: str, link: dict[str, list[str]]) -> None:
    """Have the next run, if it is of this page, open it with just these settings."""
    st.session_state["expected"] = (page, link)


def set_link(link: dict[str, list[str]]) -> None:
    """Have the page act as if it had just been opened with these parameters."""
    st.session_state.update(link=link, link_readers=set())


def outdate_page() -> None:
    """A callback may run with a live view's request alone, and the view must then run the page."""
    st.session_state["outdated"] = True


def is_outdated() -> bool:
    return st.session_state["outdated"]


def is_in_shell() -> bool:
    return "page" in st.session_state


def take_link(reader: str) -> dict[str, list[str]]:
    """The parameters that this page was opened with. Each reader gets them once."""
    readers = st.session_state["link_readers"]
    if reader in readers:
        return {}
    readers.add(reader)
    return st.session_state["link"]
