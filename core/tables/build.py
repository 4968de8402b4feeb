"""A frame with one row a model → a benchmark table."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import lines_named, named, quoted

from .columns import (
    Roles,
    assign_roles,
    choice_notes,
    direction_notes,
    marks_unknown_by_minus_one,
    read_hint,
    unreadable_notes,
)
from .layout import (
    TypedFrame,
    WideFrame,
    check_shape,
    is_never_a_model,
    names_runs,
    section_lines,
    summary_lines,
    unique_names,
)
from .table import BenchmarkTable

_DETAIL_ROLES = ("size", "count", "date", "other")


def build_table(wide: WideFrame) -> BenchmarkTable:
    """Set aside the rows that are no models, name the others, and judge the columns."""
    frame, name_column = wide.frame, wide.name_column
    scores = frame.numbers[[header for header in frame.numbers if header != name_column]]
    notes: list[str] = []
    doubts = list(frame.doubts)
    if name_column is not None:
        scores = _without_sections(scores, frame, name_column, notes)
        labels = frame.text[name_column]
        labels = labels if len(labels) == len(scores) else labels.loc[scores.index]
        scores = _without_summaries(scores, labels, notes, doubts)
        scores = _without_remarks(scores, labels, notes)
    check_shape(*scores.shape)
    if not any(scores[header].notna().any() for header in scores):
        raise InputError("The file holds no scores; it needs a column of numbers beside the names.")
    scores = _without_minus_one(scores, notes)

    roles = _roles(scores, frame.symbols, wide.metrics)
    other_text = [h for h in frame.text.columns if h != name_column and h not in scores]
    details = other_text + [h for h, c in roles.columns.items() if c.role in _DETAIL_ROLES]
    text = frame.text if len(scores) == len(frame.text) else frame.text.loc[scores.index]
    names = unique_names(text, name_column, details)
    name_at = dict(zip(scores.index, names.index.tolist(), strict=True)) if frame.unreadable else {}
    unreadable = {
        (name_at[line], header): cell
        for (line, header), cell in frame.unreadable.items()
        if line in name_at and header != name_column
    }
    if (
        names.notes
        and name_column is not None
        and (runs := [h for h in text.columns if names_runs(h)])
    ):
        doubts.append(
            f"Each {quoted(runs[0])} of a model was read as a model of its own, so lucky runs may "
            "make the front; average them first, or give one row a score, whose runs are averaged."
        )
    doubts += unreadable_notes(unreadable)
    doubts += roles.doubts
    notes = [
        *doubts,
        *notes,
        *names.notes,
        *frame.notes,
        *direction_notes(roles),
        *choice_notes(roles, other_text),
    ]
    return BenchmarkTable(
        scores=scores.set_axis(names.index),
        higher_is_better=roles.higher_is_better,
        benchmarks=roles.benchmarks,
        notes=list(dict.fromkeys(notes)),
        columns=roles.columns,
        unreadable=unreadable,
        details=text[other_text].set_axis(names.index),
        doubts=doubts,
    )


def _roles(scores: pd.DataFrame, symbols: Mapping[str, str], metrics: Mapping[str, str]) -> Roles:
    """Judge each column under its name, or under its metric where that gives a direction."""
    titles = {name: _title(name, metrics.get(name, "")) for name in scores.columns}
    if all(title == name for name, title in titles.items()) or len(set(titles.values())) < len(
        titles
    ):
        return assign_roles(scores, symbols)
    roles = assign_roles(
        scores.rename(columns=titles), {titles[n]: s for n, s in symbols.items() if n in titles}
    )
    columns = {name: roles.columns[title] for name, title in titles.items()}
    higher = {name: roles.higher_is_better[title] for name, title in titles.items()}
    chosen = set(roles.benchmarks)
    for name, title in titles.items():
        if title == name:
            continue
        # A task's name may hold any word, as "rank_passages" does: the metric says what it is.
        hint = read_hint(metrics[name])
        if hint.role == "benchmark" and columns[name].role in (
            "rank",
            "spread",
            "difference",
            "count",
        ):
            columns[name] = replace(columns[name], role="benchmark", reason="a score")
            chosen.add(title)
        if hint.higher is not None and hint.higher != higher[name]:
            higher[name] = hint.higher
            columns[name] = replace(
                columns[name], direction_reason=f"{quoted(hint.cue)} in the metric"
            )
    benchmarks = [name for name, title in titles.items() if title in chosen]
    doubts = roles.doubts
    for name, title in titles.items():
        doubts = [doubt.replace(quoted(title), quoted(name)) for doubt in doubts]
    return Roles(columns, higher, benchmarks, doubts)


def _title(name: str, metric: str) -> str:
    is_stated = any(arrow in name for arrow in "↑↓")
    if is_stated or not metric or read_hint(metric).higher is None or name.endswith(f"({metric})"):
        return name
    return f"{name} ({metric})"


def _without_sections(
    scores: pd.DataFrame, frame: TypedFrame, name_column: str, notes: list[str]
) -> pd.DataFrame:
    if lines := section_lines(frame):
        names = [name for name in frame.text[name_column].loc[lines] if name]
        what = named(names) if len(names) == len(lines) else lines_named(lines)
        notes.append(f"Skipped for holding no score, as a heading or a remark: {what}.")
        return scores.drop(index=lines)
    return scores


def _without_summaries(
    scores: pd.DataFrame, labels: pd.Series, notes: list[str], doubts: list[str]
) -> pd.DataFrame:
    verdicts = summary_lines(labels, scores) if len(scores.columns) else {}
    summaries = [line for line, confirmed in verdicts.items() if confirmed]
    unsure = [line for line, confirmed in verdicts.items() if not confirmed]
    by_name = [line for line in unsure if is_never_a_model(labels.loc[line])]
    if kept := [line for line in unsure if line not in by_name]:
        doubts.append(f"Read as a model, though named like a summary: {named(labels.loc[kept])}.")
    if by_name:
        doubts.append(
            f"Skipped as a summary by its name alone: {named(labels.loc[by_name])}; "
            "if it is a model, rename it."
        )
    if summaries:
        notes.append(f"Skipped as a summary of the other models: {named(labels.loc[summaries])}.")
    return scores.drop(index=[*summaries, *by_name]) if summaries or by_name else scores


def _without_remarks(scores: pd.DataFrame, labels: pd.Series, notes: list[str]) -> pd.DataFrame:
    """Drop rows with neither a name nor a number, such as a row of units."""
    if not (labels == "").any():
        return scores
    nameless = scores.loc[scores.index.intersection(labels.index[labels == ""])]
    if lines := nameless.index[nameless.isna().all(axis=1)].tolist():
        notes.append(f"Skipped for having neither a name nor a number: {lines_named(lines)}.")
        return scores.drop(index=lines)
    return scores


def _without_minus_one(scores: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    marked = [name for name in scores.columns if marks_unknown_by_minus_one(name, scores[name])]
    if not marked:
        return scores
    notes.append(f"−1 was read as “unknown” in {named(marked)}, where nothing else is negative.")
    return scores.replace({name: {-1.0: float("nan")} for name in marked})
