"""Turning the features into terms, and leaving out the rows and columns that cannot be used."""

import re
from dataclasses import dataclass
from itertools import compress, product

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes, Option
from paretoscope.core.phrases import count, listed, named, number, quoted

from .choices import MIN_TARGET_ROWS, Choices, is_called_environment, positive_columns
from .classes import indicator
from .data import Data, Identifier, Term, column_notes, has_categories, identifier

EXACT_FIT = 1e-6
"""A column is a linear function of others if they leave less than this share of its spread."""
MAX_TERMS = 100
_MAX_MAGNITUDE = 1e45
_MAX_GAP_SHARE = 0.5
_MAX_SKEWNESS = 2.0


@dataclass(frozen=True, eq=False)
class CleanData:
    """Complete rows of finite numbers, whose terms are linearly independent."""

    rows: Indices
    """Their positions in the data."""
    terms: list[Term]
    categories: dict[str, frozenset[str]]
    """For each column of categories, the keys of those that occur."""
    X: Floats
    y: Floats
    """Two classes are 1 and 0."""
    environments: NDArray[np.object_]
    """The name of each row's environment."""
    is_target: Mask
    notes: list[Note]


def clean(data: Data, choices: Choices) -> CleanData:
    """Raises InputError if too little of the data is left to be studied."""
    # Each step adds to this list, so the notes are in the order in which things were done.
    notes = Notes([*data.frame.notes, *_spellings(data, choices)])
    environments, is_target = _environments(data, choices)
    table = _table(data, choices, notes)
    numeric = [name for name in table.columns if table[name].dtype == float]

    table = _without_sparse_features(table, is_target, choices, notes)
    keep = _complete_rows(table, environments, is_target, notes)
    numeric = [name for name in numeric if name in table]
    keep &= ~_wild_rows(table[numeric], environments, choices, notes)
    table, environments, is_target = table[keep], environments[keep], is_target[keep]
    _check_magnitudes(table[numeric])
    _check_target(int(is_target.sum()), choices)

    columns: dict[Term, Floats] = {}
    for name in table.columns.drop(choices.response):
        if name in numeric:
            columns[Term(name, is_logged=name in choices.log)] = table[name].to_numpy(float)
        else:
            columns |= _category_terms(table[name], data.names(name), is_target, notes)
    _check_source(int((~is_target).sum()), len(columns))
    y = table[choices.response].to_numpy(float)
    if np.ptp(y[~is_target]) == 0:
        raise InputError(f"{quoted(choices.response)} is constant in the source; choose another.")
    notes += _skewed_columns(data, table.loc[~is_target, numeric], choices)
    # A category that the source lacks has the slope 0 there, and the target's rows may give it one.
    new = [term for term, x in columns.items() if term.category and not x[~is_target].any()]
    known = {term: x[~is_target] for term, x in columns.items() if term not in new}
    kept = {*_independent_terms(known, notes), *new}
    terms = [term for term in columns if term in kept]
    return CleanData(
        rows=np.flatnonzero(keep),
        terms=terms,
        categories={name: frozenset(table[name]) for name in table.columns.drop(numeric)},
        X=np.column_stack([columns[term] for term in terms]),
        y=y,
        environments=environments,
        is_target=is_target,
        notes=notes,
    )


def _spellings(data: Data, choices: Choices) -> list[Note]:
    """A note on each column of names in which one is written in several ways."""
    notes = []
    for column in filter(None, (choices.environment, *choices.features)):
        if column not in data.frame.numbers:
            names = data.names(column)
            if mixed := sorted(names[k] for k, ways in data.spellings(column).items() if ways[1:]):
                text = (
                    f"In {quoted(column)}, other letter cases and spacings count as {named(mixed)}."
                )
                notes.append(Note("spellings", text, (column,)))
    return notes


def unused_columns(data: Data, choices: Choices, *others: str | None) -> list[Note]:
    """Notes on the columns that have no role, and are not among the `others`."""
    used = {choices.response, choices.environment, *choices.features, *others}
    unused = [name for name in data.columns if name not in used]
    labels = [name for name in unused if identifier(data, name) is not Identifier.NO]
    text = [name for name in unused if name not in (*labels, *data.numeric)]
    places = [name for name in text if is_called_environment(name)]
    text = [name for name in text if name not in places and not has_categories(data, name)]
    return [
        *column_notes("not-numbers", text),
        *column_notes("identifier-columns", labels),
        *column_notes("names-environments", places),
    ]


def _table(data: Data, choices: Choices, notes: Notes) -> pd.DataFrame:
    """The response and the features, with logarithms taken, categories as keys and NaN for gaps."""
    if len(choices.features) > MAX_TERMS:
        raise InputError(
            f"There are {len(choices.features):,} features; choose at most {MAX_TERMS}."
        )
    used = [choices.response, *choices.features]
    numeric = [name for name in used if name in data.numeric and name not in choices.categorical]
    if cells := [(at[1], text) for at, text in data.frame.unreadable.items() if at[1] in numeric]:
        names = dict.fromkeys(name for name, _ in cells)
        notes.add(
            "unreadable",
            f"Text among the numbers of {named(names)} counts as a gap "
            f"({len(cells):,} in all, such as {quoted(cells[0][1])}).",
            names,
        )
    columns = {}
    for name in used:
        if name == choices.response and choices.task == "classification":
            columns[name] = indicator(data, name, choices.positive)
        elif name not in numeric:
            columns[name] = data.keys(name).replace("", None)
        elif name in choices.log:
            columns[name] = data.frame.numbers[name].transform(np.log)
        else:
            columns[name] = data.frame.numbers[name]
    if choices.log:
        scale = " Errors are on the logarithm's scale." if choices.response in choices.log else ""
        notes.add(
            "log", f"Natural logarithms are taken of {named(choices.log)}.{scale}", choices.log
        )
    return pd.DataFrame(columns)


def _wild_rows(
    table: pd.DataFrame, environments: NDArray[np.object_], choices: Choices, notes: Notes
) -> Mask:
    """The rows to leave out for a wild value. Such values are noted even if they are to be kept."""
    rows, found = np.zeros(len(table), dtype=bool), {}
    for name in table.columns:
        values = table[name].to_numpy(float)
        is_wild = wild_values(values, environments)
        if is_wild.any():
            written = np.exp(values) if name in choices.log else values
            wild, others = written[is_wild], written[~is_wild]
            found[name] = (
                f"{quoted(name)} is {listed([number(value, 6) for value in np.unique(wild)])} in "
                f"{count(len(wild), 'row')}, far from its other values ({number(np.nanmin(others))} to "
                f"{number(np.nanmax(others))}). {'That row is' if len(wild) == 1 else 'Those rows are'} "
                f"{'kept' if choices.keep_wild else 'left out'}."
            )
            rows |= is_wild & (not choices.keep_wild)
    if found:
        doubt = " ".join(found.values())
        drop = Option("It is a code or a slip: leave it out", read_options={"keep_wild": False})
        keep = Option("It is real: keep it", read_options={"keep_wild": True})
        options = (keep, drop) if choices.keep_wild else (drop, keep)
        notes.append(Note("wild", f"{doubt} Is that right?", tuple(found), doubt, options))
    return rows


def _check_magnitudes(table: pd.DataFrame) -> None:
    extreme = [
        str(name)
        for name, size in table.abs().max().items()
        if size > _MAX_MAGNITUDE or 0 < size < 1 / _MAX_MAGNITUDE
    ]
    if extreme:
        raise InputError(
            f"The numbers in {named(extreme)} are too extreme to square; rescale them."
        )


def _environments(data: Data, choices: Choices) -> tuple[NDArray[np.object_], Mask]:
    """The name of each row's environment, and whether the row is the target's."""
    names = np.full(len(data.frame.numbers), "source file", dtype=object)
    if choices.environment is not None:
        names[data.source_file] = data.labels(choices.environment).to_numpy(object)
    if data.target_rows:
        return names, np.arange(len(names)) >= len(names) - data.target_rows
    return names, names == choices.target


def _without_sparse_features(
    table: pd.DataFrame, is_target: Mask, choices: Choices, notes: Notes
) -> pd.DataFrame:
    """Leave out a feature that is mostly gaps, since it would cost most of the rows."""
    gaps = table.isna()
    in_target, in_source = gaps[is_target].mean(), gaps[~is_target].mean()
    is_sparse = (in_target > _MAX_GAP_SHARE) | (in_source > _MAX_GAP_SHARE)
    sparse = [name for name in choices.features if is_sparse[name]]
    notes += column_notes("mostly-gaps", sparse)
    if len(sparse) == len(choices.features):
        raise _no_feature_left(notes[-1])
    return table.drop(columns=sparse)


def _complete_rows(
    table: pd.DataFrame, environments: NDArray[np.object_], is_target: Mask, notes: Notes
) -> Mask:
    gaps = table.isna()
    has_gap = gaps.any(axis=1).to_numpy()
    if has_gap.any():
        columns = gaps.columns[gaps.any()]
        notes.add(
            "gaps",
            f"Rows with a gap in {named(columns)} are left out: {has_gap.sum():,} of {len(table):,}, "
            f"{(has_gap & is_target).sum():,} of them in the target.",
            columns,
        )
    is_unnamed = environments == ""
    if is_unnamed.any():
        notes.add(
            "no-environment", f"Rows that name no environment are left out: {is_unnamed.sum():,}."
        )
    return ~(has_gap | is_unnamed)


def _check_target(rows: int, choices: Choices) -> None:
    if rows < MIN_TARGET_ROWS:
        raise InputError(
            f"The target {quoted(choices.target)} has too few complete rows ({rows}). "
            f"It needs {MIN_TARGET_ROWS}, so that some can be held out. Add rows, leave out "
            "columns with gaps, or choose another target."
        )


def _check_source(rows: int, terms: int) -> None:
    if terms > MAX_TERMS:
        raise InputError(
            f"With one for each category there are {terms:,} features; choose at most {MAX_TERMS}."
        )
    if rows < terms + 3:
        raise InputError(
            f"The source has too few complete rows ({rows}); these features need {terms + 3}. "
            "Add rows or choose fewer features."
        )


def _skewed_columns(data: Data, source: pd.DataFrame, choices: Choices) -> list[Note]:
    """A note on the columns for which a logarithm is both possible and promising."""
    skewness = source.skew()
    unlogged = [name for name in source.columns if name not in choices.log]
    skewed = [name for name in unlogged if skewness[name] > _MAX_SKEWNESS]
    return column_notes("skewed", positive_columns(data, skewed))


def _independent_terms(source: dict[Term, Floats], notes: Notes) -> list[Term]:
    """The terms that vary in the source, and that the ones before them do not determine.

    This is Gram–Schmidt orthogonalisation: `basis` gains a row for each term that is kept.
    """
    kept: list[Term] = []
    constant, collinear = [], []
    basis = np.empty((len(source), max(map(len, source.values()), default=0)))
    for term, values in source.items():
        if np.ptp(values) <= 1e-13 * np.abs(values).max():
            constant.append(term.name)
            continue
        earlier = basis[: len(kept)]
        residual = values - values.mean()
        residual /= np.linalg.norm(residual)
        for _ in range(2):  # The second pass removes the rounding errors of the first.
            residual -= (earlier @ residual) @ earlier
        length = np.linalg.norm(residual)
        if length < EXACT_FIT:
            collinear.append(term.name)
            continue
        basis[len(kept)] = residual / length
        kept.append(term)
    notes += column_notes("constant-in-source", constant)
    notes += column_notes("collinear", collinear)
    if not kept:
        raise _no_feature_left(notes[-1])
    return kept


def _no_feature_left(cause: Note) -> InputError:
    return InputError(f"No feature is left. {cause} Choose other features.")


# Values so far from all the others that they are more likely a code or a slip than a measurement.

_MIN_ROWS = 20
_MAX_DIFFERENT = 3
"""How many different values can be wild at each end of a column."""
_MAX_SHARE = 0.2
_MIN_GAP = 10
"""A wild value lies at least this many times the other values' range beyond them."""
_MIN_GAP_OF_CODE = 1
"""The same, for a value such as −9999, which often stands for "missing"."""
_CODE = re.compile(r"-?9{3,}(\.9+)?|-99")


def wild_values(values: Floats, environments: NDArray[np.object_]) -> Mask:
    """Mark the wild ones among a column's `values`. A long tail is not wild, since it has no gap.

    Nor are the values that most rows of one of the `environments` have: that is a shift.

    >>> values = np.array([*range(30), -9999, 70.0])
    >>> values[wild_values(values, np.full(32, "east", dtype=object))]
    array([-9999.])
    """
    given = values[~np.isnan(values)]
    different = np.unique(given)
    ends = product(range(_MAX_DIFFERENT + 1), repeat=2) if len(given) >= _MIN_ROWS else ()
    for below, above in sorted(ends, key=sum, reverse=True)[:-1]:
        last = len(different) - 1 - above
        if last <= below:
            continue
        low, high = different[below], different[last]
        if below and not _is_far(different[below - 1], low, high - low):
            continue
        if above and not _is_far(different[last + 1], high, high - low):
            continue
        is_wild = (values < low) | (values > high)
        if is_wild.sum() <= _MAX_SHARE * len(given) and not _is_shift(is_wild, environments):
            return is_wild
    return np.zeros(len(values), dtype=bool)


def _is_far(value: float, nearest: float, span: float) -> bool:
    gap = _MIN_GAP_OF_CODE if _CODE.fullmatch(f"{value:.12g}") else _MIN_GAP
    return abs(value - nearest) > gap * span


def _is_shift(is_wild: Mask, environments: NDArray[np.object_]) -> bool:
    parts = (is_wild[environments == name] for name in set(environments[is_wild]))
    return any(len(part) > 1 and part.mean() > 0.5 for part in parts)


# A column of categories as terms of 0 and 1.

_MIN_CATEGORY_ROWS = 3


def _category_terms(
    keys: pd.Series, names: dict[str, str], is_target: Mask, notes: Notes
) -> dict[Term, Floats]:
    """A term for each category but the source's commonest, which is the baseline.

    `keys` has no gaps, and `names` says what to call each. What was done is added to `notes`.
    """
    column, (codes, found) = str(keys.name), pd.factorize(keys, sort=True)
    in_source, in_target = (
        np.bincount(codes[m], minlength=len(found)) for m in (~is_target, is_target)
    )
    if in_target[in_source < _MIN_CATEGORY_ROWS].sum() > 0.5 * in_target.sum():
        notes += column_notes("other-categories", [column])
        return {}
    baseline, is_rare = in_source.argmax(), np.maximum(in_source, in_target) < _MIN_CATEGORY_ROWS
    labels = [names[key] for key in found]
    text = f"{quoted(column)} holds categories, each measured against {quoted(labels[baseline])}."
    if is_rare.any():
        text += f" Too rare, and so counted as that one: {named(compress(labels, is_rare))}."
    notes.add("categories", text, [column])
    return {
        Term(column, label): (codes == code).astype(float)
        for code, label in enumerate(labels)
        if code != baseline and not is_rare[code]
    }
