"""Which rows are models: headings and summaries are not, and repeated runs are one."""

import re
import unicodedata
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import count, lines_named, named, quoted

from .cells import is_missing_mark
from .frame import TypedFrame, with_rows
from .layout import WideFrame, check_shape, count_distinct, with_brackets
from .roles import marks_unknown_by_minus_one
from .vocabulary import (
    names_progress,
    names_record,
    names_repeats,
    names_runs,
    read_hint,
    splits_models,
    splits_tasks,
)

_SUMMARY = (
    r"(?i)^[^\pL\pN]*((grand|macro|micro|overall|weighted|column)[ _-])?(avg|average|mean|median|total"
    r"|sum|overall|min|max|std\.?[ _-]?(dev)?|standard deviation"
    r"|best|promedio|media|média|moyenne|mittelwert|durchschnitt"
    r"|gesamt|среднее|итого|平均)\.?( (score|rank|of .*|over .*|across .*)| ?\(.*\))?[^\pL\pN]*$"
)
_NEVER_A_MODEL = re.compile(
    r"(?i)\b(avg|average|total|overall|promedio|moyenne|durchschnitt"
    r"|std\.?[ _-]?dev|standard deviation)\b(?! \((?!all|over|of))"
)
_MAX_SUMMARIES = 200


def model_scores(wide: WideFrame, notes: Notes) -> pd.DataFrame:
    """Return the numbers of the rows of `wide` that are models, indexed by their line.

    What was skipped is added to `notes`, as a doubt if it may have been a model.
    """
    frame, name_column = wide.frame, wide.name_column
    scores = frame.numbers[[header for header in frame.numbers if header != name_column]]
    if name_column is not None:
        scores = _without_sections(scores, frame, name_column, notes)
        labels = frame.text[name_column]
        if len(labels) > len(scores):
            labels = labels.loc[scores.index]
        scores = _without_summaries(scores, labels, notes)
        scores = _without_remarks(scores, labels, notes)
    check_shape(*scores.shape)
    return scores


def section_lines(frame: TypedFrame) -> list[int]:
    """Lines that hold one text and nothing else, in one cell or across all: headings and footers."""
    if len(frame.text.columns) < 3:
        return []
    empty = np.ones(len(frame.numbers), dtype=bool)
    for _, column in frame.numbers.items():
        empty &= np.isnan(column.to_numpy())
        if not empty.any():
            return []
    rows = frame.text[empty]
    cells = rows.to_numpy(dtype=object)
    lines = []
    for line, row in zip(rows.index.tolist(), cells, strict=True):
        texts = set(row) - {""}
        if len(texts) == 1 and not is_missing_mark(texts.pop()):
            lines.append(line)
    return lines


def named_like_summaries(labels: pd.Series) -> Mask:
    """Mark the `labels` such as "Mean" and "Total"."""
    return np.array(pc.match_substring_regex(pa.array(labels), _SUMMARY), dtype=bool)


def _is_never_a_model(label: str) -> bool:
    """Whether a summary's name is one that no baseline has: "Average", unlike "Mean"."""
    return bool(_NEVER_A_MODEL.search(label))


def _summary_lines(labels: pd.Series, scores: pd.DataFrame) -> dict[int, bool]:
    """Lines that are named like a summary, and whether their values bear it out."""
    lines: list[int] = labels.index[named_like_summaries(labels)][-_MAX_SUMMARIES:].tolist()
    if not lines or len(labels) - len(lines) < 2:
        return {}
    with np.errstate(all="ignore"):
        statistics = scores.drop(index=lines).agg(["mean", "median", "sum", "min", "max", "std"])
        verdicts = {}
        for line in lines:
            row = scores.loc[line].dropna()
            agree = np.isclose(statistics[row.index].to_numpy(), row.to_numpy(), rtol=0.01, atol=0)
            verdicts[line] = bool(row.empty or agree.mean(axis=1).max() > 0.5)
    return verdicts


def _without_sections(
    scores: pd.DataFrame, frame: TypedFrame, name_column: str, notes: Notes
) -> pd.DataFrame:
    if lines := section_lines(frame):
        names = [name for name in frame.text[name_column].loc[lines] if name]
        what = named(names) if len(names) == len(lines) else lines_named(lines)
        notes.add(
            "skipped-rows", f"Skipped for holding no score, as a heading or a remark: {what}."
        )
        return scores.drop(index=lines)
    return scores


def _without_summaries(scores: pd.DataFrame, labels: pd.Series, notes: Notes) -> pd.DataFrame:
    verdicts = _summary_lines(labels, scores) if len(scores.columns) else {}
    summaries = [line for line, confirmed in verdicts.items() if confirmed]
    unsure = [line for line, confirmed in verdicts.items() if not confirmed]
    by_name = [line for line in unsure if _is_never_a_model(labels.loc[line])]
    if kept := [line for line in unsure if line not in by_name]:
        notes.doubt(
            "summary-rows",
            f"Read as a model, though named like a summary: {named(labels.loc[kept])}.",
            labels.loc[kept],
        )
    if by_name:
        notes.doubt(
            "summary-rows",
            f"Skipped as a summary by its name alone: {named(labels.loc[by_name])}; "
            "if it is a model, rename it.",
            labels.loc[by_name],
        )
    if summaries:
        notes.add(
            "summary-rows",
            f"Skipped as a summary of the other models: {named(labels.loc[summaries])}.",
            labels.loc[summaries],
        )
    return scores.drop(index=[*summaries, *by_name]) if summaries or by_name else scores


def _without_remarks(scores: pd.DataFrame, labels: pd.Series, notes: Notes) -> pd.DataFrame:
    """Drop rows with neither a name nor a number, such as a row of units."""
    if not (labels == "").any():
        return scores
    nameless = scores.loc[scores.index.intersection(labels.index[labels == ""])]
    if lines := nameless.index[nameless.isna().all(axis=1)].tolist():
        notes.add(
            "skipped-rows", f"Skipped for having neither a name nor a number: {lines_named(lines)}."
        )
        return scores.drop(index=lines)
    return scores


# Tell a model's repeated runs, which are averaged, from its variants, which are models of their own.


def variant_columns(frame: TypedFrame, others: pd.DataFrame, keys: list[pd.Series]) -> list[str]:
    """Those of the `others`, columns of `frame`, that give rows with the same `keys` different settings."""
    runs = [others[header] for header in others.columns if names_runs(header)]
    found: list[str] = []
    for header in others.columns:
        is_known = splits_models(header) or splits_tasks(header)
        if names_runs(header) or header in frame.companions:
            continue
        if header in frame.numbers:
            role = read_hint(header).role
            is_whole = (frame.numbers[header].dropna() % 1 == 0).all()
            is_setting = role == "other" or (is_known and (role == "size" or is_whole))
            if not is_setting or names_record(header) or header in frame.errors:
                continue
            may_be_outcome = names_progress(header)
            if names_progress(header) and not is_known and not runs:
                continue
        elif names_record(header) and not is_known:
            continue
        else:
            may_be_outcome = not is_known
        groups = [*keys, *(others[h] for h in found)]
        with_it = count_distinct(*groups, others[header])
        if with_it == count_distinct(*groups):
            continue
        # What only changes with the seed, as the best epoch does, describes a run.
        if runs and may_be_outcome:
            n_runs = count_distinct(*groups, *runs)
            is_by_run = count_distinct(*groups, *runs, others[header]) == n_runs
            if is_by_run and (with_it == n_runs or header in frame.numbers):
                continue
        found.append(header)
    return found


def with_variants(
    frame: TypedFrame, models: pd.Series, variants: pd.DataFrame, notes: Notes
) -> pd.Series:
    """The names of `models`, each followed by its cells in `variants`, which are columns of `frame`."""
    for header in variants.columns:
        is_bare = header in frame.numbers and header not in frame.symbols
        models = with_brackets(models, variants[header], header=header if is_bare else "")
        notes.add(
            "names", f"Models of the same name were told apart by {quoted(header)}.", [header]
        )
    return models


def errors_of_means(
    values: pd.Series, stated: pd.Series, cells: np.ndarray, notes: Notes
) -> Floats:
    """The standard error of the mean of each of the `cells`' `values`, whose own errors are `stated`.

    A few runs can agree by luck, so it is never less than their stated errors imply. `notes` are told.
    """
    with np.errstate(all="ignore"):
        runs = values.groupby(cells)
        scatter = runs.sem()
        implied = np.sqrt((stated.where(values.notna()) ** 2).groupby(cells).mean() / runs.count())
    if scatter.notna().any():
        notes.add(
            "error-bars", "The error bar of an average of runs is the standard error of that mean."
        )
    return np.asarray(np.fmax(scatter, implied))


def with_runs_averaged(wide: WideFrame) -> WideFrame:
    """Average the rows of `wide` that are one model under several seeds, runs or folds."""
    frame, column = wide.frame, wide.name_column
    runs = [h for h in frame.text.columns if h != column and names_repeats(h)]
    runs = [h for h in runs if h not in frame.numbers or not (frame.numbers[h].dropna() % 1).any()]
    if column is None or not runs or frame.text[column].is_unique:
        return wide
    notes = Notes()
    is_summary = named_like_summaries(frame.text[runs[0]])
    is_summary &= frame.text[column].isin(frame.text[column][~is_summary]).to_numpy(bool)
    if is_summary.any():
        notes.add(
            "summary-rows",
            f"Skipped as a summary of runs: {lines_named(frame.text.index[is_summary])}.",
        )
        frame = with_rows(frame, ~is_summary)
    names = unify_spellings(frame, frame.text[column], column, notes)
    variants = variant_columns(frame, frame.text.drop(columns=column), [names])
    names = with_variants(frame, names, frame.text[variants], notes).where(names != "", "")
    # A row without a name is no run of another such row.
    keys = np.where(names == "", -1 - np.arange(len(names)), pd.factorize(names)[0])
    groups = pd.factorize(keys)[0]
    is_first = ~pd.Series(groups).duplicated().to_numpy()
    if is_first.all() and not is_summary.any():
        return wide
    lines = frame.text.index[is_first]
    notes.add(
        "runs",
        f"Repeated runs were averaged: {len(groups):,} rows into {count(len(lines), 'model')}, "
        f"over {named(runs)}.",
    )
    if count_distinct(names, *(frame.text[header] for header in runs)) < len(names):
        notes.doubt(
            "runs",
            f"Some rows have the same model and {quoted(runs[0])}, and were averaged too; "
            "if they are different models, rename them.",
            runs[:1],
        )

    numbers = frame.numbers.drop(columns=[*runs, column], errors="ignore")
    for header in [h for h in numbers.columns if marks_unknown_by_minus_one(h, numbers[h])]:
        notes.add(
            "minus-one",
            f"−1 was read as “unknown” in {quoted(header)}, and not averaged.",
            [header],
        )
        numbers[header] = numbers[header].mask(numbers[header] == -1)
    gaps = numbers.isna() & numbers.notna().groupby(groups).transform("any")
    if partial := numbers.index[gaps.any(axis=1)].tolist():
        notes.add("runs", f"Left out of an average, for lack of a score: {lines_named(partial)}.")
    errors = {
        header: errors_of_means(
            numbers[header],
            pd.Series(frame.errors.get(header, np.nan), numbers.index),
            groups,
            notes,
        )
        for header in numbers.columns
        if header not in (*frame.companions, *variants)
        and read_hint(header).role in ("benchmark", "average", "cost")
    }
    with np.errstate(all="ignore"):
        means = numbers.groupby(groups).mean().set_axis(lines)
    text = frame.text[is_first].drop(columns=runs)
    for header in text.columns.difference(numbers.columns):
        agree = frame.text[header].groupby(groups).nunique().to_numpy() == 1
        text[header] = text[header].where(agree, "")
    text[column] = names[is_first]
    first_line = dict(zip(frame.text.index.tolist(), lines[groups].tolist(), strict=True))
    averaged = replace(
        frame,
        text=text,
        numbers=means.where(np.isfinite(means)),
        unreadable={
            (first_line[line], header): cell
            for (line, header), cell in frame.unreadable.items()
            if header in means
        },
        errors={header: found for header, found in errors.items() if np.isfinite(found).any()},
        notes=[*dict.fromkeys(notes), *frame.notes],
    )
    return replace(wide, frame=averaged)


# Take the spellings of one name, on the rows that belong together, for one.

# Names are kept as written. Only emphasis, a terminal's included, is ignored when comparing them.
_EMPHASIS = re.compile(r"\x1b\[[0-9;]*m|</?(?:b|i|u|em|strong)>|&nbsp;|\*\*|`")
_SIMPLE_NAME = re.compile(r"[\w/+.-]*\w", re.ASCII)


def _spelling_key(name: str) -> str:
    if _SIMPLE_NAME.fullmatch(name):
        return name.lower()
    plain = unicodedata.normalize("NFKC", _EMPHASIS.sub("", name)).casefold()
    return " ".join(plain.split()).removesuffix(".")


def unify_spellings(frame: TypedFrame, labels: pd.Series, header: str, notes: Notes) -> pd.Series:
    """Give `labels` that differ only in case, spacing or markup the spelling that comes first.

    If any do, a doubt that names their column's `header` in `frame` is added to `notes`.
    """
    codes, names = frame.factorize(labels)
    first: dict[str, str] = {}
    written = names.to_numpy(dtype=object).tolist()
    spelled = [first.setdefault(_spelling_key(name), name) for name in written]
    if len(first) == len(written):
        return labels
    changed = [old for old, new in zip(written, spelled, strict=True) if old != new]
    notes.doubt(
        "spellings",
        f"In {quoted(header)}, names that differ only in case, spacing or markup were read as one: "
        f"{named(changed, limit=3)}.",
        changed,
    )
    return pd.Series(spelled, dtype=labels.dtype).take(codes).set_axis(labels.index)
