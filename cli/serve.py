"""`paretoscope` without a command: serve the app."""

import argparse
import errno
import os
import re
import socket
import sys
import threading
import time
import tomllib
import webbrowser
from collections.abc import Iterator, Mapping
from typing import Any

from paretoscope.core import InputError

from . import ROOT

APP = ROOT / "app.py"
CONFIG = ROOT / ".streamlit" / "config.toml"

_PORTS = range(8501, 8601)
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_START_SECONDS = 60


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("starting the app")
    group.add_argument(
        "--port", type=int, metavar="N", help=f"default: the first free one from {_PORTS[0]}"
    )
    group.add_argument(
        "--address",
        default="127.0.0.1",
        metavar="HOST",
        help="the address to listen on (default: 127.0.0.1, this computer only)",
    )
    group.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> None:
    port = free_port(args.address, args.port)
    if not args.no_browser and _has_display():
        threading.Thread(target=_open_when_up, args=(args.address, port), daemon=True).start()
    # Imported late, so that the other commands never pay for it.
    from streamlit.web.cli import main as streamlit

    streamlit(["run", str(APP), *streamlit_flags(args.address, port)], prog_name="streamlit")


def streamlit_flags(address: str, port: int) -> list[str]:
    """The app's own configuration as flags, which hold from any working directory.

    One of Streamlit's environment variables may overrule a value of the file.
    """
    shipped = tomllib.loads(CONFIG.read_text("utf-8")) if CONFIG.is_file() else {}
    settings = {key: value for key, value in _flat(shipped) if _variable(key) not in os.environ}
    settings |= {
        "server.address": address,
        "server.port": port,
        # Headless, Streamlit asks for no e-mail address; the browser is opened here instead.
        "server.headless": True,
        "browser.gatherUsageStats": False,
    }
    return [
        f"--{key}={str(value).lower() if isinstance(value, bool) else value}"
        for key, value in settings.items()
    ]


def free_port(address: str, wanted: int | None) -> int:
    """The wanted port, or else the first free one, once it is known that it can be listened on."""
    if wanted is not None and not 1 <= wanted <= 65535:
        raise InputError(f"The port must be from 1 to 65535, not {wanted}.")
    if not address.strip():
        raise InputError("The address is empty. Leave --address out to use 127.0.0.1.")
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    for port in _PORTS if wanted is None else [wanted]:
        try:
            socket.create_server((address, port), family=family).close()
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise InputError(
                    f"The app cannot listen on {address}, port {port}. Give --address an address "
                    "of this computer, and --port a port that you may use."
                ) from None
        else:
            return port
    raise InputError(f"Port {port} is in use. Choose another with --port.")


def _flat(section: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    # Lists have no common form as flags. Streamlit reads them from the file beside app.py.
    for key, value in section.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        elif not isinstance(value, list):
            yield prefix + key, value


def _variable(key: str) -> str:
    return "STREAMLIT_" + re.sub(r"\.|(?<=[a-z0-9])(?=[A-Z])", "_", key).upper()


def _has_display() -> bool:
    # Without one, `webbrowser` would start a text browser over the server's own output.
    needs_variable = sys.platform not in ("win32", "darwin")
    return not needs_variable or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def _open_when_up(address: str, port: int) -> None:
    host = _EVERY_ADDRESS.get(address, address)
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            time.sleep(0.1)
        else:
            webbrowser.open(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
            return
