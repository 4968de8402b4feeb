"""Show a scene in Streamlit so that its picture follows a slider while the mouse is still down.

`st.slider` reports only on release and `st.plotly_chart` remounts on every change, so one component
holds both the controls and the charts, inside a fragment. The browser sends one request, and the next
only when the reply has come. Changes made meanwhile are merged, so the last value always wins.

Every request has a `ticket`, which its reply repeats. It may also hold:

changes    new values of settings, with None for the default
held       whether a control is still held, in which case a quick frame will do
ahead      the arguments of `frames.batch`, to get frames along a slider in place of the current one
more       to go on with the scene's slow work
save       a slider's key, to start saving the scene as an HTML file
saving     to go on with that, until a reply holds the file
add        a slider's key, to add the picture to the visitor's tour
present    whether presenter mode is on
go         the index of the tour's stop to open
leave      to end the tour
use        what the pressed `Button` of the frame asks the page to use
lesson     the index of the lesson's step to open, or None for the full view
address    the query that the browser's Back or Forward has brought, on a page with a lesson
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import orjson
import streamlit as st

from paretoscope.ui import assets, theme
from paretoscope.ui.guide import Guide
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import ZOOM, Values, to_link
from paretoscope.ui.shell import keeping, navigation, session, touring
from paretoscope.ui.shell.component import Component

from . import frames, saving

Request = Mapping[str, Any]


@dataclass(frozen=True)
class _Options:
    """The options of `show`. A run of the page decides them, and the fragment's reruns reuse them."""

    link: Mapping[str, Sequence[str]]
    page_values: Values | None
    """The values that the rest of the page was drawn for, if it uses them."""
    height: int | None
    works_ahead: bool
    guide: Guide | None
    obey: Callable[[Request], None] | None
    run: str = field(default_factory=lambda: uuid4().hex)
    """Every reply names its run, so that the browser can tell if it has missed that run's frame."""


def show(
    scene: Scene,
    *,
    link: Mapping[str, Sequence[str]] | None = None,
    rerun_page: bool = False,
    height: int | None = None,
    works_ahead: bool = True,
    guide: Guide | None = None,
    place: str = "",
    obey: Callable[[Request], None] | None = None,
) -> Values:
    """Draw the scene and return its values.

    `link` holds the page's own URL parameters, which are written with the scene's. Pass
    `rerun_page=True` if the rest of the page uses the values: releasing a control at a new value then
    runs it again.
    Without a `height` in pixels the view fills the screen. With `works_ahead=False` no frames are
    computed before a drag needs them.

    A lesson passes its step's `guide`, one `place` for all its scenes so that they replace each other
    without a flicker, and so that a link applies only to the first. `obey` is called with each request.
    """
    memory = session.memory()
    arrival = session.take_arrival(place or scene.key)
    linked = {key: texts[-1] for key, texts in arrival.link.items() if texts}
    memory.open_link(scene, linked, reset=arrival.resets_settings)
    # This run may have changed the scene, its values or its link, so the browser needs a new frame.
    memory.has_frame.discard(scene.key)
    works_ahead = works_ahead and (guide is not None or not session.run().has_large_data)
    page_values = _unzoomed_values(scene) if rerun_page else None
    options = _Options(link or {}, page_values, height, works_ahead, guide, obey)
    _fragment(scene, options, Component("view", f"live-{place or scene.key}", assets.VIEW_FILES))
    return memory.values(scene)


@st.fragment
def _fragment(scene: Scene, options: _Options, component: Component) -> None:
    memory = session.memory()
    request = component.last_request()
    if request.get("ticket") == memory.last_ticket.get(component.key):
        request = {}
    # Another run can end this one at any use of the session, so the ticket is spent only after these.
    memory.change(scene, request.get("changes", {}))
    memory.presenting = request.get("present", memory.presenting)
    if request:
        memory.last_ticket[component.key] = request["ticket"]
        frames.end_warm_up()
    _carry_out(scene, options, request)
    reply: dict[str, Any] = {"values": memory.values(scene)}
    if "ahead" not in request or scene.key not in memory.has_frame:
        reply = _reply(scene, options, request)
    if "ahead" in request:
        reply["ahead"] = frames.batch(scene, reply["values"], **request["ahead"])
    elif scene.is_shared and session.is_first_time(scene.token):
        frames.start_warm_up(scene, reply["values"])
    if "frame" in reply and not request.get("held"):
        reply["work"] = keeping.description()
    ticket = memory.last_ticket.get(component.key)
    always = {"scene": component.key, "ticket": ticket, "run": options.run, "dark": theme.DARK}
    component.send(always | reply)


def _carry_out(scene: Scene, options: _Options, request: Request) -> None:
    """Do what else the request asks. Going to another stop or rerunning the page ends this run."""
    if options.obey:
        options.obey(request)
    was_released = "changes" in request and not request.get("held")
    # A rerun would answer with a plain frame, and so lose what these ask for.
    needs_own_reply = not request.keys().isdisjoint(("more", "save", "saving", "add"))
    if (
        was_released
        and not needs_own_reply
        and options.page_values not in (None, _unzoomed_values(scene))
    ):
        st.rerun()


def _unzoomed_values(scene: Scene) -> Values:
    return {**session.memory().values(scene), ZOOM.key: None}


def _reply(scene: Scene, options: _Options, request: Request) -> dict[str, Any]:
    """The frame for the current values, and all else that assets/web/link.js shows with it."""
    memory = session.memory()
    is_held = bool(request.get("held"))
    values = memory.values(scene)
    progress = None if is_held else memory.prepare(scene)
    memory.has_frame.add(scene.key)
    return {
        "sceneKey": scene.key,
        "token": scene.token,
        "controls": [setting.control() for setting in scene.settings],
        "look": {"answerFirst": scene.answer_first, "height": options.height},
        "worksAhead": options.works_ahead,
        "values": values,
        "frame": orjson.Fragment(
            frames.frame(scene, values, quick=is_held or progress is not None)
        ),
        "progress": progress,
        "remarks": memory.remarks.get(scene.key, []),
        "link": None if is_held else _link(scene, options, values),
        "presenting": memory.presenting,
        "title": session.run().title,
        "message": _added(scene, options, values, request["add"]) if "add" in request else "",
        "guide": options.guide,
        "hasLesson": "lesson" in options.link,
        **saving.reply(scene, values, options.guide, request),
    }


def _link(scene: Scene, options: _Options, values: Values) -> dict[str, Sequence[str]]:
    """Everything that the address needs to give this picture again."""
    return {
        **options.link,
        **{key: [text] for key, text in to_link(scene.linked, values).items()},
        "present": ["1"] if session.memory().presenting else [],
    }


def _added(scene: Scene, options: _Options, values: Values, played: str) -> str:
    link = {key: list(texts) for key, texts in _link(scene, options, values).items()}
    return touring.add_stop(navigation.current(), link, played)
