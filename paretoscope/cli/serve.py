"""`paretoscope` without a command: serve the app."""

import argparse
import errno
import os
import re
import runpy
import socket
import sys
import threading
import time
import tomllib
import webbrowser
from collections.abc import Iterator, Mapping
from typing import Any

from paretoscope import ROOT
from paretoscope.core import InputError

from . import terminal

APP = ROOT / "app.py"
CONFIG = ROOT / ".streamlit" / "config.toml"

_PORTS = range(8501, 8601)
# A browser cannot open an address that stands for all of them, so it gets the local one.
_LOCAL_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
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
    group.add_argument("--tour", metavar="FILE", help="open on the tour in this file")
    group.add_argument("--open", metavar="FILE", help="open the work that was saved in this file")


def run(args: argparse.Namespace) -> None:
    if args.tour is not None:
        # Imported late, because it loads every page's scene.
        from paretoscope.ui.tour import SERVED_TOUR, read_tour_file
        from paretoscope.ui.work import SUFFIX

        if args.tour.endswith(SUFFIX):
            raise InputError(f"{args.tour} is saved work, and not a tour. Open it with --open.")
        read_tour_file(args.tour)  # So that a fault shows here, and not before the hall.
        os.environ[SERVED_TOUR] = os.path.abspath(os.path.expanduser(args.tour))
    if args.open is not None:
        _serve_work(args.open, args.address)
    port = free_port(args.address, args.port)
    if args.port is None and port != _PORTS[0]:
        terminal.note(
            f"Port {_PORTS[0]} is in use, so this is port {port}. A browser keeps your work for "
            "each port apart."
        )
    if not args.no_browser and _has_display():
        threading.Thread(target=_open_when_up, args=(args.address, port), daemon=True).start()
    from paretoscope.ui.shell.streamlit_internals import skip_public_address

    skip_public_address()
    # This is `python -m streamlit run`, but in this process, so that no child can outlive it.
    sys.argv = ["streamlit", "run", str(APP), *streamlit_flags(args.address, port)]
    runpy.run_module("streamlit", run_name="__main__")


def _serve_work(path: str, address: str) -> None:
    from paretoscope.ui.packing import read_document
    from paretoscope.ui.work import SERVED_WORK, Work

    if address not in ("127.0.0.1", "::1", "localhost"):
        raise InputError(
            "With --address, --open would give your work to everyone who visits. Start without "
            "--open, and drop the file on the page."
        )
    content = read_document(path)
    try:
        Work().open(content)
    except InputError as error:
        hint = " A tour is opened with --tour." if path.endswith(".toml") else ""
        raise InputError(f"{path}: {error}{hint}") from None
    os.environ[SERVED_WORK] = os.path.abspath(os.path.expanduser(path))


def streamlit_flags(address: str, port: int) -> list[str]:
    """The app's own configuration as flags, which hold from any working directory.

    One of Streamlit's environment variables may overrule a value of the file.
    """
    shipped = tomllib.loads(CONFIG.read_text("utf-8")) if CONFIG.is_file() else {}
    settings = {
        key: value
        for key, value in _flattened(shipped)
        if _environment_variable(key) not in os.environ
    }
    settings |= {
        "server.address": address,
        "server.port": port,
        # When headless, Streamlit asks for no e-mail address. `run` opens the browser instead.
        "server.headless": True,
        "browser.gatherUsageStats": False,
    }
    return [_flag(key, value) for key, value in settings.items()]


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


def _flag(key: str, value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else value
    return f"--{key}={text}"


def _flattened(section: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    # Lists have no common form as flags. Streamlit reads them from the file beside app.py.
    for key, value in section.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        elif not isinstance(value, list):
            yield prefix + key, value


def _environment_variable(key: str) -> str:
    """For example, server.maxUploadSize is set by STREAMLIT_SERVER_MAX_UPLOAD_SIZE."""
    return "STREAMLIT_" + re.sub(r"\.|(?<=[a-z0-9])(?=[A-Z])", "_", key).upper()


def _has_display() -> bool:
    # Without one, `webbrowser` would start a text browser over the server's own output.
    if sys.platform in ("win32", "darwin"):
        return True
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))


def _open_when_up(address: str, port: int) -> None:
    host = _LOCAL_ADDRESS.get(address, address)
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            time.sleep(0.1)
        else:
            webbrowser.open(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
            return
