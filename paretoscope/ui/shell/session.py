"""What the server holds for one visitor, in memory only."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import streamlit as st

from paretoscope.ui.inputs import Link
from paretoscope.ui.intake import Intake
from paretoscope.ui.memory import Memory
from paretoscope.ui.work import Work
from paretoscope.ui.workspace import Workspace

T = TypeVar("T")


@dataclass(frozen=True)
class Problem:
    """Why her last input was not taken."""

    place: str
    """The part of the page that says so."""
    message: str
    subject: object
    """The data or tour that stayed as it was."""
    details: tuple[Any, ...] = ()
    """What else that part of the page needs, to help her put it right."""


@dataclass
class Arrival:
    """How the visitor came to the current page."""

    page: str
    link: Link
    resets_settings: bool = False
    """Whether the scene returns to its defaults even if the link names none of its settings."""
    is_first: bool = False
    """Whether the visit begins here."""
    is_resumed: bool = False
    """Whether it is a reload or a step back, so that its link may be older than her work."""
    readers: set[str] = field(default_factory=set)
    """The parts of the page that have had the link."""
    problem: Problem | None = None
    unread_text: str = ""
    """What she pasted last, if it was refused."""


@dataclass
class Run:
    """What is known about the current run of the page. Its live views' own reruns share it."""

    title: str = ""
    """The page's heading."""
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


def work() -> Work:
    """All that the visitor has done."""
    return get_or_create("work", Work)


def memory() -> Memory:
    """The settings of every scene."""
    return work().memory


def table_intake() -> Intake[Workspace]:
    """The benchmark table, with its last problem and any link that waits for it."""
    return work().tables


def workspace() -> Workspace:
    """The current benchmark table and the choices made about it."""
    return table_intake().data


def begin_run(page: str) -> None:
    """Note that the page of this name is about to run.

    Its URL is read on arrival only, because from then on the browser writes it.
    """
    st.session_state["run"] = Run(follows_complete_run=has_begun() and run().is_complete)
    planned = st.session_state.pop("planned arrival", None)
    if planned and planned.page in ("", page):
        st.session_state["arrival"] = replace(planned, page=page)
    elif not has_begun() or arrival().page != page:
        link = {key: st.query_params.get_all(key) for key in st.query_params}
        st.session_state["arrival"] = Arrival(
            page, link, resets_settings=bool(link), is_first=not has_begun(), is_resumed=has_begun()
        )
    else:
        return
    memory().unzoom()


def has_begun() -> bool:
    """Whether `begin_run` has ever been called for this visitor."""
    return "arrival" in st.session_state


def run() -> Run:
    return st.session_state["run"]


def arrival() -> Arrival:
    return st.session_state["arrival"]


def drop_problem() -> None:
    if has_begun():
        arrival().problem, arrival().unread_text = None, ""


def plan_arrival(page: str, link: Link, **how: Any) -> None:
    """Have the next run open with this link, if it is of this `page` or that is ""."""
    st.session_state["planned arrival"] = Arrival(page, link, **how)


def reopen(link: Link) -> None:
    """Have the current page act as if it had just been opened by this link."""
    st.session_state["arrival"] = Arrival(arrival().page, link)


def take_arrival(reader: str) -> Arrival:
    """The arrival on the current page. Each reader gets it once, and one without a link after that."""
    return arrival() if is_first_time(reader) else Arrival(arrival().page, {})


def is_first_time(reader: str) -> bool:
    """Whether this reader asks for the first time since the arrival on the current page."""
    is_new = reader not in arrival().readers
    arrival().readers.add(reader)
    return is_new


def take_link(reader: str) -> Link:
    """The URL parameters that the page was opened with. Each reader gets them once."""
    return take_arrival(reader).link
