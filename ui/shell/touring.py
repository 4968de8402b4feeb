"""Stepping through a tour: each stop is a page, opened as if by a link with its prepared setting."""

from paretoscope.ui.intake import Link
from paretoscope.ui.registry import Page
from paretoscope.ui.tour import ROUTES, TourPosition

from . import navigation, session

_TOUR_PARAMETERS = {"tour", "stop", "present"}


def start(route: str) -> None:
    """Go to the first stop of a route, outside presenter mode."""
    session.memory().presenting = False
    go(TourPosition(route, 0))


def go(position: TourPosition) -> None:
    """Open a stop, with every other setting of its page at the default."""
    stop = position.stop
    session.memory().tour = position
    session.plan_arrival(stop.page, {key: [text] for key, text in stop.link.items()})
    navigation.go_to(stop.page)


def follow_link(page: Page) -> None:
    """Take up the tour and the presenter mode that a link names, and drop a tour that was left."""
    link, memory = session.take_link("tour"), session.memory()
    if "present" in link:
        memory.presenting = link["present"][-1] == "1"
    if linked := _linked_position(link):
        # A link with a stop's page and some settings opens that picture. Others lead to the stop.
        has_settings = bool(link.keys() - _TOUR_PARAMETERS)
        if linked.stop.page != page.name or not has_settings:
            go(linked)
        memory.tour = linked
    if memory.tour and memory.tour.stop.page != page.name:
        # The browser's Back button leaves no trace, so being on the previous stop's page counts.
        previous = TourPosition(memory.tour.route, max(memory.tour.index - 1, 0))
        memory.tour = previous if previous.stop.page == page.name else None


def link() -> Link:
    """The URL parameters of the current stop and of presenter mode."""
    memory = session.memory()
    parameters: Link = {}
    if memory.tour:
        parameters = {"tour": [memory.tour.route], "stop": [str(memory.tour.index + 1)]}
    parameters["present"] = ["1"] if memory.presenting else []
    return parameters


def bar() -> dict[str, object] | None:
    """What the browser's tour bar shows, or None outside a tour."""
    position = session.memory().tour
    if position is None:
        return None
    return {
        "index": position.index,
        "total": len(ROUTES[position.route]),
        "title": position.stop.title,
        "point": position.stop.point,
        "slider": position.stop.slider,
    }


def _linked_position(link: Link) -> TourPosition | None:
    """The stop that a link names. A number outside the route gives its nearest end."""
    route = link.get("tour", [""])[-1]
    if route not in ROUTES:
        return None
    text = link.get("stop", ["1"])[-1]
    # Python refuses to convert thousands of digits, and four are beyond any route.
    number = int(text[:4]) if text.isdecimal() else 1
    return TourPosition(route, min(max(number, 1), len(ROUTES[route])) - 1)
