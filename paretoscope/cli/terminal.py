"""Printing. Results go to standard output and notes to standard error; a user's text stays text."""

import io
import json
import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TextIO

from paretoscope.core import InputError
from paretoscope.core.notes import Note

from . import progress

# Control characters could move the cursor or forge a line, and the bidirectional ones reorder it.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# For what an answer to a question changes, the options that do the same.
_FLAGS = {
    **dict.fromkeys(["higher", "lower"], ("--higher", "--lower")),
    **dict.fromkeys(["add", "remove"], ("--benchmarks",)),
    "exclude": ("--exclude",),
    "edits": ("--set",),
    "higher_is_better": ("--results-higher", "--results-lower"),
}


def prepare() -> None:
    """Write UTF-8 to a file or a pipe, and let a console that lacks a character show an escape."""
    for name, mode in {"stdin": "r", "stdout": "w", "stderr": "w"}.items():
        if getattr(sys, name) is None:  # The caller closed it, or is Windows' pythonw.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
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
    _print("".join(f"{inert(line)}\n" for line in lines))


def note(line: str) -> None:
    """Print a line that is not part of the result."""
    with progress.hidden():
        print(inert(line), file=sys.stderr)


def notes(records: Iterable[Note | str]) -> None:
    """Print what was guessed or set aside, each once. The doubts come last, next to the result."""
    is_doubt = {_with_remedy(one): isinstance(one, Note) and bool(one.doubt) for one in records}
    for sentence in sorted(is_doubt, key=is_doubt.__getitem__):
        note(f"note: {'CHECK THIS. ' * is_doubt[sentence]}{sentence}")


def _with_remedy(record: Note | str) -> str:
    """A note's sentence and, for a question, the options that answer it."""
    from paretoscope.core.tables import READ_OPTIONS

    known = _FLAGS | {name: (f"--{name.replace('_', '-')}",) for name in READ_OPTIONS}
    options = record.options if isinstance(record, Note) else ()
    changes = {key for one in options for key, value in vars(one).items() if value}
    changes.update(*(one.read_options for one in options))
    flags = dict.fromkeys(flag for key, own in known.items() if key in changes for flag in own)
    return f"{record} To settle that, use {' or '.join(flags)}." if flags else str(record)


def say_json(record: Mapping[str, object]) -> None:
    """Print strict JSON, in ASCII so that it survives any console."""
    _print(json.dumps(record, indent=2, allow_nan=False) + "\n")


def discard(stream: TextIO) -> None:
    """Give up on a stream, which Python would otherwise flush and complain about as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _print(text: str) -> None:
    progress.end()
    try:
        print(text, end="", flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        discard(sys.stdout)
        raise InputError(
            f"The result cannot be written: {error.strerror}. Redirect it to another file."
        ) from None


def aligned(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    """The lines of an indented table."""
    from tabulate import tabulate

    cells = [[inert(cell) for cell in row] for row in (header, *rows)]
    return [
        f"  {line}" for line in tabulate(cells, tablefmt="plain", disable_numparse=True).split("\n")
    ]
