"""Rewrite docs/reference/adapt-results.md: python -m tools.report_environments FOLDER."""

import argparse
import sys
from pathlib import Path

from paretoscope.core import InputError

from . import designs, levels, real, speed, verdicts

DOC = Path(__file__).resolve().parents[2] / "docs" / "reference" / "adapt-results.md"
_OPENING = """# How far the verdict on environments can be trusted

Written by `python -m tools.report_environments FOLDER`, with fixed seeds and the folder of the
optional test data. [The page on `adapt`](adapt.md) describes the method."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds environments/ and more_real/")
    parser.add_argument(
        "--runs", type=int, default=100, help="data sets for each verdict's setting"
    )
    parser.add_argument("--out", type=Path, default=DOC, help="the page to write")
    args = parser.parse_args()
    try:
        on_real_data = real.section(args.folder)
    except (InputError, FileNotFoundError) as error:
        sys.exit(str(error))
    simulated = [
        verdicts.section(args.runs),
        designs.section(3 * args.runs // 5),
        levels.section(20 * args.runs),
    ]
    parts = [_OPENING, *simulated, on_real_data, speed.section()]
    args.out.write_text("\n\n".join(parts) + "\n", "utf-8")


if __name__ == "__main__":
    main()
