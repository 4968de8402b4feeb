"""Printing. Results go to standard output and notes to standard error; a user's text stays text."""

import io
import json
import os
import re
import sys
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence

from . import progress

# Control characters could move the cursor or forge a line, and the bidirectional ones reorder it.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def prepare() -> None:
    """Write UTF-8 to a file or a pipe, and let a console that lacks a character show an escape."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows, Python would write a redirected stream in the local code page.
            keeps_encoding = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(
                encoding=None if keeps_encoding else "utf-8", errors="backslashreplace"
            )


def inert(text: str) -> str:
    """The text with each control character written as its escape."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def say(*lines: str) -> None:
    """Print lines of the result."""
    progress.end()
    for line in lines:
        print(inert(line))


def note(line: str) -> None:
    """Print a line that is not part of the result."""
    with progress.hidden():
        print(inert(line), file=sys.stderr)


def notes(sentences: Iterable[str], *, doubts: Collection[str] = ()) -> None:
    """Print what was guessed or set aside. The `doubts` among them come last, next to the result."""
    for sentence in sorted(sentences, key=doubts.__contains__):
        note(f"note: {'CHECK THIS. ' * (sentence in doubts)}{sentence}")


def say_json(record: Mapping[str, object]) -> None:
    """Print strict JSON, in ASCII so that it survives any console."""
    text = json.dumps(record, indent=2, allow_nan=False)
    progress.end()
    print(text)


def aligned(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    """The lines of an indented table."""
    cells = [[inert(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    return [
        "".join(
            f"  {cell}{' ' * (width - _width(cell))}"
            for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in cells
    ]


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if not unicodedata.combining(character)
    )
