"""Before tables are joined: what their files' names stand for, and which columns are the same."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from pathlib import PurePosixPath

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import quoted, suggestion

from .roles import Column
from .table import BenchmarkTable
from .vocabulary import words_of

# The tables to join, each under its file's name, which may stand for its model or its task.

# Headers that say what was measured, but neither of which model nor on which task.
_MEASURE = re.compile(
    r"((the|test|eval|val|mean) )?((model|row)( 1)?|scores?|value|results?|acc(uracy)?( norm)?|f1|em"
    r"|exact match|loss|error|wer|auc|precision|recall|bleu|rouge ?\w*|r?mse|mae|ppl|perplexity|pass ?\d+)"
)
# These name a trial by its number or its parameters, which another search uses again.
_SEARCH_TOOLS = ("Optuna", "Ax", "scikit-learn")


@dataclass(frozen=True, eq=False)
class Part:
    """One table, and the `label` by which notes call its file."""

    label: str
    table: BenchmarkTable

    @property
    def stem(self) -> str:
        return self.label.removesuffix(PurePosixPath(self.label).suffix)

    def renamed(self, models: Mapping[str, str], columns: Mapping[str, str]) -> "Part":
        """The same part with some of its models and columns under other names."""
        table = self.table

        def model(name: str) -> str:
            return models.get(name, name)

        def column(name: str) -> str:
            return columns.get(name, name)

        renamed = replace(
            table,
            scores=table.scores.rename(index=model, columns=column),
            errors=table.errors.rename(index=model, columns=column),
            details=table.details.rename(index=model),
            higher_is_better={column(c): up for c, up in table.higher_is_better.items()},
            benchmarks=list(map(column, table.benchmarks)),
            columns={column(c): record for c, record in table.columns.items()},
            unreadable={(model(m), column(c)): text for (m, c), text in table.unreadable.items()},
            run_times={model(name): time for name, time in table.run_times.items()},
        )
        return Part(self.label, renamed)


def short_labels(names: Sequence[str]) -> list[str]:
    """The shortest end of each path that tells it from the others.

    >>> short_labels(["/a/x/r.csv", "/a/y/r.csv", "/a/s.csv", ""])
    ['x/r.csv', 'y/r.csv', 's.csv', 'table 4']
    """
    paths = [PurePosixPath(name).parts or (f"table {at + 1}",) for at, name in enumerate(names)]
    ends = Counter(path[-n:] for path in set(paths) for n in range(1, len(path) + 1))
    return [
        "/".join(next((path[-n:] for n in range(1, len(path)) if ends[path[-n:]] == 1), path))
        for path in paths
    ]


def named_by_files(parts: list[Part], notes: Notes) -> list[Part]:
    """Give a file's name to its model, or to its task, where nothing in the file names that."""
    nameless = [
        part
        for part in parts
        if len(part.table.scores) == 1 and _is_measure(part.table.scores.index[0])
    ]
    new = {
        part: part.renamed({part.table.scores.index[0]: _own_name(part)}, {}) for part in nameless
    }
    if nameless:
        notes.add("join", "Where a file does not name its model, the file's name was taken for it.")

    taskless = [part for part in parts if part not in new and _names_no_task(part.table)]
    models = _uses(taskless)
    if 2 * sum(n > 1 for n in models.values()) >= len(models) > 0:
        notes.add(
            "join",
            "The files repeat their models and name no task, so each file was taken for a task.",
        )
        new |= {part: _as_a_task(part) for part in taskless}

    searches = [part for part in parts if part.table.reading.tool in _SEARCH_TOOLS]
    if any(n > 1 for n in _uses(searches).values()):
        notes.add("join", "Each file is a search of its own, so its trials carry the file's name.")
        for part in searches:
            names = {name: f"{_own_name(part)}: {name}" for name in part.table.scores.index}
            new[part] = part.renamed(names, {})
    return [new.get(part, part) for part in parts]


def _uses(parts: Sequence[Part]) -> Counter[str]:
    return Counter(name for part in parts for name in part.table.scores.index)


def _names_no_task(table: BenchmarkTable) -> bool:
    if table.reading.tool is not None:
        return table.reading.tool == "AutoGluon"  # Its leaderboard is of one data set.
    return all(map(_is_measure, table.benchmarks))


def _is_measure(name: str) -> bool:
    return bool(_MEASURE.fullmatch(words_of(name)))


def _own_name(part: Part) -> str:
    """The file's name or, in a layout such as llama/results.csv, its folder's."""
    folder, _, stem = part.stem.rpartition("/")
    return (
        folder if folder and re.fullmatch(r"(?i)results?|scores?|metrics|eval", stem) else part.stem
    )


def _as_a_task(part: Part) -> Part:
    table, task = part.table, _own_name(part)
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

    def shares_tool(self, other: "Joined") -> bool:
        """Whether the same tool wrote this column and the `other`."""
        return self.first.part.table.reading.tool == other.first.part.table.reading.tool is not None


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
    by_name = {column.name: column for column in joined}
    for name, into in matches.items():
        _take_for(_find(name, by_name), _find(into, by_name))
        del by_name[name]
    return list(by_name.values())


def near_matches(columns: Sequence[Joined]) -> list[tuple[Joined, Joined]]:
    """Pairs of a column and an earlier one that it may be, though they were not joined."""
    scored = [column for column in columns if column.first.record.role == "benchmark"]
    pairs = [(column, column.apart_from) for column in scored if column.apart_from in scored]
    # lighteval writes the number of shots into a task's name, as in "leaderboard|gsm8k|5".
    tasks: dict[str, Joined] = {}
    for column in scored:
        if task := re.fullmatch(r"(.+)\|\d+", column.name):
            first = tasks.setdefault(task[1], column)
            pairs += [] if first is column else [(column, first)]
    paired = {column for pair in pairs for column in pair}
    # Where a tool ran the same models in two ways, both scores were wanted.
    pairs = [(a, b) for a, b in pairs if b and not (a.shares_tool(b) and _models(a) == _models(b))]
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
    return [
        (column, other) for column, other in pairs if other and column.parts.isdisjoint(other.parts)
    ]


def as_matches(matches: Matches | None) -> dict[str, str]:
    """Check the option `match`.

    >>> as_matches(["arc_challenge=ARC-C"])
    {'arc_challenge': 'ARC-C'}
    """
    if isinstance(matches, Mapping):
        return {str(name): str(into) for name, into in matches.items()}
    texts = [matches] if isinstance(matches, str) or not isinstance(matches, Iterable) else matches
    found = {}
    for text in (str(each) for each in texts if each is not None):
        # A name may hold "=" within brackets, as in "arc (shots=5)".
        sides = re.split(r"=(?![^(]*\))", text, maxsplit=1)
        if len(sides) < 2:
            raise InputError(f"The match {quoted(text)} needs two columns, as in mmlu_5shot=MMLU.")
        found[sides[0].strip()] = sides[1].strip()
    return found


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
        # Within one tool, what is left unsaid counts too: "acc" is "acc, 0-shot".
        if first.part.table.reading.tool == member.part.table.reading.tool is not None:
            return ours == theirs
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
    if (
        not any(member.part not in column.parts for column in namesakes)
        and member.name not in taken
    ):
        return member.name
    by_metric = f"{member.name} ({member.record.metric})"
    if member.record.metric and by_metric not in taken:
        return by_metric
    return f"{member.name} ({member.part.stem})"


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
