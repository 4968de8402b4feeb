"""Saving a scene as a file, a little with each request, so that the page stays alive meanwhile."""

import time
from collections.abc import Iterator, Mapping
from typing import Any

import streamlit as st

from paretoscope.ui.guide import Guide
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Values
from paretoscope.ui.shell import session

_WORK = "saving"
_SECONDS_PER_REQUEST = 0.5


def reply(
    scene: Scene, values: Values, guide: Guide | None, request: Mapping[str, Any]
) -> dict[str, Any]:
    """The share that is `saved` so far or the finished `file`, if the request is about saving."""
    if "save" in request:
        st.session_state[_WORK] = _work(scene, values, guide, request["save"], session.run().title)
    elif "saving" not in request:
        return {}
    deadline = time.monotonic() + _SECONDS_PER_REQUEST
    for outcome in st.session_state.get(_WORK, ()):
        if "file" in outcome:
            del st.session_state[_WORK]
        if "file" in outcome or time.monotonic() > deadline:
            return outcome
    return {}


def _work(
    scene: Scene, values: Values, guide: Guide | None, slider_key: str, title: str
) -> Iterator[dict[str, Any]]:
    # Imported late: Jinja would add a tenth of a second to a server's first picture.
    from paretoscope.ui.export import recording_for, scene_file

    recording = recording_for(scene, values, slider_key, guide)
    for share in recording.work():
        yield {"saved": share}
    yield {"file": scene_file(recording, title=title, guide=guide).decode()}
