"""Corrections to a table's cells, and rows added to it, kept apart from the file itself."""

import math
from collections.abc import Collection, Iterable
from dataclasses import replace

import pandas as pd
import pyarrow as pa

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Edit, Notes
from paretoscope.core.phrases import named, quoted

from .cells import read_number
from .error_bars import find_errors
from .frame import Body, TypedFrame, convert_body
from .read import unreadable_notes
from .scales import with_scales
from .suspects import SUSPECT_KINDS, suspect_questions
from .table import BenchmarkTable, Column

TASK_COLUMN = "My task"
"""The one column that an edit may add to a table. It is not compared unless it is chosen."""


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
    if TASK_COLUMN not in table.scores and any(edit.column == TASK_COLUMN for edit in edits):
        table = replace(
            table,
            scores=table.scores.assign(**{TASK_COLUMN: math.nan}),
            higher_is_better=table.higher_is_better | {TASK_COLUMN: True},
            columns=table.columns | {TASK_COLUMN: Column("other", "typed by you", "assumed", True)},
        )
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
    corrected = [model for model, column in cells if model not in added and column != TASK_COLUMN]
    if corrected:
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
    return _without_settled(edited, cells)


def _edited_errors(table: BenchmarkTable, scores: pd.DataFrame, edits: list[Edit]) -> pd.DataFrame:
    """The errors of `table` after the `edits` that gave these `scores`."""
    errors = table.errors.reindex(index=scores.index, columns=scores.columns).astype(float)
    for edit in edits:
        errors.loc[edit.model, edit.column] = math.nan
        if any(sign in edit.text for sign in "±+(["):
            cell = Body({edit.column: pa.array([edit.text.strip()])}, pd.Index([0]).to_numpy(), [])
            own = find_errors(convert_body(cell), Notes()).values
            errors.loc[edit.model, edit.column] = (
                own.to_numpy(float)[0, 0] if own.size else math.nan
            )
        if table.columns[edit.column].role == "spread":
            found = find_errors(TypedFrame(scores[[]], scores, {}, {}, []), Notes())
            if score := found.companions.get(edit.column):
                errors.loc[edit.model, score] = found.values[score][edit.model]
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
    is_percent = table.columns[edit.column].unit == "fraction" and (value > 1.5 or "%" in edit.text)
    if is_percent and not any(
        edit in option.edits for q in table.questions for option in q.options
    ):
        raise InputError(
            f"{cell} is on another scale: that column runs from 0 to 1. Write 85% as 0.85."
        )
    return value


def _without_settled(table: BenchmarkTable, cells: Collection[tuple[str, str]]) -> BenchmarkTable:
    """Return `table` without the questions that were settled by editing these `cells`."""
    notes, mended = [], set()
    for note in table.note_records:
        about = {(edit.model, edit.column) for option in note.options for edit in option.edits}
        touched = about.intersection(cells)
        mended |= {column for _, column in touched}
        if touched and touched != about and note.kind in SUSPECT_KINDS:
            notes += [other for other in suspect_questions(table, cells) if other.kind == note.kind]
        elif not about or touched != about:
            notes.append(note)
    # A stray value may have hidden a column's unit.
    return with_scales(replace(table, note_records=notes), mended) if mended else table
