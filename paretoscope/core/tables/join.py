"""Several tables as one, with notes on what was done. See docs/reference/joining.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Edit, Note, Notes, Option
from paretoscope.core.phrases import count, listed, named, number, quoted
from paretoscope.core.tables.items.results import name_key

from .files import MAX_COLUMNS, MAX_MODELS, MAX_TABLE_CELLS
from .matching import (
    Joined,
    Matches,
    Member,
    Part,
    as_matches,
    match_columns,
    named_by_files,
    near_matches,
)
from .questions import with_questions
from .table import BenchmarkTable

# What a join did and what it left open, as notes, doubts and questions.

_MAX_NAMED = 3
_MAX_OF_PARTS = 12
_MAX_EDITS = 5_000


@dataclass(frozen=True)
class Rerun:
    """A cell that two files fill differently. `is_dated` if both say when they were run."""

    model: str
    column: str
    used_file: str
    used: float
    dropped_file: str
    dropped: float
    is_dated: bool


def _summary(parts: Sequence[Part], models: Sequence[str], columns: Sequence[Joined]) -> Note:
    return Note(
        "join",
        f"{count(len(parts), 'file')} were joined into one table of {count(len(models), 'model')} "
        f"and {count(len(columns), 'column')}.",
    )


def _note_matched(columns: Sequence[Joined], notes: Notes) -> None:
    """The columns that several files share, with each other spelling and its metric."""
    shared = []
    for column in columns:
        if len(column.members) > 1:
            others = {
                _with_metric(member) for member in column.members if member.name != column.name
            }
            also = f" (also written {listed(sorted(others), limit=2)})" if others else ""
            shared.append(quoted(column.name) + also)
    if shared:
        notes.add("join", f"Matched across the files: {listed(shared, limit=30)}.")


def _note_reruns(found: Sequence[Rerun], benchmarks: Sequence[str], notes: Notes) -> None:
    """For each model that has two runs, which was used, with one of the `benchmarks` to show it."""
    by_model: dict[str, list[Rerun]] = {}
    chosen = set(benchmarks)
    for rerun in sorted(found, key=lambda rerun: rerun.column not in chosen):
        by_model.setdefault(rerun.model, []).append(rerun)
    for model, cells in list(by_model.items())[:_MAX_NAMED]:
        last = [cell for cell in cells if cell.column == cells[0].column][-1]
        why = "the later run" if last.is_dated else "the file that was given later"
        notes.doubt(
            "reruns",
            f"{quoted(model)} has two runs on {named(dict.fromkeys(one.column for one in cells), limit=2)}. "
            f"{last.used_file} was used, as {why}: on {quoted(last.column)} it has {number(last.used, 4)}, "
            f"where {last.dropped_file} has {number(last.dropped, 4)}.",
            [model],
        )
    if more := list(by_model)[_MAX_NAMED:]:
        notes.doubt("reruns", f"The same rule chose between two runs of {named(more)}.", more)


def _note_alike_models(parts: Sequence[Part], notes: Notes) -> None:
    """That one file writes a model with its maker or its folder, and another without."""
    files = {name: part for part in parts for name in part.table.scores.index}
    plain = {name_key(name): name for name in files if "/" not in name}
    pairs = [
        f"{quoted(name)} and {quoted(short)}"
        for name, part in files.items()
        if "/" in name
        and (short := plain.get(name_key(name.rpartition("/")[2])))
        and short not in part.table.scores.index
    ]
    if pairs:
        notes.doubt(
            "spellings",
            f"These count as two models: {'; '.join(pairs[:_MAX_NAMED])}"
            f"{' and others like them' * (len(pairs) > _MAX_NAMED)}. "
            "If they are one, give them the same name in both files.",
        )


def _note_unmatched_parts(
    parts: Sequence[Part], columns: Sequence[Joined], benchmarks: Sequence[str], notes: Notes
) -> None:
    """That some files bring no score on any benchmark."""
    chosen = set(benchmarks)
    used = {part for column in columns if column.name in chosen for part in column.parts}
    if labels := [part.label for part in parts if part not in used]:
        notes.doubt(
            "skipped-files",
            f"No column of {named(labels, limit=3)} is among the benchmarks, so those scores do not count. "
            "Match a column to one of the table's, or choose it as a benchmark.",
            labels,
        )


def _note_parts(parts: Sequence[Part], notes: Notes) -> None:
    """The files' own notes, each said once, and without options: those would apply to one file only.

    A question about columns or cells is left out, to be asked of the whole.
    """
    files: dict[Note, list[str]] = {}
    for part in parts:
        for note in dict.fromkeys(part.table.note_records):
            if not note.options or note.options[-1].read_options:
                files.setdefault(replace(note, options=()), []).append(part.label)
    for is_doubt, add in ((True, notes.doubt), (False, notes.add)):
        own = [note for note in files if bool(note.doubt) == is_doubt]
        for note in own[:_MAX_OF_PARTS]:
            where = "" if len(files[note]) == len(parts) else f"{listed(files[note], limit=1)}: "
            add(note.kind, f"{where}{note}", note.subject)
        if rest := len(own[_MAX_OF_PARTS:]):
            more = count(rest, "more doubt" if is_doubt else "more remark")
            add("more", f"There are {more} on single files. Read one alone to see its own.")


def scale_questions(columns: Sequence[Joined]) -> list[Note]:
    """One question for each factor by which scores were brought to another file's scale."""
    by_factor: dict[float, list[tuple[Joined, Member]]] = {}
    for column in columns:
        for member in column.members:
            if member.factor != 1:
                by_factor.setdefault(member.factor, []).append((column, member))
    return [_scale_question(factor, found) for factor, found in by_factor.items()]


def match_questions(
    pairs: Sequence[tuple[Joined, Joined]], matches: Mapping[str, str], benchmarks: Sequence[str]
) -> list[Note]:
    """Offer each near match that would add scores to a benchmark."""
    # Two runs of a tool differ in the same setting on many tasks, and that is one question.
    groups: dict[object, list[tuple[Joined, Joined]]] = {}
    for column, other in pairs:
        if column.name in benchmarks or other.name in benchmarks:
            runs = (column.first.part, other.first.part)
            groups.setdefault(runs if column.shares_tool(other) else column, []).append(
                (column, other)
            )
    return [_match_question(group, matches) for group in groups.values()]


def _match_question(pairs: Sequence[tuple[Joined, Joined]], matches: Mapping[str, str]) -> Note:
    column, other = pairs[0]
    one, two = (f"{_with_metric(each.first)} of {each.first.part.label}" for each in pairs[0])
    is_namesake = column.apart_from is other
    relation = "has the name of" if is_namesake else "may be"
    but = ", but seems to be another metric or scale" if is_namesake else ""
    more = f" The same goes for {named(b.name for _, b in pairs[1:])}." if pairs[1:] else ""
    joined = {**matches, **{a.name: b.name for a, b in pairs}}
    return Note(
        kind="match",
        key=f"match {column.name}",
        text=f"Is {one} the same as {two}?{' They seem to differ in metric or scale.' * is_namesake}{more}",
        doubt=f"{one} {relation} {two}{but}. They were kept apart; to join them, match "
        f"{quoted(f'{column.name}={other.name}', limit=200)}.{more}",
        options=(
            Option("Keep them apart"),
            Option(
                "They are the same",
                read_options={"match": tuple(f"{name}={into}" for name, into in joined.items())},
            ),
        ),
        subject=tuple(each.name for pair in pairs for each in pair),
    )


def _scale_question(factor: float, found: Sequence[tuple[Joined, Member]]) -> Note:
    cells = [
        Edit(str(model), column.name, repr(float(value)))
        for column, member in found
        for model, value in member.part.table.scores[member.name].dropna().items()
    ]
    column, member = found[0]
    names = tuple(dict.fromkeys(each.name for each, _ in found))
    files = listed(list(dict.fromkeys(each.part.label for _, each in found)), limit=1)
    change = f"multiplied by {factor:g}" if factor > 1 else f"divided by {1 / factor:g}"
    finding = (
        f"On {named(names, limit=3)}, scores are about {number(member.size)} in {files}, but about "
        f"{number(column.first.size)} in {column.first.part.label}."
    )
    undo = [Option("Take them as written", edits=tuple(cells))] if len(cells) <= _MAX_EDITS else []
    return Note(
        kind="scale",
        key=f"scale {factor:g}",
        text=f"{finding} Should the former be {change}?",
        doubt=f"{finding} The former were {change}, to put them on one scale.",
        options=(Option("Yes, put them on one scale"), *undo),
        subject=names,
    )


def _with_metric(member: Member) -> str:
    metric = member.record.metric
    is_news = metric and metric.casefold() not in member.name.casefold()
    return quoted(member.name) + (f" ({metric})" if is_news else "")


# Putting the scores of several tables into one.

# Two scores that agree to this share are one run, written with different rounding.
_SAME_RUN = 0.002


@dataclass(frozen=True, eq=False)
class _Cells:
    scores: pd.DataFrame
    errors: pd.DataFrame
    reruns: list[Rerun]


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

    notes.insert(0, _summary(given, models, columns))
    _note_matched(columns, notes)
    if sparse:
        text = f"Not counted as benchmarks, since most models lack them: {named(sparse)}."
        notes.add("join", text, sparse)
    notes += scale_questions(columns)
    notes += match_questions(near_matches(columns), matched, benchmarks)
    _note_reruns(cells.reruns, benchmarks, notes)
    _note_alike_models(given, notes)
    _note_unmatched_parts(given, columns, benchmarks, notes)
    _note_parts(given, notes)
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
    if n_models > MAX_MODELS or n_columns > MAX_COLUMNS or n_models * n_columns > MAX_TABLE_CELLS:
        raise InputError(
            f"Together the files have {n_models:,} models and {n_columns:,} columns. A table holds at "
            f"most {MAX_MODELS:,} models, {MAX_COLUMNS:,} columns and {MAX_TABLE_CELLS:,} cells; "
            "give fewer files."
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
                reruns.append(Rerun(models[own[row]], column.name, *used, *dropped, is_dated))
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
