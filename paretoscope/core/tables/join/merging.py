"""Putting the scores of several tables into one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import named
from paretoscope.core.tables.formats import MAX_COLUMNS, MAX_MODELS
from paretoscope.core.tables.guesses import with_questions
from paretoscope.core.tables.items import name_key
from paretoscope.core.tables.table import BenchmarkTable

from . import notes as say
from .matching import Joined, Matches, as_matches, match_columns, near_matches
from .parts import Part, named_by_files

_MAX_CELLS = 25_000_000
# Two scores that agree to this share are one run, written with different rounding.
_SAME_RUN = 0.002


@dataclass(frozen=True, eq=False)
class _Cells:
    scores: pd.DataFrame
    errors: pd.DataFrame
    reruns: list[say.Rerun]


def join_tables(parts: Sequence[Part], matches: Matches | None = None) -> BenchmarkTable:
    """One table with the models and the columns of all the `parts`.

    The part with most models gives the spelling and the scale. Where two parts have a score for the
    same cell, the later run counts or, if the files do not say when they ran, the later part.
    """
    notes = Notes()
    given = _spelled_alike(named_by_files(list(parts), notes))
    by_size = sorted(given, key=lambda part: -len(part.table.scores))
    matched = as_matches(matches)
    columns = match_columns(by_size, matched)
    models = list(dict.fromkeys(name for part in by_size for name in part.table.scores.index))
    _check_size(len(models), len(columns))
    cells = _merge(given, columns, models)

    counts = cells.scores.count()
    chosen = [
        column.name for column in columns if column.first.name in column.first.part.table.benchmarks
    ]
    fullest = max(counts[chosen], default=0)
    sparse = [name for name in chosen if 2 * counts[name] < fullest]
    benchmarks = [name for name in chosen if name not in sparse]
    records = {column.name: column.first.record for column in columns}
    records |= {name: replace(records[name], reason="mostly empty") for name in sparse}

    notes.insert(0, say.summary(given, models, columns))
    say.matched(columns, notes)
    if sparse:
        text = f"Not counted as benchmarks, since most models lack them: {named(sparse)}."
        notes.add("join", text, sparse)
    notes += say.scale_questions(columns)
    notes += say.match_questions(near_matches(columns), matched, benchmarks)
    say.reruns(cells.reruns, benchmarks, notes)
    say.alike_models(given, notes)
    say.unmatched_parts(given, columns, benchmarks, notes)
    say.of_parts(given, notes)
    first = by_size[0].table
    details = pd.concat([part.table.details for part in by_size])
    table = BenchmarkTable(
        cells.scores,
        {column.name: column.first.is_higher for column in columns},
        benchmarks,
        note_records=notes,
        columns=records,
        model_column=first.model_column,
        unreadable=_unreadable(columns, cells.scores),
        details=details.groupby(level=0).first().reindex(models).fillna(""),
        reading=replace(parts[0].table.reading, files=tuple(part.label for part in parts)),
        errors=cells.errors,
    )
    return with_questions(table)


def _spelled_alike(parts: list[Part]) -> list[Part]:
    """Write names that differ only in case and spaces as the largest table does."""
    spellings: dict[str, str] = {}
    respelled = {}
    for part in sorted(parts, key=lambda part: -len(part.table.scores)):
        names = part.table.scores.index
        keys = pd.Index([name_key(name) for name in names])
        # Two names of one file are two models, however alike.
        is_single = ~keys.duplicated(keep=False)
        new = {
            name: spellings.setdefault(key, name)
            for name, key in zip(names[is_single], keys[is_single], strict=True)
        }
        if any(name != spelling for name, spelling in new.items()):
            respelled[part] = part.renamed(new, {})
    return [respelled.get(part, part) for part in parts]


def _check_size(n_models: int, n_columns: int) -> None:
    if n_models > MAX_MODELS or n_columns > MAX_COLUMNS or n_models * n_columns > _MAX_CELLS:
        raise InputError(
            f"Together the files have {n_models:,} models and {n_columns:,} columns. A table holds at "
            f"most {MAX_MODELS:,} models, {MAX_COLUMNS:,} columns and {_MAX_CELLS:,} cells; give fewer files."
        )


def _merge(parts: Sequence[Part], columns: Sequence[Joined], models: list[str]) -> _Cells:
    index = pd.Index(models)
    places = {part: place for place, part in enumerate(parts)}
    rows = {part: index.get_indexer(part.table.scores.index) for part in parts}
    times = {
        part: pd.Series(part.table.run_times, dtype=float)
        .reindex(part.table.scores.index)
        .to_numpy()
        for part in parts
    }
    scores, errors = np.full((2, len(models), len(columns)), np.nan)
    reruns = []
    for at, column in enumerate(columns):
        source, run_time = np.zeros(len(models), dtype=int), np.full(len(models), np.nan)
        for member in sorted(column.members, key=lambda member: places[member.part]):
            part, table = member.part, member.part.table
            new = _scaled(table.scores[member.name], member.factor)
            own, old = rows[part], scores[rows[part], at]
            is_given, is_older = ~np.isnan(new), times[part] < run_time[own]
            differs = is_given & ~np.isnan(old) & ~np.isclose(old, new, rtol=_SAME_RUN, atol=0)
            for row in np.flatnonzero(differs):
                runs = [(part.label, new[row]), (parts[source[own[row]]].label, old[row])]
                used, dropped = runs[::-1] if is_older[row] else runs
                is_dated = not np.isnan(times[part][row] + run_time[own[row]])
                reruns.append(say.Rerun(models[own[row]], column.name, *used, *dropped, is_dated))
            counts = is_given & ~is_older
            scores[own[counts], at], source[own[counts]] = new[counts], places[part]
            run_time[own[counts]], errors[own[counts], at] = times[part][counts], np.nan
            if member.name in table.errors:
                errors[own[counts], at] = _scaled(table.errors[member.name], member.factor)[counts]
    names = [column.name for column in columns]
    return _Cells(pd.DataFrame(scores, index, names), pd.DataFrame(errors, index, names), reruns)


def _scaled(values: pd.Series, factor: float) -> np.ndarray:
    """Without the rounding, 100 × 0.57 would be 56.99999999999999."""
    scaled = values.to_numpy(dtype=float) * factor
    return scaled if factor == 1 else scaled.round(12)


def _unreadable(columns: Sequence[Joined], scores: pd.DataFrame) -> dict[tuple[str, str], str]:
    """The unreadable cells that no other file has filled."""
    names = {
        (member.part, member.name): column.name for column in columns for member in column.members
    }
    cells = {
        (model, names[part, name]): text
        for part in dict.fromkeys(part for part, _ in names)
        for (model, name), text in part.table.unreadable.items()
        if (part, name) in names
    }
    return {cell: text for cell, text in cells.items() if pd.isna(scores.at[cell])}
