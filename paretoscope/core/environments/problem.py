"""The arrays that a study works on: the source's rows and the target's, shuffled by units."""

from dataclasses import dataclass, replace

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.caching import cached_property
from paretoscope.core.errors import InputError
from paretoscope.core.invariance.estimators import centre_of
from paretoscope.core.notes import Note
from paretoscope.core.phrases import quoted

from .choices import Choices
from .cleaning import EXACT_FIT, CleanData, clean, unused_columns
from .data import Data, Term, column_notes
from .losses import LogisticLoss, Loss, Rows
from .units import BLOCKS, Units, find_units, likeness


@dataclass(frozen=True, eq=False)
class Problem:
    """The rows, in an order that the file's order does not affect.

    The terms, and a response of numbers, are centred in the target. That changes no prediction, and
    keeps offsets out of sums of squares. The terms have the standard deviation 1 in the source.
    """

    response_term: Term
    positive: str | None
    """The class whose probability is predicted, or None for a response of numbers."""
    terms: tuple[Term, ...]
    categories: dict[str, frozenset[str]]
    """For each column of categories, the keys of those that occur."""
    signs: dict[str, str]
    """The sign, such as % or ms, that a column's cells carried."""
    target: str
    source: Rows
    source_rows: dict[str, Indices]
    """The rows of `source` that belong to each source environment."""
    target_rows: Rows
    """Its units are numbered from 0, in the order of the rows."""
    units: Units
    shared_units: Indices
    """For each row of `source`, the target's unit of the same group or time, or −1."""
    centre: Floats
    scale: Floats
    response_centre: float
    notes: tuple[Note, ...]

    @property
    def loss(self) -> Loss:
        return Loss() if self.positive is None else LogisticLoss()

    @property
    def is_time(self) -> bool:
        return self.units.kind == "time"

    @property
    def response(self) -> str:
        return self.response_term.name

    @property
    def features(self) -> tuple[str, ...]:
        """The terms' names, such as "dose", "log(price)" and "soil = clay"."""
        return tuple(term.name for term in self.terms)

    @property
    def feature_terms(self) -> dict[str, tuple[int, ...]]:
        """The terms of each feature. A subset holds all the categories of a column, or none."""
        found: dict[str, tuple[int, ...]] = {}
        for index, term in enumerate(self.terms):
            found[term.feature] = (*found.get(term.feature, ()), index)
        return found

    @cached_property
    def likeness(self) -> float:
        """The correlation between the residuals of two rows of one unit.

        It is the higher of the source's and the target's, since a few units often understate it.
        """
        if self.units.kind == "rows":
            return 0.0
        [coef] = Loss().fit(self.source, [tuple(range(len(self.terms)))])
        source, target, shared = self.source, self.target_rows, self.shared_units
        residuals = source.y - source.X @ coef
        for rows in self.source_rows.values():
            residuals[rows] -= residuals[rows].mean()
        found = max(
            likeness(residuals, source.unit), likeness(target.y - target.X @ coef, target.unit)
        )
        # Each coefficient takes up the effect of about one of the source's units.
        count = len(np.unique(np.where(shared < 0, -1 - self.source.unit, shared)))
        left = max(1 - len(coef) / count, 0.25)
        return found / (found + left * (1 - found))

    @cached_property
    def unit_size(self) -> float:
        """The size of a target row's unit, on average."""
        sizes = self.target_rows.sizes
        return float(sizes @ sizes / sizes.sum())

    @cached_property
    def design_effect(self) -> float:
        """How many target rows tell as much about a coefficient as one independent row (Moulton)."""
        rows = self.target_rows
        of_terms = np.mean([1.0, *(likeness(x, rows.unit) for x in rows.X.T[1:])])
        return float(1 + (self.unit_size - 1) * self.likeness * of_terms)

    @cached_property
    def spreads(self) -> Floats:
        """Each term's standard deviation in the source or the target, whichever is higher, after a 0."""
        return np.r_[0.0, np.maximum(self.target_rows.X[:, 1:].std(axis=0), 1.0)]

    @property
    def gap(self) -> int:
        """How many rows beside a held-out block of time are too like it to be fitted on."""
        if not self.is_time or len(self.target_rows.sizes) < BLOCKS:
            return 0
        return int(min(1.5 * (self.design_effect - 1), 0.75 * self.target_rows.sizes.min()))

    def in_own_units(self, coef: Floats) -> Floats:
        """The intercept and the slopes for the columns as they were before standardising."""
        slopes = coef[1:] / self.scale
        return np.concatenate([[self.response_centre + coef[0] - slopes @ self.centre], slopes])


def build_problem(data: Data, choices: Choices, *, seed: int = 0) -> Problem:
    """Clean the columns of `data` that `choices` names, and shuffle the units by this `seed`.

    Raises InputError if the data cannot be studied.
    """
    if seed < 0:
        raise InputError("The seed must not be negative.")
    cleaned = clean(data, choices)
    units, unit_notes = find_units(data, choices, cleaned)
    others = tuple(name for name in choices.features if name != units.column)
    if others not in ((), choices.features) and not (
        choices.has_named_features or units.is_measured
    ):
        # The column only labels the units. Without it, other rows may be complete.
        group, time = (units.column if units.kind == k else None for k in ("groups", "time"))
        choices = replace(choices, features=others, group=group, time=time)
        cleaned = clean(data, choices)
        units, _ = find_units(data, choices, cleaned)
    in_target, in_source = _shuffled(cleaned, units, np.random.default_rng(seed))

    X, are_numbers = cleaned.X, choices.positive is None
    centre, scale = centre_of(X[in_target]), X[in_source].std(axis=0)
    scale = np.where(scale > 0, scale, 1.0)
    response_centre = float(centre_of(cleaned.y[in_target])) if are_numbers else 0.0
    design = np.column_stack([np.ones(len(X)), (X - centre) / scale])
    rows = Rows(design, cleaned.y - response_centre, units.labels)
    source, target = (_renumbered(rows.take(each)) for each in (in_source, in_target))
    if _is_exact(source):
        raise InputError(
            f"In the source, {quoted(choices.response)} is an exact linear function of the "
            "features, so there is no error to study. Leave out those that it was computed from."
        )

    constant = [
        term.name for term, x in zip(cleaned.terms, target.X.T[1:], strict=True) if not x.any()
    ]
    is_one_class = not are_numbers and np.ptp(target.y) == 0
    unmeasured = [choices.response] if is_one_class or _is_exact(target) else []
    sources = cleaned.environments[in_source]
    return Problem(
        response_term=Term(choices.response, is_logged=choices.response in choices.log),
        positive=choices.positive,
        terms=tuple(cleaned.terms),
        categories=cleaned.categories,
        signs=data.frame.symbols,
        target=choices.target,
        source=source,
        source_rows={name: np.flatnonzero(sources == name) for name in sorted(set(sources))},
        target_rows=target,
        units=units,
        shared_units=_shared_units(units, in_source, in_target, target),
        centre=centre,
        scale=scale,
        response_centre=response_centre,
        notes=(
            *unit_notes,
            *unused_columns(data, choices, units.column),
            *cleaned.notes,
            *column_notes("constant-in-target", constant),
            *column_notes(
                "one-class" if is_one_class else "exact-in-target", unmeasured, is_doubt=True
            ),
        ),
    )


def _shuffled(cleaned: CleanData, units: Units, rng: np.random.Generator) -> list[Indices]:
    """The target's rows and the source's, with groups in random order and blocks in that of time."""
    # Sorting by the values first gives an order that neither the file's order nor its units affect.
    by_name = np.argsort([term.name for term in cleaned.terms])
    order = np.lexsort([cleaned.environments.astype(str), *cleaned.X.T[by_name], cleaned.y])
    parts = [
        rng.permutation(order[side[order]]) for side in (cleaned.is_target, ~cleaned.is_target)
    ]
    if units.kind == "rows":
        return parts
    if units.kind == "time":
        return [rows[np.lexsort([units.values[rows], units.labels[rows]])] for rows in parts]
    # A group's place comes from its first row's rank, so that its name plays no part.
    first = np.unique(units.labels[order], return_index=True)[1]
    places = rng.permutation(len(first))[first.argsort().argsort()]
    return [rows[np.argsort(places[units.labels[rows]], kind="stable")] for rows in parts]


def _renumbered(rows: Rows) -> Rows:
    return replace(rows, unit=np.repeat(np.arange(len(rows.sizes)), rows.sizes))


def _shared_units(units: Units, in_source: Indices, in_target: Indices, target: Rows) -> Indices:
    """A unit of the target spans its one value of the group, or its block's times."""
    values, own = units.values[in_source], units.values[in_target]
    if units.column is None:
        return np.full(len(values), -1)
    lows, highs = (extreme.reduceat(own, target.starts) for extreme in (np.minimum, np.maximum))
    order = np.argsort(lows)
    nearest = order[np.searchsorted(lows[order], values, side="right") - 1]
    return np.where((lows[nearest] <= values) & (values <= highs[nearest]), nearest, -1)


def _is_exact(rows: Rows) -> bool:
    """Whether the features leave nothing of the response, though the rows are enough to show it."""
    centred = rows.y - rows.y.mean()
    [coef] = Loss().fit(replace(rows, y=centred), [tuple(range(rows.X.shape[1] - 1))])
    has_spare_rows = len(rows) > rows.X.shape[1] + 1
    residuals = centred - rows.X @ coef
    return has_spare_rows and bool(
        np.ptp(rows.y) == 0 or residuals.std() < EXACT_FIT * centred.std()
    )
