"""Merge the results of several files: a file a model, a file a task, or a file a round."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import count, named, quoted
from paretoscope.core.tables.tools import UNNAMED

from .part import Part
from .reshape import check_pairs
from .results import name_key

# A later round may correct a few results. Files that differ in more are about different items.
_MAX_CORRECTED_SHARE = 0.2
_ROUND_WORDS = re.compile(
    r"round|run|seed|repeat|plan|table|copy|old|new|final|fixed|v(?=\d)|[\W\d_]"
)


@dataclass(frozen=True, eq=False)
class _Overlay:
    """The `cells` of files laid over each other, and the counts of results that met another.

    `example` is a conflict: its model, its item and the file that prevailed.
    """

    cells: pd.DataFrame
    n_repeats: int
    n_conflicts: int
    example: tuple[str, str, str]


def merged(parts: Sequence[Part]) -> Part:
    """One part with the results of all. Identical repeats count once, and in a conflict the last."""
    if len(parts) == 1:
        return parts[0]
    parts = _spelled_alike(parts)
    notes = Notes([Note("join", f"The results of {len(parts):,} files were merged.")])
    overlay = _overlay(parts)
    tasks = _task_names(parts)
    if (
        overlay.n_conflicts > max(1, _MAX_CORRECTED_SHARE * overlay.n_repeats)
        and len(set(tasks)) > 1
    ):
        parts = [_within(task, part) for task, part in zip(tasks, parts, strict=True)]
        overlay = _overlay(parts)
        notes.doubt(
            "tasks",
            "The files have different results for items of the same name, so they were read as "
            f"different tasks: {named(dict.fromkeys(tasks))}. If they are runs of one task, give only one.",
        )
    if overlay.n_conflicts:
        model, item, name = overlay.example
        if model == UNNAMED:
            raise InputError(
                "Several files have results on the same items, and nothing names their models. Put "
                "each in a folder called after its model, or give its results file with it."
            )
        notes.doubt(
            "reruns",
            f"The files disagree on {count(overlay.n_conflicts, 'result')}, and the later file was "
            f"used, such as {quoted(PurePosixPath(name).name)} for {quoted(model)} on {quoted(item)}. "
            "If they are different items, give them different names.",
        )
    if same := overlay.n_repeats - overlay.n_conflicts:
        notes.add("reruns", f"Results that a later file repeats were counted once: {same:,}.")
    first = next((part for part in parts if part.higher is not None), parts[0])
    if others := [p.name for p in parts if (p.higher is False) != (first.higher is False)]:
        way = "Lower" if first.higher is False else "Higher"
        notes.doubt(
            "direction",
            f"{way} was taken as better in all files, although "
            f"{quoted(PurePosixPath(others[0]).name)} suggests the opposite.",
        )
    return replace(
        first,
        cells=overlay.cells,
        notes=Notes(dict.fromkeys([*notes, *(note for part in parts for note in part.notes)])),
        listed_items=list(dict.fromkeys(item for part in parts for item in part.listed_items)),
        groupings=_groupings(parts),
        scorings=list(dict.fromkeys(name for part in parts for name in part.scorings)),
    )


def _spelled_alike(parts: Sequence[Part]) -> list[Part]:
    """Give a model the spelling of the first file that has it, if only case and spaces differ."""
    spellings: dict[str, str] = {}
    renamed = []
    for part in parts:
        names = [spellings.setdefault(name_key(name), name) for name in part.cells.index]
        is_distinct = len(set(names)) == len(names)
        renamed.append(replace(part, cells=part.cells.set_axis(names)) if is_distinct else part)
    return renamed


def _overlay(parts: Sequence[Part]) -> _Overlay:
    models = pd.Index(list(dict.fromkeys(name for part in parts for name in part.cells.index)))
    items = pd.Index(list(dict.fromkeys(item for part in parts for item in part.cells.columns)))
    check_pairs(len(models), len(items))
    values = np.full((len(models), len(items)), np.nan)
    n_repeats, n_conflicts, example = 0, 0, ("", "", "")
    for part in parts:
        block = np.ix_(models.get_indexer(part.cells.index), items.get_indexer(part.cells.columns))
        old, new = values[block], part.cells.to_numpy(np.float64)
        is_repeat = ~np.isnan(old) & ~np.isnan(new)
        # A template writes its numbers to fewer digits than a tool does.
        conflicts = np.argwhere(is_repeat & ~np.isclose(old, new, rtol=1e-5, atol=0))
        n_repeats += int(is_repeat.sum())
        n_conflicts += len(conflicts)
        if len(conflicts):
            row, column = conflicts[0]
            example = (part.cells.index[row], part.cells.columns[column], part.name)
        values[block] = np.where(np.isnan(new), old, new)
    return _Overlay(pd.DataFrame(values, models, items), n_repeats, n_conflicts, example)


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
