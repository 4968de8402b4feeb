"""Which rows depend on each other, and so must stay together in every split: a *unit*.

A unit is a group such as a patient, a block of time, or else a single row. Each column that could
say so is judged by the residuals of a linear fit: are they alike within its values, or along its order?
"""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format
from scipy.special import fdtri

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.caching import Cache
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Option
from paretoscope.core.phrases import quoted

from .choices import Choices
from .cleaning import CleanData
from .data import (
    GROUP_HEADER,
    ID_HEADER,
    MAX_CATEGORIES,
    MIN_SHARED_GROUPS,
    TIME_HEADER,
    Data,
    count_categories,
)

MIN_UNITS = 3
"""With fewer in the target, none is left to fit on once two are held out."""
BLOCKS = 8
"""How many blocks the time of each environment is cut into."""
UNIT_NAMES = {"rows": "rows", "groups": "groups", "time": "blocks of time"}
_RIVAL_SHARE = 2 / 3
_CALENDAR_HEADER = re.compile(r"month|hour|(week|day.?of.?)(day|week)", re.I)
_DATE_FORMATS = ("ISO8601", "%d/%m/%y", "%m/%d/%y", "%d.%m.%y", "%d-%b-%y", "%H:%M:%S", "%H:%M")


@dataclass(frozen=True, eq=False)
class Units:
    kind: Literal["rows", "groups", "time"]
    column: str | None
    """None for single rows, and for the order of the file."""
    values: Floats
    """Each row's group or time, as a number."""
    labels: Indices
    """Each row's unit, counted from 0 in the order of `values`. No unit spans two environments."""
    is_named: bool = False
    """Whether the header, or the form of dates, says that the column is of this kind."""
    is_measured: bool = False
    """Whether the column is a measurement too, which stays among the features."""


def likeness(values: Floats, labels: Indices) -> float:
    """The correlation between two `values` of one unit, by an analysis of variance. It is 0 to 1.

    >>> likeness(np.array([1.0, 1, 2, 2, 6, 6]), np.array([0, 0, 1, 1, 2, 2]))
    1.0
    """
    sizes = np.bincount(labels)
    means = np.bincount(labels, values) / np.maximum(sizes, 1)
    spare, variance = len(values) - np.count_nonzero(sizes), values.var()
    if not spare or not variance:
        return 0.0
    return max(1 - float(((values - means[labels]) ** 2).sum() / spare / variance), 0.0)


def find_units(data: Data, choices: Choices, cleaned: CleanData) -> tuple[Units, list[Note]]:
    """The units that the `choices` name, or else those that the rows show, with a note on them."""
    search = _Search(data, choices, cleaned)
    if column := choices.group or choices.time:
        units = search.groups(column) if choices.group else search.time(column)
        if (found := search.in_target(units)) < MIN_UNITS:
            raise InputError(
                f"{quoted(column)} divides the target's rows into {found} only. Holding some out "
                f"takes {MIN_UNITS}. Choose another column, or take the rows as independent."
            )
        return units, [Note("units", _statement(units), (column,))]
    if choices.rows:
        units = search.time(None) if choices.rows == "ordered" else search.single_rows
        return units, [Note("units", _statement(units))]

    found_units = list(search.candidates())
    usable = [units for units in found_units if search.in_target(units) >= MIN_UNITS]
    notes = [
        Note("few-groups", text := _too_few(units), (str(units.column),), doubt=text)
        for units in found_units
        if units not in usable and units.kind == "groups"
    ]
    if not usable:
        in_order = search.time(None)
        if not search.is_serial(in_order):
            return search.single_rows, notes
        usable = [in_order]
    # The units that account for most dependence win. Among close rivals, the likeliest label does.
    strength = {units: search.strength(units) for units in usable}
    rivals = [each for each in usable if strength[each] >= _RIVAL_SHARE * max(strength.values())]
    best = max(rivals, key=lambda u: (u.is_named, not u.is_measured, search.likeness(u)))
    others = [each for each in usable if each is not best and not each.is_measured]
    overrules_group = any(
        u.kind == "groups" and u.is_named and u not in rivals and strength[u] > 1 for u in usable
    )
    if best.is_named and not (best.is_measured or overrules_group):
        return best, [Note("units", _statement(best), (str(best.column),)), *notes]
    return best, [_question(best, others, choices), *notes]


def _statement(units: Units) -> str:
    if units.kind == "rows":
        return "The rows are taken as independent."
    if units.kind == "groups":
        column = quoted(str(units.column))
        return f"Rows with the same {column} are held out together, so errors are for a new group."
    order = quoted(units.column) if units.column else "the file"
    return f"Rows are held out in blocks of time, in the order of {order}."


def _too_few(units: Units) -> str:
    return (
        f"The target has under {MIN_UNITS} values of {quoted(str(units.column))}, too few to hold "
        "some out. The error for a new one may be far higher than stated."
    )


def _question(best: Units, others: list[Units], choices: Choices) -> Note:
    def option(units: Units) -> Option:
        if units.column is None:
            return Option("They are in time order", read_options={"rows": "ordered"})
        kept = {"features": choices.features} if units.is_measured else {}
        role, words = ("group", "Grouped by") if units.kind == "groups" else ("time", "In order of")
        return Option(f"{words} {units.column}", read_options={role: units.column, **kept})

    column = quoted(best.column or "")
    if best.kind == "groups":
        text = (
            f"Rows with the same {column} are alike. Are they a group, such as one patient's rows?"
        )
    else:
        where = f"in {column}" if best.column else "in the file"
        text = f"Rows that are close {where} are alike. Are they in time order?"
    options = [*map(option, [best, *others])]
    options.append(Option("The rows are independent", read_options={"rows": "independent"}))
    doubt = f"{_statement(best)} That is only a guess. Name the group or the time to settle it."
    return Note("units", text, (best.column,) if best.column else (), doubt, tuple(options))


class _Search:
    """The evidence on each column, from the rows that cleaning kept."""

    def __init__(self, data: Data, choices: Choices, cleaned: CleanData) -> None:
        self._data, self._choices, self._cleaned = data, choices, cleaned
        names = pd.factorize(cleaned.environments, sort=True)[0]
        self._environment = pd.factorize(2 * names + cleaned.is_target, sort=True)[0]
        self._n_environments = int(self._environment.max()) + 1
        self._position = np.arange(len(cleaned.y))
        self._tie_breaker = np.random.default_rng(0).permutation(len(cleaned.y))
        # The terms and the response, centred in each environment.
        columns = np.array([self._centred(v) for v in (*cleaned.X.T, cleaned.y)])
        self._table = (columns / (columns.std(axis=1, keepdims=True) + 1e-300)).T
        self._gram, self._known = self._table.T @ self._table, Cache(4)
        self.single_rows = Units("rows", None, self._position.astype(float), self._position)

    def candidates(self) -> Iterator[Units]:
        data, choices = self._data, self._choices
        for name in data.columns:
            if name in (choices.response, choices.environment, *choices.categorical):
                continue
            if self._could_be_time(name):
                if self.is_serial(units := self.time(name)):
                    yield self._with_role(units)
                if units.is_named:
                    continue
            units = self.groups(name)
            if not _CALENDAR_HEADER.fullmatch(name) and self._is_grouped(units):
                yield self._with_role(units)

    def groups(self, column: str) -> Units:
        """The rows by their value in `column`. A row that has none stands alone."""
        values = self._ranks(column)
        values = np.where(values < 0, len(values) + self._position, values)
        labels = pd.factorize(values * self._n_environments + self._environment, sort=True)[0]
        is_named = bool(GROUP_HEADER.fullmatch(column) or ID_HEADER.fullmatch(column))
        return Units("groups", column, values.astype(float), labels, is_named)

    def time(self, column: str | None) -> Units:
        """Blocks of equally many rows. Rows of one time stay together, and those of none come last."""
        dates = None if column is None else self._dates(column)
        if column is None:
            values = self._position.astype(float)
        else:
            values = self._ranks(column).astype(float) if dates is None else dates
            values = np.where(values >= 0, values, np.inf)
        ranks = pd.Series(values).groupby(self._environment).rank(method="min").to_numpy() - 1
        blocks = BLOCKS * ranks // np.bincount(self._environment)[self._environment]
        labels = np.unique(self._environment * BLOCKS + blocks, return_inverse=True)[1]
        is_named = dates is not None or bool(TIME_HEADER.fullmatch(column or ""))
        return Units("time", column, values, labels, is_named)

    def in_target(self, units: Units) -> int:
        return len(np.unique(units.labels[self._cleaned.is_target]))

    def likeness(self, units: Units) -> float:
        return likeness(self._residuals(units), units.labels)

    def strength(self, units: Units) -> float:
        """At least by what factor the units raise the variance of a mean, at 99.9% confidence."""
        residuals, sizes = self._residuals(units), np.bincount(units.labels)
        freedom = max(len(sizes) - self._n_environments, 1)
        between = (np.bincount(units.labels, residuals) ** 2 / sizes).sum() / freedom
        return float(between / fdtri(freedom, len(residuals), 0.999))

    def is_serial(self, units: Units) -> bool:
        """Whether each row's residual foretells the next one's. An unnamed order must do so well."""
        order = np.lexsort([self._tie_breaker, units.values, self._environment])
        residuals = self._residuals(units)[order]
        correlation = (residuals[1:] * residuals[:-1]).mean()
        if units.is_named:
            return bool(correlation > 3 / np.sqrt(len(order)))
        is_clear = correlation > max(4 / np.sqrt(len(order)), 0.25)
        return bool(is_clear and not self._is_sorted(order, units.column))

    def _is_sorted(self, order: Indices, column: str | None) -> bool:
        """Whether the `order` is that of the response or of a feature, which alone would explain it."""
        cleaned = self._cleaned
        numeric = [term.category is None and term.column != column for term in cleaned.terms]
        for values in (cleaned.y, *cleaned.X.T[numeric]):
            steps, chance = np.diff(values[order]), np.diff(values[self._tie_breaker]) > 0
            turns = min((steps > 0).sum(), (steps < 0).sum())
            is_varied = values is cleaned.y or np.count_nonzero(steps) > 5 * self._n_environments
            if is_varied and turns <= max(self._n_environments, 0.02 * chance.sum()):
                return True
        return False

    def _could_be_time(self, column: str) -> bool:
        """Dates, many values under a name for time, or whole numbers that count each environment's rows."""
        # Under such a name, a few values such as Mon to Fri are a category.
        is_named = bool(TIME_HEADER.fullmatch(column)) and (
            count_categories(self._data, column) > MAX_CATEGORIES
        )
        if column not in self._data.frame.numbers:
            return is_named or self._dates(column) is not None
        values = self._numbers(column)
        if not _is_whole(values):
            # A measured duration has such a name too, but the file does not follow its order.
            turns = np.sign(np.diff(values))
            return is_named and abs(turns.sum()) > 0.8 * np.count_nonzero(turns)
        steps = np.diff(values[np.lexsort([values, self._environment])])
        return is_named or bool((usual := np.median(steps)) > 0 and (steps == usual).mean() > 0.7)

    def _is_grouped(self, units: Units) -> bool:
        column, sizes = str(units.column), np.bincount(units.labels)
        repeated = sizes[units.labels] > 1
        share = max(repeated.mean(), repeated[self._cleaned.is_target].mean())
        n_values = len(pd.unique(units.values))
        is_few, is_nested = n_values <= MAX_CATEGORIES, len(sizes) < 1.05 * n_values
        is_category = is_few and not (is_nested and n_values > self._n_environments)
        if share < (0.1 if units.is_named else 0.5) or (
            is_category and n_values < MIN_SHARED_GROUPS
        ):
            return False
        if GROUP_HEADER.fullmatch(column) or (units.is_named and not is_few):
            return True
        if (is_few and self.in_target(units) < MIN_UNITS) or self.strength(units) <= 1:
            return False
        if units.is_named:
            return True
        # A category would look the same, but its rows would differ in their other features.
        if is_category and self._likeness_of_features(units) < 0.25:
            return False
        if column not in self._data.frame.numbers:
            return True
        if is_nested and _is_whole(self._numbers(column)):
            return self.likeness(units) > 0.05
        # A measurement with a curved effect looks the same, but its neighbouring values are alike too.
        order = np.argsort(_of_unit(self._environment, units), kind="stable")
        means, sizes = _of_unit(self._residuals(units), units)[order], sizes[order]
        neighbours = np.average(means[1:] * means[:-1], weights=np.sqrt(sizes[1:] * sizes[:-1]))
        return self.likeness(units) > max(2 * neighbours, 0.1) and sizes.max() < 0.2 * sizes.sum()

    def _with_role(self, units: Units) -> Units:
        """A feature stays one if it has fractions, or a clear slope from unit to unit."""
        column = str(units.column)
        if column not in self._choices.features or column not in self._data.frame.numbers:
            return units
        values = self._numbers(column)
        x, y = (_of_unit(v, units) for v in (self._centred(values), self._residuals(units)))
        has_slope = (x @ y) ** 2 * len(x) > 12 * (x @ x) * (y @ y)
        return replace(units, is_measured=bool(has_slope) or not _is_whole(values))

    def _likeness_of_features(self, units: Units) -> float:
        others = self._table[:, :-1].T[self._other_terms(units)]
        return float(np.mean([likeness(values, units.labels) for values in others] or [0.0]))

    def _residuals(self, units: Units) -> Floats:
        """What the features other than the units' column leave, standardised in each environment."""
        return self._known.get(units.column, lambda: self._left_by(self._other_terms(units)))

    def _left_by(self, used: Mask) -> Floats:
        coef, gram = np.zeros(len(used)), self._gram
        coef[used] = np.linalg.lstsq(gram[:-1, :-1][used][:, used], gram[:-1, -1][used])[0]
        residuals = self._table @ np.r_[-coef, 1]
        for _ in range(2):  # The second pass follows the clipping, so that no outlier decides.
            spread = np.sqrt(self._mean_by_environment(residuals**2)) + 1e-300
            residuals = self._centred((residuals / spread).clip(-3, 3))
        return residuals

    def _other_terms(self, units: Units) -> Mask:
        return np.array([term.column != units.column for term in self._cleaned.terms])

    def _mean_by_environment(self, values: Floats) -> Floats:
        environment = self._environment
        return (np.bincount(environment, values) / np.bincount(environment))[environment]

    def _centred(self, values: Floats) -> Floats:
        return values - self._mean_by_environment(values)

    def _numbers(self, column: str) -> Floats:
        return np.nan_to_num(self._data.frame.numbers[column].to_numpy(float)[self._cleaned.rows])

    def _ranks(self, column: str) -> Indices:
        """Each row's place among the column's different values, or −1 for a gap."""
        data = self._data
        cells = data.frame.numbers[column] if column in data.frame.numbers else data.keys(column)
        return pd.factorize(cells.iloc[self._cleaned.rows].replace("", None), sort=True)[0]

    def _dates(self, column: str) -> Floats | None:
        """Each row's place among the column's dates, if it holds dates."""
        if column in self._data.frame.numbers:
            return None
        codes, cells = pd.factorize(
            self._data.frame.text[column].iloc[self._cleaned.rows].str.strip()
        )
        dates = as_dates(pd.Series(cells, dtype="str"))
        return None if dates is None else np.r_[pd.factorize(dates, sort=True)[0], -1.0][codes]


def as_dates(cells: pd.Series) -> pd.Series | None:
    """The `cells` as dates, in the one format that fits most of them, or None if none fits.

    >>> as_dates(pd.Series(["02/01/2024", "13/01/2024"])).dt.month.tolist()
    [1, 1]
    """
    sample = cells[cells.str.contains(r"\d[-/.: ]|[-/. ]\d")]
    if len(sample) < 0.9 * len(cells) or not len(sample):
        return None
    with warnings.catch_warnings(action="ignore"):
        guesses = [guess_datetime_format(sample.min(), dayfirst=first) for first in (False, True)]
    formats = [each for each in (*_DATE_FORMATS, *guesses) if each and each.count("%") != 1]

    def read(some: pd.Series, form: str) -> pd.Series:
        return pd.to_datetime(some, format=form, errors="coerce", utc=True)

    def misfit(form: str) -> tuple[int, pd.Timedelta]:
        """With the day and the month swapped, the dates would lie further apart."""
        dates = read(sample.sort_values().iloc[:: len(sample) // 500 + 1], form)
        return int(dates.isna().sum()), dates.max() - dates.min()

    dates = read(cells, min(formats, key=misfit))
    return dates if dates.notna().mean() >= 0.9 else None


def _of_unit(values: Floats | Indices, units: Units) -> Floats:
    return np.bincount(units.labels, values) / np.bincount(units.labels)


def _is_whole(values: Floats) -> bool:
    return bool((values == values.round()).all())
