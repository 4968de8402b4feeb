"""A visitor's tours: their own, the one that they are on, and the links that lead into one."""

import os
from dataclasses import dataclass, replace
from functools import cache
from urllib.parse import urlencode

import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.caching import Cache
from paretoscope.core.phrases import quoted
from paretoscope.ui.assets import BUILT_IN_TOURS
from paretoscope.ui.inputs import Link
from paretoscope.ui.registry import START_PAGE, TOUR_PAGE, Data, Page
from paretoscope.ui.tour import (
    MAX_STOPS,
    SERVED_TOUR,
    TOUR_PARAMETERS,
    Stop,
    Tour,
    built_in,
    check,
    read_tour_file,
)

from . import navigation, session

MINE = "mine"
"""The route of the visitor's own tour."""
SERVED = "file"
"""The route of the tour that `paretoscope --tour` was given."""
_POSITION = "place in a tour"


@dataclass
class Position:
    """Where a visitor is: on one of the `routes` or on `MINE`, at the stop with this index."""

    route: str
    index: int = 0
    instead: Stop | None = None
    """A picture that a link asks for in that stop's place."""

    @property
    def tour(self) -> Tour:
        tour = built_in(self.route) if self.route in BUILT_IN_TOURS else _served()
        tour = mine() if self.route == MINE else tour
        if self.instead is None:
            return tour
        return replace(
            tour, stops=(*tour.stops[: self.index], self.instead, *tour.stops[self.index + 1 :])
        )


def mine() -> Tour:
    """The visitor's own tour, which starts as the one that the server was given, if any."""
    return session.work().tour or _served()


def routes() -> list[str]:
    """The tours that every visitor has."""
    return [*([SERVED] if _served().stops else []), *BUILT_IN_TOURS]


def set_mine(tour: Tour) -> None:
    session.work().earlier_tours.append(session.work().tour)
    session.work().tour = tour


def replace_mine(tour: Tour) -> None:
    """Like `set_mine`, for another tour altogether."""
    if session.work().tour not in (None, tour) and mine().stops:
        session.work().losses.append(f"{quoted(tour.title)} has replaced your tour.")
    set_mine(tour)


def can_undo() -> bool:
    return bool(session.work().earlier_tours)


def undo() -> None:
    """Take back the last change to the visitor's tour, if there is one."""
    if can_undo():
        session.work().tour = session.work().earlier_tours.pop()


def position() -> Position | None:
    return st.session_state.get(_POSITION)


def move_to(new: Position) -> None:
    """Make this the current stop, or the nearest that there is."""
    last = max(len(new.tour.stops) - 1, 0)
    st.session_state[_POSITION] = replace(new, index=min(max(new.index, 0), last))


def start(
    route: str, index: int = 0, *, link: Link | None = None, instead: Stop | None = None
) -> None:
    """Leave this page for a stop of a tour. `link` holds settings to lay over the stop's."""
    move_to(Position(route, index, instead))
    session.plan_arrival(TOUR_PAGE, link or {}, resets_settings=True)
    navigation.go_to(TOUR_PAGE)


def add_stop(page: Page, link: Link, played: str) -> str:
    """Add the picture at this address to the visitor's tour, and return a sentence that says so."""
    parameters = {key: texts for key, texts in link.items() if key not in TOUR_PARAMETERS}
    intake = session.work().environments if page.data is Data.OWN_UPLOAD else session.table_intake()
    if intake.awaited_link and not parameters.keys().isdisjoint(intake.file_parameters):
        return "This was not added. Upload the file that the link names first."
    stop = Stop(f"/{page.path}?{urlencode(parameters, doseq=True)}".removesuffix("?"), play=played)
    if not parameters.keys().isdisjoint((*intake.file_parameters, "example")):
        inputs = intake.data.inputs()
        files = tuple(one for key in intake.file_parameters for one in inputs.files.get(key, ()))
        stop = replace(
            stop, table=tuple(one.name for one in files), files=files, cells=inputs.cells
        )
    # Whatever is added must load again, or one stop would cost the whole saved tour.
    if len(mine().stops) >= MAX_STOPS:
        return f"This was not added. A tour has at most {MAX_STOPS} stops, so remove one first."
    try:
        check(stop, tables(), session.table_intake().own)
    except InputError as error:
        return f"This was not added. {error}"
    set_mine(replace(mine(), stops=(*mine().stops, stop)))
    return f"This is now stop {len(mine().stops)} of your tour. Give it its words on the page “Lecture”."


def follow_link(page: Page) -> None:
    """Take up the presenter mode and the tour that a link names."""
    arrival, memory = session.take_arrival("tour link"), session.memory()
    link = arrival.link
    if "present" in link:
        memory.presenting = link["present"][-1] == "1"
    route = link.get("tour", [""])[-1]
    if arrival.is_first and page.name == START_PAGE and not link and _served().stops:
        route = SERVED
    if route not in (*routes(), MINE):
        return
    text = link.get("stop", ["1"])[-1]
    # Python refuses to convert thousands of digits, and four are beyond any tour.
    index = int(text[:4]) - 1 if text.isdecimal() else 0
    settings = {key: texts for key, texts in link.items() if key not in TOUR_PARAMETERS}
    if page.name == TOUR_PAGE:
        move_to(Position(route, index))
    elif settings and page.scene:
        # Such a link names a picture itself, which outranks the number of a stop.
        stops = Position(route).tour.stops
        index = next((at for at, stop in enumerate(stops) if stop.page is page), index)
        start(route, index, instead=Stop(f"/{page.path}?{urlencode(settings, doseq=True)}"))
    else:
        start(route, index)


def tables() -> Cache:
    """The tables that her stops have read."""
    return session.get_or_create("tables of stops", lambda: Cache(2))


@cache
def _served() -> Tour:
    path = os.environ.get(SERVED_TOUR)
    return read_tour_file(path) if path else Tour()
