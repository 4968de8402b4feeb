"""Start the app and Chromium, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_IS_SETTLED = """() => {
  const has = (selector) => Boolean(document.querySelector(selector));
  if (has("[data-testid=stException]")) return true;
  const hasPicture = has(".ps-live[data-frames]");
  const isOnlyText = has(".st-key-heading h1") && !has("[class*=st-key-live-]");
  // Streamlit fetches the code of a kind of widget at its first use, with a skeleton meanwhile.
  return (hasPicture || isOnlyText)
    && !has("[data-testid=stSkeleton]")
    && !has(".ps-live:not([data-state=settled])")
    && has("[data-test-script-state=notRunning]");
}"""


@dataclass(frozen=True)
class Server:
    url: str
    pid: int


def find_chromium() -> str | None:
    """The browser named by PARETOSCOPE_CHROMIUM, or else one on PATH."""
    setting = os.environ.get("PARETOSCOPE_CHROMIUM")
    names = [setting] if setting else ["chromium", "chromium-browser", "google-chrome", "chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def serve(script: str = "app.py", *, base: str = "", port: int = 0) -> Iterator[Server]:
    """Run a Streamlit script of this checkout on a local port, by default a free one, under `base`."""
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", script, f"--server.port={port}"]
    command += ["--server.address=127.0.0.1", "--server.headless=true"]
    command += ["--browser.gatherUsageStats=false", f"--server.baseUrlPath={base}"]
    process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL)
    try:
        _wait_for(f"http://127.0.0.1:{port}{base}", process)
        yield Server(f"http://127.0.0.1:{port}{base}", process.pid)
    finally:
        process.kill()
        process.wait()


def _wait_for(url: str, process: subprocess.Popen[bytes]) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        try:
            direct.open(f"{url}/_stcore/health", timeout=2).close()
            return
        except OSError:
            time.sleep(0.1)
    raise RuntimeError("Streamlit did not start.")


@contextmanager
def chromium() -> Iterator[Browser]:
    path = find_chromium()
    if path is None:
        raise RuntimeError("Chromium was not found. Put it on PATH or set PARETOSCOPE_CHROMIUM.")
    with sync_playwright() as playwright:
        arguments = [*_QUIET, "--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path=path, args=arguments)
        try:
            yield browser
        finally:
            browser.close()


def settle(page: Page) -> None:
    """Wait until the live view shows the frame of its last values, and the page has finished."""
    page.wait_for_function(_IS_SETTLED, timeout=90_000)


def point_at(page: Page, key: str, share: float) -> Callable[[float], tuple[float, float]]:
    """Move the mouse to a share of the way along a slider.

    Returns a function that gives the pixel at any other share.
    """
    box = page.locator(f'[data-key="{key}"] input[type=range]').bounding_box()
    assert box is not None
    # In live.css the slider is 1.85 em high, and its thumb is 1.35 em wide.
    thumb = box["height"] * 1.35 / 1.85

    def place(at: float) -> tuple[float, float]:
        return box["x"] + thumb / 2 + at * (box["width"] - thumb), box["y"] + box["height"] / 2

    page.mouse.move(*place(share))
    return place
