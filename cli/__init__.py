"""The `paretoscope` command."""

import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# Streamlit imports `core` and `ui` from the folder of app.py. The command does the same, whether
# installed or not, so that each module is loaded once and under one name.
if str(ROOT) not in sys.path:
    sys.path.insert(0, str(ROOT))


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    from .program import run

    return run(argv)
