"""The columns that a tool's reader found, and the benchmark table that is made of them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes, sentences
from paretoscope.core.phrases import listed, named, quoted
from paretoscope.core.tables.files import MAX_COLUMNS, check_shape
from paretoscope.core.tables.questions import columns_question
from paretoscope.core.tables.table import BenchmarkTable, Column, Reading
from paretoscope.core.tables.vocabulary import read_hint


@dataclass(frozen=True)
class Measure:
    """What a column holds.

    `higher` is the direction if the tool states it, and `guess` the one to take if neither the tool
    nor the name of the `metric` does. `left_out` says why the column is no benchmark by default.
    A `unit` of None is told from the metric and the values.
    """

    metric: str = ""
    higher: bool | None = None
    role: str = "benchmark"
    left_out: str = ""
    unit: str | None = None
    guess: bool = True


SETTING = Measure(role="other", left_out="a setting", unit="")
SECONDS = Measure(higher=False, role="cost", left_out="a cost or speed", unit="seconds")
PART = "part of a group that is counted"
AVERAGE = "an average or total"
SPARSE = "mostly empty"


@dataclass(eq=False)
class Report:
    """The `scores` and `errors` of a tool's files, by column and then by model."""

    tool: str
    form: str = "json"
    measures: dict[str, Measure] = field(default_factory=dict)
    scores: dict[str, dict[str, float] | pd.Series] = field(default_factory=dict)
    errors: dict[str, dict[str, float] | pd.Series] = field(default_factory=dict)
    run_times: dict[str, float] = field(default_factory=dict)
    details: pd.DataFrame = field(default_factory=pd.DataFrame)
    notes: Notes = field(default_factory=Notes)


# What a metric's name says, where its file does not.

_HIGHER = re.compile(
    r"(\w+_)?(acc|exact_match|p?q?em|extractive_match)(_\w+)?|mc[12]|\w+_mc[12]|(maj|pass|avg)@.*"
    r"|\w*pass_at_\w+|math_verify|chrf\S*|\w+_average"
)
_MAX_GRADE = 10
_OUT_OF_100 = re.compile(r"bleu(_max)?|chrf\S*|ter")


@lru_cache(maxsize=1_000)
def direction_of(metric: str) -> bool | None:
    """Whether higher is better, going by the name of the `metric`, or None if that does not tell.

    >>> direction_of("qem"), direction_of("mean, wer"), direction_of("mean, knack")
    (True, False, None)
    """
    pieces = [piece.strip().lower() for piece in re.split("[,:]", metric)[:2]]
    ways = [True if _HIGHER.fullmatch(piece) else read_hint(piece).higher for piece in pieces]
    return False if False in ways else True if True in ways else None


def _unit_of(metric: str, values: Floats) -> str:
    """The unit of a score, from the name of its `metric` and the range of its `values`."""
    stem = re.split("[,:]", metric, maxsplit=1)[0].strip()
    if unit := read_hint(stem).unit:
        return unit
    low, high = np.nanmin(values), np.nanmax(values)
    if low < 0 or high > 100:
        return ""
    if _OUT_OF_100.fullmatch(stem.lower()) or (
        high > _MAX_GRADE and direction_of(metric) is not None
    ):
        return "percent"
    return "fraction" if high <= 1 else ""


# Make a benchmark table of what a tool's reader found.


def sparse_among(counts: Mapping[str, int]) -> list[str]:
    """The columns whose `counts` of scores are under half of the fullest one's."""
    fullest = max(counts.values(), default=0)
    return [name for name, n in counts.items() if 2 * n < fullest]


def table_of(report: Report) -> BenchmarkTable:
    """The table of `report`, with a question about the directions that nothing states."""
    scores = _scores(report)
    measures = {name: report.measures[name] for name in scores.columns}
    reasons = {name: measure.left_out for name, measure in measures.items()}
    if all(reasons.values()):
        reasons |= {n: "" for n, m in measures.items() if m.role in ("benchmark", "average")}
    counts = zip(reasons, scores.count().tolist(), strict=True)
    reasons |= dict.fromkeys(sparse_among({n: k for n, k in counts if not reasons[n]}), SPARSE)
    benchmarks = [name for name, reason in reasons.items() if not reason]
    if not benchmarks:
        doubts = sentences(note for note in report.notes if note.doubt and not note.options)
        cause = " ".join([f"This output of {report.tool} holds no scores.", *doubts])
        raise InputError(f"{cause} Give the results of a run that finished and was scored.")
    # A model whose only scores are of another run, as with other shots, stays for the question on it.
    decisive = [*benchmarks, *(n for n, m in measures.items() if reasons[n] == SPARSE and m.metric)]
    scores = scores[scores[decisive].notna().any(axis=1)].dropna(axis=1, how="all")
    higher, columns = {}, {}
    for name, values in zip(scores.columns, scores.to_numpy().T, strict=True):
        measure = measures[name]
        metric = measure.metric or name
        known, ground = measure.higher, f"stated by {report.tool}"
        if known is None:
            known, ground = direction_of(metric), f"the metric is {quoted(metric)}"
        higher[name] = measure.guess if known is None else known
        columns[name] = Column(
            role=measure.role,
            reason=reasons[name] or "a score",
            direction_reason="assumed" if known is None else ground,
            direction_assumed=known is None,
            unit=_unit_of(metric, values) if measure.unit is None else measure.unit,
            metric=measure.metric,
        )
    assumed = [name for name in benchmarks if columns[name].direction_assumed]
    notes = Notes([columns_question(assumed, benchmarks, higher)] if assumed else [])
    notes.add("tool", f"Read as the output of {report.tool}.")
    if lower := [name for name in benchmarks if not higher[name] and name not in assumed]:
        notes.add("direction", f"Lower is better in {named(lower)}.", lower)
    errors = {name: report.errors[name] for name in scores.columns if name in report.errors}
    frame = pd.DataFrame(errors, dtype=float).reindex(scores.index)
    return BenchmarkTable(
        scores=scores,
        higher_is_better=higher,
        benchmarks=benchmarks,
        note_records=[*notes, *report.notes, *_column_notes(columns, set(benchmarks))],
        columns=columns,
        details=report.details.reindex(scores.index),
        reading=Reading(form=report.form, tool=report.tool),
        errors=frame.where((frame >= 0) & scores[frame.columns].notna()),
        run_times=report.run_times,
    )


def _scores(report: Report) -> pd.DataFrame:
    """The finite scores, without empty columns. Past the limit, unchosen columns give way."""
    names = list(report.scores)
    if len(names) > MAX_COLUMNS:
        measures = report.measures
        names = [n for n in names if not measures[n].left_out or measures[n].role == "size"]
        report.notes.add("roles", "There are so many columns that only the benchmarks were kept.")
    check_shape(max((len(report.scores[name]) for name in names), default=0), len(names))
    scores = pd.DataFrame({name: report.scores[name] for name in names}, dtype=float)
    return scores.where(np.isfinite(scores)).dropna(axis=1, how="all")


def _column_notes(columns: Mapping[str, Column], chosen: set[str]) -> Notes:
    metrics: dict[str, list[str]] = {}
    left_out: dict[str, list[str]] = {}
    for name, column in columns.items():
        if name not in chosen:
            left_out.setdefault(column.reason, []).append(name)
        elif column.metric not in name:
            metrics.setdefault(column.metric, []).append(name)
    notes = Notes()
    if metrics:
        uses = [f"{quoted(metric)} for {named(ns, limit=2)}" for metric, ns in metrics.items()]
        notes.add("metric", f"The scores are {listed(uses)}.")
    if left_out:
        groups = (f"{named(names, limit=3)} ({reason})" for reason, names in left_out.items())
        notes.add("roles", f"Not counted as benchmarks: {'; '.join(groups)}.")
    return notes
