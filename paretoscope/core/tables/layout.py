"""Decide whether a table is wide, transposed or long, and which columns name its models.

There is one rule. The table is read in each layout, and the reading that explains most wins. A
reading explains the scores to which it gives a place of their own in a full table of models by
benchmarks, and the headers and labels that are like what it takes them for. A close second that finds
the models elsewhere is a question, and so is a column that may name either variants or benchmarks.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np
import pandas as pd

from paretoscope.core.defaults import LAYOUTS
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Option
from paretoscope.core.phrases import named, quoted

from .files import MAX_COLUMNS
from .frame import TypedFrame, find_column
from .grid import has_row_numbers
from .headers import is_about_rows, models_in_headers
from .labels import (
    MAX_LABEL_COLUMNS,
    SAMPLE_ROWS,
    combined,
    differs_within,
    distinct,
    first_labels,
    guess_name_column,
    has_no_decimals,
    label_columns,
    like_models,
    name_candidates,
    own_places,
    row_codes,
    variant_columns,
)
from .scales import are_round
from .vocabulary import (
    Evidence,
    announces,
    leaning,
    mentions,
    model_likeness,
    names_a_score,
    names_a_setting,
    names_only_a_quantity,
    naming_strength,
    read_hint,
)

_MAX_VALUE_COLUMNS = 100
# A full table counts 2, and so does a header such as "task" that is on the right side.
_MARGIN = 1.2
_CLEAR = 0.25  # With less evidence than this, a column is only guessed to name the models.
_MOSTLY = 0.6
_MAX_OPTIONS = 5
# Most tables are wide, so the others start this far behind.
_HANDICAPS = {"wide": 0.0, "transposed": 0.75, "long": 0.25}


@dataclass(frozen=True)
class Layout:
    """One of `LAYOUTS`, or None, with the headers above the models, the benchmarks and the values.

    In a long table, the later `models` and `tasks` tell apart rows that the first leave alike.
    """

    kind: str | None
    models: tuple[str, ...] = ()
    tasks: tuple[str, ...] = ()
    values: tuple[str, ...] = ()
    questions: tuple[Note, ...] = ()


def choose_layout(frame: TypedFrame, given: Layout, outcome: str | None = None) -> Layout:
    """Complete what is `given` of the layout. The column `outcome` says whether a run succeeded."""
    given = _checked(frame, given)
    # Where she marks the benchmarks and other labels differ within them, those name the models.
    has_models = any(
        leaning(h) == 1 or (leaning(h) >= 0 and differs_within(frame, given.tasks, h))
        for h in (name_candidates(frame) if given.tasks and not given.kind else ())
        if h not in given.tasks
    )
    is_possible = {
        "wide": not (given.tasks or given.values),
        "transposed": not (given.models or given.values or has_models),
        "long": True,
    }
    kinds = [kind for kind in LAYOUTS if is_possible[kind] and given.kind in (None, kind)]
    if not kinds:
        has_none = "benchmark column" if given.kind == "wide" else "model column"
        raise InputError(
            f"A {given.kind} table has no {has_none} and no value column; "
            "leave them out, or choose the layout “long”."
        )
    labels = [header for header in label_columns(frame) if header not in (*given.values, outcome)]
    readers = {"wide": _as_wide, "transposed": _as_transposed, "long": _as_long}
    tried = [readers[kind](frame, labels, given, outcome, len(kinds) == 1) for kind in kinds]
    (fit, best), *others = sorted(
        ((fit - _HANDICAPS[str(layout.kind)], layout) for fit, layout in filter(None, tried)),
        key=lambda reading: -reading[0],
    )
    # However well a table fills out, headers that name models outweigh a column that may not.
    is_vague = any(
        not naming_strength(h) and like_models(frame, h) < _MOSTLY for h in best.models[:1]
    )
    rivals = [
        layout
        for other, layout in others
        if other > fit - _MARGIN
        or (is_vague and layout.kind == "transposed" and _split(frame, layout.tasks))
    ]
    best = _with_crossed(frame, best, rivals, given, outcome)
    if given.models or len(kinds) == 1:
        return best
    return replace(
        best, questions=(*_models_question(frame, best, rivals, labels), *best.questions)
    )


def _models_question(
    frame: TypedFrame, best: Layout, rivals: list[Layout], labels: list[str]
) -> tuple[Note, ...]:
    """Ask which the models are, if `rivals` find them elsewhere, or nothing speaks for their column."""
    others = [
        (rival, "model_column", rival.models[0])
        if any(rival.models[:1])
        else (rival, "layout", str(rival.kind))
        for rival in rivals
    ]
    name = best.models[:1]
    is_alone = best.kind == "long" and distinct(row_codes(frame, best.models, filled=1)) == 1
    is_vague = name and like_models(frame, name[0]) < _CLEAR and own_places(frame, name) <= 1.5
    if name and (is_alone or is_vague):
        others += [
            (Layout(None, (header,)), "model_column", header)
            for header in labels
            if header not in (*frame.numbers, *name) and leaning(header) >= -0.6 * is_alone
            if first_labels(frame, header)[1:] and own_places(frame, [header]) <= 1.5
            if not mentions(header, "record")
        ]
    first = _models_of(frame, best)
    places = {_models_of(frame, layout): (keyword, value) for layout, keyword, value in others}
    places.pop(first, None)
    if not places:
        return ()
    second, (keyword, value) = next(iter(places.items()))
    doubt = (
        f"The models were taken from the {first}; if they are in the {second}, "
        f"choose the {keyword.replace('_', ' ')} {quoted(value)}."
    )
    options = [Option(f"The {place}", read_options=dict([how])) for place, how in places.items()]
    offered = (Option(f"The {first}"), *options[:_MAX_OPTIONS])
    return (Note("layout", "Where are the models that you choose from?", (), doubt, offered),)


def _models_of(frame: TypedFrame, layout: Layout) -> str:
    """Where the models of a `layout` are, with the first of their names."""
    if layout.kind == "transposed":
        headers, place = _score_headers(frame, layout.tasks), "headers"
        names = [model for model, _ in _split(frame, layout.tasks).values()]
        names = names or [header for header in headers if not mentions(header, "fact")] or headers
    elif layout.models:
        header = layout.models[0]
        names, place = first_labels(frame, header), f"column {quoted(header, limit=24)}"
        place = place if header else "first column"
    elif layout.kind == "wide" and _like_inputs(frame, first := frame.text.columns[0]):
        names, place = [f"{first}={cell}" for cell in first_labels(frame, first)], "rows"
    else:
        return "rows, which have no names" if layout.kind == "wide" else "whole table, as one model"
    shown = [quoted(name, limit=24) for name in dict.fromkeys(names)]
    return f"{place} ({', '.join(shown[:2] + ['…'] * (len(shown) > 2))})"


def _crossed(frame: TypedFrame, names: Sequence[str], skipped: list[str | None]) -> tuple[str, ...]:
    """The columns under whose labels most names have a row each, as under each size of input."""
    rows, found = row_codes(frame, names, filled=1), list[str]()
    if not 1 < distinct(rows) <= len(rows) / 2:
        return ()
    # Where each model has one row for each seed, whole numbers beside them were measured.
    seeds = row_codes(frame, [h for h in frame.label_headers if h.lower() == "seed"], filled=0)
    if distinct(rows, seeds) == len(rows) > distinct(seeds):
        skipped = [*skipped, *frame.numbers.columns]
    for header in frame.label_headers[:MAX_LABEL_COLUMNS]:
        if (
            has_no_decimals(frame, header)
            and header not in (*names, *skipped)
            and not announces(header, "repeat")
        ):
            own, n_names = row_codes(frame, [header], filled=0), distinct(rows)
            is_full = distinct(rows, own) >= 0.7 * n_names * distinct(own) > n_names
            is_score = header in frame.numbers and names_a_score(header)
            if is_full and not is_score:
                rows, found = combined(rows, own), [*found, header]
    rest = [h for h in frame.numbers.columns if h not in (*names, *found)] if found else []
    return tuple(found) if rest and not any(mentions(h, "benchmark") for h in rest) else ()


def _are_groups(frame: TypedFrame, headers: Sequence[str], layout: Layout) -> bool:
    """Whether these columns group a metric's results. A model's own settings would follow its name."""
    before = ["section", *takewhile(layout.models[0].__ne__, frame.text.columns)]
    are_groups = all(
        mentions(h, "circumstance") or (layout.kind == "wide" and h in before) for h in headers
    )
    return are_groups and any(_is_metric(frame, h) for h in frame.numbers.columns)


def _with_crossed(
    frame: TypedFrame, best: Layout, rivals: list[Layout], given: Layout, outcome: str | None
) -> Layout:
    """Ask about columns that split every model alike. Where only costs were measured, they are workloads."""

    def is_setting(header: str) -> bool:
        if frame.symbols.get(header) in ("M", "B") and not frame.unreadable:  # As in 7B.
            return True
        is_load = header in frame.numbers and is_timed and not mentions(header, "variant")
        is_named = names_a_setting(header) or read_hint(header).role == "other"
        return is_named and not is_load and not mentions(header, "workload")

    def only(header: str) -> Option:
        models = (*name, *(other for other in crossed if other != header))
        marks = {"model_column": models, "benchmark_column": (*best.tasks, header)}
        return Option(
            f"{quoted(header)} is a benchmark, and the rest a variant", read_options=marks
        )

    def asked(
        taken: Layout, headers: Sequence[str], other: dict[str, object], *more: Option
    ) -> Layout:
        labels = ["A variant of the model", "A benchmark"][:: -1 if "layout" in other else 1]
        subject = f"each value of {named(header or 'column 1' for header in headers)}"
        doubt = f"We took {subject} for {labels[0].lower()}, but it may be {labels[1].lower()}."
        options = Option(labels[0]), Option(labels[1], read_options=other), *more
        example = quoted(next(iter(first_labels(frame, headers[0])), ""), limit=24)
        key = "variants:second" * any(question.kind == "variants" for question in taken.questions)
        text = f"What is {subject}, such as {example}?"
        question = Note("variants", text, (), doubt, options, key)
        return replace(taken, questions=(question, *taken.questions))

    name = best.models[:1]
    if len(given.models) > 1 or not name:
        return best
    is_open, twins = given.kind is None, [rival for rival in rivals if rival.models[:1] == name]
    if best.kind == "long":
        are_shared = all(_is_shared(frame, name, header) for header in best.models[1:])
        crossed = best.models[1:] if are_shared and name[0] not in frame.numbers else ()
    else:
        crossed = _crossed(frame, name, [outcome])
    is_timed = bool(crossed) and _is_timed(frame)
    is_sweep = len(crossed) > 1 and all(header in frame.numbers for header in crossed)
    splitting = [header for header in crossed if not is_setting(header)]
    if best.kind == "wide" and splitting:  # They are labels, whichever kind, and no scores.
        best = replace(best, models=(*name, *crossed))
    if is_sweep and not is_timed:
        splitting = []
    if not is_open or not (splitting or twins):
        return best
    if best.kind == "long" and twins and leaning(best.tasks[0]) != -1:
        best = asked(best, best.tasks, {"layout": "wide"})
    if best.kind == "long" and not splitting:
        return best
    added = splitting or twins[0].tasks
    tasks = (*best.tasks, *added)
    each = list(map(only, splitting)) if 1 < len(splitting) <= _MAX_OPTIONS else []
    if splitting and (is_timed or _are_groups(frame, splitting, best)):
        long = _as_long(frame, [], Layout(None, name, tasks, given.values), outcome, True)
        return asked(long[1] if long else best, splitting, {"layout": best.kind}, *each)
    return asked(best, added, {"model_column": name, "benchmark_column": tasks}, *each)


def _checked(frame: TypedFrame, given: Layout) -> Layout:
    """The `given` layout with the headers as `frame` spells them."""
    models, tasks, values = (
        tuple(find_column(frame, header) for header in headers)
        for headers in (given.models, given.tasks, given.values)
    )
    if len(set(every := [*models, *tasks, *values])) < len(every):
        raise InputError(
            f"The column {quoted(max(every, key=every.count))} was chosen twice; the models, "
            "the benchmarks and the values each need a column of their own."
        )
    if text := [header for header in values if header not in frame.numbers]:
        raise InputError(
            f"The column {quoted(text[0])} holds no numbers; "
            f"choose the value column from {named(frame.numbers.columns, limit=12)}."
        )
    return Layout(given.kind, models, tasks, values)


# The three readings. Each gives how much it explains, or None if it is not possible and not `forced`.

_Tried = tuple[float, Layout] | None


def _as_wide(
    frame: TypedFrame, labels: list[str], given: Layout, outcome: str | None, forced: bool
) -> _Tried:
    name = guess_name_column(frame, [h for h in name_candidates(frame) if h != outcome])
    if name is None and any(announces(header, "repeat") for header in frame.label_headers):
        name = next(iter(_swept(frame)), None)  # Its runs are then averaged, like those of a model.
    models = given.models or (() if name is None else (name,))
    # A search that varies one setting at a time names it in one column, and its value in the next.
    if len(models) == 1 and announces(models[0], "parameter"):
        models += tuple(h for h in frame.text.columns if mentions(h, "value"))[:1]
    if forced:
        return 2.0, Layout("wide", models)
    fit = own_places(frame, models) + like_models(frame, models[0]) if models else 2
    keys = models or [header for header in frame.text.columns[:1] if _like_inputs(frame, header)]
    return fit - _headers_like_models(frame, keys), Layout("wide", models)


def _swept(frame: TypedFrame) -> list[str]:
    """The columns before the first metric that take a few round values in turn, other than seeds."""
    before = list(takewhile(lambda header: not _is_metric(frame, header), frame.numbers.columns))
    values = frame.numbers.iloc[:SAMPLE_ROWS]
    return [
        header
        for header in before * (len(before) < len(values.columns))
        if 1 < values[header].nunique() <= len(values) / 2 and are_round(values[header])
        if not announces(header, "repeat")
    ]


def _as_transposed(
    frame: TypedFrame, labels: list[str], given: Layout, outcome: str | None, forced: bool
) -> _Tried:
    def preference(header: str) -> tuple[float, ...]:
        is_task = -0.75 != leaning(header) < 0 or (
            header == "" and like_models(frame, "") < -_MOSTLY
        )
        return leaning(header) == 1, is_task, len(first_labels(frame, header)), -leaning(header)

    tasks = given.tasks or tuple(sorted(labels, key=preference, reverse=True)[:1])
    first, like_tasks = frame.text.columns[0], -like_models(frame, tasks[0]) if tasks else 0.0
    is_named = tasks and (
        leaning(tasks[0]) or (tasks[0] not in frame.numbers and own_places(frame, tasks) > 1.5)
    )
    if not (given.tasks or is_named) and (like_inputs := _like_inputs(frame, first)):
        tasks, like_tasks = (first,), like_inputs
    headers, header_evidence = _score_headers(frame, tasks), _headers_like_models(frame, tasks)
    # Past the limit for benchmarks the table would be refused, so a header must announce them.
    fits_limit = len(frame.text) <= MAX_COLUMNS or (tasks and leaning(tasks[0]) == -1)
    # Without labels, the headers must be like names: no metrics, and no series such as x1, x2, x3.
    stems = {stem for header in headers if len(stem := re.sub(r"[\W\d_]+", "", header)) > 1}
    has_metric = any(names_only_a_quantity(h) and _is_metric(frame, h) for h in headers)
    has_sign = labels or (header_evidence > -0.5 and not has_metric and (tasks or len(stems) > 1))
    # One column is one model's only if the rows are clearly its benchmarks or metrics.
    has_models = len(headers) > (like_tasks < _MOSTLY)
    if not (forced or given.tasks) and not (has_sign and has_models and fits_limit):
        return None
    splitting = [header for header in labels if announces(header, "metric", "condition", "part")]
    places = own_places(frame, list(dict.fromkeys([*tasks, *splitting]))) if labels else 2
    return places + like_tasks + header_evidence, Layout("transposed", tasks=tasks)


def _like_inputs(frame: TypedFrame, header: str) -> float:
    """How much a column of numbers is like sizes, noise levels or frames, and unlike scores."""
    if header not in frame.numbers or _is_metric(frame, header) or model_likeness([header]) > 0:
        return 0
    values = frame.numbers[header].iloc[:SAMPLE_ROWS]
    if read_hint(header).role == "rank" and values.diff().max() == 1:  # Places, as in 1, 2, 3.
        return 0
    if len(values) == 1 and read_hint(header).higher is not None:
        return 0
    is_named = mentions(header, "input") or is_about_rows(header) or _split(frame, [header])
    is_round, is_ordered = are_round(values), len(values) > 2 and values.is_monotonic_increasing
    return 1 if is_named and (is_round or is_ordered) else 0.5 * (is_round and is_ordered)


def _as_long(
    frame: TypedFrame, labels: list[str], given: Layout, outcome: str | None, forced: bool
) -> _Tried:
    free = [header for header in labels if header not in (*given.models, *given.tasks)]
    models = given.models or _long_models(frame, free)
    # In a long table, the models or at least the benchmarks recur.
    firsts = models[:1] or [*given.tasks, *(header for header in free if leaning(header) < 0)][:1]
    if not forced and (
        not firsts or distinct(row_codes(frame, firsts, filled=1)) == len(frame.text)
    ):
        return None
    tasks = given.tasks or _long_tasks(frame, [h for h in free if h not in models], models, forced)
    if forced and not given.tasks and not (tasks and leaning(tasks[0]) < 0):
        tasks = _crossed(frame, models, [outcome, *given.values]) or tasks
    if not tasks or not len(frame.numbers.columns.difference([*models, *tasks])):
        if not forced:
            return None
        raise InputError(
            "A long table needs a column of models, one of benchmarks and one of numbers; "
            "choose them, or another layout without a value column."
        )
    is_timed = _is_timed(frame)
    ranked = _likely_values(frame, [*models, *tasks, outcome], is_timed or bool(outcome))
    values = given.values or (ranked[0],)
    has_names, spare = bool(models), [h for h in frame.text.columns if h not in (*values, outcome)]
    models, tasks = _told_apart(frame, spare, models, tasks)
    # A column that has several labels, but only one for each model, describes the models.
    may_describe = (
        has_names and tasks[1:] and not given.tasks and differs_within(frame, (), tasks[0])
    )
    if may_describe and not differs_within(frame, models, tasks[0]):
        tasks = tasks[1:]
    scores = [h for h in ranked if h not in (*models, *tasks) and _may_be_score(frame, h)]
    costs = [h for h in ranked if is_timed and read_hint(h).role == "cost" and h not in scores]
    questions = () if given.values else _value_question(frame, values[0], costs + scores)
    layout = Layout("long", models, tasks, values, questions)
    # Without a column of names, the values must be a metric's, and not each some model's.
    is_metric = announces(values[0], "value") or read_hint(values[0]).higher is not None
    is_possible = is_metric and len(labels) + len(models) > 1
    if forced or has_names or (is_possible and not _split(frame, [*models, *tasks])):
        fit = _fit_of_long(frame, layout, scores, has_names=has_names)
        return (fit, layout) if forced or fit > -np.inf else None
    return None


def _fit_of_long(frame: TypedFrame, layout: Layout, scores: list[str], *, has_names: bool) -> float:
    """How much a long `layout` explains, of a table whose columns of `scores` could all be the values."""
    models, tasks = layout.models, layout.tasks
    rows, columns = row_codes(frame, models, filled=1), row_codes(frame, tasks, filled=1)
    n_models, n_tasks, n_pairs = distinct(rows), distinct(columns), distinct(rows, columns)
    has_runs = n_pairs < len(rows) and any(announces(h, "repeat") for h in frame.label_headers)
    task_fit = -min(leaning(tasks[0]), 0.6 * model_likeness(first_labels(frame, tasks[0])))
    if task_fit > 0:
        is_possible = n_pairs > n_models or has_runs
    else:
        is_possible = n_pairs > n_models and has_names and n_tasks <= MAX_COLUMNS
    if not is_possible:
        return -np.inf
    # Any table has one score for each name. What counts is how many of the other places are filled.
    filled = (n_pairs - n_models) / (n_models * (n_tasks - 1)) if n_tasks > 1 else 1.0
    if not has_runs and not (has_names and leaning(models[0]) > 0):
        filled *= n_pairs / len(rows)
    fit = 2 * filled + 2 * task_fit + (like_models(frame, models[0]) if has_names else 0)
    if announces(layout.values[0], "value"):
        fit += 0.5
    elif len(scores) > 1:  # It explains only one of these, unless they are metrics.
        known = sum(mentions(header, "benchmark") for header in scores) / len(scores)
        fit -= 4 * known + 2 * (task_fit <= 0)
    return fit - _headers_like_models(frame, [*models, *tasks])


def _score_headers(frame: TypedFrame, keys: Sequence[str | None]) -> list[str]:
    headers = [header for header in frame.numbers.columns.tolist() if header not in keys]
    return headers[:_MAX_VALUE_COLUMNS]


def _split(frame: TypedFrame, keys: Sequence[str]) -> dict[str, tuple[str, str]]:
    return models_in_headers(frame.numbers.iloc[:SAMPLE_ROWS][_score_headers(frame, keys)])


def _headers_like_models(frame: TypedFrame, keys: Sequence[str]) -> float:
    headers = [h for h in _score_headers(frame, keys) if not h.startswith("column ")]
    # Those metrics would stand on either side, so only the rest of each header is evidence.
    split = _split(frame, keys)
    return model_likeness([model for model, _ in split.values()] or headers)


# The columns of a long table.


def _long_models(frame: TypedFrame, labels: list[str]) -> tuple[str, ...]:
    """The column that names the models. A sweep has none: its settings name them."""

    def preference(header: str) -> tuple[float, ...]:
        cells, is_text = first_labels(frame, header), header not in frame.numbers
        is_telling = is_text and len(cells) > 1 and frame.text[header].iloc[0] != ""
        return (
            is_telling * leaning(header),
            leaning(header) == 1,
            is_text,
            len(cells) > 1,
            like_models(frame, header),
        )

    def may_name(header: str) -> bool:
        if leaning(header):
            repeats = distinct(row_codes(frame, [header], filled=1)) < len(frame.text)
            return leaning(header) == 1 or (leaning(header) > 0 and repeats)
        is_setting = announces(header, "condition", "repeat") or mentions(header, "variant")
        is_record = mentions(header, "record") or header in frame.numbers
        return not is_setting and not is_record and len(first_labels(frame, header)) > 1

    best = max(filter(may_name, labels), key=preference, default=None)
    return () if best is None else (best,)


def _long_tasks(
    frame: TypedFrame, labels: list[str], models: Sequence[str], forced: bool
) -> tuple[str, ...]:
    """The column that names the benchmarks: by its header, or else the one that fills most places."""
    rows = row_codes(frame, models, filled=1)

    def preference(header: str) -> tuple[float, ...]:
        columns = row_codes(frame, [header], filled=1)
        n_tasks, n_pairs = distinct(columns), distinct(rows, columns)
        strength = {-1: 3, -0.6: 2, -0.75: 1}.get(leaning(header), 0)
        is_shared = n_pairs > max(distinct(rows), n_tasks)
        return (
            n_pairs > distinct(rows),
            is_shared,
            strength,
            n_tasks if strength else n_pairs / n_tasks,
        )

    def may_name(header: str) -> bool:
        is_other = announces(header, "repeat", "success") or mentions(header, "variant")
        return leaning(header) < 0 or (bool(models) and not leaning(header) and not is_other)

    possible = list(filter(may_name, labels)) or (labels if forced else [])
    return (max(possible, key=preference),) if len(possible) > 1 else tuple(possible)


def _may_be_score(frame: TypedFrame, header: str) -> bool:
    hint = read_hint(header)
    is_score = hint.role in ("benchmark", "average") or header in frame.annotated
    return is_score and not announces(header, "repeat")


def _is_metric(frame: TypedFrame, header: str) -> bool:
    """Whether a column is named like a score with a direction, and tells any rows apart."""
    is_score = header in frame.numbers and _may_be_score(frame, header)
    is_named = is_score and read_hint(header).evidence > Evidence.WORD
    return is_named and bool(frame.numbers[header].max() > frame.numbers[header].min())


def _is_timed(frame: TypedFrame) -> bool:
    """Whether times or other costs are the only metrics."""
    roles = {h: read_hint(h).role for h in frame.numbers.columns[:_MAX_VALUE_COLUMNS]}
    return "cost" in roles.values() and not any(
        _is_metric(frame, h) for h in roles if roles[h] != "cost"
    )


def _likely_values(frame: TypedFrame, keys: Sequence[str | None], is_log: bool) -> list[str]:
    """The columns of numbers, the likeliest scores first. In a log of runs, that may be a time."""

    def preference(header: str) -> tuple[bool, ...]:
        values = frame.numbers[header].iloc[:SAMPLE_ROWS]
        is_full = 2 * values.count() > len(values)
        return (
            announces(header, "value"),
            _is_metric(frame, header) and is_full,
            is_log and read_hint(header).role == "cost",
            names_a_score(header) and is_full,
            _is_metric(frame, header),
            _may_be_score(frame, header),
            not mentions(header, "one-sided"),
            2 * values.nunique() > len(values),
            not has_no_decimals(frame, header),
        )

    headers = _score_headers(frame, keys)
    return sorted(headers, key=preference, reverse=True) or list(frame.numbers.columns)


def _value_question(frame: TypedFrame, value: str, scores: list[str]) -> tuple[Note, ...]:
    """Offer the other `scores`, except copies of the column `value`, and counts if that is a metric."""
    has_counts = not (_is_metric(frame, value) or announces(value, "value"))
    rivals = [
        header
        for header in scores
        if has_counts or read_hint(header).higher is not None or not has_no_decimals(frame, header)
        if not frame.numbers[header].equals(frame.numbers[value])
    ]
    if not rivals:
        doubt = f"The scores come from {quoted(value)}, which does not look like a score."
        is_odd = value not in scores and read_hint(value).role != "cost"
        return (Note("value-column", doubt, (value,), doubt),) if is_odd else ()
    doubt = (
        f"The scores come from {quoted(value)}; choose another value column for {named(rivals)}."
    )
    options = [Option(header, read_options={"value_column": header}) for header in rivals]
    every = Option("All of them", read_options={"value_column": (value, *rivals)})
    text = "Which column holds the scores to compare?"
    return (Note("value-column", text, doubt=doubt, options=(Option(value), *options, every)),)


def _told_apart(
    frame: TypedFrame, spare: list[str], models: tuple[str, ...], tasks: tuple[str, ...]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Add to the `models` and the `tasks` those `spare` columns that separate rows which would collide."""
    spare = [header for header in spare if header not in (*models, *tasks)]
    if not spare:
        return models, tasks
    rows, columns = row_codes(frame, models, filled=1), row_codes(frame, tasks, filled=1)
    conditions = [h for h in spare if leaning(h) < 0 or announces(h, "condition")]
    conditions = [header for header in conditions if _is_shared(frame, models, header)]
    for header in conditions:
        own = row_codes(frame, [header], filled=0)
        if has_no_decimals(frame, header) and distinct(rows, columns, own) > distinct(
            rows, columns
        ):
            tasks, columns = (*tasks, header), combined(columns, own)
    rest = [header for header in spare if header not in conditions]
    return (*models, *variant_columns(frame, rest, rows, columns)), tasks


def _is_shared(frame: TypedFrame, models: Sequence[str], header: str) -> bool:
    """Whether any models have a label of this column in common. If not, it names their variants."""
    rows, own = row_codes(frame, models, filled=1), row_codes(frame, [header], filled=0)
    return distinct(rows) == 1 or distinct(rows, own) > distinct(own)


def with_named_rows(table: pd.DataFrame, header: str) -> pd.DataFrame:
    """Call the unnamed index of `table` by `header` if its columns are called models, as after `.T`."""
    is_transposed = announces(str(table.columns.name), "model") and not has_row_numbers(table)
    return table.rename_axis(header) if is_transposed and table.index.names == [None] else table
