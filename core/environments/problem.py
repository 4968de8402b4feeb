"""Data and choices → finite arrays, with every treatment of the data stated in a note."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.phrases import named, quoted

from .choices import Choices, is_counter, positive_columns
from .data import Data, unreadable_notes

LEAST_TARGET_ROWS = 6
MOST_USABLE_ROWS = 2000
MOST_FEATURES = 100
_LARGEST = 1e60
_COLLINEAR = 1e-6
_SKEWED = 2.0


@dataclass(frozen=True, eq=False)
class Rows:
    """`X` starts with a column of ones; its others are standardised by the source's moments."""

    X: Floats
    y: Floats

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: slice | NDArray[np.intp] | NDArray[np.bool_]) -> "Rows":
        return Rows(self.X[rows], self.y[rows])


@dataclass(frozen=True, eq=False)
class Problem:
    """The target's rows are shuffled once, then split into `usable` and `held_out` for good.

    `response` and `features` are names as shown: a logged column is "log(name)".
    """

    response: str
    features: tuple[str, ...]
    target: str
    source: Rows
    source_rows: dict[str, NDArray[np.intp]]
    usable: Rows
    held_out: Rows
    centre: Floats
    scale: Floats
    notes: tuple[str, ...]

    def in_own_units(self, coef: Floats) -> Floats:
        """The intercept and the slopes for the columns as they were before standardising."""
        slopes = coef[1:] / self.scale
        return np.concatenate([[coef[0] - slopes @ self.centre], slopes])


def build_problem(data: Data, choices: Choices, *, seed: int = 0) -> Problem:
    """Take logs, set aside what cannot be used, and hold out a third or more of the target."""
    if seed < 0:
        raise InputError("The seed must not be negative.")
    if len(choices.features) > MOST_FEATURES:
        raise InputError(
            f"There are {len(choices.features):,} features; choose at most {MOST_FEATURES}."
        )
    notes = [*data.frame.notes, *_unused(data, choices)]
    table = _values(data, choices, notes)
    labels, is_target = _environments(data, choices)
    table, whole = _without_gaps(table, labels, is_target, choices, notes)
    labels, is_target = labels[whole], is_target[whole]
    _check_sizes(table, is_target, choices)
    y = table[choices.response].to_numpy(float)
    if np.ptp(y[~is_target]) == 0:
        raise InputError(f"{quoted(choices.response)} is constant in the source; choose another.")
    notes += _skewed(data, table[~is_target], choices)
    names = _independent(table[~is_target].drop(columns=choices.response), notes)
    raw = table[names].to_numpy(float)
    centre, scale = raw[~is_target].mean(axis=0), raw[~is_target].std(axis=0)
    rows = Rows(np.column_stack([np.ones(len(y)), (raw - centre) / scale]), y)
    source = rows.take(~is_target)
    _check_noise(source, choices.response)

    order = np.random.default_rng(seed).permutation(np.flatnonzero(is_target))
    cut = min(2 * len(order) // 3, MOST_USABLE_ROWS)
    if flat := [n for n, span in zip(names, np.ptp(raw[order[:cut]], 0), strict=True) if not span]:
        notes.append(f"Constant in the target, whose rows say nothing of the slope: {named(flat)}.")
    origin = labels[~is_target]
    response, *features = (
        f"log({name})" if name in choices.log else name for name in (choices.response, *names)
    )
    return Problem(
        response,
        tuple(features),
        choices.target,
        source,
        {name: np.flatnonzero(origin == name) for name in dict.fromkeys(origin)},
        rows.take(order[:cut]),
        rows.take(order[cut:]),
        centre,
        scale,
        tuple(notes),
    )


def _unused(data: Data, choices: Choices) -> list[str]:
    taken = {choices.response, choices.environment, *choices.features}
    rest = [name for name in data.columns if name not in taken]
    notes = []
    if text := [name for name in rest if name not in data.frame.numbers]:
        notes.append(f"Left out, since only columns of numbers can be features: {named(text)}.")
    if counters := [name for name in rest if name not in text and is_counter(data, name)]:
        notes.append(f"Left out as row numbers: {named(counters)}.")
    return notes


def _values(data: Data, choices: Choices, notes: list[str]) -> pd.DataFrame:
    columns = [choices.response, *choices.features]
    table = data.frame.numbers[columns].copy()
    notes += unreadable_notes(data, columns)
    for name in choices.log:
        table[name] = np.log(table[name])
    if choices.log:
        errors = " Errors are on the logarithm's scale." * (choices.response in choices.log)
        notes.append(f"Natural logarithms are taken of {named(choices.log)}.{errors}")
    sizes = table.abs().max()
    if wild := [
        str(name) for name, size in sizes.items() if size > _LARGEST or 0 < size < 1 / _LARGEST
    ]:
        raise InputError(f"The numbers in {named(wild)} are too extreme to square; rescale them.")
    return table


def _environments(data: Data, choices: Choices) -> tuple[NDArray[np.object_], NDArray[np.bool_]]:
    labels = np.full(len(data.frame.numbers), "source file", dtype=object)
    if choices.environment is not None:
        labels[data.source_file] = data.labels(choices.environment).to_numpy(object)
    if data.target_rows:
        return labels, np.arange(len(labels)) >= len(labels) - data.target_rows
    return labels, labels == choices.target


def _without_gaps(
    table: pd.DataFrame,
    labels: NDArray[np.object_],
    is_target: NDArray[np.bool_],
    choices: Choices,
    notes: list[str],
) -> tuple[pd.DataFrame, NDArray[np.bool_]]:
    gaps = table.isna()
    sparse = (gaps[is_target].mean() > 0.5) | (gaps[~is_target].mean() > 0.5)
    if dropped := [name for name in choices.features if sparse[name]]:
        notes.append(f"Left out, as mostly gaps in the source or the target: {named(dropped)}.")
        if len(dropped) == len(choices.features):
            raise InputError(f"No feature is left. {notes[-1]} Choose other features.")
        table, gaps = table.drop(columns=dropped), gaps.drop(columns=dropped)
    holed, nameless = gaps.any(axis=1).to_numpy(), labels == ""
    if holed.any():
        notes.append(
            f"Rows with a gap in {named(gaps.columns[gaps.any()])} are left out: {holed.sum():,} "
            f"of {len(holed):,}, {(holed & is_target).sum():,} of them in the target."
        )
    if nameless.any():
        notes.append(f"Rows that name no environment are left out: {nameless.sum():,}.")
    whole = ~(holed | nameless)
    return table[whole], whole


def _check_sizes(table: pd.DataFrame, is_target: NDArray[np.bool_], choices: Choices) -> None:
    if is_target.sum() < LEAST_TARGET_ROWS:
        raise InputError(
            f"The target {quoted(choices.target)} has too few complete rows ({is_target.sum()}). "
            f"It needs {LEAST_TARGET_ROWS}, so that some can be held out. Add rows, leave out "
            "columns with gaps, or choose another target."
        )
    if (~is_target).sum() < (least := table.shape[1] + 2):
        raise InputError(
            f"The source has too few complete rows ({(~is_target).sum()}); these features need "
            f"{least}. Add rows or choose fewer features."
        )


def _skewed(data: Data, source: pd.DataFrame, choices: Choices) -> list[str]:
    skew = source.skew()
    names = [name for name in source.columns if name not in choices.log and skew[name] > _SKEWED]
    names = positive_columns(data, names)
    return [f"Strongly skewed, so logarithms may fit better: {named(names)}."] if names else []


def _independent(source: pd.DataFrame, notes: list[str]) -> list[str]:
    """The features that vary in the source, and that the ones before them do not determine."""
    kept: list[str] = []
    constant, collinear = [], []
    basis = np.empty((source.shape[1], len(source)))
    for name in source.columns:
        values = source[name].to_numpy(float)
        if np.ptp(values) <= 1e-13 * np.abs(values).max():
            constant.append(name)
            continue
        rest, known = values - values.mean(), basis[: len(kept)]
        rest /= np.linalg.norm(rest)
        for _ in range(2):  # A second pass removes what rounding left of the first.
            rest -= (known @ rest) @ known
        if (length := np.linalg.norm(rest)) < _COLLINEAR:
            collinear.append(name)
            continue
        basis[len(kept)] = rest / length
        kept.append(name)
    if constant:
        notes.append(f"Left out, as constant in the source: {named(constant)}.")
    if collinear:
        notes.append(
            f"Left out, as collinear with earlier features in the source: {named(collinear)}."
        )
    if not kept:
        raise InputError(f"No feature is left. {notes[-1]} Choose other features.")
    return kept


def _check_noise(source: Rows, response: str) -> None:
    centred = source.y - source.y.mean()
    rest = centred - source.X @ np.linalg.lstsq(source.X, centred, rcond=None)[0]
    if rest.std() < _COLLINEAR * centred.std():
        raise InputError(
            f"In the source, {quoted(response)} is an exact linear function of the features, so "
            "there is no error to study. Leave out the features that it was computed from."
        )
