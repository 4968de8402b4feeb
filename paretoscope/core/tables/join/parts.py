"""The tables to join, each under its file's name, which may stand for its model or its task."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from paretoscope.core.notes import Notes
from paretoscope.core.tables.columns import words_of
from paretoscope.core.tables.table import BenchmarkTable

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
