"""A visitor without a browser: it speaks Streamlit's websocket protocol to a server of `serve`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import Any
from urllib.parse import urlsplit

import orjson
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from tools.browser import Server

Reply = dict[str, Any]
_TIMEOUT_SECONDS = 90


class PageError(Exception):
    """The page showed an exception, or did not answer a request."""


class Client:
    """One session on one page. `first` is the reply of its first live view."""

    def __init__(self, socket: ClientConnection, address: str) -> None:
        self._socket, self._address = socket, urlsplit(address)
        self._widget = self._fragment = self._page = ""
        self._tickets = count(1)
        self.first = self._run(None)

    def stops(self, key: str) -> list[float]:
        return next(spec["stops"] for spec in self.first["controls"] if spec["key"] == key)

    def ask(self, **request: Any) -> Reply:
        """Send a request as assets/web/link.js does, and wait for its reply."""
        ticket = f"client-{next(self._tickets)}"
        reply = self._run({"ticket": ticket, **request})
        if reply["ticket"] != ticket:
            raise PageError(f"{self._address.path} did not answer {request}.")
        return reply

    def drag_to(self, key: str, value: float) -> Reply:
        reply = self.ask(changes={key: value}, held=True)
        if not reply["frame"]["panels"]:
            raise PageError(f"{self._address.path}: {reply['frame']['warning']}")
        return reply

    def _run(self, request: Mapping[str, Any] | None) -> Reply:
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.query_string = self._address.path.strip("/"), self._address.query
        state.page_script_hash, state.fragment_id = self._page, self._fragment
        if request:
            value = orjson.dumps({"request": request}).decode()
            state.widget_states.widgets.add(id=self._widget, json_value=value)
        self._socket.send(message.SerializeToString())
        reply = None
        for answer in self._until_finished():
            element = answer.delta.new_element
            if answer.HasField("navigation"):
                self._page = answer.navigation.page_script_hash
            elif element.HasField("exception"):
                raise PageError(f"{self._address.path}: {element.exception.message}")
            elif "-live-" in (found := element.bidi_component.id) and self._widget in ("", found):
                self._widget, self._fragment = element.bidi_component.id, answer.delta.fragment_id
                reply = orjson.loads(element.bidi_component.bytes)
        if reply is None:
            raise PageError(f"{self._address.path} showed no live view.")
        return reply

    def _until_finished(self) -> Iterator[ForwardMsg]:
        while True:
            answer = ForwardMsg.FromString(self._socket.recv(_TIMEOUT_SECONDS, decode=False))
            if not answer.HasField("script_finished"):
                yield answer
            elif answer.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return


@contextmanager
def visit(server: Server, address: str) -> Iterator[Client]:
    url = f"ws{server.url.removeprefix('http')}/_stcore/stream"
    with connect(url, proxy=None, max_size=None, open_timeout=_TIMEOUT_SECONDS) as socket:
        yield Client(socket, address)


def resident_mb(server: Server) -> float:
    return psutil.Process(server.pid).memory_info().rss / 1e6
