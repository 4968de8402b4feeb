"""Show a scene in Streamlit so that its picture follows a slider while the mouse is still down.

`st.slider` reports only on release and `st.plotly_chart` remounts on every change, so one component
holds both the controls and the charts, inside a fragment. The browser sends a request (a ticket,
the changed values, and whether a control is still held) and sends the next only when the ticket
has come back with its frame. Changes made meanwhile are merged, so the last value always wins.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from ui import session, theme
from ui.frame import to_json
from ui.live import assets
from ui.scene import Scene
from ui.settings import Values, to_link

Link = Mapping[str, Sequence[str]]


def show(
    scene: Scene, *, link: Link | None = None, rerun_page: bool = False, height: int | None = None
) -> Values:
    """Draw the scene and return its values.

    `link` holds the page's own URL parameters, which are written with the scene's. Pass
    `rerun_page=True` if the rest of the page uses the values: a release then runs it again.
    Without a `height` in pixels the view fills the screen.
    """
    memory = session.memory()
    arrival = session.take_link(scene.key)
    memory.open_link(scene, {key: texts[-1] for key, texts in arrival.items()})
    _fragment(scene, link or {}, rerun_page, height, *_component())
    return memory.values(scene)


@st.fragment
def _fragment(
    scene: Scene,
    link: Link,
    rerun_page: bool,
    height: int | None,
    mount: Callable[..., Any],
    files: list[str],
) -> None:
    memory, key = session.memory(), f"live-{scene.key}"
    request = (st.session_state.get(key) or {}).get("request") or {}
    is_new = bool(request) and request["ticket"] != memory.answered.get(scene.key)
    held = is_new and bool(request["held"])
    if is_new:
        memory.answered[scene.key] = request["ticket"]
        memory.change(scene, request["changes"])
        if rerun_page and not held and not request.get("more"):
            st.rerun()
    values = memory.values(scene)
    progress = None if held else memory.prepare(scene)
    own_link = {key: [text] for key, text in to_link(scene.settings, values).items()}
    reply = {
        "scene": scene.key,
        "ticket": memory.answered.get(scene.key),
        "controls": [setting.control() for setting in scene.settings],
        "answerFirst": scene.answer_first,
        "values": values,
        "frame": scene.frame_or_sentence(values, quick=held or progress is not None),
        "progress": progress,
        "height": height,
        "problems": memory.problems.get(scene.key, []),
        "link": None if held else {**link, **own_link},
        "files": files,
        "dark": theme.DARK,
    }
    mount(key=key, data=to_json(reply), on_request_change=lambda: None)


def _component() -> tuple[Callable[..., Any], list[str]]:
    """Register the component, and the folders that its files are served from."""
    web = declare_component("web", path=assets.WEB).name
    plotly = assets.plotly_script()
    library = declare_component("plotly", path=plotly.parent).name
    files = [f"{library}/{plotly.name}{assets.stamp(plotly)}"] + [
        f"{web}/{name}{assets.stamp(assets.WEB / name)}"
        for name in ("live.css", *assets.SCRIPTS, "link.js")
    ]
    base = str(st.get_option("server.baseUrlPath")).strip("/")
    prefix = f"/{base}/component/" if base else "/component/"
    mount = st.components.v2.component(
        "live_view", js=(assets.WEB / "mount.js").read_text("utf-8"), isolate_styles=False
    )
    return mount, [prefix + file for file in files]
