"""Stepping through a tour: each stop is a page, opened as if by a link with its prepared setting."""

import streamlit as st

from paretoscope.ui.tour import ROUTES, Stop

from . import session
from .memory import Place


def start(route: str, *, present: bool = False) -> None:
    """Go to a route's first stop."""
    session.memory().presenting = present
    go(route, 0)


def go(route: str, index: int) -> None:
    """Open a stop, with every other setting of its page at the default."""
    stop = ROUTES[route][index]
    session.memory().place = Place(route, index)
    session.expect(stop.page, {key: [text] for key, text in stop.link.items()})
    st.switch_page(f"pages/{stop.page or 'home'}.py")


def follow_link(page: str) -> None:
    """Take up the tour and the presenter mode that a link names, and drop a tour that was left."""
    link, memory = session.take_link("tour"), session.memory()
    if "present" in link:
        memory.presenting = link["present"][-1] == "1"
    route, number = link.get("tour", [""])[-1], link.get("stop", ["1"])[-1]
    if route in ROUTES:
        index = min(max(int(number[:4]) if number.isdecimal() else 1, 1), len(ROUTES[route])) - 1
        # A link that holds a stop's page and settings is that picture; any other leads to the stop.
        if ROUTES[route][index].page != page or not link.keys() - {"tour", "stop", "present"}:
            go(route, index)
        memory.place = Place(route, index)
    if (place := memory.place) and stop_at(place).page != page:
        # The Back button comes with no link that says so.
        before = Place(place.route, max(place.index - 1, 0))
        memory.place = before if stop_at(before).page == page else None


def stop_at(place: Place) -> Stop:
    return ROUTES[place.route][place.index]


def bar(place: Place) -> dict[str, object]:
    """What the browser shows of a stop."""
    stop = stop_at(place)
    words = {"title": stop.title, "point": stop.point, "slider": stop.slider}
    return {"index": place.index, "total": len(ROUTES[place.route]), **words}
