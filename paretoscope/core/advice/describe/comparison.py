"""What was done to a table to compare its models: who is left out, and which choices count."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from paretoscope.core.notes import Note
from paretoscope.core.phrases import count, listed, named, quoted

if TYPE_CHECKING:
    from paretoscope.core.advice.comparison import ColumnsToDrop, Comparison, Exclusion
    from paretoscope.core.tables import BenchmarkTable

_MAX_NAMED = 30


def all_notes(comparison: Comparison, *, held_out: Collection[str] = ()) -> list[Note]:
    """The reader's guesses, which of them were overruled, and the comparison's own notes.

    `held_out` are further columns in use, so that a direction set for one of them has an effect.
    """
    changes = [
        f"{'higher' if higher else 'lower'} is better in “{column}”"
        for column, higher in comparison.changed_directions.items()
    ]
    if set(comparison.benchmarks) != set(comparison.table.benchmarks):
        changes.insert(0, f"the benchmarks are {named(comparison.benchmarks)}")
    overruled = [f"As asked, in place of the guess: {'; '.join(changes)}."] if changes else []
    own = [*overruled, *notes(comparison, held_out=held_out)]
    return [*comparison.reading_notes, *(Note("comparison", text) for text in own)]


def notes(comparison: Comparison, *, held_out: Collection[str] = ()) -> list[str]:
    """The models that are left out, the estimates, and then `choice_notes`."""
    absent = [left_out(comparison)] if comparison.left_out else []
    if comparison.is_estimated.any():
        absent.append(estimates(comparison))
    return absent + choice_notes(comparison, held_out=held_out)


def choice_notes(comparison: Comparison, *, held_out: Collection[str] = ()) -> list[str]:
    """What the chosen columns, directions and constraints did, or failed to do."""
    return _column_notes(comparison, held_out) + _model_notes(comparison) + _scale_notes(comparison)


def left_out(comparison: Comparison) -> str:
    """Name the models that lack a score. Unreadable cells come first, since they can be mended."""
    table, lacking = comparison.table, comparison.left_out
    damaged = {name for name, column in table.unreadable if column in lacking.get(name, ())}
    names = sorted(lacking, key=lambda name: name not in damaged)
    by_reason: dict[str, list[str]] = {}
    for name in islice(names, _MAX_NAMED):
        by_reason.setdefault(missing_cells(table, name, lacking[name]), []).append(name)
    shown = [f"{listed(group, limit=_MAX_NAMED)} ({why})" for why, group in by_reason.items()]
    if len(names) > _MAX_NAMED:
        shown.append(f"and {len(names) - _MAX_NAMED:,} more")
    verb = "is" if len(names) == 1 else "are"
    who = f"{count(len(names), 'model')} {verb} left out for lack of a score: {'; '.join(shown)}."
    return f"{who} {drop_columns(comparison.columns_to_drop)}".rstrip()


def estimates(comparison: Comparison) -> str:
    """How many scores were filled in."""
    n_cells = int(comparison.is_estimated.sum())
    n_models = int(comparison.is_estimated.any(axis=1).sum())
    return (
        f"{count(n_cells, 'missing score')} of {count(n_models, 'model')} "
        f"{'was' if n_cells == 1 else 'were'} estimated from the other scores."
    )


def noise_source(comparison: Comparison) -> str:
    """What makes the scores uncertain."""
    if not comparison.is_estimated.any():
        return "the error bars"
    return "the error bars and estimates" if comparison.has_error_bars else "the estimates"


def missing_cells(table: BenchmarkTable, name: str, columns: Sequence[str]) -> str:
    """What one model lacks, quoting each cell that held something other than a number."""
    unreadable = [
        f"{column} reads “{table.unreadable[name, column]}”"
        for column in columns
        if (name, column) in table.unreadable
    ]
    empty = [column for column in columns if (name, column) not in table.unreadable]
    parts = [listed(unreadable, limit=3)] if unreadable else []
    if empty:
        parts.append(f"no score on {listed(empty, limit=3)}")
    return "; ".join(parts)


def drop_columns(to_drop: ColumnsToDrop | None) -> str:
    """The advice to drop some columns, or "" if that cannot help."""
    if to_drop is None:
        return ""
    noun = "column" if len(to_drop.columns) == 1 else "columns"
    columns = listed([f"“{column}”" for column in to_drop.columns], limit=10)
    return f"Drop the {noun} {columns} to bring back {count(to_drop.n_models, 'model')}."


def exclusion(why: Exclusion) -> str:
    """Why a model is not compared."""
    if not why.limit:
        return f"diverged on {why.column}" if why.column else "ruled out by name"
    if why.has_value:
        return f"outside the limit {why.limit}"
    return f"without a value for {why.column}, which has a limit"


def everywhere(benchmarks: tuple[str, ...]) -> str:
    """The phrase for "on all of them at once".

    >>> everywhere(("MMLU",)), everywhere(("a", "b")), everywhere(("a", "b", "c"))
    ('on MMLU', 'on both benchmarks', 'on all 3 benchmarks')
    """
    if len(benchmarks) == 1:
        return f"on {benchmarks[0]}"
    return (
        "on both benchmarks" if len(benchmarks) == 2 else f"on all {len(benchmarks):,} benchmarks"
    )


def _column_notes(comparison: Comparison, held_out: Collection[str]) -> list[str]:
    said = []
    if comparison.mixes_units:
        said.append(
            "The chosen columns do not seem to share a unit, so on the raw scale the one with the "
            "largest numbers decides. Scale by range to weigh them alike."
        )
    if constant := comparison.constant_benchmarks:
        said.append(f"The known scores on {listed(constant)} are equal: no model gains there.")
    in_use = {*comparison.benchmarks, *held_out}
    if unused := [column for column in comparison.given_directions if column not in in_use]:
        said.append(
            f"The direction set for {listed(unused)} has no effect: only the chosen benchmarks "
            "count. To compare on more columns, choose them as benchmarks."
        )
    return said


def _model_notes(comparison: Comparison) -> list[str]:
    said = [
        f"{name} is kept in, though {exclusion(why)}." for name, why in comparison.exempt.items()
    ]
    by_reason: dict[str, list[str]] = {}
    for name, reason in comparison.ruled_out.items():
        by_reason.setdefault(reason, []).append(name)
    return said + [
        f"Not compared: {count(len(names), 'model')}, {reason} ({listed(names, limit=2)})."
        for reason, names in by_reason.items()
    ]


def _scale_notes(comparison: Comparison) -> list[str]:
    said, chosen = [], comparison.benchmarks
    if beyond := [f"{quoted(m)} on {quoted(b)}" for m, b in comparison.beyond_range.items()]:
        said.append(
            "A score far behind the others does not set its benchmark's range, since it would flatten "
            f"their differences: {listed(beyond, limit=3)}. Such a model is still compared."
        )
    if defaults := comparison.default_tolerances:
        said.append(
            f"With none given, the tolerance of {listed(list(defaults), limit=3)} is "
            f"{max(defaults.values()):.0%} of the column's range."
        )
    if on_log := [column for column in chosen if column in comparison.logged]:
        said.append(f"On a log scale, where equal ratios count alike: {listed(on_log, limit=3)}.")
    scaled = dict.fromkeys([*comparison.constraints.log, *comparison.tolerances])
    if unused := [column for column in scaled if column not in chosen]:
        said.append(
            f"The log scale or tolerance of {listed(unused)} has no effect: it is not compared."
        )
    return said
