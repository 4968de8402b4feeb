"""The only Python that relies on what Streamlit does not document.

tests/ui/shell/test_streamlit_internals.py and tests/browser/test_internals.py fail if it changes.
The browser's counterpart is assets/web/streamlit_internals.js.
"""

import socket
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import monotonic
from typing import Any

import streamlit as st
from streamlit import net_util, runtime
from streamlit.components.v1 import declare_component
from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.runtime.media_file_manager import MediaFileMetadata
from streamlit.runtime.scriptrunner import (
    RerunData,
    RerunException,
    ScriptRunner,
    get_script_run_ctx,
)
from streamlit.runtime.state import SafeSessionState
from streamlit.typing import UploadedFile

_LAST_SENT = "last sent"
_DOWNLOAD_SECONDS = 10


def release_upload(file: UploadedFile) -> None:
    """Drop the server's copy of a file, which Streamlit would hold until the visitor leaves."""
    context = get_script_run_ctx()
    if context is None:
        return
    # The manager's interface lacks this method, though the manager that the server uses has it.
    remove_file = getattr(context.uploaded_file_mgr, "remove_file", None)
    if remove_file is not None:
        remove_file(context.session_id, file.file_id)


def skip_public_address() -> None:
    """Keep Streamlit from asking an outside service for this computer's public address.

    It would ask as it starts on 0.0.0.0 or ::, and whenever a page of another origin connects.
    Setting `browser.serverAddress` prevents only the first, and hides the address for the hall.
    """
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def serve_folder(name: str, folder: Path) -> str:
    """Have the server offer a folder's files under this name, and return the folder's address.

    Streamlit serves the folder of every declared component, whether or not it is ever shown.
    """
    component = declare_component(name, path=folder)
    base = str(st.get_option("server.baseUrlPath")).strip("/")
    prefix = f"/{base}" if base else ""
    return f"{prefix}/component/{component.name}"


def send_without_delay() -> None:
    """Switch off Nagle's algorithm on this visitor's connection.

    Streamlit leaves it on. A reply is several small messages, and the later ones then wait 40 ms
    for the browser to acknowledge the first, which is most of a round trip.
    """
    context = get_script_run_ctx()
    if context is None or not runtime.exists():
        return
    client: Any = runtime.get_instance().get_client(context.session_id)
    # The connection may have closed meanwhile, and under another server it is only slower.
    with suppress(AttributeError, OSError):
        connection = client._websocket._receive.__self__.transport.get_extra_info("socket")
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


@cache
def keep_every_click() -> None:
    """Stop Streamlit from losing a click that meets another request, such as a live view's.

    Every request holds the values of all widgets, and may name one fragment to run. Left alone:

    - a click that shares a message with a fragment's request runs only that fragment;
    - a fragment's request that waited for a run of the page undoes the values that this run set;
    - one that waited for the opening of another page leaves that page empty;
    - a second click ends the first one's callback half way.

    The last also needs `runner.fastReruns` to be off, or two runs would work side by side.
    """
    run_script = ScriptRunner._run_script

    def run_unless_gone(runner: Any, request: RerunData) -> None:
        fragments = request.fragment_id_queue
        if not fragments or any(map(runner._fragment_storage.contains, fragments)):
            run_script(runner, request)

    ScriptRunner._run_script = run_unless_gone  # type: ignore[method-assign, assignment]
    SafeSessionState.on_script_will_rerun = _take_input  # type: ignore[method-assign, assignment]


@cache
def keep_downloads() -> None:
    """Give the browser time to fetch the file that a download button has just made.

    Streamlit deletes it once two runs of any visitor have ended, and a live view ends many a second.
    """

    def mark_when_old(file: Any) -> None:
        unused_since = vars(file).setdefault("unused_since", monotonic())
        file._is_marked_for_delete = monotonic() - unused_since > _DOWNLOAD_SECONDS

    MediaFileMetadata.mark_for_delete = mark_when_old  # type: ignore[method-assign, assignment]


def browser_has_widget(key: str) -> bool:
    """Whether the browser's last request had a value for this widget. It needs `keep_every_click`.

    The browser loads a widget's code on first use, and then draws only the newest run's widget.
    """
    return any(one.endswith(f"-{key}") for one in st.session_state.get(_LAST_SENT, ()))


def _take_input(safe: Any, sent: WidgetStates | None, **options: Any) -> None:
    """Take in the widgets' values and run their callbacks. Widen a fragment's run to all that changed."""
    context: Any = get_script_run_ctx()
    state, fragments = safe._state, context.fragment_ids_this_run
    if sent is not None:
        before = state[_LAST_SENT] if _LAST_SENT in state else {}  # noqa: SIM401
        state[_LAST_SENT] = {one.id: one for one in sent.widgets if not _is_trigger(one)}
        if fragments:
            sent = WidgetStates(widgets=[one for one in sent.widgets if one != before.get(one.id)])
    interrupt, vars(safe)["_yield_callback"] = safe._yield_callback, lambda: None
    try:
        state.on_script_will_rerun(sent, **options)
    finally:
        vars(safe)["_yield_callback"] = interrupt
    if not fragments or sent is None:
        return
    changed = (one.id for one in sent.widgets if state._widget_changed(one.id))
    owners = {widget.fragment_id for widget in map(state.get_widget_metadata, changed) if widget}
    if not owners <= set(fragments):
        raise RerunException(
            RerunData(
                query_string=context.query_string,
                page_script_hash=context.page_script_hash,
                fragment_id_queue=[] if None in owners else list({*fragments, *owners}),
                replay_trigger_states=WidgetStates(widgets=filter(_is_trigger, sent.widgets)),
                cached_message_hashes=context.cached_message_hashes,
                context_info=context.context_info,
            )
        )


def _is_trigger(widget: Any) -> bool:
    return "trigger" in (widget.WhichOneof("value") or "")
