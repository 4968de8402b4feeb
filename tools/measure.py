"""Measure speed against its targets. docs/measurements.md states the methods."""

import argparse
import os
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path

DOCUMENT = Path(__file__).resolve().parents[1] / "docs" / "measurements.md"


def load_sections() -> dict[str, Callable[[], Iterator[str]]]:
    """The function that measures each section of the document, and yields its lines."""
    # NumPy's idle threads would count as processor time. It reads this setting as it is imported.
    os.environ["OMP_NUM_THREADS"] = "1"
    from tools import (
        bench_advice,
        bench_class,
        bench_covers,
        bench_drag,
        bench_explore,
        bench_fronts,
        bench_memory,
        bench_opening,
        bench_reading,
    )

    return {
        "drag": bench_drag.report,
        "explore": bench_explore.report,
        "opening": bench_opening.report,
        "restoring": bench_opening.restoring,
        "memory": bench_memory.report,
        "class": bench_class.report,
        "covers": bench_covers.report,
        "fronts": bench_fronts.report,
        "advice": bench_advice.report,
        "reading": bench_reading.report,
    }


def with_section(document: str, name: str, tables: str) -> str:
    """The document with `tables` between the markers of that section."""
    start, end = f"<!-- {name} -->", f"<!-- /{name} -->"
    between = re.compile(f"{start}.*?{end}", re.DOTALL)
    if not between.search(document):
        raise SystemExit(f"{DOCUMENT.name} lacks the markers {start} and {end}.")
    return between.sub(lambda _: f"{start}\n\n{tables.strip()}\n\n{end}", document)


def main() -> None:
    sections = load_sections()
    parser = argparse.ArgumentParser(prog="python -m tools.measure", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(sections))
    parser.add_argument("--write", action="store_true", help="rewrite these sections' tables")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(sections):
        parser.error(f"no section {', '.join(sorted(unknown))}: choose from {', '.join(sections)}")
    for name in options.sections or sections:
        print(f"## {name}\n", flush=True)
        start, lines = time.monotonic(), []
        for line in sections[name]():
            print(line, flush=True)
            lines.append(line)
        print(f"Measured in {time.monotonic() - start:.0f} s.\n")
        if options.write:
            text = with_section(DOCUMENT.read_text("utf-8"), name, "\n".join(lines))
            DOCUMENT.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
