"""Read files or DataFrames of models' results on single items, and merge them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import PurePosixPath
from typing import Any

import numpy as np
import pandas as pd

from paretoscope.core.arguments import as_list
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes, Option
from paretoscope.core.phrases import count, named, quoted
from paretoscope.core.tables.files import File, load_files
from paretoscope.core.tables.formats import read_grid
from paretoscope.core.tables.tools.file import UNNAMED
from paretoscope.core.tables.tools.harnesses import with_run_models
from paretoscope.core.tables.tools.read import read_tool_items, read_tool_table
from paretoscope.core.tables.tools.report import ItemLog, direction_of

from .plain import check_pairs, part_from_sheet
from .results import (
    Clusters,
    FileCounts,
    ItemResults,
    ItemSource,
    NoResults,
    Part,
    Request,
    header_groupings,
    name_key,
    with_clusters,
)
from .sheet import check_scoring, choose_scoring, sheet_from_dataframe, sheet_from_grid

_MAX_RESULT = 1e100


def read_items(
    source: ItemSource,
    *,
    models: Iterable[str] = (),
    encoding: str | None = None,
    clusters: Clusters | None = None,
    scoring: str | None = None,
    conflicts: str | None = None,
    higher_is_better: bool | None = None,
) -> ItemResults:
    r"""Read models' results on single items.

    Parameters
    ----------
    source
        A DataFrame, or a file's path or content in any format that `read_table` takes. It has a row
        a model, a column a model, or a row a result. Results are numbers, or words such as pass and
        fail; an empty cell has not been run yet. It may also be the samples of lm-evaluation-harness,
        a log of Inspect or the output of promptfoo. A folder, a zip archive or a list is merged: a
        file a model, a task or a round. Results that were already read are passed through.
    models
        Names that are known to be models. They show which way round the file is written.
    encoding
        The encoding of a text file, such as "cp1250". By default it is detected.
    clusters
        Which items belong together, as questions on one passage do: the name of a column or a row,
        a mapping from item to cluster, or a sequence in the order in which the file gives the items.
        By default, a column or row called cluster, passage, document or the like is used.
    scoring
        Which filter, metric or scorer to use where each item has several, such as "flexible-extract".
        By default it is the main one. The result's `scorings` lists them.
    conflicts
        What counts where files give one evaluation different scores: the "later" file, the "earlier"
        one or their "mean". "apart" says that they are different items of the same name. Without
        it, that is a question.
    higher_is_better
        Which way is better, in place of the guess.

    Returns
    -------
    ItemResults
        The results, with every guess that was made in reading them.

    Raises
    ------
    NoResults
        If no result has been filled in yet. It is an `InputError`.
    InputError
        If the cells are not results, nothing names a model, or `clusters` or `scoring` does not fit.

    Examples
    --------
    >>> results = read_items(b"model,item,passed\nA,1,yes\nA,2,no\nB,1,no")
    >>> results.names, results.scores.tolist()
    (('A', 'B'), [[1.0, 0.0], [0.0, nan]])
    """
    if isinstance(source, ItemResults):
        if clusters is None:
            return source
        own = [] if source.clusters is None else [source.clusters]
        return with_clusters(source, clusters, own, [source.file_order or source.items])

    known = {name_key(str(name)): str(name) for name in as_list(models, "models")}
    request = Request(known, encoding, clusters if isinstance(clusters, str) else None, scoring)
    if conflicts not in (None, *_CONFLICTS):
        raise InputError(f"conflicts must be one of {', '.join(_CONFLICTS)}, not {conflicts!r}.")
    part = _read_all(_inputs(source, encoding), request, conflicts)
    check_scoring(scoring, part.scorings)
    if higher_is_better is not None:
        notes = Notes(note for note in part.notes if note.kind != "direction")
        part = replace(part, higher=bool(higher_is_better), reason="as you said", notes=notes)
    file_order = part.cells.columns.tolist()
    cells = part.cells.sort_index().sort_index(axis=1)
    scores = cells.to_numpy(np.float64, copy=True)
    if (np.abs(scores) > _MAX_RESULT).any():
        raise InputError(
            f"A result is beyond {_MAX_RESULT:g}, too large to compare. Empty that cell."
        )
    scores.flags.writeable = False
    results = ItemResults(
        names=tuple(cells.index.tolist()),
        items=tuple(cells.columns.tolist()),
        scores=scores,
        higher_is_better=part.higher is not False,
        reason=part.reason,
        layout=part.layout,
        note_records=part.notes,
        file_order=tuple(file_order),
        scorings=tuple(part.scorings) if len(part.scorings) > 1 else (),
        files=part.files or (part.counts(),),
    )
    return with_clusters(results, clusters, part.groupings, [part.listed_items, file_order])


def _inputs(source: Any, encoding: str | None) -> list[File | pd.DataFrame]:
    sources = source if isinstance(source, list | tuple) else [source]
    if not sources or not any(isinstance(one, pd.DataFrame) for one in sources):
        return [*with_run_models(load_files(sources), encoding)]
    return [
        found
        for one in sources
        for found in ([one] if isinstance(one, pd.DataFrame) else _inputs(one, encoding))
    ]


def _read_all(inputs: list[File | pd.DataFrame], request: Request, conflicts: str | None) -> Part:
    """Read and merge the `inputs`. A folder may hold other files too, which are skipped."""
    if len(inputs) == 1:
        return _read_one(inputs[0], request, is_alone=True)
    parts: list[tuple[Part, bool]] = []
    failures: dict[str, InputError] = {}
    for at, one in enumerate(inputs, 1):
        name = (one.name if isinstance(one, File) else "") or f"table {at}"
        is_found = isinstance(one, File) and one.is_found
        try:
            part = _read_one(one, request, is_alone=False)
            parts.append((replace(part, name=name, place=at - 1), is_found))
        except InputError as error:
            failures[name] = error
            if not is_found and not isinstance(error, NoResults | _OnlyAverages):
                raise InputError(f"{_short(name)}: {error}") from None
    # Beside a tool's logs, the other files of its folder are its settings and summaries.
    has_logs = any(part.tool and is_found for part, is_found in parts)
    kept = [part for part, is_found in parts if part.tool or not (has_logs and is_found)]
    if not kept:
        name, first = max(failures.items(), key=lambda pair: not isinstance(pair[1], NoResults))
        raise first if isinstance(first, NoResults) else InputError(f"{_short(name)}: {first}")
    whole = merged(kept, conflicts)
    used = {part.name for part in kept}
    unused = [part.name for part, _ in parts if part.name not in used]
    for name, failure in failures.items():
        is_expected = isinstance(failure, NoResults | _OnlyAverages)
        if is_expected or not name.endswith((".jsonl", ".eval", *(() if has_logs else (".csv",)))):
            unused.append(name)
        else:
            whole.notes.doubt(
                "skipped-files", f"{quoted(_short(name))} was skipped. {failure}", [_short(name)]
            )
    if unused:
        whole.notes.add(
            "skipped-files",
            f"Skipped, as no results on single items: {named(map(_short, unused))}.",
        )
    return whole


class _OnlyAverages(InputError):
    """The file is a known tool's, but has no results on single items."""


def _read_one(source: File | pd.DataFrame, request: Request, *, is_alone: bool) -> Part:
    if isinstance(source, pd.DataFrame):
        part = part_from_sheet(sheet_from_dataframe(source, request.cluster_name), request)
        groupings = header_groupings(source, request.cluster_name)
        return replace(part, groupings=[*groupings, *part.groupings])
    grid = cache(lambda: read_grid(source, encoding=request.encoding))
    if log := read_tool_items(source, encoding=request.encoding, grid=grid):
        return part_from_log(log, request)
    if source.content.lstrip()[:1] == b"{" and (
        table := read_tool_table(source, encoding=request.encoding, grid=grid)
    ):
        raise _OnlyAverages(
            f"This output of {table.reading.tool} has a score for each task, and none for single "
            "items. Give the tool's samples; lm-evaluation-harness writes them with --log_samples."
        )
    # A file of one model is called after it, or lies in a folder that is.
    names = [source.path.stem, source.path.parent.name]
    names = [name.replace("__", "/") for name in names]
    model = next((name for name in names if name_key(name) in request.models), "")
    return part_from_sheet(
        sheet_from_grid(grid()), request, model or ("" if is_alone else names[0])
    )


def _short(name: str) -> str:
    return name.rpartition("/")[2]


# Turn a known tool's results on single items into models × items.


def part_from_log(log: ItemLog, request: Request) -> Part:
    """Take one scoring of `log`, and average a model's repeats of an item, such as its epochs."""
    if not log.results:
        raise InputError(
            f"This output of {log.tool} has no scores for single items. Run it again with its "
            "samples logged, on a task that scores each of them."
        )
    notes = Notes([Note("tool", f"Read as the output of {log.tool}."), *log.notes])
    pairs = dict.fromkeys((result.metric, result.filter_name) for result in log.results)
    has_filters = len({filter_name for _, filter_name in pairs}) > 1
    scorings = {", ".join(pair) if has_filters else pair[0]: pair for pair in pairs}
    # A further metric is no surprise, while the filters of a task can rank models differently.
    noun = "metric and filter" if has_filters else "metric"
    chosen = scorings[choose_scoring(list(scorings), request.scoring, noun, notes, ask=has_filters)]
    rows = [(r.model, r.item, r.value) for r in log.results if (r.metric, r.filter_name) == chosen]
    frame = pd.DataFrame(rows, columns=["model", "item", "value"])
    models, items = frame["model"].unique().tolist(), frame["item"].unique().tolist()
    check_pairs(len(models), len(items))
    if frame.duplicated(["model", "item"]).any():
        notes.add(
            "runs", "A model's repeats of an item, such as epochs, were averaged into one result."
        )
    means = frame.groupby(["model", "item"])["value"].mean().unstack()
    cells = means.reindex(index=models, columns=items).rename_axis(index=None, columns=None)
    names = [_known_name(model, request.models) for model in models]
    if len(set(names)) == len(names):
        cells = cells.set_axis(names)
        notes += [
            Note("spellings", f"{quoted(model)} was taken to be {quoted(name)}.", (model, name))
            for model, name in zip(models, names, strict=True)
            if name_key(model) != name_key(name)
        ]
    higher = direction_of(chosen[0])
    reason = f"the metric is {quoted(chosen[0])}"
    reason = f"a guess: {reason}" if higher is None else reason
    return Part(cells, higher, reason, "long", notes, items, [], list(scorings), log.tool)


def _known_name(model: str, known: Mapping[str, str]) -> str:
    """The known name that `model` is without its provider, as in "hf/acme/otter"; or else `model`."""
    starts = [0, *(found.end() for found in re.finditer("[/:]", model))]
    keys = (name_key(model[start:]) for start in starts)
    return next((known[key] for key in keys if key in known), model)


# Merge the results of several files: a file a model, a file a task, or a file a round.

# A later round may correct a few results. Files that differ in more are about different items.
_MAX_CORRECTED_SHARE = 0.2
# For each value of `conflicts`, its label as an answer, and what is then done.
_CONFLICTS = {
    "later": ("The later file: it is a correction", "the later file was used"),
    "earlier": ("The earlier file", "the earlier file was used"),
    "mean": ("Their mean: they are repeated runs", "their mean was used"),
    "apart": ("Both: they are different items", "they were read as different items"),
}
_ROUND_WORDS = re.compile(
    r"round|run|seed|repeat|plan|table|copy|old|new|final|fixed|v(?=\d)|[\W\d_]"
)


@dataclass(frozen=True, eq=False)
class _Overlay:
    """The `cells` of files laid over each other, each file's counts, and a conflict in words."""

    cells: pd.DataFrame
    files: tuple[FileCounts, ...]
    example: str


def merged(parts: Sequence[Part], conflicts: str | None = None) -> Part:
    """One part with the results of all. Identical repeats count once; `read_items` has `conflicts`."""
    if len(parts) == 1:
        return parts[0]
    parts = _spelled_alike(parts)
    notes = Notes([Note("join", f"The results of {len(parts):,} files were merged.")])
    overlay = _overlay(parts, conflicts)
    if n_conflicts := sum(file.conflicts for file in overlay.files):
        tasks, n_repeats = _task_names(parts), sum(file.repeats for file in overlay.files)
        are_tasks = len(set(tasks)) > 1
        are_tasks &= n_conflicts > max(1, _MAX_CORRECTED_SHARE * (n_conflicts + n_repeats))
        taken = conflicts or ("apart" if are_tasks else "later")
        found = f"The files disagree on {count(n_conflicts, 'result')}, such as {overlay.example}"
        if taken == "apart":
            if are_tasks:
                parts = _within_tasks(parts, tasks)
            parts, overlay = _set_apart(parts)
        if any(file.conflicts and UNNAMED in file.models for file in overlay.files):
            raise InputError(
                "Several files have results on the same items, and nothing names their models. Put "
                "each in a folder called after its model, or give its results file with it."
            )
        notes.append(_conflict_note(found, taken, is_open=conflicts is None))
    if same := sum(file.repeats for file in overlay.files):
        notes.add("reruns", f"Results that a later file repeats were counted once: {same:,}.")
    first = next((part for part in parts if part.higher is not None), parts[0])
    if others := [p.name for p in parts if (p.higher is False) != (first.higher is False)]:
        ways = ("Lower", "Higher") if first.higher is False else ("Higher", "Lower")
        notes.append(
            Note(
                "direction",
                "Is a higher or a lower result better? The files disagree.",
                doubt=f"{ways[0]} was taken as better in all files, although "
                f"{quoted(_short(others[0]))} suggests the opposite.",
                options=tuple(
                    Option(f"{way} is better", read_options={"higher_is_better": way == "Higher"})
                    for way in ways
                ),
            )
        )
    return replace(
        first,
        cells=overlay.cells,
        notes=Notes(dict.fromkeys([*notes, *(note for part in parts for note in part.notes)])),
        listed_items=list(dict.fromkeys(item for part in parts for item in part.listed_items)),
        groupings=_groupings(parts),
        scorings=list(dict.fromkeys(name for part in parts for name in part.scorings)),
        files=overlay.files,
    )


def _conflict_note(found: str, taken: str, *, is_open: bool) -> Note:
    said = f"{found}, and {_CONFLICTS[taken][1]}."
    if not is_open:
        return Note("conflicts", said)
    ways = dict.fromkeys([taken, *_CONFLICTS])
    options = tuple(Option(_CONFLICTS[way][0], read_options={"conflicts": way}) for way in ways)
    doubt = f"{said} To settle that, set conflicts to one of {', '.join(ways)}."
    return Note("conflicts", f"{found}. Which counts?", doubt=doubt, options=options)


def _set_apart(parts: Sequence[Part]) -> tuple[list[Part], _Overlay]:
    """Give each file that disagrees with those before it items of its own."""
    parts, conflicts = list(parts), {}
    while True:
        overlay = _overlay(parts, None)
        at = next((at for at, file in enumerate(overlay.files) if file.conflicts), None)
        if at is None or UNNAMED in overlay.files[at].models:
            break
        conflicts[at] = overlay.files[at].conflicts
        parts[at] = _within(f"file {at + 1}", parts[at])
    files = (
        replace(file, conflicts=conflicts.get(at, file.conflicts))
        for at, file in enumerate(overlay.files)
    )
    return parts, replace(overlay, files=tuple(files))


def _spelled_alike(parts: Sequence[Part]) -> list[Part]:
    """Give a model the spelling of the first file that has it, if only case and spaces differ."""
    spellings: dict[str, str] = {}
    renamed = []
    for part in parts:
        names = [spellings.setdefault(name_key(name), name) for name in part.cells.index]
        is_distinct = len(set(names)) == len(names)
        renamed.append(replace(part, cells=part.cells.set_axis(names)) if is_distinct else part)
    return renamed


def _overlay(parts: Sequence[Part], conflicts: str | None) -> _Overlay:
    models = pd.Index(list(dict.fromkeys(name for part in parts for name in part.cells.index)))
    items = pd.Index(list(dict.fromkeys(item for part in parts for item in part.cells.columns)))
    check_pairs(len(models), len(items))
    values = np.full((len(models), len(items)), np.nan)
    runs = np.ones(values.shape) if conflicts == "mean" else None
    files, example = [], ""
    for part in parts:
        block = np.ix_(models.get_indexer(part.cells.index), items.get_indexer(part.cells.columns))
        old, new = values[block], part.cells.to_numpy(np.float64)
        is_known = ~np.isnan(old) & ~np.isnan(new)
        # A template writes its numbers to fewer digits than a tool does.
        differs = is_known & ~np.isclose(old, new, rtol=1e-5, atol=0)
        files.append(part.counts(int((is_known & ~differs).sum()), int(differs.sum())))
        if differs.any():
            at = row, column = tuple(np.argwhere(differs)[0])
            example = (
                f"{quoted(part.cells.index[row])} on {quoted(part.cells.columns[column])} "
                f"({new[at]:.6g} in {quoted(_short(part.name))}, {old[at]:.6g} before it)"
            )
        if runs is not None:
            runs[block] += differs
            new = np.where(is_known, old + differs * (new - old) / runs[block], new)
        keeps_old = ~np.isnan(old) if conflicts == "earlier" else np.isnan(new)
        values[block] = np.where(keeps_old, old, new)
    return _Overlay(pd.DataFrame(values, models, items), tuple(files), example)


def _task_names(parts: Sequence[Part]) -> list[str]:
    """What each file's path says besides its model. All are "" if that only numbers rounds."""
    steps = [PurePosixPath(part.name.rsplit(".", 1)[0]).parts for part in parts]
    shared = set.intersection(*map(set, steps))
    tasks = []
    for part, own in zip(parts, steps, strict=True):
        task = " / ".join(step for step in own if step not in shared)
        if len(part.cells) == 1:
            model = str(part.cells.index[0])
            task = task.replace(model.replace("/", "__"), "").strip(" /_-")
        # A tool's items carry their task already.
        tasks.append("" if part.tool else task)
    kinds = {_ROUND_WORDS.sub("", task.lower()) for task in tasks}
    is_numbered_task = all(re.search(r"task|bench|subject|set", task.lower()) for task in tasks)
    return tasks if len(kinds) > 1 or is_numbered_task else [""] * len(parts)


def _within_tasks(parts: Sequence[Part], tasks: Sequence[str]) -> list[Part]:
    """Each part within its task. A template that was written since has the tasks' names already."""
    prefixes = tuple(f"{task} / " for task in set(tasks))
    return [
        part if part.cells.columns.str.startswith(prefixes).any() else _within(task, part)
        for task, part in zip(tasks, parts, strict=True)
    ]


def _within(task: str, part: Part) -> Part:
    """`part` with its items and clusters named as those of `task`."""
    prefix = f"{task} / " if task else ""
    return replace(
        part,
        cells=part.cells.add_prefix(prefix),
        listed_items=[prefix + item for item in part.listed_items],
        groupings=[g.mask(g != "", prefix + g).add_prefix(prefix) for g in part.groupings],
    )


def _groupings(parts: Sequence[Part]) -> list[pd.Series]:
    """The groupings of one name joined, with each item in the last cluster that it was given."""
    by_name: dict[str, list[pd.Series]] = {}
    for grouping in (grouping for part in parts for grouping in part.groupings):
        by_name.setdefault(name_key(str(grouping.name)), []).append(grouping[grouping != ""])
    joined = [pd.concat(same).rename(same[0].name) for same in by_name.values()]
    return [labels[~labels.index.duplicated(keep="last")] for labels in joined]
