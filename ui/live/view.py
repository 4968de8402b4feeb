"""Show a scene in Streamlit so that its picture follows a slider while the mouse is still down.

`st.slider` reports only on release and `st.plotly_chart` remounts on every change, so one component
holds both the controls and the charts, inside a fragment. The browser sends a request (a ticket,
the changed values, and whether a control is still held) and sends the next only when the ticket
has come back with its frame. Changes made meanwhile are merged, so the last value always wins.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from paretoscope.ui import assets, theme
from paretoscope.ui.frame import to_json
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Values, to_link
from paretoscope.ui.shell import session, table_link, touring

from . import ahead

Link = Mapping[str, Sequence[str]]
_MOST_CELLS_AHEAD = 30_000


@dataclass(frozen=True)
class _Placing:
    """How a scene stands on its page: what a full run decides, and its fragment then reuses."""

    link: Link
    rerun_page: bool
    height: int | None
    works_ahead: bool
    mount: Callable[..., Any]
    files: list[str]


def show(
    scene: Scene,
    *,
    link: Link | None = None,
    rerun_page: bool = False,
    height: int | None = None,
    works_ahead: bool = True,
) -> Values:
    """Draw the scene and return its values.

    `link` holds the page's own URL parameters, which are written with the scene's. Pass
    `rerun_page=True` if the rest of the page uses the values: a release then runs it again.
    Without a `height` in pixels the view fills the screen.
    """
    memory = session.memory()
    arrival = session.take_link(scene.key)
    given = {key: texts[-1] for key, texts in arrival.items() if texts}
    memory.open_link(scene, given, is_whole=session.WHOLE in arrival)
    memory.shown.discard(scene.key)
    # On a large table one frame that nobody asked for could hold the page for seconds.
    works_ahead &= session.workspace().table.scores.size <= _MOST_CELLS_AHEAD
    _fragment(scene, _Placing(link or {}, rerun_page, height, works_ahead, *_component()))
    return memory.values(scene)


@st.fragment
def _fragment(scene: Scene, placing: _Placing) -> None:
    if session.is_outdated():
        st.rerun()
    memory, key = session.memory(), f"live-{scene.key}"
    request = (st.session_state.get(key) or {}).get("request") or {}
    if request.get("ticket") == memory.answered.get(scene.key):
        request = {}
    if request:
        memory.answered[scene.key] = request["ticket"]
    reply = {
        "scene": scene.key,
        "ticket": memory.answered.get(scene.key),
        "files": placing.files,
        "dark": theme.DARK,
    }
    # A full run may have changed the scene, its values or its link, so it always sends a frame.
    if "ahead" in request and scene.key in memory.shown:
        reply["ahead"] = ahead.batch(scene, memory.values(scene), **request["ahead"])
    else:
        reply |= _answer(scene, placing, request)
    placing.mount(key=key, data=to_json(reply), on_request_change=lambda: None)


def _answer(scene: Scene, placing: _Placing, request: Mapping[str, Any]) -> dict[str, Any]:
    memory, held = session.memory(), bool(request.get("held"))
    memory.change(scene, request.get("changes", {}))
    memory.presenting = request.get("present", memory.presenting)
    if request.get("leave"):
        memory.place = None
    if "go" in request and memory.place:
        touring.go(memory.place.route, request["go"])
    if (
        placing.rerun_page
        and "changes" in request
        and not held
        and request.keys().isdisjoint({"more", "save"})
    ):
        st.rerun()
    values = memory.values(scene)
    progress = None if held else memory.prepare(scene)
    memory.shown.add(scene.key)
    return {
        "token": scene.token,
        "controls": [setting.control() for setting in scene.settings],
        "look": {"answerFirst": scene.answer_first, "height": placing.height},
        "worksAhead": placing.works_ahead,
        "values": values,
        "frame": scene.frame_or_sentence(values, quick=held or progress is not None),
        "progress": progress,
        "problems": memory.problems.get(scene.key, []),
        "link": None if held else _link(scene, placing, values),
        "presenting": memory.presenting,
        "tour": memory.place and touring.bar(memory.place),
        "nudge": memory.nudges,
        "file": _file(scene, values, request["save"]) if "save" in request else None,
    }


def _link(scene: Scene, placing: _Placing, values: Values) -> Link:
    """Everything that the address needs to give this picture again."""
    memory = session.memory()
    link: dict[str, Sequence[str]] = (
        {**table_link.current()} if values.get("front") == "table" else {}
    )
    link.update(placing.link)
    link |= {key: [text] for key, text in to_link(scene.settings, values).items()}
    if memory.place:
        link |= {"tour": [memory.place.route], "stop": [str(memory.place.index + 1)]}
    return link | {"present": ["1"] * memory.presenting}


def _file(scene: Scene, values: Values, slider: str) -> dict[str, str]:
    from paretoscope.ui.export import scene_file  # Few visitors need it.

    html = scene_file(scene, values, slider, title=st.session_state["title"])
    return {"name": f"paretoscope-{scene.key}-{slider}.html", "html": html.decode()}


def _component() -> tuple[Callable[..., Any], list[str]]:
    """Register the component, and the folders that its files are served from."""
    web = declare_component("web", path=assets.WEB).name
    plotly = assets.plotly_script()
    library = declare_component("plotly", path=plotly.parent).name
    files = [f"{library}/{plotly.name}{assets.stamp(plotly)}"] + [
        f"{web}/{name}{assets.stamp(assets.WEB / name)}"
        for name in ("live.css", *assets.SCRIPTS, "ahead.js", "link.js")
    ]
    base = str(st.get_option("server.baseUrlPath")).strip("/")
    prefix = f"/{base}/component/" if base else "/component/"
    mount = st.components.v2.component(
        "live_view", js=(assets.WEB / "mount.js").read_text("utf-8"), isolate_styles=False
    )
    return mount, [prefix + file for file in files]
