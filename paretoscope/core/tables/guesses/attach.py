"""Put the questions to a table, and drop those that edits settle."""

from collections.abc import Collection
from dataclasses import replace

from paretoscope.core.notes import Note
from paretoscope.core.tables.cells import MIXED
from paretoscope.core.tables.columns import check_scales, guess_units, scale_doubts
from paretoscope.core.tables.table import BenchmarkTable

from . import directions, roles, suspects
from .stakes import Stakes

_KEYS = (*directions.KEYS, *roles.KEYS, *suspects.KEYS)


def with_questions(table: BenchmarkTable) -> BenchmarkTable:
    r"""Return `table` with its questions on directions, roles and suspicious values computed afresh.

    Other questions stay, and a column whose direction or role they ask about is not asked about
    again. A direction is open if its `Column` says `direction_assumed`, or rests on a mere word.

    >>> import pandas as pd
    >>> table = BenchmarkTable(pd.DataFrame({"value": [1.0, 2.0]}, index=["A", "B"]), {}, ["value"])
    >>> [question.text for question in with_questions(table).questions]
    ['Is higher or lower better in “value”?']
    """
    others = [note for note in table.note_records if note.kind not in _KEYS]
    asked = {
        name
        for note in others
        for option in note.options
        for name in (*option.higher, *option.lower, *option.add, *option.remove)
    }
    stakes = Stakes(table)
    on_directions = directions.direction_questions(table, stakes, asked)
    # The question about a whole table covers its odd columns too. Otherwise the role comes first.
    whole = {name for q in on_directions if q.key == directions.WHOLE_TABLE for name in q.subject}
    on_roles = roles.role_questions(table, stakes, asked | whole)
    if kept := {name for q in on_roles for name in q.subject}.intersection(table.benchmarks):
        on_directions = directions.direction_questions(table, stakes, asked | kept)
    fresh = [*on_directions, *on_roles, *suspects.suspect_questions(table)]
    return replace(table, note_records=[*others, *fresh])


def after_edits(
    before: BenchmarkTable, edited: BenchmarkTable, cells: Collection[tuple[str, str]]
) -> BenchmarkTable:
    """Return `edited` without the questions that were settled by editing these `cells` of `before`."""
    notes, mended = [], set()
    for note in edited.note_records:
        about = {(edit.model, edit.column) for option in note.options for edit in option.edits}
        touched = about.intersection(cells)
        mended |= {column for _, column in touched}
        if touched and touched != about and note.kind in suspects.KEYS:
            remaining = suspects.suspect_questions(edited, cells)
            notes += [other for other in remaining if other.kind == note.kind]
        elif not about or touched != about:
            notes.append(note)
    return _rescaled(before, replace(edited, note_records=notes), mended) if mended else edited


def _rescaled(before: BenchmarkTable, table: BenchmarkTable, mended: set[str]) -> BenchmarkTable:
    """Read again the unit of the `mended` columns, which a stray value may have hidden."""
    unknown = [name for name in mended if table.columns[name].unit in ("", MIXED)]
    if not unknown:
        return table
    units = guess_units(table.scores, {name: c.role for name, c in table.columns.items()}, {})
    columns = {name: replace(table.columns[name], unit=units[name]) for name in unknown}
    table = replace(table, columns=table.columns | columns)
    old, new = _scale_doubts(before), _scale_doubts(table)
    kept = [note for note in table.note_records if note in new or note not in old]
    return replace(table, note_records=[*kept, *(note for note in new if note not in old)])


def _scale_doubts(table: BenchmarkTable) -> list[Note]:
    columns = {name: table.columns[name] for name in table.benchmarks}
    units = {name: c.unit for name, c in columns.items() if c.role in ("benchmark", "average")}
    return scale_doubts(check_scales(table.scores, units, {}), {name: name for name in units})
