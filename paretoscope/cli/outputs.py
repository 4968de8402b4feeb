"""The files that commands write. None may replace an input, or another output."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from paretoscope import core

from . import options, progress

_INPUTS = {
    "files": "the table that is being read",
    "results": "the results that are being read",
    "items": "the file of items that is being read",
    "file": "the data that is being read",
    "target_file": "the target's data that is being read",
    "predict": "the file of new rows that is being read",
}
_OUTPUTS = ("csv", "marked_csv", "report", "template", "log_file", "coefficients", "predictions")


def add_report_options(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--report", type=Path, metavar="OUT", help="write a report, as HTML")
    group.add_argument(
        "--task", default="", metavar="NAME", help="your task's name, for the report"
    )


def write_report(
    args: argparse.Namespace, result: core.Recommendation | None, plan: core.Plan | None = None
) -> None:
    """Write the report, if `--report` asks for one."""
    from paretoscope.core.advice.commands import report_with_commands

    if args.report:
        progress.stage("Writing the report")
        write(args.report, report_with_commands(result, plan, options.origin_from(args), args.task))


def check(args: argparse.Namespace) -> None:
    """Refuse an output that is one of the inputs, or that is given twice, however it is spelled.

    One that has no folder to go into is refused too, so that no long computation is lost to it.
    """
    taken = [
        (Path(given), what)
        for name, what in _INPUTS.items()
        for given in _as_list(getattr(args, name, None))
        if "\0" not in given  # No file has such a name, as reading it will say.
    ]
    for other, what in taken:
        if _is_open_as(sys.stdout, other):
            raise core.InputError(
                f"The output is redirected to “{other}”, which is {what}. Write to another file."
            )
    for name in _OUTPUTS:
        if path := getattr(args, name, None):
            if "\0" in str(path):
                raise core.InputError(f"“{path}” is not a valid path. Write to another file.")
            for other, what in taken:
                if _is_same_file(path, other):
                    raise core.InputError(f"“{path}” is {what}. Write to another file.")
                if _is_in_folder(path, other):
                    raise core.InputError(f"“{path}” is part of {what}. Write to another file.")
            _check_place(path)
            taken.append((path, "given for two outputs"))


def write(path: Path, content: bytes) -> None:
    try:
        Path(os.path.expanduser(path)).write_bytes(content)
    except OSError as error:
        raise core.InputError(
            f"“{path}” cannot be written: {error.strerror}. Write to another file."
        ) from None


def _check_place(path: Path) -> None:
    whole = Path(os.path.expanduser(path))
    if os.path.isdir(whole):
        raise core.InputError(f"“{path}” is a folder. Give the name of a file to write.")
    if not os.path.isdir(whole.parent):
        raise core.InputError(
            f"“{path}” cannot be written, since there is no folder “{path.parent}”. "
            "Make that folder, or write to another file."
        )


def _as_list(given: str | Sequence[str] | None) -> Sequence[str]:
    return [given] if isinstance(given, str) else given or ()


def _is_in_folder(path: Path, folder: Path) -> bool:
    """Whether `path` is a file that reading `folder` may take in, perhaps through a link."""
    if not os.path.exists(os.path.expanduser(path)):
        return False
    return any(
        _is_same_file(path, Path(parent, name))
        for parent, _, names in os.walk(os.path.expanduser(folder))
        for name in names
    )


def _is_open_as(stream: TextIO, path: Path) -> bool:
    """Whether the shell has opened this very file as the stream."""
    whole = os.path.expanduser(path)
    with suppress(OSError):
        return os.path.isfile(whole) and os.path.samestat(os.stat(whole), os.fstat(stream.fileno()))
    return False


def _is_same_file(output: Path, other: Path) -> bool:
    one, two = (os.path.realpath(os.path.expanduser(path)) for path in (output, other))
    if other == Path("-"):
        return _is_open_as(sys.stdin, output)
    if os.path.exists(one) and os.path.exists(two):
        return os.path.samefile(one, two)
    return one == two
