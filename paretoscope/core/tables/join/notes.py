"""What a join did and what it left open, as notes, doubts and questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from paretoscope.core.notes import Edit, Note, Notes, Option
from paretoscope.core.phrases import count, listed, named, number, quoted
from paretoscope.core.tables.items import name_key

from .matching import Joined, Member
from .parts import Part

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


def summary(parts: Sequence[Part], models: Sequence[str], columns: Sequence[Joined]) -> Note:
    return Note(
        "join",
        f"{count(len(parts), 'file')} were joined into one table of {count(len(models), 'model')} "
        f"and {count(len(columns), 'column')}.",
    )


def matched(columns: Sequence[Joined], notes: Notes) -> None:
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


def reruns(found: Sequence[Rerun], benchmarks: Sequence[str], notes: Notes) -> None:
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


def alike_models(parts: Sequence[Part], notes: Notes) -> None:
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


def unmatched_parts(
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


def of_parts(parts: Sequence[Part], notes: Notes) -> None:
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
