"""The Streamlit component that carries requests and replies between the browser and Python."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from paretoscope.ui import assets
from paretoscope.ui.frame import to_json

from .streamlit_internals import serve_folder


class Component:
    """The component at one place on a page. Making it registers it, and the files that it loads.

    Its replies go to the function of `Paretoscope.receivers` that is called `receiver`.
    """

    def __init__(self, receiver: str, key: str, files: Sequence[str]) -> None:
        self.key = key
        self._always = {"receiver": receiver, "files": self.addresses(files)}
        self._mount = st.components.v2.component(
            "live_view", js=(assets.WEB / "mount.js").read_text("utf-8"), isolate_styles=False
        )

    def last_request(self) -> Mapping[str, Any]:
        """What the browser sent last, which may have been answered already. Empty at first."""
        state = st.session_state.get(self.key) or {}
        return state.get("request") or {}

    def send(self, reply: Mapping[str, Any], on_request: Callable[[], None] = lambda: None) -> None:
        """Put the component on the page, and hand it the reply."""
        # Streamlit keeps only those parts of a component's state that have a callback.
        data = to_json({**self._always, **reply})
        self._mount(key=self.key, data=data, on_request_change=on_request)

    @staticmethod
    def addresses(names: Sequence[str]) -> list[str]:
        """Where the server offers these files of assets/web, and Plotly."""
        plotly = assets.plotly_script()
        web, package = serve_folder("web", assets.WEB), serve_folder("plotly", plotly.parent)
        return [
            f"{package}/{name}{assets.version_query(plotly)}"
            if name == plotly.name
            else f"{web}/{name}{assets.version_query(assets.WEB / name)}"
            for name in names
        ]
