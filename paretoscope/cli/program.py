"""The list of commands, and how each way of ending becomes an exit status."""

import argparse
import sys
import tomllib
from collections.abc import Sequence
from importlib import metadata
from typing import NoReturn

from paretoscope import ROOT
from paretoscope.core import InputError

from . import (
    adapt,
    backtest,
    export,
    inspect,
    outputs,
    plan,
    progress,
    recommend,
    serve,
    terminal,
)

# A command is a module with SUMMARY, add_options(parser) and run(args). So that --help is quick, it
# imports whatever loads NumPy inside its functions. `core` and `describe` do not load it.
COMMANDS = {
    "recommend": recommend,
    "plan": plan,
    "inspect": inspect,
    "backtest": backtest,
    "adapt": adapt,
    "export": export,
}

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Report a wrong option like any other bad input: in one message, without the usage."""
        raise InputError(f"{message}. See “{self.prog} --help”.")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that `argv` names, or serve the app if it names none. Return the status."""
    terminal.prepare()
    try:
        status = _dispatch(argv)
        sys.stdout.flush()
    except InputError as error:
        terminal.note(f"paretoscope: {error}")
        return BAD_INPUT
    except BrokenPipeError:
        terminal.discard(sys.stdout)
        terminal.discard(sys.stderr)
        return PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def build_parser() -> argparse.ArgumentParser:
    """The parser of every command. Abbreviations are off, as a new option could change them."""
    parser = _Parser(
        prog="paretoscope",
        description="Find the few models of a benchmark table that are worth trying. "
        "Without a command, start the app.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"paretoscope {_version()}")
    serve.add_options(parser)
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, module in COMMANDS.items():
        module.add_options(
            commands.add_parser(
                name, help=module.SUMMARY, description=module.SUMMARY, allow_abbrev=False
            )
        )
    return parser


def _dispatch(argv: Sequence[str] | None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        args = build_parser().parse_args(words)
        if not args.command:
            serve.run(args)
            return 0
        outputs.check(args)
        is_typing = "-" in words and sys.stdin.isatty()
        with progress.shown(sys.stderr.isatty() and not is_typing):
            COMMANDS[args.command].run(args)
    except SystemExit as stop:  # --help, --version and Streamlit end this way
        if isinstance(stop.code, str):
            raise InputError(stop.code) from None
        return stop.code or 0
    return 0


def _version() -> str:
    """The version in a checkout's pyproject.toml, or else the installed one."""
    try:
        return str(
            tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
        )
    except (OSError, KeyError):
        pass
    try:
        return metadata.version("paretoscope")
    except metadata.PackageNotFoundError:
        return "(version unknown)"
