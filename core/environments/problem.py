"""The arrays that a study works on: the source's rows, and the target's in two parts."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.errors import InputError
from paretoscope.core.phrases import quoted

from .choices import Choices
from .cleaning import EXACT_FIT, clean
from .data import Data
from .notes import Finding, Note, column_notes

MAX_USABLE_ROWS = 2000
_MAX_FEATURES = 100


@dataclass(frozen=True, eq=False)
class Rows:
    """`X` starts with a column of ones. The features follow, standardised as in the source."""

    X: Floats
    y: Floats

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: slice | Indices | Mask) -> "Rows":
        return Rows(self.X[rows], self.y[rows])

    def squared_errors(self, coef: Floats) -> Floats:
        """The squared error of each predictor (a row of `coef`) on each of these rows."""
        return (coef @ self.X.T - self.y) ** 2


@dataclass(frozen=True, eq=False)
class Problem:
    """A regression problem. `response` and `features` name a logged column as "log(name)"."""

    response: str
    features: tuple[str, ...]
    target: str
    source: Rows
    source_rows: dict[str, Indices]
    """The rows of `source` that belong to each source environment."""
    usable: Rows
    """The target rows that tests and estimators may see, in a random order."""
    held_out: Rows
    """The other target rows, on which estimators are scored."""
    centre: Floats
    scale: Floats
    """`centre` and `scale` are each feature's mean and standard deviation in the source."""
    notes: tuple[Note, ...]

    def in_own_units(self, coef: Floats) -> Floats:
        """The intercept and the slopes for the columns as they were before standardising."""
        slopes = coef[1:] / self.scale
        return np.concatenate([[coef[0] - slopes @ self.centre], slopes])


def build_problem(data: Data, choices: Choices, *, seed: int = 0) -> Problem:
    """Clean the columns of `data` that `choices` names, and hold out a third or more of the target.

    `seed` decides which rows are held out. Raises InputError if the data cannot be studied.
    """
    if seed < 0:
        raise InputError("The seed must not be negative.")
    if len(choices.features) > _MAX_FEATURES:
        raise InputError(
            f"There are {len(choices.features):,} features; choose at most {_MAX_FEATURES}."
        )
    cleaned = clean(data, choices)
    X, is_source = cleaned.X, ~cleaned.is_target
    centre, scale = X[is_source].mean(axis=0), X[is_source].std(axis=0)
    rows = Rows(np.column_stack([np.ones(len(X)), (X - centre) / scale]), cleaned.y)
    source = rows.take(is_source)
    _check_has_noise(source, choices.response)

    shuffled = np.random.default_rng(seed).permutation(np.flatnonzero(cleaned.is_target))
    usable, held_out = np.split(shuffled, [min(2 * len(shuffled) // 3, MAX_USABLE_ROWS)])
    ranges = np.ptp(X[usable], axis=0)
    constant = [name for name, size in zip(cleaned.features, ranges, strict=True) if size == 0]

    def shown(name: str) -> str:
        return f"log({name})" if name in choices.log else name

    sources = cleaned.environments[is_source]
    return Problem(
        response=shown(choices.response),
        features=tuple(map(shown, cleaned.features)),
        target=choices.target,
        source=source,
        source_rows={name: np.flatnonzero(sources == name) for name in dict.fromkeys(sources)},
        usable=rows.take(usable),
        held_out=rows.take(held_out),
        centre=centre,
        scale=scale,
        notes=(*cleaned.notes, *column_notes(Finding.CONSTANT_IN_TARGET, constant)),
    )


def _check_has_noise(source: Rows, response: str) -> None:
    centred = source.y - source.y.mean()
    residuals = centred - source.X @ np.linalg.lstsq(source.X, centred, rcond=None)[0]
    if residuals.std() < EXACT_FIT * centred.std():
        raise InputError(
            f"In the source, {quoted(response)} is an exact linear function of the features, so "
            "there is no error to study. Leave out the features that it was computed from."
        )
