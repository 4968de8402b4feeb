"""The tables found in a file, and the choice of one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import named, quoted
from paretoscope.core.tables.cells import looks_like_number

from .grid import Grid, grid_from_rows
from .limits import check_sheets

SAMPLE_ROWS = 200
_MAX_NAME_LENGTH = 60


@dataclass(frozen=True, eq=False)
class RawTable:
    """One table of a file: the format, its name, its rows, and the line on which each starts.

    `lead` is the line of prose right above it.
    """

    form: str
    name: str
    rows: list[list[str]]
    lines: Sequence[int]
    notes: Notes = field(default_factory=Notes)
    lead: str = ""


def count_numbers(rows: Sequence[Sequence[str]]) -> float:
    """How many cells are numbers, estimated from the first rows."""
    sample = rows[:SAMPLE_ROWS]
    count = sum(looks_like_number(cell) for row in sample for cell in row[:100])
    return count * len(rows) / max(len(sample), 1)


def numbered_names(names: Iterable[str]) -> list[str]:
    """Number the names that were used before.

    >>> numbered_names(["a", "a", "b"])
    ['a', 'a (2)', 'b']
    """
    uses: dict[str, int] = {}
    for name in names:
        unique = name
        while unique in uses:
            uses[name] += 1
            unique = f"{name} ({uses[name]})"
        uses[unique] = 1
    return list(uses)


def find_sheet(names: Sequence[str], wanted: str | int, *, noun: str) -> int:
    """The position that a name or a number from 0 means. A name wins over a number."""
    text = str(wanted)
    if isinstance(wanted, str):
        if wanted in names:
            return names.index(wanted)
        key = text.casefold().split()
        alike = [i for i, name in enumerate(names) if name.casefold().split() == key]
        if len(alike) == 1:
            return alike[0]
    if text.isdecimal() and len(text) < 9 and int(text) < len(names):
        return int(text)
    raise InputError(
        f"There is no {noun} {quoted(text)}; choose from {named(names, limit=12)}, "
        "by name or by number from 0."
    )


def choice_note(names: Sequence[str], position: int, *, noun: str) -> Note:
    """Say which of several tables was taken."""
    others = [name for i, name in enumerate(names) if i != position]
    return Note(
        "sheet",
        f"Of the file's {len(names)} {noun}s, {quoted(names[position])} was read, as it has the "
        f"most numbers; set the sheet to read another: {named(others)}.",
    )


def choose_table(tables: Sequence[RawTable], sheet: str | int | None) -> Grid:
    """The grid of the table asked for, or else of the one with most numbers."""
    check_sheets(len(tables))
    names = numbered_names(
        " ".join(table.name.split())[:_MAX_NAME_LENGTH].strip() or f"Table {number}"
        for number, table in enumerate(tables, 1)
    )
    notes = Notes()
    if sheet not in (None, ""):
        position = find_sheet(names, sheet or 0, noun="table")
    elif len(tables) == 1:
        position = 0
    else:
        position = max(range(len(tables)), key=lambda i: count_numbers(tables[i].rows))
        notes.append(choice_note(names, position, noun="table"))
    table = tables[position]
    lines = [0]
    for line in table.lines:  # Rows that share a line still need a number each.
        lines.append(max(line, lines[-1] + 1))
    return replace(
        grid_from_rows(table.rows, lines[1:]),
        decimal_hint="." if table.form in ("json", "jsonl") else "",
        notes=[*notes, *table.notes],
        form=table.form,
        sheet=names[position] if len(names) > 1 else None,
        sheets=tuple(names) if len(names) > 1 else (),
        captions=tuple(filter(None, (table.lead, table.name))),
    )
