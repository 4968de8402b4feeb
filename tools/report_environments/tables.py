"""Markdown for the report."""

from collections.abc import Iterable, Sequence

import numpy as np


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def share(flags: Iterable[bool]) -> str:
    return f"{np.mean(list(flags)):.1%}".replace(".0%", "%")
