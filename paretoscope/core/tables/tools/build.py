"""Make a benchmark table of what a tool's reader found."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes, Option, sentences
from paretoscope.core.phrases import listed, named, quoted
from paretoscope.core.tables.columns import Column
from paretoscope.core.tables.formats import MAX_COLUMNS, MAX_MODELS
from paretoscope.core.tables.table import BenchmarkTable, Reading

from .metrics import direction_of, unit_of
from .report import Measure, Report

_MAX_SINGLE_REVERSALS = 4


def table_of(report: Report) -> BenchmarkTable:
    """The table of `report`, with a question about the directions that nothing states."""
    scores = _scores(report)
    measures = {name: report.measures[name] for name in scores.columns}
    benchmarks = [name for name, measure in measures.items() if not measure.left_out]
    benchmarks = benchmarks or [
        n for n, m in measures.items() if m.role in ("benchmark", "average")
    ]
    if not benchmarks:
        raise _no_scores(report)
    scores = scores[scores[benchmarks].notna().any(axis=1)]
    chosen = set(benchmarks)
    higher, columns = {}, {}
    for name, measure in measures.items():
        stated, reason = _direction(name, measure, report.tool)
        higher[name] = measure.guess if stated is None else stated
        unit = measure.unit
        columns[name] = Column(
            role=measure.role,
            reason="a score" if name in chosen else measure.left_out,
            direction_reason=reason,
            direction_assumed=stated is None,
            unit=unit_of(measure.metric or name, scores[name].dropna()) if unit is None else unit,
            metric=measure.metric,
        )
    unsure = {name: higher[name] for name in benchmarks if columns[name].direction_assumed}
    notes = Notes([_direction_question(unsure)] if unsure else [])
    notes.add("tool", f"The file was read as the output of {report.tool}.")
    errors = pd.DataFrame(report.errors, dtype=float).reindex_like(scores)
    return BenchmarkTable(
        scores=scores,
        higher_is_better=higher,
        benchmarks=benchmarks,
        note_records=[*notes, *report.notes, *_column_notes(columns, higher, chosen)],
        columns=columns,
        details=report.details.reindex(scores.index),
        reading=Reading(form=report.form, tool=report.tool),
        errors=errors.where((errors >= 0) & scores.notna()),
        run_times={
            model: time
            for model, time in report.run_times.items()
            if model in scores.index and not math.isnan(time)
        },
    )


def _scores(report: Report) -> pd.DataFrame:
    """The finite scores, without empty columns. Past the limit, unchosen columns give way."""
    names = list(report.scores)
    if len(names) > MAX_COLUMNS:
        names = [name for name in names if not report.measures[name].left_out]
        report.notes.add(
            "roles", "The file has so many columns that only its benchmarks were kept."
        )
    if len(names) > MAX_COLUMNS or any(len(report.scores[name]) > MAX_MODELS for name in names):
        raise InputError(
            f"The file has more than {MAX_COLUMNS:,} benchmarks or {MAX_MODELS:,} models; "
            "remove some."
        )
    if not names:
        raise _no_scores(report)
    columns = {name: pd.Series(report.scores[name], dtype=float) for name in names}
    scores = pd.concat(columns, axis=1, sort=False)
    return scores.where(np.isfinite(scores)).dropna(axis=1, how="all")


def _no_scores(report: Report) -> InputError:
    doubts = sentences(note for note in report.notes if note.doubt and not note.options)
    cause = " ".join([f"This output of {report.tool} holds no scores.", *doubts])
    return InputError(f"{cause} Give the results of a run that finished and was scored.")


def _direction(name: str, measure: Measure, tool: str) -> tuple[bool | None, str]:
    if measure.higher is not None:
        return measure.higher, f"stated by {tool}"
    metric = measure.metric or name
    higher = direction_of(metric)
    return higher, "assumed" if higher is None else f"the metric is {quoted(metric)}"


def _direction_question(taken: Mapping[str, bool]) -> Note:
    """One question about all the columns whose direction was `taken` on no firm ground."""

    def words(directions: Mapping[str, bool], verb: str) -> str:
        ways = {"higher": True, "lower": False}
        groups = {way: [n for n in directions if directions[n] is ways[way]] for way in ways}
        return ", and ".join(f"{way} {verb} in {named(ns)}" for way, ns in groups.items() if ns)

    def option(reverse: list[str]) -> Option:
        directions = {name: higher != (name in reverse) for name, higher in taken.items()}
        text = words(directions, "is better")
        if len(set(directions.values())) == 1:
            text = "higher is better" if directions[names[0]] else "lower is better"
        return Option(
            text[0].upper() + text[1:],
            higher=tuple(name for name in reverse if directions[name]),
            lower=tuple(name for name in reverse if not directions[name]),
        )

    names = list(taken)
    singles = [[name] for name in names] if 1 < len(names) <= _MAX_SINGLE_REVERSALS else []
    return Note(
        kind="direction",
        key=f"direction:{names[0]}",
        text=f"Is higher or lower better in {named(names)}?",
        doubt=f"The file does not say which way is better; {words(taken, 'was taken as better')}.",
        options=tuple(option(reverse) for reverse in [[], *singles, names]),
        subject=tuple(names),
    )


def _column_notes(
    columns: Mapping[str, Column], higher: Mapping[str, bool], chosen: set[str]
) -> Notes:
    metrics: dict[str, list[str]] = {}
    left_out: dict[str, list[str]] = {}
    lower = []
    for name, column in columns.items():
        if name not in chosen:
            left_out.setdefault(column.reason, []).append(name)
            continue
        if column.metric not in name:
            metrics.setdefault(column.metric, []).append(name)
        if not higher[name] and not column.direction_assumed:
            lower.append(name)
    notes = Notes()
    if metrics:
        uses = [f"{quoted(metric)} for {named(ns, limit=2)}" for metric, ns in metrics.items()]
        notes.add("metric", f"The scores are {listed(uses)}.")
    if lower:
        notes.add("direction", f"Lower is better in {named(lower)}.", lower)
    if left_out:
        groups = (f"{named(names, limit=3)} ({reason})" for reason, names in left_out.items())
        notes.add("roles", f"Not counted as benchmarks: {'; '.join(groups)}.")
    return notes
