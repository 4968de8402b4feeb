"""A limit on the memory that visitors hold after their connection has dropped.

Streamlit keeps such a session for as long as .streamlit/config.toml says, so that an upload outlasts a
sleeping laptop. It cannot tell that from a closed tab, and limits only the number of sessions.
"""

from threading import Lock

from . import streamlit_internals

MAX_BYTES = 100_000_000
# Every upload counts as at least this much, which also keeps `_uploaded` short.
_MIN_BYTES = 500_000
_uploaded: dict[str, int] = {}
"""The bytes that each session has uploaded, the longest ago first."""
_lock = Lock()


def note_upload(size: int) -> None:
    """Count this visitor's upload, and end the oldest absent sessions while they hold too much."""
    with _lock:
        own = streamlit_internals.session_id()
        _uploaded[own] = _uploaded.pop(own, 0) + max(size, _MIN_BYTES)
        absent = [one for one in _uploaded if not streamlit_internals.is_connected(one)]
        while sum(_uploaded[one] for one in absent) > MAX_BYTES:
            streamlit_internals.close(absent[0])
            del _uploaded[absent.pop(0)]
