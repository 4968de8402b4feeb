"""Measure speed against its targets. docs/measurements.md states the methods."""

import argparse
import os
import re
import time
from importlib import import_module
from pathlib import Path

DOCUMENT = Path(__file__).resolve().parents[1] / "docs" / "measurements.md"
SECTIONS = ("drag", "memory", "class", "covers", "fronts", "reading")


def with_section(document: str, name: str, tables: str) -> str:
    """The document with `tables` between the markers of that section."""
    start, end = f"<!-- {name} -->", f"<!-- /{name} -->"
    between = re.compile(f"{start}.*?{end}", re.DOTALL)
    if not between.search(document):
        raise SystemExit(f"{DOCUMENT.name} lacks the markers {start} and {end}.")
    return between.sub(lambda _: f"{start}\n\n{tables.strip()}\n\n{end}", document)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.measure", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--write", action="store_true", help="rewrite these sections' tables")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"no section {', '.join(sorted(unknown))}: choose from {', '.join(SECTIONS)}")
    # Before NumPy is imported: its idle threads would count as processor time.
    os.environ["OMP_NUM_THREADS"] = "1"
    for name in options.sections or SECTIONS:
        print(f"## {name}\n", flush=True)
        start, lines = time.monotonic(), []
        for line in import_module(f"tools.bench_{name}").report():
            print(line, flush=True)
            lines.append(line)
        print(f"Measured in {time.monotonic() - start:.0f} s.\n")
        if options.write:
            text = with_section(DOCUMENT.read_text("utf-8"), name, "\n".join(lines))
            DOCUMENT.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
