"""Rewrite docs/reference/adapt-results.md: python -m tools.report_environments FOLDER."""

import argparse
import sys
from pathlib import Path

from paretoscope.core import InputError

from . import levels, real, verdicts

DOC = Path(__file__).resolve().parents[2] / "docs" / "reference" / "adapt-results.md"
_OPENING = """# How far the verdict on environments can be trusted

Written by `python -m tools.report_environments FOLDER`, where the folder holds the two real files.
The seeds are fixed, and no figure is a time. [The page on `adapt`](adapt.md) describes the method."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds light_tunnel.csv and sachs.csv")
    parser.add_argument(
        "--runs", type=int, default=200, help="data sets for each verdict's setting"
    )
    parser.add_argument("--out", type=Path, default=DOC, help="the page to write")
    args = parser.parse_args()
    try:
        on_real_data = real.section(args.folder)
    except InputError as error:
        sys.exit(str(error))
    parts = [_OPENING, verdicts.section(args.runs), levels.section(10 * args.runs), on_real_data]
    args.out.write_text("\n\n".join(parts) + "\n", "utf-8")


if __name__ == "__main__":
    main()
