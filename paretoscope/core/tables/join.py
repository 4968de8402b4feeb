"""Several tables as one, with notes on what was done."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from paretoscope.core.notes import Edit, Note, Notes, Option
from paretoscope.core.phrases import count, listed, named, number, quoted
from paretoscope.core.tables.tools.report import SPARSE, sparse_among
from paretoscope.core.tables.tools.runs import GIVEN_LATER, SAME_RUN, note_each, two_runs

from .files import check_shape
from .matching import (
    Joined,
    Member,
    Part,
    match_columns,
    name_key,
    named_by_files,
    near_matches,
    respellings,
    same_or_apart,
)
from .questions import with_questions
from .table import BenchmarkTable

# What a join did and what it left open, as notes, doubts and questions.

_MAX_NAMED = 3
_MAX_OF_PARTS = 12
_MAX_EDITS = 5_000


def _note_matched(columns: Sequence[Joined], notes: Notes) -> None:
    """The columns that several files share, with each other spelling and its metric."""
    shared = []
    for column in (column for column in columns if len(column.members) > 1):
        others = sorted({_with_metric(one) for one in column.members if one.name != column.name})
        also = f" (also written {listed(others, limit=2)})" if others else ""
        shared.append(quoted(column.name) + also)
    if shared:
        notes.add("join", f"Matched across the files: {listed(shared, limit=30)}.")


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
        more = " and others like them" * (len(pairs) > _MAX_NAMED)
        said = f"These count as two models: {'; '.join(pairs[:_MAX_NAMED])}{more}."
        notes.doubt("spellings", f"{said} If they are one, give them the same name in both files.")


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
    """The files' own notes, each said once.

    A guess about columns or cells is left out, to be asked of the whole. A tool's other questions
    stay, but an option for reading another file would apply to all, so that question becomes a doubt.
    """
    files: dict[Note, list[str]] = {}
    for part in parts:
        for note in dict.fromkeys(part.table.note_records):
            if note.options and part.table.reading.tool and not note.kind.startswith("guess"):
                notes += [] if any(other.key == note.key for other in notes) else [note]
            elif not note.options or note.options[-1].read_options:
                files.setdefault(replace(note, options=()), []).append(part.label)
    for is_doubt, add in ((True, notes.doubt), (False, notes.add)):
        own = [note for note in files if bool(note.doubt) == is_doubt]
        for note in own[:_MAX_OF_PARTS]:
            where = "" if len(files[note]) == len(parts) else f"{listed(files[note], limit=1)}: "
            add(note.kind, f"{where}{note}", note.subject)
        if rest := len(own[_MAX_OF_PARTS:]):
            more = count(rest, "more doubt" if is_doubt else "more remark")
            add("more", f"There are {more} on single files. Read one alone to see its own.")


def _match_question(column: Joined, other: Joined, given: Mapping[str, str]) -> Note:
    one, two = (f"{_with_metric(c.first)} of {c.first.part.label}" for c in (column, other))
    text, finding = f"Is {one} the same as {two}?", f"{one} may be {two}."
    if column.apart_from is other:
        text += " They seem to differ in metric or scale."
        finding = f"{one} has the name of {two}, but seems to be another metric or scale."
    return same_or_apart(text, finding, {column.name: other.name}, given)


def _scale_question(factor: float, columns: Sequence[Joined]) -> Note:
    """Ask about the scores that were brought to another file's scale by this `factor`."""
    found = [(one, member) for one in columns for member in one.members if member.factor == factor]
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
    said = f"{finding} The former were {change}, to put them on one scale."
    if factor == 100 and all(each.part.is_pooled for _, each in found):
        return Note("scale", said, names)  # An evaluation tool's shares are known to be fractions.
    undo = [Option("Take them as written", edits=tuple(cells))] if len(cells) <= _MAX_EDITS else []
    text, yes = f"{finding} Should the former be {change}?", Option("Yes, put them on one scale")
    return Note("scale", text, names, said, (yes, *undo), key=f"scale {factor:g}")


def _with_metric(member: Member) -> str:
    metric = member.record.metric
    is_news = metric and metric.casefold() not in member.name.casefold()
    return quoted(member.name) + (f" ({metric})" if is_news else "")


# Putting the scores of several tables into one.


def join_tables(
    parts: Sequence[Part], matches: Mapping[str, str], given: Mapping[str, str]
) -> BenchmarkTable:
    """One table with the models and the columns of all the `parts`.

    The part with most models gives the spelling and the scale. Where two parts have a score for the
    same cell, the later run counts or, if the files do not say when they ran, the later part.
    `given` are those of the `matches` that the user made.
    """
    notes = Notes()
    parts = named_by_files(list(parts), notes)
    order = sorted(range(len(parts)), key=lambda at: -len(parts[at].table.scores))
    spellings = respellings([parts[at].table.scores.index for at in order])
    for at, new in zip(order, spellings, strict=True):
        parts[at] = parts[at].renamed(new, {})
    by_size = [parts[at] for at in order]
    columns = match_columns(by_size, matches)
    models = list(dict.fromkeys(name for part in by_size for name in part.table.scores.index))
    check_shape(len(models), len(columns))
    chosen = [column.name for column in columns if column.first.is_counted]
    scores, errors = _merge(parts, columns, pd.Index(models), set(chosen), notes)
    sparse = sparse_among(dict(zip(chosen, scores[chosen].count(), strict=True)))
    benchmarks = [name for name in chosen if name not in sparse]
    records = {column.name: column.first.record for column in columns}
    records |= {name: replace(records[name], reason=SPARSE) for name in sparse}

    _note_matched(columns, notes)
    if sparse:
        text = f"Not counted as benchmarks, since most models lack them: {named(sparse)}."
        notes.add("join", text, sparse)
    factors = dict.fromkeys(member.factor for column in columns for member in column.members)
    notes += [_scale_question(factor, columns) for factor in factors if factor != 1]
    for column, other in near_matches(columns):
        if column.name in benchmarks or other.name in benchmarks:
            notes.append(_match_question(column, other, given))
    _note_alike_models(parts, notes)
    _note_unmatched_parts(parts, columns, benchmarks, notes)
    names: dict[Part, dict[str, str]] = {part: {} for part in parts}
    for column in columns:
        for member in column.members:
            names[member.part] |= {member.name: column.name} if member.name != column.name else {}
    parts = [part.renamed({}, new) for part, new in names.items()]
    _note_parts(parts, notes)
    unreadable = {cell: text for part in parts for cell, text in part.table.unreadable.items()}
    details = pd.concat([part.table.details for part in by_size])
    table = BenchmarkTable(
        scores,
        {column.name: column.first.is_higher for column in columns},
        benchmarks,
        note_records=notes,
        columns=records,
        model_column=by_size[0].table.model_column,
        unreadable={
            cell: text
            for cell, text in unreadable.items()
            if cell[1] in scores and pd.isna(scores.at[cell])
        },
        details=details.groupby(level=0).first().reindex(models).fillna(""),
        reading=parts[0].table.reading,
        errors=errors,
    )
    return with_questions(table)


def _merge(
    parts: Sequence[Part],
    columns: Sequence[Joined],
    models: pd.Index,
    chosen: set[str],
    notes: Notes,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The scores and their errors, with a doubt for each model whose files disagree."""
    why = GIVEN_LATER
    if all(part.table.run_times for part in parts):
        parts = sorted(parts, key=lambda part: max(part.table.run_times.values()))
        why = "the later run"
    places = {part: place for place, part in enumerate(parts)}
    rows = {part: models.get_indexer(part.table.scores.index) for part in parts}
    scores, errors = np.full((2, len(models), len(columns)), np.nan)
    reruns: dict[str, str] = {}
    for at, column in enumerate(columns):
        source = np.zeros(len(models), dtype=int)
        for member in sorted(column.members, key=lambda member: places[member.part]):
            part, table = member.part, member.part.table
            new = _scaled(table.scores[member.name], member.factor)
            is_given = ~np.isnan(new)
            own, new, old = rows[part][is_given], new[is_given], scores[rows[part][is_given], at]
            differs = ~np.isnan(old) & ~np.isclose(old, new, rtol=SAME_RUN, atol=0)
            for row in np.flatnonzero(differs & (column.name in chosen)):
                model = models[own[row]]
                runs = (part.label, new[row]), (parts[source[own[row]]].label, old[row])
                reruns.setdefault(model, two_runs(model, column.name, why, *runs))
            scores[own, at], source[own], errors[own, at] = new, places[part], np.nan
            if member.name in table.errors:
                errors[own, at] = _scaled(table.errors[member.name], member.factor)[is_given]
    note_each("reruns", reruns, "two runs", notes)
    names = [column.name for column in columns]
    return pd.DataFrame(scores, models, names), pd.DataFrame(errors, models, names)


def _scaled(values: pd.Series, factor: float) -> np.ndarray:
    """Without the rounding, 100 × 0.57 would be 56.99999999999999."""
    scaled = values.to_numpy(dtype=float) * factor
    return scaled if factor == 1 else scaled.round(12)
