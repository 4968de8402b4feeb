"""Keep a table's questions, doubts and notes in step."""

from collections.abc import Collection
from dataclasses import replace

from paretoscope.core.tables.cells import MIXED
from paretoscope.core.tables.columns import check_scales, guess_units, scale_doubts
from paretoscope.core.tables.questions import Question
from paretoscope.core.tables.table import BenchmarkTable

from . import directions, roles, suspects
from .stakes import Stakes

_KEYS = (*directions.KEYS, *roles.KEYS, *suspects.KEYS)


def with_questions(table: BenchmarkTable) -> BenchmarkTable:
    r"""Return `table` with its questions on directions, roles and suspicious values computed afresh.

    Each question's doubt is put among the doubts and the notes, in place of the earlier ones.
    Other questions stay, and a column whose direction or role they ask about is not asked about
    again. A direction is open if its `Column` says `direction_assumed`, or rests on a mere word.

    >>> import pandas as pd
    >>> table = BenchmarkTable(pd.DataFrame({"value": [1.0, 2.0]}, index=["A", "B"]), {}, ["value"])
    >>> [question.text for question in with_questions(table).questions]
    ['Is higher or lower better in “value”?']
    """
    others = [question for question in table.questions if question.key not in _KEYS]
    asked = {
        name
        for question in others
        for option in question.options
        for name in (*option.higher, *option.lower, *option.add, *option.remove)
    }
    stakes = Stakes(table)
    on_directions = directions.direction_questions(table, stakes, asked)
    # The question about a whole table covers its odd columns too. Otherwise the role comes first.
    whole = {name for q in on_directions if q.key == directions.WHOLE_TABLE for name in q.columns}
    on_roles = roles.role_questions(table, stakes, asked | whole)
    if kept := {name for q in on_roles for name in q.columns}.intersection(table.benchmarks):
        on_directions = directions.direction_questions(table, stakes, asked | kept)
    return _asking(table, [*others, *on_directions, *on_roles, *suspects.suspect_questions(table)])


def after_edits(
    before: BenchmarkTable, edited: BenchmarkTable, cells: Collection[tuple[str, str]]
) -> BenchmarkTable:
    """Return `edited` without the questions that were settled by editing these `cells` of `before`."""
    questions, mended = [], set()
    for question in edited.questions:
        about = {(edit.model, edit.column) for option in question.options for edit in option.edits}
        touched = about.intersection(cells)
        mended |= {column for _, column in touched}
        if touched and touched != about and question.key in suspects.KEYS:
            remaining = suspects.suspect_questions(edited, cells)
            questions += [other for other in remaining if other.key == question.key]
        elif not about or touched != about:
            questions.append(question)
    return _rescaled(before, _asking(edited, questions), mended) if mended else edited


def _asking(table: BenchmarkTable, questions: list[Question]) -> BenchmarkTable:
    """`table` with these `questions`, and their doubts, in place of those that it had."""
    stale = [question.doubt for question in table.questions]
    fresh = [question.doubt for question in questions]
    return _with_doubts(replace(table, questions=questions), stale, fresh)


def _with_doubts(table: BenchmarkTable, stale: list[str], fresh: list[str]) -> BenchmarkTable:
    """Replace the `stale` doubts by the `fresh` ones, which follow the doubts that stay."""
    gone = set(stale) - set(fresh)
    doubts = list(dict.fromkeys(d for d in [*table.doubts, *fresh] if d not in gone))
    notes = [note for note in table.notes if note not in gone]
    at = max((i + 1 for i, note in enumerate(notes) if note in doubts), default=0)
    notes[at:at] = [doubt for doubt in fresh if doubt not in notes]
    return replace(table, doubts=doubts, notes=notes)


def _rescaled(before: BenchmarkTable, table: BenchmarkTable, mended: set[str]) -> BenchmarkTable:
    """Read again the unit of the `mended` columns, which a stray value may have hidden."""
    unknown = [name for name in mended if table.columns[name].unit in ("", MIXED)]
    if not unknown:
        return table
    units = guess_units(table.scores, {name: c.role for name, c in table.columns.items()}, {})
    columns = {name: replace(table.columns[name], unit=units[name]) for name in unknown}
    table = replace(table, columns=table.columns | columns)
    stale = _scale_doubts(before)
    fresh = [d for d in _scale_doubts(table) if d not in stale or d in table.doubts]
    return _with_doubts(table, stale, fresh)


def _scale_doubts(table: BenchmarkTable) -> list[str]:
    columns = {name: table.columns[name] for name in table.benchmarks}
    units = {name: c.unit for name, c in columns.items() if c.role in ("benchmark", "average")}
    return scale_doubts(check_scales(table.scores, units, {}), {name: name for name in units})
