"""The Streamlit component that carries requests and replies between the browser and Python."""

from collections.abc import Mapping
from typing import Any
from uuid import uuid4

import streamlit as st

from paretoscope.ui import assets, theme
from paretoscope.ui.frame import to_json
from paretoscope.ui.shell import session
from paretoscope.ui.shell.streamlit_internals import serve_folder


class Component:
    """The component at one place on a page. Making it registers it, and the files that it loads."""

    def __init__(self, place: str) -> None:
        self.place = place
        self._widget_key = f"live-{place}"
        self._files = _serve_files()
        self._mount = st.components.v2.component(
            "live_view", js=(assets.WEB / "mount.js").read_text("utf-8"), isolate_styles=False
        )

    def last_request(self) -> Mapping[str, Any]:
        """What the browser sent last, which may have been answered already. Empty at first."""
        state = st.session_state.get(self._widget_key) or {}
        return state.get("request") or {}

    def send(self, reply: Mapping[str, Any]) -> None:
        """Put the component on the page, and hand the reply to assets/web/link.js."""
        visit = session.get_or_create("visit", lambda: uuid4().hex)
        content = {
            "scene": self.place,
            "visit": visit,
            "files": self._files,
            "dark": theme.DARK,
            **reply,
        }
        # Streamlit keeps only those parts of a component's state that have a callback.
        self._mount(key=self._widget_key, data=to_json(content), on_request_change=lambda: None)


def _serve_files() -> list[str]:
    """The addresses of Plotly and of our styles and scripts, in the order in which they load."""
    plotly = assets.plotly_script()
    plotly_folder = serve_folder("plotly", plotly.parent)
    web_folder = serve_folder("web", assets.WEB)
    addresses = [f"{plotly_folder}/{plotly.name}{assets.version_query(plotly)}"]
    for name in (*assets.VIEW_STYLES, *assets.VIEW_SCRIPTS, *assets.APP_SCRIPTS):
        addresses.append(f"{web_folder}/{name}{assets.version_query(assets.WEB / name)}")
    return addresses
