"""The guesses about a table's cells and columns, as a few sentences."""

from collections.abc import Mapping
from itertools import islice

from paretoscope.core.phrases import listed, named, quoted

from .roles import Roles


def unreadable_notes(unreadable: Mapping[tuple[str, str], str]) -> list[str]:
    """Name the cells that became missing although they held something."""
    if not unreadable:
        return []
    cells = [
        f"{quoted(cell, limit=25)} for {quoted(model)} in {quoted(column)}"
        for (model, column), cell in islice(unreadable.items(), 5)
    ]
    if len(unreadable) > len(cells):
        cells.append(f"{len(unreadable) - len(cells):,} more")
    return [f"Counted as missing, for not being a finite number: {listed(cells)}."]


def direction_notes(roles: Roles) -> list[str]:
    """Say which way each chosen column points, and on what ground."""
    assumed = [name for name in roles.benchmarks if roles.columns[name].direction_assumed]
    notes = []
    if assumed:
        notes.append(f"Higher is assumed to be better in {named(assumed)}: no header says.")
    for word, higher in (("Lower", False), ("Higher", True)):
        hinted = [
            name
            for name in roles.benchmarks
            if roles.higher_is_better[name] is higher and not roles.columns[name].direction_assumed
        ]
        if hinted:
            notes.append(f"{word} is better in {named(hinted)}, going by the header.")
    return notes


def choice_notes(roles: Roles, text_columns: list[str]) -> list[str]:
    """Say which columns were left out or taken in against their role."""
    chosen = set(roles.benchmarks)
    left_out: dict[str, list[str]] = {}
    taken_in: dict[str, list[str]] = {}
    for name, column in roles.columns.items():
        if name not in chosen:
            left_out.setdefault(column.reason, []).append(name)
        elif column.role != "benchmark":
            taken_in.setdefault(column.reason, []).append(name)
    if text_columns:
        left_out["not numbers"] = text_columns
    return [
        f"{opening}: {'; '.join(f'{named(n, limit=3)} ({why})' for why, n in groups.items())}."
        for opening, groups in (
            ("Counted as a benchmark", taken_in),
            ("Not counted as benchmarks", left_out),
        )
        if groups
    ]
