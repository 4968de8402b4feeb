"""What a tool's reader found in a file, and the benchmark table that is made of it."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes, Option, sentences
from paretoscope.core.phrases import listed, named, quoted
from paretoscope.core.tables.files import MAX_COLUMNS, MAX_MODELS
from paretoscope.core.tables.roles import Column
from paretoscope.core.tables.table import BenchmarkTable, Reading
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


@dataclass(frozen=True)
class Score:
    """One model's value on one metric of a task."""

    metric: str
    value: float
    error: float = math.nan
    higher: bool | None = None
    unit: str | None = None


SETTING = Measure(role="other", left_out="a setting", unit="")
SECONDS = Measure(higher=False, role="cost", left_out="a cost or speed", unit="seconds")
PART = "part of a group that is counted"
AVERAGE = "an average or total"


@dataclass(eq=False)
class Report:
    """The `scores` and `errors` of a file, by column and then by model, as a reader collects them."""

    tool: str
    form: str = "json"
    measures: dict[str, Measure] = field(default_factory=dict)
    scores: dict[str, dict[str, float] | pd.Series] = field(default_factory=dict)
    errors: dict[str, dict[str, float] | pd.Series] = field(default_factory=dict)
    run_times: dict[str, float] = field(default_factory=dict)
    details: pd.DataFrame = field(default_factory=pd.DataFrame)
    notes: Notes = field(default_factory=Notes)

    def add(
        self, model: str, column: str, measure: Measure, value: float, error: float = math.nan
    ) -> None:
        """Enter one `value`, with its standard `error`."""
        if self.measures.setdefault(column, measure).metric != measure.metric:
            column = f"{column} ({measure.metric})"
            self.measures.setdefault(column, measure)
        values = self.scores.setdefault(column, {})
        if values.get(model, value) != value and not math.isnan(value):
            self.notes.doubt(
                "reruns",
                f"The file has several results of {quoted(model)} on one task; the last was used.",
                [model],
            )
        values[model] = value
        self.errors.setdefault(column, {})[model] = error

    def add_column(self, column: str, measure: Measure, values: pd.Series) -> None:
        """Enter the `values` of all models."""
        self.measures[column], self.scores[column] = measure, values

    def add_task(
        self, model: str, task: str, scores: Sequence[Score], *, left_out: str = ""
    ) -> None:
        """Enter the `scores` of a task: the first under its name, and the rest as further columns."""
        role = "average" if left_out == AVERAGE else "benchmark"
        for at, score in enumerate(one for one in scores if not math.isnan(one.value)):
            column = f"{task} ({score.metric})" if at else task
            reason = "not the task's main metric" if at else left_out
            measure = Measure(score.metric, score.higher, role, reason, score.unit)
            self.add(model, column, measure, score.value, score.error)

    def add_limit(self, model: str) -> None:
        """Warn that the run of `model` was told to stop after some items."""
        self.notes.doubt(
            "unfinished",
            f"The run of {quoted(model)} had a limit, so its scores may rest on only a few items.",
            [model],
        )


@dataclass(frozen=True)
class ItemScore:
    """A model's result on one item, by one `metric`, after the `filter_name` that took its answer."""

    model: str
    item: str
    value: float
    metric: str
    filter_name: str = ""


@dataclass(frozen=True)
class ItemLog:
    """A tool's `results` on the items of one `task`. Those of the main metric and filter come first."""

    tool: str
    task: str
    results: list[ItemScore]
    form: str = "json"
    notes: Sequence[Note] = ()


# The metrics that evaluation tools share: which is a task's main one, and its direction and unit.

# A fixed order, so that a task's column holds the same metric in every file.
_MAIN_METRICS = (
    *("acc", "accuracy", "exact_match", "em", "qem", "extractive_match", "prompt_level_strict_acc"),
    *("pass@1", "pass_at_1", "acc_norm", "mc2", "truthfulqa_mc2", "f1", "mcc", "bleu", "bleu_acc"),
    *("word_perplexity", "perplexity", "ppl", "mean"),
)
_DIRECTIONS = {
    True: re.compile(
        r"(\w+_)?(acc|exact_match|p?q?em|extractive_match)(_\w+)?|mc[12]|\w+_mc[12]|(maj|pass|avg)@.*"
        r"|\w*pass_at_\d+|math_verify|mcc|chrf\S*|main_score|v_measure|map|mrr|ap|\w+_average|pass|r2"
    ),
    False: re.compile(r"\w*perplexity|ppl|bits_per_byte|bpb|ter|wer|cer|brier_score"),
}
_LOSS = re.compile(
    r"loss|bits_per_byte|(?<![a-z])(bpb|r?msl?e|mae|(squared|absolute)_error)(?![a-z])"
)
_MAX_GRADE = 10
_OUT_OF_100 = re.compile(r"bleu(_max)?|chrf\S*|ter")


def preference(metric: str) -> tuple[int, str]:
    """A key that sorts a task's metrics with the main one first.

    >>> sorted(["perplexity", "acc_norm", "acc"], key=preference)
    ['acc', 'acc_norm', 'perplexity']
    """
    stem = _stem(metric)
    return _MAIN_METRICS.index(stem) if stem in _MAIN_METRICS else len(_MAIN_METRICS), metric


def direction_of(metric: str) -> bool | None:
    """Whether higher is better, going by the name of the `metric`, or None if that does not tell."""
    stem = _stem(metric)
    known = (higher for higher, names in _DIRECTIONS.items() if names.fullmatch(stem))
    return next(known, read_hint(stem).higher)


def unit_of(metric: str, values: pd.Series) -> str:
    """The unit of a score, from the name of its `metric` and the range of its `values`."""
    stem = _stem(metric)
    if "perplexity" in stem or stem == "ppl":
        return "perplexity"
    if loss := _LOSS.search(stem):
        return loss[0]
    if values.between(0, 1).all() and not _OUT_OF_100.fullmatch(stem):
        return "fraction"
    is_like_percent = values.max() > _MAX_GRADE or _OUT_OF_100.fullmatch(stem)
    is_percent = is_like_percent and values.between(0, 100).all()
    return "percent" if is_percent and direction_of(stem) is not None else ""


def _stem(metric: str) -> str:
    """The metric without what qualifies it, such as a filter."""
    return re.split("[,:]", metric, maxsplit=1)[0].strip().lower()


# Make a benchmark table of what a tool's reader found.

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
