"""The `paretoscope` command. Each subcommand is a module, and `program` lists them."""

from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    # Imported late, because the subcommands import ROOT from here.
    from paretoscope.cli.program import run

    return run(argv)
