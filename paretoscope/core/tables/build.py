"""Build a benchmark table from a frame with one row a model."""

from collections.abc import Mapping
from itertools import islice

import numpy as np
import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import listed, named, quoted

from .columns import assign_roles, choice_notes, direction_notes, marks_unknown_by_minus_one
from .guesses import text_doubts, with_questions
from .layout import TypedFrame, WideFrame, model_scores, names_runs, unique_names
from .table import BenchmarkTable

_DETAIL_ROLES = ("size", "count", "date", "other")


def build_table(wide: WideFrame) -> BenchmarkTable:
    """Set aside the rows that are no models, name the others, judge the columns, and ask where unsure."""
    frame, name_column = wide.frame, wide.name_column
    notes = Notes()
    scores = model_scores(wide, notes)
    if not any(scores[header].notna().any() for header in scores):
        raise InputError("The file holds no scores; it needs a column of numbers beside the names.")
    scores = _without_minus_one(scores, notes)

    errors = _errors(frame, scores)
    roles = assign_roles(
        scores,
        frame.symbols,
        wide.metrics,
        with_errors=[] if wide.value_column else list(errors.columns),
        companions=frame.companions,
        are_tasks=wide.value_column is not None,
    )
    other_text = [h for h in frame.text.columns if h != name_column and h not in scores]
    details = other_text + [h for h, c in roles.columns.items() if c.role in _DETAIL_ROLES]
    text = frame.text if len(scores) == len(frame.text) else frame.text.loc[scores.index]
    names = unique_names(text, name_column, details)
    name_at = dict(zip(scores.index, names.index.tolist(), strict=True)) if frame.unreadable else {}
    unreadable = {
        (name_at[line], header): cell
        for (line, header), cell in frame.unreadable.items()
        if line in name_at and header != name_column
    }
    runs = [header for header in text.columns if names_runs(header)] if names.was_mended else []
    if runs:
        notes.doubt(
            "runs",
            f"Each {quoted(runs[0])} of a model was read as a model of its own, so lucky runs may "
            "make the front; average them first, or give one row a score, whose runs are averaged.",
            runs[:1],
        )
    notes += [*names.notes, *frame.notes, *unreadable_notes(unreadable)]
    notes += [*text_doubts(text[other_text], len(roles.benchmarks)), *roles.doubts]
    notes += [*direction_notes(roles), *choice_notes(roles, other_text)]
    table = BenchmarkTable(
        scores=scores.set_axis(names.index),
        higher_is_better=roles.higher_is_better,
        benchmarks=roles.benchmarks,
        note_records=notes,
        columns=roles.columns,
        unreadable=unreadable,
        details=text[other_text].set_axis(names.index),
        errors=errors.set_axis(names.index),
    )
    return with_questions(table)


def unreadable_notes(unreadable: Mapping[tuple[str, str], str]) -> list[Note]:
    """Name the cells that became missing although they held something."""
    if not unreadable:
        return []
    cells = [
        f"{quoted(cell, limit=25)} for {quoted(model)} in {quoted(column)}"
        for (model, column), cell in islice(unreadable.items(), 5)
    ]
    if len(unreadable) > len(cells):
        cells.append(f"{len(unreadable) - len(cells):,} more")
    text = f"Counted as missing, for not being a finite number: {listed(cells)}."
    return [Note("unreadable", text, doubt=text)]


def _errors(frame: TypedFrame, scores: pd.DataFrame) -> pd.DataFrame:
    """The standard errors in `frame` of those of its numbers that are among the `scores`."""
    found = {name: frame.errors[name] for name in scores.columns if name in frame.errors}
    if not found:
        return pd.DataFrame(index=scores.index)
    errors = pd.DataFrame(found, frame.numbers.index).loc[scores.index]
    return errors.where(np.isfinite(errors) & scores[list(found)].notna())


def _without_minus_one(scores: pd.DataFrame, notes: Notes) -> pd.DataFrame:
    suspects = scores.columns[(scores.to_numpy() == -1).any(axis=0)]
    marked = [name for name in suspects if marks_unknown_by_minus_one(name, scores[name])]
    if not marked:
        return scores
    notes.add(
        "minus-one",
        f"−1 was read as “unknown” in {named(marked)}, where nothing else is negative.",
        marked,
    )
    return scores.replace({name: {-1.0: float("nan")} for name in marked})
