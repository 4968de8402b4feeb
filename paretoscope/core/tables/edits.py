"""Corrections to a table's cells, and rows added to it, kept apart from the file itself."""

import math
from collections.abc import Collection, Iterable
from dataclasses import replace

import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Edit, Note, Notes
from paretoscope.core.phrases import named, quoted

from .cells import read_error, read_number
from .error_bars import with_companions
from .frame import TypedFrame
from .questions import SUSPECT_KINDS, suspect_questions
from .read import unreadable_notes
from .scales import check_scales, guess_units, scale_doubts
from .syntax import MIXED
from .table import BenchmarkTable


def apply_edits(table: BenchmarkTable, edits: Iterable[Edit]) -> BenchmarkTable:
    r"""Return a copy of `table` with the `edits` made. The guesses about its columns stay as they were.

    A retyped score loses its standard error, unless it is typed with one, as in 85.2 ± 0.3.
    A question about cells that were edited is dropped with its doubt, and their scale is read again.

    >>> from paretoscope.core import read_table
    >>> table = read_table(b"model,a,b\nA,1,2\n")
    >>> apply_edits(table, [Edit("mine", "a", "85.2%")]).scores["a"].tolist()
    [1.0, 85.2]
    """
    edits = list(edits)
    cells = {(edit.model, edit.column): _value(table, edit) for edit in edits}
    if not cells:
        return table
    models = dict.fromkeys(model for model, _ in cells)
    added = [model for model in models if model not in table.scores.index]
    scores = table.scores.reindex([*table.scores.index, *added])
    for (model, column), value in cells.items():
        scores.loc[model, column] = value
    notes = Notes()
    if added:
        notes.add("edits", f"Added by you: {named(added)}.", added)
    if corrected := [model for model, _ in cells if model not in added]:
        notes.add(
            "edits", f"Corrected by you: cells of {named(dict.fromkeys(corrected))}.", corrected
        )
    unreadable = {cell: text for cell, text in table.unreadable.items() if cell not in cells}
    # The note on unreadable cells is written again, since the edits may have mended some.
    notes += unreadable_notes(unreadable)
    notes += [note for note in table.note_records if note.kind != "unreadable"]
    edited = replace(
        table,
        scores=scores,
        errors=_edited_errors(table, scores, edits),
        details=table.details.reindex(scores.index),
        unreadable=unreadable,
        note_records=notes,
    )
    return _without_settled(table, edited, cells)


def _edited_errors(table: BenchmarkTable, scores: pd.DataFrame, edits: list[Edit]) -> pd.DataFrame:
    """The errors of `table` after the `edits` that gave these `scores`."""
    errors = table.errors.reindex(index=scores.index, columns=scores.columns).astype(float)
    for edit in edits:
        errors.loc[edit.model, edit.column] = read_error(edit.text, edit.column)
    if spreads := [edit for edit in edits if table.columns[edit.column].role == "spread"]:
        frame = with_companions(TypedFrame(scores[[]], scores, {}, {}, []))
        for edit in spreads:
            if score := frame.companions.get(edit.column):
                errors.loc[edit.model, score] = pd.Series(frame.errors[score], scores.index)[
                    edit.model
                ]
    return errors.where(scores.notna())


def _value(table: BenchmarkTable, edit: Edit) -> float:
    if not edit.model.strip():
        raise InputError("A new row needs a model's name. Type one in its first cell.")
    if edit.column not in table.scores.columns:
        choices = named(table.scores.columns, limit=12)
        raise InputError(
            f"There is no numeric column {quoted(edit.column)}; choose from {choices}."
        )
    value = read_number(edit.text)
    cell = f"{quoted(edit.text)}, for {quoted(edit.model)} on {quoted(edit.column)},"
    if value is None or math.isinf(value):
        raise InputError(f"{cell} is not a number. Type one, or leave the cell empty.")
    if table.columns[edit.column].unit == "fraction" and (value > 1.5 or "%" in edit.text):
        raise InputError(
            f"{cell} is on another scale: that column runs from 0 to 1. Write 85% as 0.85."
        )
    return value


def _without_settled(
    before: BenchmarkTable, edited: BenchmarkTable, cells: Collection[tuple[str, str]]
) -> BenchmarkTable:
    """Return `edited` without the questions that were settled by editing these `cells` of `before`."""
    notes, mended = [], set()
    for note in edited.note_records:
        about = {(edit.model, edit.column) for option in note.options for edit in option.edits}
        touched = about.intersection(cells)
        mended |= {column for _, column in touched}
        if touched and touched != about and note.kind in SUSPECT_KINDS:
            remaining = suspect_questions(edited, cells)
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
