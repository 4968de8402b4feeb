"""Merge the item results of several files: a file a model, a file a task, or a file a round."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import count, quoted
from paretoscope.core.tables.matching import name_key, respellings
from paretoscope.core.tables.tools.file import UNNAMED
from paretoscope.core.tables.tools.runs import FAILED

from .meaning import direction_question, open_unless
from .plain import check_pairs
from .results import FileCounts, Part

# A later round may correct a few results. Files that differ in more are about different items.
_MAX_CORRECTED_SHARE = 0.2
# For each value of `conflicts`, its label as an answer, and what is then done.
CONFLICTS = {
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
    spellings = zip(parts, respellings(part.cells.index for part in parts), strict=True)
    parts = [replace(part, cells=part.cells.rename(index=new)) for part, new in spellings]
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
        said = f"{found}, and {CONFLICTS[taken][1]}."
        note = Note("conflicts", f"{found}. Which counts?", doubt=said)
        labels = {way: words[0] for way, words in CONFLICTS.items()}
        notes.append(open_unless(conflicts, "conflicts", labels, taken, note))
    if same := sum(file.repeats for file in overlay.files):
        notes.add("reruns", f"Results that a later file repeats were counted once: {same:,}.")
    first = min(parts, key=lambda part: (part.higher is None, part.guess))
    if others := [part.name for part in parts if part.higher not in (None, first.higher)]:
        why = f"although {quoted(PurePosixPath(others[0]).name)} suggests the opposite"
        notes.append(direction_question(bool(first.higher), why))
    return replace(
        first,
        cells=overlay.cells,
        is_pass_or_fail=all(part.is_pass_or_fail for part in parts),
        notes=Notes(dict.fromkeys([*notes, *(note for part in parts for note in part.notes)])),
        listed_items=list(dict.fromkeys(item for part in parts for item in part.listed_items)),
        groupings=_groupings(parts),
        scorings=list(dict.fromkeys(name for part in parts for name in part.scorings)),
        files=overlay.files,
    )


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
        # An attempt that failed gives way to one that has a result, in whichever file.
        new = np.where((new == FAILED) & ~np.isnan(old), np.nan, new)
        old = np.where((old == FAILED) & ~np.isnan(new), np.nan, old)
        is_known = ~np.isnan(old) & ~np.isnan(new)
        # A template writes its numbers to fewer digits than a tool does.
        differs = is_known & ~np.isclose(old, new, rtol=1e-5, atol=0)
        files.append(part.counts(int((is_known & ~differs).sum()), int(differs.sum())))
        if differs.any():
            at = row, column = tuple(np.argwhere(differs)[0])
            example = (
                f"{quoted(part.cells.index[row])} on {quoted(part.cells.columns[column])} "
                f"({new[at]:.6g} in {quoted(PurePosixPath(part.name).name)}, {old[at]:.6g} before it)"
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
