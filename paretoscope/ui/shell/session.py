"""What the app keeps for one visitor, in memory only."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

import streamlit as st

from paretoscope.ui.inputs import Link
from paretoscope.ui.intake import Intake
from paretoscope.ui.memory import Memory
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

T = TypeVar("T")


@dataclass
class Arrival:
    """How the visitor came to the current page."""

    page: str
    link: Link
    resets_settings: bool = False
    """Whether the scene returns to its defaults even if the link names none of its settings."""
    readers: set[str] = field(default_factory=set)
    """The parts of the page that have had the link."""


@dataclass
class Run:
    """What is known about the current run of the page. Its live views' own reruns share it."""

    title: str = ""
    """The page's heading."""
    data_link: Callable[[Values], Link] = lambda values: {}
    """The URL parameters of the data that a scene shows at the given values."""
    has_large_data: bool = False
    """Whether one frame may take so long that none should be computed ahead."""
    is_complete: bool = False
    follows_complete_run: bool = False
    """Whether the browser has had all that the last run showed."""


def get_or_create(name: str, create: Callable[[], T]) -> T:
    """This visitor's object of that name. On first use, `create` makes it."""
    if name not in st.session_state:
        st.session_state[name] = create()
    return st.session_state[name]


def memory() -> Memory:
    """The settings of every scene."""
    return get_or_create("memory", Memory)


def table_intake() -> Intake[Workspace]:
    """The benchmark table, with its last problem and any link that waits for it."""
    return get_or_create("table", lambda: Intake(Workspace.example(), "table", ["table"]))


def workspace() -> Workspace:
    """The current benchmark table and the choices made about it."""
    return table_intake().data


def begin_run(page: str) -> None:
    """Note that the page of this name is about to run.

    Its URL is read on arrival only, because from then on the browser writes it.
    """
    st.session_state["run"] = Run(follows_complete_run=has_begun() and run().is_complete)
    planned = st.session_state.pop("planned arrival", None)
    if planned and planned.page == page:
        st.session_state["arrival"] = planned
    elif not has_begun() or arrival().page != page:
        link = {key: st.query_params.get_all(key) for key in st.query_params}
        st.session_state["arrival"] = Arrival(page, link)


def has_begun() -> bool:
    """Whether `begin_run` has ever been called for this visitor."""
    return "arrival" in st.session_state


def run() -> Run:
    return st.session_state["run"]


def arrival() -> Arrival:
    return st.session_state["arrival"]


def plan_arrival(page: str, link: Link) -> None:
    """Have the next run, if it is of this page, open it with just these settings."""
    st.session_state["planned arrival"] = Arrival(page, link, resets_settings=True)


def reopen(link: Link) -> None:
    """Have the current page act as if it had just been opened by this link."""
    st.session_state["arrival"] = Arrival(arrival().page, link)


def take_arrival(reader: str) -> Arrival:
    """The arrival on the current page. Each reader gets it once, and one without a link after that."""
    current = arrival()
    if reader in current.readers:
        return Arrival(current.page, {})
    current.readers.add(reader)
    return current


def take_link(reader: str) -> Link:
    """The URL parameters that the page was opened with. Each reader gets them once."""
    return take_arrival(reader).link
