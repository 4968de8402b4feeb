"""`paretoscope plan --run`: the user's own program as the function that `core.run` calls."""

from __future__ import annotations

import argparse
import os
import shlex
import shutil
import signal
import sys
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired
from typing import TYPE_CHECKING

from paretoscope.core import InputError
from paretoscope.core.advice import describe
from paretoscope.core.defaults import DEFAULT_BATCH
from paretoscope.core.phrases import quoted

from . import progress, terminal

if TYPE_CHECKING:
    from paretoscope.core.advice.comparison import Comparison
    from paretoscope.core.advice.plan import Plan, PlanOptions

_MODEL = "{model}"
_WORDS = {"true": 1.0, "pass": 1.0, "false": 0.0, "fail": 0.0, "": None, "none": None, "null": None}
_MAX_SECONDS = 1_000_000


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("running the tests")
    group.add_argument("--items", metavar="FILE", help="your task's items, one a line")
    group.add_argument(
        "--run",
        metavar="CMD",
        help=f"the program that scores them, run without a shell. It gets the model's name in place of "
        f"{_MODEL}, or else as its last argument, and some items on standard input. It prints a score for "
        "each, one a line",
    )
    group.add_argument(
        "--log-file",
        type=Path,
        metavar="OUT",
        help="the CSV file that gets every result; if it exists, the run goes on from there "
        "(default: a new paretoscope-log-N.csv)",
    )
    for option, (kind, default, text) in {
        "--timeout": (float, 600, "the seconds that one call may take"),
        "--workers": (int, 1, "how many calls may run side by side"),
        "--batch-size": (int, DEFAULT_BATCH, "the most items in one call"),
    }.items():
        group.add_argument(
            option, type=kind, default=default, metavar="N", help=f"{text} (default: {default})"
        )


def is_asked(args: argparse.Namespace) -> bool:
    return any(given is not None for given in (args.run, args.items, args.log_file))


def run(args: argparse.Namespace, comparison: Comparison | None, options: PlanOptions) -> Plan:
    """Run the plan to its end. Afterwards `args` names the log as the results, for the report's commands."""
    from paretoscope.core.advice.plan import run_from

    if args.run is None or args.items is None:
        raise InputError("A run needs both --items FILE and --run CMD.")
    if args.results:
        raise InputError(
            "A run makes its own results. Leave --results out, and go on from a --log-file."
        )
    if not 0 < args.timeout <= _MAX_SECONDS:
        raise InputError(f"--timeout must be above 0 seconds, and at most {_MAX_SECONDS:,}.")
    new_logs = (Path(f"paretoscope-log-{number}.csv") for number in count(1))
    log_file = args.log_file or next(path for path in new_logs if not path.exists())
    hints = [f"Results go to {log_file}. If this stops, add --log-file {log_file} to go on."][
        bool(args.log_file) :
    ]

    def show(plan: Plan) -> None:
        while hints:
            terminal.note(hints.pop())
        terminal.note(describe.plan.progress(plan))

    progress.stage("Running the tests")
    plan = run_from(
        comparison,
        partial(_scores, _words(args.run), args.timeout),
        _items(args.items),
        options,
        log_file=log_file,
        workers=args.workers,
        batch_size=args.batch_size,
        on_round=show,
    )
    args.results, args.failures = [str(log_file)], "gaps" if plan.failures.evaluations else None
    return plan


def _words(command: str) -> list[str]:
    try:
        # On Windows a backslash is part of a path, and no escape.
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise InputError(
            f"--run cannot be split into arguments: {error}. Check its quotation marks."
        ) from None
    if not words or shutil.which(words[0]) is None:
        raise InputError(
            f"--run names no program that can be run: {quoted(command)}. Give its path, or "
            "put python before a script."
        )
    if Path(shutil.which(words[0]) or "").suffix.lower() in (".bat", ".cmd"):
        raise InputError(
            "Windows runs a batch file in a shell, which could act on a model's name. Give a program."
        )
    return words if any(_MODEL in word for word in words) else [*words, _MODEL]


def _items(path: str) -> list[str]:
    from paretoscope.core.tables import decode, load_files

    if not os.path.isfile(os.path.expanduser(path)):
        raise InputError(f"--items: there is no file {quoted(path, limit=200)}. Check its name.")
    lines = decode(load_files(path)[0].content).content.split("\n")
    return [line.removesuffix("\r") for line in lines if line.strip()]


def _scores(words: list[str], timeout: float, model: str, items: list[str]) -> list[float | None]:
    """Any exception is a failed call. Scores that were printed before the time ran out are kept."""
    if model.startswith("-"):
        raise ValueError("its name would be taken for an option")
    arguments = [word.replace(_MODEL, model) for word in words]
    # In a session of its own, the program can be ended along with all that it has started.
    with Popen(arguments, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True) as program:
        try:
            output, errors = program.communicate(
                "".join(f"{item}\n" for item in items).encode(), timeout
            )
        except TimeoutExpired as late:
            if done := _parsed((late.stdout or b"").rpartition(b"\n")[0]):
                return done + [None] * (len(items) - len(done))
            raise TimeoutError(f"it timed out after {timeout:g} seconds") from None
        finally:
            if program.returncode is None:
                _end(program)
    if program.returncode:
        last_words = errors.decode(errors="replace").strip().rpartition("\n")[2]
        raise RuntimeError(f"exit status {program.returncode}: {last_words}")
    return _parsed(output)


def _end(program: Popen[bytes]) -> None:
    if sys.platform == "win32":
        program.kill()
    else:
        with suppress(ProcessLookupError):
            os.killpg(program.pid, signal.SIGKILL)


def _parsed(output: bytes) -> list[float | None]:
    lines = [
        line.strip().lower() for line in output.decode("utf-8-sig", errors="replace").splitlines()
    ]
    return [_WORDS[line] if line in _WORDS else float(line) for line in lines]
