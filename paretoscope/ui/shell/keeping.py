"""Keeping a visitor's work in her browser. assets/web/work.js is the other half.

Python describes the work with each run of a page and each settled picture. The browser asks for what it
needs besides. Every request has a `ticket`, which the next description repeats, and may also hold:

want       the digests of files, to get their bytes
work       a saved work, to open it; with `only`, just the parts of those names
served     to open the file of `paretoscope --open`
name       what to call the work that is opened, if she is to be told of it
address    the query of the page's address, to follow it afresh
resumed    whether the page was reloaded or reconnected, so that the work is newer than the address
"""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs
from uuid import uuid4

import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.phrases import listed, quoted
from paretoscope.ui import assets, packing
from paretoscope.ui.work import SERVED_WORK, VERSION

from . import session
from .component import Component

_KEY = "kept-work"
_COOKIE = "paretoscope-work"


@dataclass
class _Keeper:
    is_waiting: bool
    visit: str = field(default_factory=lambda: uuid4().hex)
    serial: int = 0
    ticket: str | None = None
    problem: str = ""
    """Why the last request's work was not opened."""
    once: dict[str, Any] = field(default_factory=dict)
    """What is too large to come with every description."""


def is_waiting() -> bool:
    """Whether the browser is about to bring work, so that the page should not be shown without it.

    The cookie is only a hint. Without it, any work arrives just after the first picture.
    """
    return _keeper().is_waiting


def show() -> None:
    """Put the line on her work, with its buttons, into the sidebar."""
    with st.sidebar:
        _fragment(Component("work", _KEY, assets.WORK_FILES))


# Streamlit runs a page anew after a lost connection only if it has a fragment with a timer. A restarted
# server would otherwise not hear from this browser until the next click, and lose that click.
@st.fragment(run_every="20d")
def _fragment(component: Component) -> None:
    keeper, served = _keeper(), _served()
    later = Component.addresses(assets.VIEW_FILES) if keeper.is_waiting else []
    reply = {"isWaiting": keeper.is_waiting, "later": later, "served": served and served.described}
    component.send({**reply, **keeper.once, "work": description()}, _obey)
    keeper.once.pop("contents", None)


def description() -> dict[str, Any]:
    """The work as it stands, without its files' bytes. A higher `serial` is a later one."""
    keeper, work = _keeper(), session.work()
    keeper.serial += 1
    try:
        packing.check_size(work.files())
        refusal = ""
    except InputError as error:
        refusal = str(error)
    return {
        **{name: getattr(keeper, name) for name in ("visit", "serial", "ticket", "problem")},
        "version": VERSION,
        "parts": work.parts(),
        "refusal": refusal,
        "losses": len(work.losses),
        "loss": work.losses[-1:],
    }


def download(name: str, text: str) -> None:
    """From a callback: have the browser save this text. Unlike a download button's, it is up to date."""
    _keeper().once["download"] = {"id": uuid4().hex, "name": name, "text": text}


def refuse(message: str) -> None:
    """From a callback: say why some saved work was not opened."""
    _keeper().once["refused"] = {"id": uuid4().hex, "text": message}


def open_work(content: bytes | str, name: str = "", only: list[str] | None = None) -> None:
    """Raises InputError, and then changes nothing."""
    work = session.work()
    lost = work.open(content, only)
    session.drop_problem()  # It may hold a file of the work that is now gone.
    said = f"{quoted(name, limit=80)} is open." if name else ""
    if lost:
        said += f" Some of your work no longer fits its files, and was left out: {listed(lost)}."
    if said:
        work.losses.append(said.strip())
    if only is None:
        session.plan_arrival("", {})


def _obey() -> None:
    keeper, request = _keeper(), st.session_state[_KEY].get("request")
    if not isinstance(request, Mapping):
        return
    wanted = request.get("want", ())
    files = [file for file in session.work().files() if packing.digest(file) in wanted]
    keeper.once = {**keeper.once, "contents": packing.packed(files)} if wanted else {}
    if request["ticket"] == keeper.ticket:
        return
    keeper.ticket, keeper.problem = request["ticket"], ""
    try:
        if request.get("served") and (served := _served()):
            open_work(served.content, served.name)
        elif "work" in request:
            open_work(request["work"], request.get("name", ""), request.get("only"))
    except InputError as error:
        keeper.problem = str(error)
    if "address" in request:
        link = parse_qs(request["address"].removeprefix("?"))
        # A link leaves out the settings that are at their defaults, and must not get hers for them.
        how = {"resets_settings": bool(link), "is_resumed": bool(request.get("resumed"))}
        session.plan_arrival("", link, is_first=True, **how)
    if not request.keys().isdisjoint(("work", "served", "address")):
        keeper.is_waiting = False
        st.rerun()


def _keeper() -> _Keeper:
    def begin() -> _Keeper:
        return _Keeper(
            any(name.startswith(_COOKIE) for name in st.context.cookies) or bool(_served())
        )

    return session.get_or_create("keeper", begin)


@dataclass(frozen=True)
class _Served:
    name: str
    content: bytes
    described: Mapping[str, str]


@cache
def _served() -> _Served | None:
    if not (path := os.environ.get(SERVED_WORK)):
        return None
    name, content = Path(path).name, packing.read_document(path)
    described = {"name": name, "digest": sha256(content).hexdigest(), "start": uuid4().hex}
    return _Served(name, content, described)
