"""Tell a model's repeated runs, which are averaged, from its variants, which are models of their own."""

from dataclasses import replace

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import count, lines_named, named, quoted
from paretoscope.core.tables.columns import marks_unknown_by_minus_one, read_hint

from .frame import TypedFrame, with_rows
from .reshape import WideFrame, count_distinct, with_brackets
from .rows import named_like_summaries
from .spellings import unify_spellings
from .vocabulary import (
    names_progress,
    names_record,
    names_repeats,
    names_runs,
    splits_models,
    splits_tasks,
)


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
