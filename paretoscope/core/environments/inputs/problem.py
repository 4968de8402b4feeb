"""The arrays that a study works on: the source's rows and the target's."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note
from paretoscope.core.phrases import quoted

from .choices import Choices
from .cleaning import EXACT_FIT, CleanData, clean
from .data import Data
from .notes import column_notes
from .terms import Term


@dataclass(frozen=True, eq=False)
class Rows:
    """`X` starts with a column of ones. The terms follow, standardised as in the source.

    `y` is the response minus its mean in the source, which keeps offsets out of sums of squares.
    """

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
    """A regression problem. Its rows are shuffled, in a way that the file's order does not affect."""

    response_term: Term
    terms: tuple[Term, ...]
    categories: dict[str, frozenset[str]]
    """For each column of categories, the keys of those that occur."""
    units: dict[str, str]
    """The sign, such as % or ms, that a column's cells carried."""
    target: str
    source: Rows
    source_rows: dict[str, Indices]
    """The rows of `source` that belong to each source environment."""
    target_rows: Rows
    centre: Floats
    scale: Floats
    """`centre` and `scale` are each term's mean and standard deviation in the source."""
    response_centre: float
    notes: tuple[Note, ...]

    @property
    def response(self) -> str:
        return self.response_term.name

    @property
    def features(self) -> tuple[str, ...]:
        """The terms' names, such as "dose", "log(price)" and "soil = clay"."""
        return tuple(term.name for term in self.terms)

    @property
    def groups(self) -> dict[str, tuple[int, ...]]:
        """The terms of each feature. A subset holds all the categories of a column, or none."""
        groups: dict[str, tuple[int, ...]] = {}
        for index, term in enumerate(self.terms):
            groups[term.feature] = (*groups.get(term.feature, ()), index)
        return groups

    def in_own_units(self, coef: Floats) -> Floats:
        """The intercept and the slopes for the columns as they were before standardising."""
        slopes = coef[1:] / self.scale
        return np.concatenate([[self.response_centre + coef[0] - slopes @ self.centre], slopes])


def build_problem(data: Data, choices: Choices, *, seed: int = 0) -> Problem:
    """Clean the columns of `data` that `choices` names, and shuffle the rows by this `seed`.

    Raises InputError if the data cannot be studied.
    """
    if seed < 0:
        raise InputError("The seed must not be negative.")
    cleaned = clean(data, choices)
    rng = np.random.default_rng(seed)
    order = _sorted_rows(cleaned)
    in_target = rng.permutation(order[cleaned.is_target[order]])
    in_source = rng.permutation(order[~cleaned.is_target[order]])

    X = cleaned.X
    centre, scale = X[in_source].mean(axis=0), X[in_source].std(axis=0)
    response_centre = float(cleaned.y[in_source].mean())
    design = np.column_stack([np.ones(len(X)), (X - centre) / scale])
    rows = Rows(design, cleaned.y - response_centre)
    source, target = rows.take(in_source), rows.take(in_target)
    if _is_exact(source):
        raise InputError(
            f"In the source, {quoted(choices.response)} is an exact linear function of the "
            "features, so there is no error to study. Leave out those that it was computed from."
        )

    ranges = np.ptp(X[in_target], axis=0)
    constant = [term.name for term, size in zip(cleaned.terms, ranges, strict=True) if size == 0]
    sources = cleaned.environments[in_source]
    return Problem(
        response_term=Term(choices.response, is_logged=choices.response in choices.log),
        terms=tuple(cleaned.terms),
        categories=cleaned.categories,
        units=data.frame.symbols,
        target=choices.target,
        source=source,
        source_rows={name: np.flatnonzero(sources == name) for name in sorted(set(sources))},
        target_rows=target,
        centre=centre,
        scale=scale,
        response_centre=response_centre,
        notes=(
            *cleaned.notes,
            *column_notes("constant-in-target", constant),
            *column_notes(
                "exact-in-target", [choices.response] if _is_exact(target) else [], is_doubt=True
            ),
        ),
    )


def _sorted_rows(cleaned: CleanData) -> Indices:
    """The rows by their values: an order that neither the file's order nor its units affect."""
    by_name = np.argsort([term.name for term in cleaned.terms])
    return np.lexsort([cleaned.environments.astype(str), *cleaned.X.T[by_name], cleaned.y])


def _is_exact(rows: Rows) -> bool:
    """Whether the features leave nothing of the response, though the rows are enough to show it."""
    centred = rows.y - rows.y.mean()
    residuals = centred - rows.X @ np.linalg.lstsq(rows.X, centred, rcond=None)[0]
    has_spare_rows = len(rows) > rows.X.shape[1] + 1
    return has_spare_rows and bool(
        np.ptp(rows.y) == 0 or residuals.std() < EXACT_FIT * centred.std()
    )
