"""A visitor's tours: their own, the one that they are on, and the links that lead into one."""

import os
from collections import deque
from dataclasses import dataclass, field, replace
from functools import cache
from urllib.parse import urlencode

from paretoscope.core import InputError
from paretoscope.ui.assets import BUILT_IN_TOURS
from paretoscope.ui.inputs import Link
from paretoscope.ui.registry import START_PAGE, TOUR_PAGE, Page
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
_UNDO_STEPS = 100


@dataclass
class Position:
    """Where a visitor is: on one of `BUILT_IN_TOURS` or on `MINE`, at the stop with this index."""

    route: str
    index: int = 0
    instead: Stop | None = None
    """A picture that a link asks for in that stop's place."""

    @property
    def tour(self) -> Tour:
        tour = mine() if self.route == MINE else built_in(self.route)
        if self.instead is None:
            return tour
        return replace(
            tour, stops=(*tour.stops[: self.index], self.instead, *tour.stops[self.index + 1 :])
        )


@dataclass
class _State:
    mine: Tour
    position: Position | None = None
    earlier: deque[Tour] = field(default_factory=lambda: deque(maxlen=_UNDO_STEPS))


def mine() -> Tour:
    """The visitor's own tour, which starts as the one that the server was given, if any."""
    return _state().mine


def set_mine(tour: Tour) -> None:
    state = _state()
    state.earlier.append(state.mine)
    state.mine = tour


def can_undo() -> bool:
    return bool(_state().earlier)


def undo() -> None:
    """Take back the last change to the visitor's tour, if there is one."""
    if can_undo():
        _state().mine = _state().earlier.pop()


def position() -> Position | None:
    return _state().position


def move_to(new: Position) -> None:
    """Make this the current stop, or the nearest that there is."""
    last = max(len(new.tour.stops) - 1, 0)
    _state().position = replace(new, index=min(max(new.index, 0), last))


def start(
    route: str, index: int = 0, *, link: Link | None = None, instead: Stop | None = None
) -> None:
    """Leave this page for a stop of a tour. `link` holds settings to lay over the stop's."""
    move_to(Position(route, index, instead))
    session.plan_arrival(TOUR_PAGE, link or {})
    navigation.go_to(TOUR_PAGE)


def add_stop(page: Page, link: Link, played: str) -> str:
    """Add the picture at this address to the visitor's tour, and return a sentence that says so."""
    parameters = {key: texts for key, texts in link.items() if key not in TOUR_PARAMETERS}
    stop = Stop(f"/{page.path}?{urlencode(parameters, doseq=True)}".removesuffix("?"), play=played)
    if "table" in parameters or "example" in parameters:
        workspace = session.workspace()
        files = workspace.files if "table" in parameters else ()
        names = tuple(file.name for file in files)
        stop = replace(stop, table=names, files=files, cells=workspace.edits)
    # Whatever is added must load again, or one stop would cost the whole saved tour.
    if len(mine().stops) >= MAX_STOPS:
        return f"This was not added. A tour has at most {MAX_STOPS} stops, so remove one first."
    try:
        check(stop)
    except InputError as error:
        return f"This was not added. {error}"
    set_mine(replace(mine(), stops=(*mine().stops, stop)))
    return f"This is now stop {len(mine().stops)} of your tour. Give it its words on the page “Lecture”."


def follow_link(page: Page, *, is_first_run: bool) -> None:
    """Take up the presenter mode and the tour that a link names."""
    link, memory = session.take_link("tour link"), session.memory()
    if "present" in link:
        memory.presenting = link["present"][-1] == "1"
    route = link.get("tour", [""])[-1]
    if is_first_run and page.name == START_PAGE and not link and _served().stops:
        route = MINE
    if route not in (*BUILT_IN_TOURS, MINE):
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


def _state() -> _State:
    return session.get_or_create("tours", lambda: _State(_served()))


@cache
def _served() -> Tour:
    path = os.environ.get(SERVED_TOUR)
    return read_tour_file(path) if path else Tour()
