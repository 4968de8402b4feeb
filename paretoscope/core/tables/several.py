"""Read each of several files, and leave out those of a folder or an archive that are no tables."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import listed, named

from .formats import File
from .join import Matches, Part, join_tables, short_labels
from .layout import TaskHeader, is_known_benchmark, task_strength
from .table import BenchmarkTable
from .tools import repeats_in_suites

Input = File | pd.DataFrame | BenchmarkTable
_MAX_REASONS = 2
_SAMPLE_ROWS = 20


def read_several(
    inputs: Sequence[Input],
    read: Callable[[File | pd.DataFrame, bool], BenchmarkTable],
    matches: Matches | None,
) -> BenchmarkTable:
    """Join the tables of the `inputs`. `read(input, with_options)` reads one of them.

    The user's options are for the first input, and for all that were found in a folder or an archive.
    """
    labels = short_labels([one.name if isinstance(one, File) else "" for one in inputs])
    parts, found, refused = [], {}, {}
    for at, (label, one) in enumerate(zip(labels, inputs, strict=True)):
        is_found = isinstance(one, File) and one.is_found
        try:
            table = one if isinstance(one, BenchmarkTable) else read(one, at == 0 or is_found)
        except InputError as error:
            if not is_found:
                raise InputError(f"{label}: {error}") from None
            refused[label] = error
            continue
        if _has_tasks_for_rows(table):
            table = read(table.scores.T.rename_axis("model"), False)
        parts.append(Part(label, table))
        if isinstance(one, File) and is_found:
            found[parts[-1]] = one.path

    # Beside a tool's results, other JSON and text files are its settings and its logs.
    has_tool = any(part.table.reading.tool for part in found)
    extras = [
        part
        for part in parts
        if has_tool
        and part in found
        and not part.table.reading.tool
        and not _is_for_tables(part.label)
    ]
    repeats = repeats_in_suites({path: part.table for part, path in found.items()})
    parts = [part for part in parts if part not in extras and found.get(part) not in repeats]
    reasons = [f"{label}: {error}" for label, error in list(refused.items())[:_MAX_REASONS]]
    if not parts:
        raise InputError(f"None of the files holds a table. {' '.join(reasons)}")

    table = join_tables(parts, matches) if len(parts) > 1 or matches else parts[0].table
    notes = Notes()
    if labels := [part.label for part in extras]:
        notes.add("skipped-files", f"Left out, as no tool's results: {named(labels)}.", labels)
    if repeats:
        used = listed(sorted({f"groups/{path.name}" for path in repeats.values()}))
        notes.doubt(
            "skipped-files",
            f"A HELM suite holds each run several times, so only {used} was read. "
            "For other scenarios, give the files of their groups.",
        )
    if refused:
        left_out = (
            f"Left out, since no table could be read from them: {listed(list(refused), limit=3)}."
        )
        notes.doubt("skipped-files", " ".join([left_out, *reasons]), refused)
    return replace(table, note_records=[*notes, *table.note_records])


def _has_tasks_for_rows(table: BenchmarkTable) -> bool:
    """Whether a single column of scores is one model's, which only its company shows."""
    if table.scores.shape[1] > 1 or table.reading.tool or table.reading.layout != "wide":
        return False
    is_task_header = task_strength(table.model_column) is TaskHeader.CLEAR
    return is_task_header or any(map(is_known_benchmark, table.scores.index[:_SAMPLE_ROWS]))


def _is_for_tables(name: str) -> bool:
    return name.lower().endswith((".csv", ".tsv", ".xlsx"))
