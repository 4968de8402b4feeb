"""What an evaluation tool's files say about each model and task, and how they become one table.

The files are pooled before any column is chosen, so that all models are compared on one metric.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

import numpy as np

from paretoscope.core.notes import Edit, Note, Notes, Option
from paretoscope.core.phrases import count, listed, named, number, quoted

from .report import AVERAGE, PART, Measure, Report

PARAMETERS = "parameters (B)"
RIVAL = "the same answers, counted in another way"
GIVEN_LATER = "the file that was given later"
SAME_RUN = 0.002
"""Two scores that agree to this share are one run, written with different rounding."""
FAILED = 1e300
"""Stands among the results on single items for an attempt that ended in an error."""


class Score(NamedTuple):
    """A value of one `metric`, whose name has all that defines it, as in "acc, 5-shot".

    `higher` is the direction, if the file states it. `is_rival` marks the main metric under another
    rule for taking or counting the answers.
    """

    metric: str
    value: float
    error: float = math.nan
    higher: bool | None = None
    unit: str | None = None
    is_rival: bool = False


@dataclass(eq=False, slots=True)
class Result:
    """A model's `scores` on a task, the main one first.

    `group` is the task that stands for this one among others. `n_items`, and the `version` of the
    task, should be the same for all models. `settings` tell two runs of one model apart, and `time`
    says which is later. `problem` is a doubt to raise if the result is used.
    """

    model: str
    task: str
    scores: Sequence[Score]
    group: str = ""
    is_average: bool = False
    n_items: float = math.nan
    version: str = ""
    settings: Mapping[str, str] = field(default_factory=dict)
    time: float = math.nan
    is_limited: bool = False
    problem: str = ""
    file: str = ""


@dataclass(eq=False)
class Run:
    """The `results` in one file of a `tool`, and the number of `parameters` of its models."""

    tool: str
    results: list[Result] = field(default_factory=list)
    form: str = "json"
    parameters: dict[str, float] = field(default_factory=dict)
    notes: Notes = field(default_factory=Notes)


ItemScores = dict[tuple[str, str], list[tuple[str, str, float]]]
"""Triples of a model, an item and a result, by the metric and the filter that took the answers."""


@dataclass(eq=False)
class ItemLog:
    """A tool's `results` on the items of one `task`. Those of the main metric and filter come first.

    `higher` has the directions that are stated, by metric.
    """

    tool: str
    task: str
    results: ItemScores
    form: str = "json"
    higher: Mapping[str, bool | None] = field(default_factory=dict)
    notes: Notes = field(default_factory=Notes)


def metric_name(metric: str, filter_name: str = "", shots: float = 0) -> str:
    """All that must agree for two scores of a task to be comparable.

    >>> metric_name("acc", "none", 0), metric_name("exact_match", "strict-match", 5)
    ('acc', 'exact_match, strict-match, 5-shot')
    """
    if filter_name not in ("", "none"):
        metric += f", {filter_name}"
    return f"{metric}, {shots:g}-shot" if shots > 0 else metric


def count_errors(result: Result, n_errors: int, n_all: int, worst: float = 0) -> None:
    """Give the `worst` score to the attempts that ended in an error, which the main score left out."""
    main, *others = result.scores
    n = n_all - n_errors
    mean = (n * main.value + n_errors * worst) / n_all
    squares = n * ((n - 1) * main.error * main.error + main.value**2) + n_errors * worst**2
    error = math.sqrt(max(squares / n_all - mean**2, 0) / max(n_all - 1, 1))
    finished = main._replace(metric=f"{main.metric}, finished only", is_rival=True)
    result.scores = [main._replace(value=mean, error=error), finished, *others]
    result.problem = (
        f"{quoted(result.model)} ended in an error on {n_errors:,} of {n_all:,} samples of "
        f"{quoted(result.task)}. They count as failures, which gives {number(mean)}; the other "
        f"{n:,} alone give {number(main.value)}."
    )


def run_of_means(log: ItemLog | None) -> Run | None:
    """Each model's mean over the items of `log`, with its standard error."""
    if log is None:
        return None
    values: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for scoring, triples in log.results.items():
        for model, _, value in triples:
            values[model][metric_name(*scoring)].append(value)
    run = Run(log.tool, form=log.form, notes=log.notes)
    run.notes.add("metric", "The file has results on single items, and each score is their mean.")
    for model, by_metric in values.items():
        metric, attempts = next(iter(by_metric.items()))
        scores = [_mean_score(*pair) for pair in by_metric.items()]
        result = Result(model, log.task or metric, scores, n_items=len(attempts))
        if n_errors := attempts.count(FAILED):
            count_errors(result, n_errors, len(attempts))
        run.results.append(result)
    return run


def _mean_score(metric: str, attempts: list[float]) -> Score:
    values = np.array([value for value in attempts if value != FAILED] or [0.0])
    with np.errstate(all="ignore"):
        error = values.std(ddof=1) / len(values) ** 0.5 if len(values) > 1 else math.nan
        return Score(metric, float(values.mean()), float(error))


# Pool the runs of one tool.

_MAX_NAMED = 3
# Numbers of items that agree to this share are one set of items, less a few.
_SAME_SIZE = 0.02
_SHARE = re.compile(r"(acc\w*|exact_match|q?em|main_score|pass[^,]*)(,.*)?")

_Cells = dict[str, tuple[Score, Result]]
"""Each model's score on one metric of a task, with the result that it came from."""


def pooled(runs: Sequence[Run]) -> Report:
    """One report of all the `runs`, with a column for each task and metric."""
    notes = Notes(note for run in runs for note in run.notes)
    report = Report(runs[0].tool, runs[0].form)
    results = [result for run in runs for result in run.results]
    sizes = {model: n / 1e9 for run in runs for model, n in run.parameters.items() if n > 0}
    for result, name in _names_of_variants(results).items():
        sizes[name] = sizes.get(result.model, math.nan)
        result.model = name
    _as_fractions(results, notes)
    tasks = _latest(results, notes)
    left_out = _left_out(results)
    counted: dict[str, _Cells] = {}
    for task, metrics in tasks.items():
        for column, metric, reason in _columns(task, metrics, notes):
            cells, reason = metrics[metric], reason or left_out.get(task, "")
            first, _ = next(iter(cells.values()))
            higher = next((s.higher for s, _ in cells.values() if s.higher is not None), None)
            role = "average" if left_out.get(task) == AVERAGE else "benchmark"
            report.measures[column] = Measure(metric, higher, role, reason, first.unit)
            report.scores[column] = {model: score.value for model, (score, _) in cells.items()}
            report.errors[column] = {model: score.error for model, (score, _) in cells.items()}
            counted |= {} if reason else {column: cells}
    report.measures[PARAMETERS] = Measure("", False, "size", "a size", "parameters")
    report.scores[PARAMETERS] = sizes
    used = dict.fromkeys(result for cells in counted.values() for _, result in cells.values())
    report.run_times = {result.model: result.time for result in used if result.time > 0}
    scored = {(result.model, result.task) for result in used}
    _note_problems([*used, *(r for r in results if (r.model, r.task) not in scored)], notes)
    report.notes += dict.fromkeys([*notes, *_unlike_questions(counted)])
    return report


def _names_of_variants(results: Sequence[Result]) -> dict[Result, str]:
    """Where a model ran one task under different settings, a name that has them for each result."""
    values: dict[tuple[str, str], list[Mapping[str, str]]] = defaultdict(list)
    for result in results:
        values[result.model, result.task].append(result.settings)
    differing: dict[str, set[str]] = defaultdict(set)
    for (model, _), several in values.items():
        if len(several) > 1:
            pairs = {pair for settings in several for pair in settings.items() if pair[1]}
            differing[model] |= {key for key, n in Counter(k for k, _ in pairs).items() if n > 1}
    names = {}
    for result in results:
        keys = sorted(differing.get(result.model, ()))
        if told := [f"{key}={result.settings[key]}" for key in keys if result.settings.get(key)]:
            names[result] = f"{result.model} ({', '.join(told)})"
    return names


def _as_fractions(results: Sequence[Result], notes: Notes) -> None:
    """Divide by 100 the scores of a model that has percentages where other models have fractions."""
    shares = [r for r in results if r.scores and r.scores[0].unit != "percent"]
    shares = [r for r in shares if _SHARE.fullmatch(r.scores[0].metric)]
    in_fractions = {r.task for r in shares if 0 < r.scores[0].value <= 1 or r.scores[0].unit}
    is_over: dict[str, dict[Result, bool]] = defaultdict(dict)
    for result in shares:
        if result.task in in_fractions:
            is_over[result.model][result] = 1.001 < abs(result.scores[0].value) <= 100
    models = [model for model, own in is_over.items() if any(own.values())]
    for own in (is_over[model] for model in models):
        # Among percentages, 0.8 is a percentage too.
        for result in own if fmean(own.values()) > 0.75 else filter(own.get, own):
            result.scores = [
                s._replace(value=round(s.value / 100, 12), error=s.error / 100)
                if _SHARE.fullmatch(s.metric)
                else s
                for s in result.scores
            ]
    if models:
        text = f"Scores of {named(models)} were divided by 100, since that metric runs from 0 to 1."
        notes.doubt("scale", text, models)


def _latest(results: Sequence[Result], notes: Notes) -> dict[str, dict[str, _Cells]]:
    """The cells by task and metric. Of two runs the one on more items counts, or else the later."""
    tasks: dict[str, dict[str, _Cells]] = defaultdict(lambda: defaultdict(dict))
    reruns: dict[str, str] = {}
    for result in results:
        for at, score in enumerate(result.scores):
            cells, new = tasks[result.task][score.metric], (score, result)
            if (old := cells.setdefault(result.model, new)) is new:
                continue
            leads = {
                "the run on more items": result.n_items - old[1].n_items,
                "the run without a limit": old[1].is_limited - result.is_limited,
                "the later run": result.time - old[1].time,
            }
            why = next((why for why, lead in leads.items() if abs(lead) > 0), GIVEN_LATER)
            pair = [old, new] if leads.get(why, 0) < 0 else [new, old]
            cells[result.model] = pair[0]
            is_same = math.isclose(old[0].value, score.value, rel_tol=SAME_RUN)
            if not (at or result.group or is_same):
                used, dropped = ((run.file, own.value) for own, run in pair)
                reruns[result.model] = two_runs(result.model, result.task, why, used, dropped)
    note_each("reruns", reruns, "two runs", notes)
    return tasks


def two_runs(
    model: str, task: str, why: str, used: tuple[str, float], dropped: tuple[str, float]
) -> str:
    """Say `why` one of a model's runs was used. Each is given by its file and its score on a `task`."""
    return (
        f"{quoted(model)} has two runs. {used[0]} was used, as {why}: on {quoted(task)} it has "
        f"{number(used[1], 4)}, where {dropped[0]} has {number(dropped[1], 4)}."
    )


def note_each(kind: str, by_model: Mapping[str, str], what: str, notes: Notes) -> None:
    """Add the doubts about the first few models, and one that says `what` the rest had."""
    for model in list(by_model)[:_MAX_NAMED]:
        notes.doubt(kind, by_model[model], [model])
    if more := list(by_model)[_MAX_NAMED:]:
        notes.doubt(kind, f"There were also {what} of {named(more)}.", more)


def _left_out(results: Sequence[Result]) -> dict[str, str]:
    """Why a task is no benchmark. A group stands for its parts, unless more models have those."""
    models: dict[str, set[str]] = defaultdict(set)
    parts: dict[str, set[str]] = defaultdict(set)
    for result in results:
        if result.scores:
            models[result.task].add(result.model)
        if result.group:
            parts[result.group].add(result.task)
    reasons = {result.task: AVERAGE for result in results if result.is_average}
    for group, tasks in parts.items():
        if all(len(models[task]) > len(models[group]) for task in tasks):
            reasons[group] = AVERAGE
        else:
            reasons |= dict.fromkeys(tasks, PART)
    return reasons


def _columns(
    task: str, metrics: Mapping[str, _Cells], notes: Notes
) -> Iterable[tuple[str, str, str]]:
    """The name and the metric of each column of a `task`, and why it is no benchmark."""
    mains = {
        metric: [result for score, result in cells.values() if score is result.scores[0]]
        for metric, cells in metrics.items()
    }
    main = max(metrics, key=lambda metric: (len(metrics[metric]), len(mains[metric])))
    usual = max(mains, key=lambda metric: len(mains[metric]))
    if metrics[usual].keys() < metrics[main].keys():
        lacking = named(model for model in metrics[main] if model not in metrics[usual])
        said = f"There is no {quoted(usual)} for {lacking}, so all are compared on {quoted(main)}."
        notes.doubt("metric", said)
    yield task, main, ""
    for metric, cells in metrics.items():
        scores = [score for score, _ in cells.values()]
        if any(all(s.metric != main for s in result.scores) for result in mains[metric]):
            yield f"{task} ({metric})", metric, ""  # Another run, as with other shots.
        elif metric != main and (len(scores) == 1 or any(score.value for score in scores)):
            is_rival = scores[0].is_rival and metric.split(",")[0] == main.split(",")[0]
            yield f"{task} ({metric})", metric, RIVAL if is_rival else "not the task's main metric"


def _note_problems(results: Sequence[Result], notes: Notes) -> None:
    problems = {result.model: result.problem for result in results if result.problem}
    note_each("unfinished", problems, "errors in the runs", notes)
    if limited := list(dict.fromkeys(result.model for result in results if result.is_limited)):
        text = (
            f"The run of {named(limited)} had a limit, so its scores may rest on only a few items."
        )
        notes.doubt("unfinished", text, limited)


def _unlike_questions(counted: Mapping[str, _Cells]) -> Iterable[Note]:
    """Ask about the benchmarks on which the models ran other items, or another version of the task."""
    sizes, versions = {}, {}
    for column, cells in counted.items():
        results = [result for _, result in cells.values()]
        most = max((result.n_items for result in results if result.n_items > 0), default=0)
        if odd := [result for result in results if result.n_items < (1 - _SAME_SIZE) * most]:
            told = f"ran {count(int(odd[0].n_items), 'item')}, where others ran {int(most):,}"
            sizes[column] = odd, told
        uses = Counter(result.version for result in results if result.version)
        if len(uses) > 1:
            usual = uses.most_common(1)[0][0]
            odd = [result for result in results if result.version not in ("", usual)]
            told = f"ran version {quoted(odd[0].version)}, where others ran {quoted(usual)}"
            versions[column] = odd, told
    for key, found in {"items": sizes, "version": versions}.items():
        if not found:
            continue
        column, (odd, told) = next(iter(found.items()))
        cells_out = [Edit(r.model, name, "") for name, (own, _) in found.items() for r in own]
        finding = f"On {quoted(column)}, {quoted(odd[0].model)} {told}."
        if len(cells_out) > 1:
            others = [f"{quoted(cell.model)} on {quoted(cell.column)}" for cell in cells_out[1:]]
            finding += f" The like holds for {listed(others, limit=2)}."
        options = [
            Option("Compare them anyway"),
            Option("Treat as missing", edits=tuple(cells_out)),
        ]
        if len(found) < len(counted):
            options.append(Option(f"Leave out {named(found, limit=1)}", remove=tuple(found)))
        yield Note(
            kind="unlike",
            key=f"unlike {key}",
            text=f"{finding} Should such scores be compared?",
            doubt=f"{finding} The scores were compared as if they measured the same.",
            options=tuple(options),
            subject=tuple(found),
        )
