"""Before tables are joined: what their files' names stand for, and which columns are the same."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from pathlib import PurePosixPath

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Edit, Note, Notes, Option
from paretoscope.core.phrases import listed, quoted, suggestion
from paretoscope.core.tables.tools.report import SPARSE

from .table import BenchmarkTable, Column
from .vocabulary import words_of

# The tables to join, each under its file's name, which may stand for its model or its task.

# Headers that say what was measured, but neither of which model nor on which task.
_MEASURE = re.compile(
    r"((the|test|eval|val|mean) )?((model|row)( 1)?|scores?|value|results?|acc(uracy)?( norm)?|f1|em"
    r"|exact match|loss|error|wer|auc|precision|recall|bleu|rouge ?\w*|r?mse|mae|ppl|perplexity|pass ?\d+)"
)
# These name a trial by its number or its parameters, which another search uses again.
_SEARCH_TOOLS = ("Optuna", "Ax", "scikit-learn")
_COLUMN_LISTS = ("higher", "lower", "add", "remove")


@dataclass(frozen=True, eq=False)
class Part:
    """One table, and the `label` by which notes call its file. `is_pooled` from one tool's runs."""

    label: str
    table: BenchmarkTable
    is_pooled: bool = False

    def renamed(self, models: Mapping[str, str], columns: Mapping[str, str]) -> "Part":
        """The same part with some of its models and columns under other names."""
        if not models and not columns:
            return self
        table = self.table

        def model(name: str) -> str:
            return models.get(name, name)

        def column(name: str) -> str:
            return columns.get(name, name)

        def option(old: Option) -> Option:
            lists = {key: tuple(map(column, getattr(old, key))) for key in _COLUMN_LISTS}
            edits = tuple(Edit(model(e.model), column(e.column), e.text) for e in old.edits)
            return replace(old, edits=edits, **lists)  # type: ignore[arg-type]

        renamed = replace(
            table,
            note_records=[
                replace(note, options=tuple(map(option, note.options)))
                for note in table.note_records
            ],
            scores=table.scores.rename(index=model, columns=column),
            errors=table.errors.rename(index=model, columns=column),
            details=table.details.rename(index=model),
            higher_is_better={column(c): up for c, up in table.higher_is_better.items()},
            benchmarks=list(map(column, table.benchmarks)),
            columns={column(c): record for c, record in table.columns.items()},
            unreadable={(model(m), column(c)): text for (m, c), text in table.unreadable.items()},
            run_times={model(name): time for name, time in table.run_times.items()},
        )
        return replace(self, table=renamed)


def name_key(name: str) -> str:
    """Return `name` without its letter case and spaces, for matching it across files."""
    return "".join(name.casefold().split())


def respellings(files: Iterable[Iterable[str]]) -> Iterator[dict[str, str]]:
    """For each file's models, those that an earlier file writes with other case or spaces.

    >>> list(respellings([["Elk 7B"], ["elk7b", "fox"]]))
    [{}, {'elk7b': 'Elk 7B'}]
    """
    first: dict[str, str] = {}
    for names in files:
        keys = {name: name_key(name) for name in names}
        uses = Counter(keys.values())  # Two names of one file are two models, however alike.
        new = {name: first.setdefault(key, name) for name, key in keys.items() if uses[key] == 1}
        yield {name: spelling for name, spelling in new.items() if name != spelling}


def short_labels(names: Sequence[str]) -> list[str]:
    """The shortest end of each path that tells it from the others.

    >>> short_labels(["/a/x/r.csv", "/a/y/r.csv", "/a/s.csv", ""])
    ['x/r.csv', 'y/r.csv', 's.csv', 'table 4']
    """
    paths = [
        tuple(filter(None, name.split("/"))) or (f"table {at}",) for at, name in enumerate(names, 1)
    ]
    ends = Counter(path[-n:] for path in set(paths) for n in range(1, len(path) + 1))
    return [
        "/".join(next((path[-n:] for n in range(1, len(path)) if ends[path[-n:]] == 1), path))
        for path in paths
    ]


def named_by_files(parts: list[Part], notes: Notes) -> list[Part]:
    """Give a file's name to its model, or to its task, where nothing in the file names that."""
    new = {
        part: part.renamed({names[0]: own_name(part.label)}, {})
        for part in parts
        if len(names := part.table.scores.index) == 1 and _is_measure(names[0])
    }
    if new:
        notes.add("join", "Where a file does not name its model, the file's name was taken for it.")

    taskless = [part for part in parts if part not in new and _names_no_task(part.table)]
    models = _uses(taskless)
    if 2 * sum(n > 1 for n in models.values()) >= len(models) > 0:
        said = "The files repeat their models and name no task, so each file was taken for a task."
        notes.add("join", said)
        new |= {part: _as_a_task(part) for part in taskless}

    searches = [part for part in parts if part.table.reading.tool in _SEARCH_TOOLS]
    if any(n > 1 for n in _uses(searches).values()):
        notes.add("join", "Each file is a search of its own, so its trials carry the file's name.")
        for part in searches:
            trials = {name: f"{own_name(part.label)}: {name}" for name in part.table.scores.index}
            new[part] = part.renamed(trials, {})
    return [new.get(part, part) for part in parts]


def _uses(parts: Sequence[Part]) -> Counter[str]:
    return Counter(name for part in parts for name in part.table.scores.index)


def _names_no_task(table: BenchmarkTable) -> bool:
    if table.reading.tool is not None:
        return table.reading.tool == "AutoGluon"  # Its leaderboard is of one data set.
    return all(map(_is_measure, table.benchmarks))


def _is_measure(name: str) -> bool:
    return bool(_MEASURE.fullmatch(words_of(name)))


def own_name(label: str) -> str:
    """A file's name or, in a layout such as llama/results.csv, its folder's."""
    path = label.removesuffix(PurePosixPath(label).suffix)
    folder, _, stem = path.rpartition("/")
    return folder if folder and re.fullmatch(r"(?i)results?|scores?|metrics|eval", stem) else path


def _as_a_task(part: Part) -> Part:
    table, task = part.table, own_name(part.label)
    is_single = len(table.benchmarks) == 1
    names = {name: task if is_single else f"{task} ({name})" for name in table.benchmarks}
    metrics = {name: replace(table.columns[name], metric=name) for name in names}
    if table.reading.tool:  # Its times and validation scores are of this task too.
        names = {name: f"{task} ({name})" for name in table.scores.columns} | names
    return Part(part.label, replace(table, columns=table.columns | metrics)).renamed({}, names)


# Which columns of several tables are one column, and which only look alike.

Matches = Mapping[str, str] | Iterable[str]
"""Columns to take for others, as a mapping or as the command line writes them: "mine=theirs"."""

_FACTORS = {
    ("fraction", "percent"): 100.0,
    ("percent", "fraction"): 0.01,
    ("seconds", "milliseconds"): 1000.0,
    ("milliseconds", "seconds"): 0.001,
}
# A column of unknown unit is taken to be on another scale if it is this many times off.
_MAX_RATIO = 20
_MIN_SIMILARITY = 0.8
_MAX_PAIRS = 50_000
_METRIC_SPELLINGS = {"accuracy": "acc", "em": "exactmatch", "f1score": "f1"}


@dataclass(frozen=True, eq=False)
class Member:
    """A column of one part. Its scores times `factor` are on the scale of the joined column."""

    part: Part
    name: str
    factor: float = 1.0

    @property
    def record(self) -> Column:
        return self.part.table.columns[self.name]

    @property
    def is_higher(self) -> bool:
        return self.part.table.higher_is_better[self.name]

    @property
    def is_counted(self) -> bool:
        """Whether it is a benchmark of its own file, or would be if more models had it."""
        return self.name in self.part.table.benchmarks or self.record.reason == SPARSE

    @property
    def size(self) -> float:
        """The median size of its scores."""
        return float(self.part.table.scores[self.name].abs().median())


@dataclass(eq=False)
class Joined:
    """A column of the joined table. Its first member gives its name and its scale."""

    name: str
    members: list[Member]
    apart_from: "Joined | None" = None
    """A column of the same name, which measures something else."""
    parts: set[Part] = field(default_factory=set)

    @property
    def first(self) -> Member:
        return self.members[0]


def column_key(name: str) -> str:
    """A header without its case, spaces and punctuation. A plus counts, as in HumanEval+."""
    return re.sub(r"[^\w+]|_", "", name.casefold()) or name


def match_columns(parts: Sequence[Part], matches: Mapping[str, str]) -> list[Joined]:
    """Join the columns of equal name and meaning, and those that `matches` names."""
    joined: list[Joined] = []
    by_key: dict[str, list[Joined]] = {}
    for part in parts:
        for name in part.table.scores.columns:
            member, namesakes = Member(part, name), by_key.setdefault(column_key(name), [])
            free = [column for column in namesakes if part not in column.parts]
            same = next((column for column in free if _measure_alike(column.first, member)), None)
            if same is None:
                same = Joined(_free_name(member, namesakes), [], free[0] if free else None)
                joined.append(same)
                namesakes.append(same)
            _add(same, member)
    by_name = {member.name: column for column in reversed(joined) for member in column.members}
    by_name |= {column.name: column for column in joined}
    for name, into in matches.items():
        column, other = _find(name, by_name), _find(into, by_name)
        if column is not other:
            _take_for(column, other)
            joined.remove(column)
            by_name |= {key: other for key, old in by_name.items() if old is column}
    return joined


def near_matches(columns: Sequence[Joined]) -> list[tuple[Joined, Joined]]:
    """Pairs of a benchmark and an earlier one that it may be, though they were not joined."""
    scored = [column for column in columns if column.first.is_counted]
    pairs = [(one, other) for one in scored if (other := one.apart_from) and other.first.is_counted]
    paired = {column for pair in pairs for column in pair}
    # A tool always spells a task the same way, so only columns from different sources are tried.
    sources: dict[object, list[Joined]] = {}
    for column in scored:
        if column not in paired:
            part = column.first.part
            sources.setdefault(part.table.reading.tool or part, []).append(column)
    groups, tried, found = list(sources.values()), 0, []
    for place, later in enumerate(groups):
        for earlier in groups[:place]:
            tried += len(later) * len(earlier)
            if tried <= _MAX_PAIRS:
                found += [(_similarity(a.name, b.name), a, b) for a in later for b in earlier]
    for similarity, column, other in sorted(found, key=lambda each: -each[0]):
        is_free = paired.isdisjoint((column, other))
        if similarity >= _MIN_SIMILARITY and is_free and _models(column).isdisjoint(_models(other)):
            pairs.append((column, other))
            paired |= {column, other}
    return [(column, other) for column, other in pairs if column.parts.isdisjoint(other.parts)]


def as_matches(matches: Matches | None, parts: Sequence[Part] = ()) -> dict[str, str]:
    """Check the option `match`. A name may hold "=" itself, within brackets or as one of `parts` has it.

    >>> as_matches(["arc (shots=5)=ARC-C"])
    {'arc (shots=5)': 'ARC-C'}
    """
    if isinstance(matches, Mapping):
        return {str(name): str(into) for name, into in matches.items()}
    texts = [matches] if isinstance(matches, str) or not isinstance(matches, Iterable) else matches
    found = {}
    for text in (str(each) for each in texts if each is not None):
        places = [sign.start() for sign in re.finditer(r"=(?![^(]*\))", text)]
        if not places:
            raise InputError(f"The match {quoted(text)} needs two columns, as in mmlu_5shot=MMLU.")
        at = max(places, key=lambda at: any(text[at + 1 :] in p.table.columns for p in parts))
        found[text[:at].strip()] = text[at + 1 :].strip()
    return found


def match_question(
    note: Note, answers: Sequence[tuple[str, Mapping[str, str]]], given: Mapping[str, str]
) -> Note:
    """`note` with `answers`: each a label, and the pairs that it adds to the matches that were `given`.

    The doubt goes on to say how to type the second.
    """

    def typed(pairs: Mapping[str, str]) -> tuple[str, ...]:
        return tuple(f"{name}={into}" for name, into in pairs.items())

    options = tuple(
        Option(label, read_options={"match": typed({**given, **pairs})} if pairs else {})
        for label, pairs in answers
    )
    how = listed([quoted(pair, limit=200) for pair in typed(answers[1][1])], limit=3)
    key = f"{note.kind} {note.subject[0]}"
    return replace(note, doubt=f"{note.doubt}, match {how}.", options=options, key=key)


def same_or_apart(
    text: str, finding: str, pairs: Mapping[str, str], given: Mapping[str, str]
) -> Note:
    """Ask, in this `text`, whether the `pairs` of columns that were kept apart are the same."""
    subject = tuple(name for pair in pairs.items() for name in pair)
    note = Note("match", text, subject, f"{finding} They were kept apart; to join them")
    return match_question(note, [("Keep them apart", {}), ("They are the same", pairs)], given)


def _add(column: Joined, member: Member) -> None:
    factor = _factor(member, column.first) if column.members else 1.0
    column.members.append(Member(member.part, member.name, factor))
    column.parts.add(member.part)


def _take_for(column: Joined, other: Joined) -> None:
    if not column.parts.isdisjoint(other.parts):
        raise InputError(
            f"{quoted(column.name)} and {quoted(other.name)} stand in the same file, so they cannot be "
            "matched. Match a column of one file to a column of another."
        )
    for member in column.members:
        _add(other, member)


def _find(name: str, by_name: Mapping[str, Joined]) -> Joined:
    if name not in by_name:
        hint = suggestion(name, by_name) or " Check its spelling."
        raise InputError(f"There is no column {quoted(name)} to match.{hint}")
    return by_name[name]


def _factor(member: Member, first: Member) -> float:
    return _FACTORS.get((member.record.unit, first.record.unit), 1.0)


def _measure_alike(first: Member, member: Member) -> bool:
    """False if the files state different metrics or directions, or the scales cannot be reconciled."""
    one, other = first.record, member.record
    if one.metric and other.metric:
        # After the metric, a tool may name a filter or the shots, as in "acc, 5-shot".
        pieces = (map(column_key, each.metric.split(",")) for each in (one, other))
        ours, theirs = ([_METRIC_SPELLINGS.get(key, key) for key in keys] for keys in pieces)
        if any(a != b for a, b in zip(ours, theirs, strict=False)):
            return False
    is_stated = not (one.direction_assumed or other.direction_assumed)
    if first.is_higher != member.is_higher and (is_stated or other.metric or one.metric):
        return False
    if one.role != "benchmark" or one.unit == other.unit or _factor(member, first) != 1:
        return True
    sizes = sorted((first.size, member.size))
    return not sizes[1] > _MAX_RATIO * sizes[0] > 0


def _free_name(member: Member, namesakes: Sequence[Joined]) -> str:
    taken = {column.name for column in namesakes}
    if member.name not in taken and all(member.part in column.parts for column in namesakes):
        return member.name
    by_metric = f"{member.name} ({member.record.metric})"
    if member.record.metric and by_metric not in taken:
        return by_metric
    return f"{member.name} ({own_name(member.part.label)})"


def _models(column: Joined) -> set[str]:
    return {name for member in column.members for name in member.part.table.scores.index}


def _similarity(name: str, other: str) -> float:
    """1 for equal names. A name that extends the other, as arc_challenge does ARC-C, scores high."""
    short, long = sorted((column_key(name), column_key(other)), key=len)
    ratio = SequenceMatcher(None, short, long).ratio()
    if len(short) >= 3 and (long.startswith(short) or (len(short) >= 4 and short in long)):
        return _MIN_SIMILARITY + (1 - _MIN_SIMILARITY) * ratio
    # Names that differ in a number, such as STS12 and STS13, are different tasks.
    return ratio if re.findall(r"\d+", short) == re.findall(r"\d+", long) else 0.0
