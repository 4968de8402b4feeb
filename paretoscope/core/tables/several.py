"""Read a list of files as one table. See docs/reference/joining.md."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import NamedTuple

import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import count, listed, named
from paretoscope.core.tables.tools.report import table_of
from paretoscope.core.tables.tools.runs import Run, pooled
from paretoscope.core.tables.tools.suites import HELM, repeats_in_suites

from .alike import beside_board, within_tool
from .files import File
from .grid import Grid, grid_from_rows
from .join import join_tables
from .matching import Matches, Part, as_matches, name_key, own_name, short_labels
from .questions import with_questions
from .table import BenchmarkTable
from .vocabulary import Naming, leaning, model_likeness, naming_strength


class Unread(NamedTuple):
    """The cells of a file that no known tool wrote, and the function that makes a table of such cells."""

    grid: Grid
    read: Callable[[Grid], BenchmarkTable]

    def read_rows(self, rows: list[list[str]]) -> BenchmarkTable:
        """Read other `rows` as if they stood in this file."""
        new = grid_from_rows(rows, range(1, len(rows) + 1))
        return self.read(
            replace(self.grid, columns=new.columns, widths=new.widths, lines=new.lines)
        )


Input = File | pd.DataFrame | BenchmarkTable
Opener = Callable[[File | pd.DataFrame, bool], BenchmarkTable | Run | Unread]
"""Opens one input, under the user's options for reading or without them."""

_MAX_REASONS = 2
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".parquet")


@dataclass(eq=False)
class _Entry:
    """An input. `path` is set if it was found in a folder or an archive."""

    label: str
    content: BenchmarkTable | Run | Unread
    path: PurePosixPath | None = None

    @property
    def tool(self) -> str | None:
        if isinstance(self.content, BenchmarkTable):
            return self.content.reading.tool
        return self.content.tool if isinstance(self.content, Run) else None


def read_inputs(inputs: Sequence[Input], open_one: Opener, match: Matches | None) -> BenchmarkTable:
    """Join the tables of the `inputs`, leaving out the files of a folder or an archive that are none."""
    labels = short_labels([one.name if isinstance(one, File) else "" for one in inputs])
    entries, notes = [], Notes()
    refused: dict[str, InputError] = {}

    def refuse(label: str, is_found: bool, error: InputError) -> None:
        if len(inputs) == 1:
            raise error
        if not is_found:
            raise InputError(f"{label}: {error}") from None
        refused[label] = error

    for at, (label, one) in enumerate(zip(labels, inputs, strict=True)):
        path = one.path if isinstance(one, File) and one.is_found else None
        try:
            # The options are for the first input, and for all that were found.
            is_guided = not at or bool(path)
            content = one if isinstance(one, BenchmarkTable) else open_one(one, is_guided)
            entries.append(_Entry(label, content, path))
        except InputError as error:
            refuse(label, bool(path), error)
    entries = _without_extras(entries, notes)

    def part_of(group: list[_Entry]) -> Part:
        label, content = _label(group), group[0].content
        if isinstance(content, Run):
            return Part(label, _table_of_runs(group), is_pooled=True)
        if isinstance(content, BenchmarkTable):
            table = content
        elif (
            len(inputs) > 1 and _is_object(content.grid) and _names_a_model(_rows(content.grid)[0])
        ):
            table = content.read_rows(_rows(content.grid))
        else:
            table = content.read(content.grid)
        if len(inputs) > 1 and _has_tasks_for_rows(table):
            turned = open_one(table.scores.T.rename_axis("model"), False)
            table = turned.read(turned.grid) if isinstance(turned, Unread) else table
        return Part(label, table)

    parts = []
    for group in _groups(entries):
        if len(group) > 1 and (stack := _stacked(group, part_of)):
            parts.append(stack)
            continue
        for own in [group] if isinstance(group[0].content, Run) else [[one] for one in group]:
            try:
                parts.append(part_of(own))
            except InputError as error:
                refuse(own[0].label, bool(own[0].path), error)
    reasons = [f"{label}: {error}" for label, error in list(refused.items())[:_MAX_REASONS]]
    if not parts:
        raise InputError(f"None of the files holds a table. {' '.join(reasons)}")
    if refused:
        said = f"Left out, since no table could be read from them: {listed([*refused], limit=3)}."
        notes.doubt("skipped-files", " ".join([said, *reasons]), refused)
    table = _joined(parts, match)
    if len(used := tuple(entry.label for entry in entries if entry.label not in refused)) > 1:
        n_models, n_columns = table.scores.shape
        shape = f"{count(n_models, 'model')} and {count(n_columns, 'column')}"
        notes.add("join", f"{count(len(used), 'file')} were joined into one table of {shape}.")
        table = replace(table, reading=replace(table.reading, files=used))
    return replace(table, note_records=[*notes, *table.note_records])


def _label(group: Sequence[_Entry]) -> str:
    return group[0].label + f" and {count(len(group) - 1, 'more file')}" * (len(group) > 1)


def _without_extras(entries: list[_Entry], notes: Notes) -> list[_Entry]:
    """Leave out what a folder holds beside a tool's results: settings, logs, and results told twice."""
    found = {entry.path: entry for entry in entries if entry.path}
    if not any(entry.tool for entry in found.values()):
        return entries
    extras = [e for p, e in found.items() if not e.tool and p.suffix.lower() not in _TABLE_SUFFIXES]
    if labels := [entry.label for entry in extras]:
        notes.add("skipped-files", f"Left out, as no tool's results: {named(labels)}.", labels)
    sizes = {
        path: int(table.scores[table.benchmarks].count().sum())
        if isinstance(table := entry.content, BenchmarkTable)
        else 0
        for path, entry in found.items()
        if entry.tool == HELM
    }
    if repeats := repeats_in_suites(sizes):
        used = listed(sorted({f"groups/{path.name}" for path in repeats.values()}))
        notes.doubt(
            "skipped-files",
            f"A HELM suite holds each run several times, so only {used} was read. "
            "For other scenarios, give the files of their groups.",
        )
    left_out = {*extras, *(found[path] for path in repeats)}
    return [entry for entry in entries if entry not in left_out]


def _groups(entries: Sequence[_Entry]) -> list[list[_Entry]]:
    """The runs of each tool, and each row of neighbouring files with one header, in their order."""
    groups: dict[object, list[_Entry]] = defaultdict(list)
    last, n_changes = None, 0
    for entry in entries:
        key: object = entry.tool if isinstance(entry.content, Run) else entry
        if isinstance(entry.content, Unread) and len(entries) > 1:
            header = (_rows(entry.content.grid, 1)[:1], bool(entry.path))
            n_changes += header != last
            key, last = n_changes, header
        groups[key].append(entry)
    return list(groups.values())


def _table_of_runs(entries: Sequence[_Entry]) -> BenchmarkTable:
    runs = {entry: entry.content for entry in entries if isinstance(entry.content, Run)}
    for entry, run in runs.items():
        for result in run.results:
            result.file = entry.label
    table = table_of(pooled(list(runs.values())))
    return with_questions(table) if len(runs) > 1 else table


def _has_tasks_for_rows(table: BenchmarkTable) -> bool:
    """Whether a single column of scores is one model's, which only its company shows."""
    if table.scores.shape[1] > 1 or table.reading.tool or table.reading.layout != "wide":
        return False
    names = table.scores.index.tolist()
    return leaning(table.model_column) < 0 or model_likeness(names) < 0


def _joined(parts: list[Part], match: Matches | None) -> BenchmarkTable:
    given = as_matches(match, parts) if match else {}
    matches = dict(given)
    boards = [part.table for part in parts if not part.table.reading.tool]
    board = max(boards, key=lambda table: len(table.scores), default=None)
    for at, old in enumerate(parts):
        if not old.is_pooled:
            continue
        parts[at], made = replace(old, table=within_tool(old.table, given)), dict[str, str]()
        if board:
            parts[at], made = beside_board(parts[at], board, given)
        settled = old.table.columns.keys() - parts[at].table.columns.keys()
        matches = {name: into for name, into in matches.items() if name not in settled} | made
    return join_tables(parts, matches, given) if len(parts) > 1 or matches else parts[0].table


# Many small files with one header are read at once, since guessing takes 10 ms however small a table is.

_MIN_STACK = 8
_MAX_STACKED_ROWS = 2_000


def _is_object(grid: Grid) -> bool:
    """Whether the file is a JSON object of plain values, which has a row for each key."""
    return grid.form == "json" and len(grid.columns) == 2 and grid.columns[0][0].as_py() == ""


def _rows(grid: Grid, limit: int = _MAX_STACKED_ROWS) -> list[list[str]]:
    """A file's first rows, or an object's keys and values as two rows."""
    if _is_object(grid):
        return [column.to_pylist()[1:] for column in grid.columns]
    return grid.head(limit)


def _names_a_model(header: list[str]) -> bool:
    return max(map(naming_strength, header), default=0) >= Naming.LIKELY


def _stacked(group: list[_Entry], part_of: Callable[[list[_Entry]], Part]) -> Part | None:
    """The files as one table, if stacking three of them gives just what joining those three does.

    Files that name both model and task on each line are pieces of one long table, however few.
    """
    files = {own_name(e.label): e.content.grid for e in group if isinstance(e.content, Unread)}
    first = group[0].content
    if len(files) < max(len(group), 2) or not isinstance(first, Unread):
        return None
    if any(len(grid.lines) > _MAX_STACKED_ROWS or grid.notes for grid in files.values()):
        return None
    rows = {name: _rows(grid) for name, grid in files.items()}
    header, sample = _rows(first.grid, 1)[0], [*group[:2], group[-1]]
    with suppress(InputError):
        if _names_a_model(header) and -1 in map(leaning, header):
            table = first.read_rows(whole := next(_stacks(rows)))
            if table.reading.layout == "long" and _is_even(whole, table):
                return Part(_label(group), table)
        if len(group) < _MIN_STACK:
            return None
        joined = join_tables([part_of([entry]) for entry in sample], {}, {})
        few = {name: rows[name] for name in (own_name(entry.label) for entry in sample)}
        for small, whole in zip(_stacks(few), _stacks(rows), strict=True):
            with suppress(InputError):
                if _are_same(first.read_rows(small), joined):
                    table = first.read_rows(whole)
                    return Part(_label(group), table) if _is_even(whole, table) else None
    return None


def _stacks(files: dict[str, list[list[str]]]) -> Iterator[list[list[str]]]:
    """The rows of all `files` under their header: as they are, and with the file as model or task."""
    header = next(iter(files.values()))[0]
    body = [[name, *row] for name, rows in files.items() for row in rows[1:]]
    yield [header, *(row[1:] for row in body)]
    for title in ("model", "task"):
        yield [[title, *header], *body]


def _are_same(one: BenchmarkTable, other: BenchmarkTable) -> bool:
    ours, theirs = (table.scores[table.benchmarks].sort_index() for table in (one, other))
    ways = ([table.higher_is_better[name] for name in table.benchmarks] for table in (one, other))
    return ours.equals(theirs) and next(ways) == next(ways)


def _is_even(stack: list[list[str]], table: BenchmarkTable) -> bool:
    """Whether no file has a second run, another scale or an odd line, which should then be named."""
    keys = (table.reading.model_column, table.reading.benchmark_column)
    places = [at for at, header in enumerate(stack[0]) if header in keys]
    has_repeats = len({tuple(name_key(row[at]) for at in places) for row in stack}) < len(stack)
    is_small = table.scores[table.benchmarks].abs().max(axis=1) <= 1
    is_odd = any(note.kind in ("skipped-rows", "failed-runs") for note in table.note_records)
    return not (has_repeats or is_odd) and is_small.nunique() == 1
