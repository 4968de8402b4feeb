"""A line on standard error that says what a slow command is doing, and for how long it has run."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock, Thread

_QUIET_SECONDS = 1.5
_REDRAW_SECONDS = 0.25


@dataclass
class _Line:
    stage: str = "Working"
    width: int = 0
    """How many characters are on the screen."""
    is_over: Event = field(default_factory=Event)
    lock: Lock = field(default_factory=Lock)

    def keep_drawing(self) -> None:
        start = time.monotonic()
        self.is_over.wait(_QUIET_SECONDS)
        while not self.is_over.is_set():
            with self.lock:
                if not self.is_over.is_set():
                    self.draw(f"{self.stage}... {time.monotonic() - start:.0f} s")
            self.is_over.wait(_REDRAW_SECONDS)

    def draw(self, text: str) -> None:
        """Overwrite the line with spaces, since an older Windows console knows no escape codes."""
        if text or self.width:
            print(f"\r{text:{self.width}}\r", end="", file=sys.stderr, flush=True)
        self.width = len(text)


_line = _Line()


@contextmanager
def shown(is_wanted: bool) -> Iterator[None]:
    """Show the line, if it `is_wanted`, once the block has run for a moment. Erase it at the end."""
    global _line
    _line = _Line()
    if is_wanted:
        Thread(target=_line.keep_drawing, daemon=True).start()
    try:
        yield
    finally:
        end()


def stage(text: str) -> None:
    """Say what is being done from now on."""
    _line.stage = text


@contextmanager
def hidden() -> Iterator[None]:
    """Erase the line while the block prints."""
    with _line.lock:
        _line.draw("")
        yield


def end() -> None:
    """Erase the line for good. A pager may have the screen once the result begins."""
    with hidden():
        _line.is_over.set()
