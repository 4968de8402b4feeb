"""Taking logarithms, and leaving out the rows and columns that cannot be used."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.errors import InputError
from paretoscope.core.phrases import named, quoted

from .choices import Choices, is_row_counter, positive_columns
from .data import Data
from .note_text import note_text
from .notes import (
    Finding,
    Logarithms,
    Note,
    ReadingNote,
    RowsWithGaps,
    RowsWithoutEnvironment,
    UnreadableCells,
    column_notes,
)

EXACT_FIT = 1e-6
"""A column is a linear function of others if they leave less than this share of its spread."""
_MIN_TARGET_ROWS = 6
_MAX_MAGNITUDE = 1e60
_MAX_GAP_SHARE = 0.5
_MAX_SKEWNESS = 2.0


@dataclass(frozen=True, eq=False)
class CleanData:
    """Complete rows of finite numbers, whose features are linearly independent in the source."""

    features: list[str]
    X: Floats
    y: Floats
    environments: NDArray[np.object_]
    """The name of each row's environment."""
    is_target: Mask
    notes: list[Note]


def clean(data: Data, choices: Choices) -> CleanData:
    """Raises InputError if too little of the data is left to be studied."""
    # Each step adds to this list, so the notes are in the order in which things were done.
    notes: list[Note] = [*map(ReadingNote, data.frame.notes), *data.notes]
    notes += _unused_columns(data, choices)
    table = _numbers(data, choices, notes)
    environments, is_target = _environments(data, choices)

    table = _without_sparse_features(table, is_target, choices, notes)
    complete = _complete_rows(table, environments, is_target, notes)
    table, environments, is_target = table[complete], environments[complete], is_target[complete]
    _check_sizes(table, is_target, choices)

    source = table[~is_target]
    if np.ptp(source[choices.response].to_numpy(float)) == 0:
        raise InputError(f"{quoted(choices.response)} is constant in the source; choose another.")
    notes += _skewed_columns(data, source, choices)
    features = _independent_features(source.drop(columns=choices.response), notes)
    return CleanData(
        features=features,
        X=table[features].to_numpy(float),
        y=table[choices.response].to_numpy(float),
        environments=environments,
        is_target=is_target,
        notes=notes,
    )


def _unused_columns(data: Data, choices: Choices) -> list[Note]:
    used = {choices.response, choices.environment, *choices.features}
    unused = [name for name in data.columns if name not in used]
    text = [name for name in unused if name not in data.frame.numbers]
    counters = [name for name in unused if name not in text and is_row_counter(data, name)]
    return column_notes(Finding.NOT_NUMBERS, text) + column_notes(Finding.ROW_NUMBERS, counters)


def _numbers(data: Data, choices: Choices, notes: list[Note]) -> pd.DataFrame:
    """The response and the features, with logarithms taken and NaN for each gap."""
    columns = [choices.response, *choices.features]
    table = data.frame.numbers[columns].copy()
    notes += _unreadable_cells(data, columns)
    for name in choices.log:
        table[name] = np.log(table[name])
    if choices.log:
        notes.append(Logarithms(choices.log, includes_response=choices.response in choices.log))
    extreme = [
        str(name)
        for name, size in table.abs().max().items()
        if size > _MAX_MAGNITUDE or 0 < size < 1 / _MAX_MAGNITUDE
    ]
    if extreme:
        raise InputError(
            f"The numbers in {named(extreme)} are too extreme to square; rescale them."
        )
    return table


def _unreadable_cells(data: Data, columns: list[str]) -> list[Note]:
    cells = [(name, text) for (_, name), text in data.frame.unreadable.items() if name in columns]
    if not cells:
        return []
    names, texts = zip(*cells, strict=True)
    return [UnreadableCells(tuple(dict.fromkeys(names)), len(cells), example=texts[0])]


def _environments(data: Data, choices: Choices) -> tuple[NDArray[np.object_], Mask]:
    """The name of each row's environment, and whether the row is the target's."""
    names = np.full(len(data.frame.numbers), "source file", dtype=object)
    if choices.environment is not None:
        names[data.source_file] = data.labels(choices.environment).to_numpy(object)
    if data.target_rows:
        return names, np.arange(len(names)) >= len(names) - data.target_rows
    return names, names == choices.target


def _without_sparse_features(
    table: pd.DataFrame, is_target: Mask, choices: Choices, notes: list[Note]
) -> pd.DataFrame:
    """Leave out a feature that is mostly gaps, since it would cost most of the rows."""
    gaps = table.isna()
    in_target, in_source = gaps[is_target].mean(), gaps[~is_target].mean()
    is_sparse = (in_target > _MAX_GAP_SHARE) | (in_source > _MAX_GAP_SHARE)
    sparse = [name for name in choices.features if is_sparse[name]]
    notes += column_notes(Finding.MOSTLY_GAPS, sparse)
    if len(sparse) == len(choices.features):
        raise _no_feature_left(notes[-1])
    return table.drop(columns=sparse)


def _complete_rows(
    table: pd.DataFrame, environments: NDArray[np.object_], is_target: Mask, notes: list[Note]
) -> Mask:
    gaps = table.isna()
    has_gap = gaps.any(axis=1).to_numpy()
    if has_gap.any():
        notes.append(
            RowsWithGaps(
                columns=tuple(gaps.columns[gaps.any()]),
                count=int(has_gap.sum()),
                total=len(table),
                in_target=int((has_gap & is_target).sum()),
            )
        )
    is_unnamed = environments == ""
    if is_unnamed.any():
        notes.append(RowsWithoutEnvironment(int(is_unnamed.sum())))
    return ~(has_gap | is_unnamed)


def _check_sizes(table: pd.DataFrame, is_target: Mask, choices: Choices) -> None:
    target_rows, source_rows = is_target.sum(), (~is_target).sum()
    if target_rows < _MIN_TARGET_ROWS:
        raise InputError(
            f"The target {quoted(choices.target)} has too few complete rows ({target_rows}). "
            f"It needs {_MIN_TARGET_ROWS}, so that some can be held out. Add rows, leave out "
            "columns with gaps, or choose another target."
        )
    needed = table.shape[1] + 2
    if source_rows < needed:
        raise InputError(
            f"The source has too few complete rows ({source_rows}); these features need "
            f"{needed}. Add rows or choose fewer features."
        )


def _skewed_columns(data: Data, source: pd.DataFrame, choices: Choices) -> list[Note]:
    """A note on the columns for which a logarithm is both possible and promising."""
    skewness = source.skew()
    unlogged = [name for name in source.columns if name not in choices.log]
    skewed = [name for name in unlogged if skewness[name] > _MAX_SKEWNESS]
    return column_notes(Finding.SKEWED, positive_columns(data, skewed))


def _independent_features(source: pd.DataFrame, notes: list[Note]) -> list[str]:
    """The features that vary in the source, and that the ones before them do not determine.

    This is Gram–Schmidt orthogonalisation: `basis` gains a row for each feature that is kept.
    """
    kept: list[str] = []
    constant, collinear = [], []
    basis = np.empty((source.shape[1], len(source)))
    for name in source.columns:
        values = source[name].to_numpy(float)
        if np.ptp(values) <= 1e-13 * np.abs(values).max():
            constant.append(name)
            continue
        earlier = basis[: len(kept)]
        residual = values - values.mean()
        residual /= np.linalg.norm(residual)
        for _ in range(2):  # The second pass removes the rounding errors of the first.
            residual -= (earlier @ residual) @ earlier
        length = np.linalg.norm(residual)
        if length < EXACT_FIT:
            collinear.append(name)
            continue
        basis[len(kept)] = residual / length
        kept.append(name)
    notes += column_notes(Finding.CONSTANT_IN_SOURCE, constant)
    notes += column_notes(Finding.COLLINEAR, collinear)
    if not kept:
        raise _no_feature_left(notes[-1])
    return kept


def _no_feature_left(cause: Note) -> InputError:
    return InputError(f"No feature is left. {note_text(cause)} Choose other features.")
