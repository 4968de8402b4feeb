"""The one place where a table's scores become risks: rows, columns, directions and scale."""

from collections.abc import Iterable
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import count, listed, named, suggestion
from paretoscope.core.tables import BenchmarkTable, share_a_unit

from .constraints import Allowance, Wishes, allowances, ruled_out
from .missing import lacking, left_out_note, remedy
from .record import Comparison
from .scaling import (
    UNSTATED_TOLERANCE,
    Scale,
    logged,
    resolve_scale,
    signed,
    to_risks,
    tolerance_steps,
)

# Sums and differences of scores below this size cannot overflow.
_LARGEST_SCORE = 1e150


def compare(
    table: BenchmarkTable,
    *,
    benchmarks: Iterable[str] | None = None,
    higher: Iterable[str] = (),
    lower: Iterable[str] = (),
    scale: str = "auto",
    wishes: Wishes | None = None,
) -> Comparison:
    """Choose the columns, apply their directions and put them on one scale.

    `benchmarks` defaults to the table's own choice. `higher` and `lower` name the columns whose
    guessed direction is to be overruled.
    """
    chosen = numeric_columns(table, table.benchmarks if benchmarks is None else benchmarks)
    if not chosen:
        raise InputError(f"No benchmark is chosen. Choose at least one of {_numeric(table)}.")
    overruled = _overruled(numeric_columns(table, higher), numeric_columns(table, lower))
    directions = tuple(bool(overruled.get(c, table.higher_is_better[c])) for c in chosen)
    wishes = wishes or Wishes()
    excluded, given = ruled_out(table, wishes), allowances(wishes, table)
    exempt = {name: excluded.pop(name) for name in wishes.keep if name in excluded}
    log = {
        *numeric_columns(table, wishes.log),
        *(c for c, each in given.items() if each.is_relative),
    }
    resolved = _scale_for(table, chosen, scale, given, log)

    names = table.scores.index.tolist()
    order = sorted(
        (row for row, name in enumerate(names) if name not in excluded), key=names.__getitem__
    )
    names = [names[row] for row in order]
    scores = table.scores[list(chosen)].to_numpy(dtype=np.float64)[order]
    missing = ~np.isfinite(scores)
    complete = ~missing.any(axis=1)
    if not complete.any():
        advice = remedy(chosen, missing) or "Choose other columns."
        raise InputError(f"No model has a score on every chosen benchmark. {advice}")
    scores = scores[complete]
    check_size(chosen, scores)
    log = set() if resolved == "rank" else log.intersection(chosen)
    losses = logged(signed(scores, directions), scores, chosen, log)
    if resolved == "tolerance":
        steps = tolerance_steps(losses, directions, [given.get(column) for column in chosen])
        risks = (losses - losses.min(axis=0)) / steps
    else:
        steps = np.ptp(losses, axis=0) if resolved == "range" else np.ones(len(chosen))
        risks = to_risks(losses, resolved)
    scores.flags.writeable = risks.flags.writeable = False

    left_out = lacking(names, chosen, missing)
    notes = _column_notes(table, chosen, scores, resolved, overruled)
    notes += [f"{name} is kept in, though {why}." for name, why in exempt.items()]
    notes += _wish_notes(wishes, chosen, excluded, given, log)
    for name in left_out.keys() & set(wishes.keep):
        raise InputError(
            f"“{name}” cannot be kept in: it has no score on {listed(left_out[name])}. "
            "Drop that column, or stop keeping the model."
        )
    if left_out:
        notes.insert(0, f"{left_out_note(table, left_out)} {remedy(chosen, missing)}".rstrip())
    kept = tuple(compress(names, complete))
    return Comparison(
        table,
        kept,
        chosen,
        directions,
        scores,
        risks,
        resolved,
        left_out,
        notes,
        wishes,
        excluded,
        dict(zip(chosen, steps.tolist(), strict=True)),
        frozenset(log),
    )


def _scale_for(
    table: BenchmarkTable,
    chosen: tuple[str, ...],
    scale: str,
    given: dict[str, Allowance],
    log: set[str],
) -> Scale:
    resolved = resolve_scale(table, chosen, scale)
    for column in log & {column for column, each in given.items() if not each.is_relative}:
        raise InputError(
            f"“{column}” is on a log scale, so give its tolerance in %, as in {column}=10%."
        )
    if given.keys() & set(chosen):
        if scale != "auto":
            raise InputError(
                f"Tolerances set t's unit themselves. Remove them, or the scale “{scale}”."
            )
        return "tolerance"
    if resolved != "raw" or log.isdisjoint(chosen):
        return resolved
    if scale == "raw":
        raise InputError(
            "A logarithm is not in the scores' own units. Scale by range, or give tolerances."
        )
    return "range"


def _wish_notes(
    wishes: Wishes,
    chosen: tuple[str, ...],
    excluded: dict[str, str],
    given: dict[str, Allowance],
    log: set[str],
) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for name, reason in excluded.items():
        by_reason.setdefault(reason, []).append(name)
    notes = [
        f"Not compared: {count(len(names), 'model')}, {reason} ({listed(names, limit=2)})."
        for reason, names in by_reason.items()
    ]
    unstated = [column for column in chosen if column not in given]
    if unstated and len(unstated) < len(chosen):
        notes.append(
            f"With none given, the tolerance of {listed(unstated, limit=3)} is "
            f"{UNSTATED_TOLERANCE:.0%} of the column's range."
        )
    if on_log := [column for column in chosen if column in log]:
        notes.append(f"On a log scale, where equal ratios count alike: {listed(on_log, limit=3)}.")
    if unused := [
        column for column in dict.fromkeys([*wishes.log, *given]) if column not in chosen
    ]:
        notes.append(
            f"The log scale or tolerance of {listed(unused)} has no effect: it is not compared."
        )
    return notes


def _numeric(table: BenchmarkTable) -> str:
    return named(table.scores.columns, limit=12)


def numeric_columns(table: BenchmarkTable, names: Iterable[str]) -> tuple[str, ...]:
    """The names without repeats, each checked to be a numeric column."""
    wanted = (names,) if isinstance(names, str) else tuple(dict.fromkeys(map(str, names)))
    for name in wanted:
        if name in table.scores.columns:
            continue
        if name == table.model_column or name in table.text_columns:
            raise InputError(f"The column “{name}” holds no scores. Choose from {_numeric(table)}.")
        hint = suggestion(name, table.scores.columns) or f" Choose from {_numeric(table)}."
        raise InputError(f"The table has no column “{name}”.{hint}")
    return wanted


def _overruled(higher: tuple[str, ...], lower: tuple[str, ...]) -> dict[str, bool]:
    for column in higher:
        if column in lower:
            raise InputError(f"“{column}” is set to both higher and lower is better. Keep one.")
    return dict.fromkeys(higher, True) | dict.fromkeys(lower, False)


def check_size(chosen: tuple[str, ...], scores: NDArray[np.float64]) -> None:
    for column in compress(chosen, np.abs(scores).max(axis=0) > _LARGEST_SCORE):
        raise InputError(
            f"The column “{column}” holds a number beyond {_LARGEST_SCORE:g}, too large to "
            "compare. Empty that cell, or drop the column."
        )


def _column_notes(
    table: BenchmarkTable,
    chosen: tuple[str, ...],
    scores: NDArray[np.float64],
    scale: Scale,
    overruled: dict[str, bool],
) -> list[str]:
    notes = []
    if scale == "raw" and len(chosen) > 1 and not share_a_unit(table, list(chosen)):
        notes.append(
            "The chosen columns do not seem to share a unit, so on the raw scale the one with the "
            "largest numbers decides. Scale by range to weigh them alike."
        )
    constant = list(compress(chosen, np.ptp(scores, axis=0) == 0))
    if constant and len(scores) > 1:
        notes.append(f"Every model has the same score on {listed(constant)}: no model gains there.")
    unused = [column for column in overruled if column not in chosen]
    if unused:
        notes.append(
            f"The direction set for {listed(unused)} has no effect: only the chosen benchmarks "
            "count."
        )
    return notes
