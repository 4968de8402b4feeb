"""What a user asks of a comparison beyond its columns: limits, models in or out, tolerances, weights."""

import math
import operator
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from paretoscope.core.arguments import as_list
from paretoscope.core.arrays import Mask
from paretoscope.core.errors import InputError
from paretoscope.core.phrases import named, quoted, suggestion
from paretoscope.core.tables import BenchmarkTable

Weights = Mapping[str, Any] | Iterable[str]
"""The mixture w: by benchmark, or as the command line and a link write it, as in "GSM8K=3"."""
_MAX_WEIGHT = 1e9
# A loss has blown up if it is this many times 1, and this many times the next lower of at least two.
_BLOW_UP = 1e4

SIGNS = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
    "!=": operator.ne,
}
_SIGN = re.compile("<=|>=|!=|==|[<>=≤≥≠]")
_WANTED = {
    "limit": 'a list of rules, such as ["size<=13"]',
    "tolerance": 'amounts by column, such as {"cost": "10%"}',
}
_SPELLINGS = {"==": "=", "≤": "<=", "≥": ">=", "≠": "!="}


@dataclass(frozen=True)
class Constraints:
    """Each is text, as the command line and a link write it: "size<=13", a name, "cost=10%"."""

    limit: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    log: tuple[str, ...] = ()
    tolerance: tuple[str, ...] = ()

    @classmethod
    def of(cls, **given: Iterable[str] | Mapping[str, object] | None) -> "Constraints":
        """From lists, single strings or, for tolerances, a mapping.

        >>> Constraints.of(keep="A", tolerance={"cost": "10%"}).tolerance
        ('cost=10%',)
        """
        return cls(**{name: _texts(name, value) for name, value in given.items()})

    def fit(self, table: BenchmarkTable) -> bool:
        """Whether `table` has every model, column and value that these constraints name."""
        try:
            exclusions(table, self)
            column_tolerances(table, self)
        except InputError:
            return False
        return all(column in table.scores.columns for column in self.log)


@dataclass(frozen=True)
class Exclusion:
    """Why a model is not compared: a `limit` on `column`, a loss that blew up there, or its name."""

    limit: str = ""
    column: str = ""
    has_value: bool = True
    """False if the model fails the limit only because its cell in that column is empty."""


@dataclass(frozen=True)
class ColumnTolerance:
    """One benchmark's tolerance: an amount in its own units, or a share of the other's score."""

    amount: float
    is_relative: bool


def _texts(name: str, value: Iterable[str] | Mapping[str, object] | None) -> tuple[str, ...]:
    if value is None:
        return ()
    if name == "tolerance" and isinstance(value, Mapping):
        return tuple(f"{column}={amount}" for column, amount in value.items())
    return tuple(
        dict.fromkeys(map(str, as_list(value, name, _WANTED.get(name, "a list of names"))))
    )


def exclusions(table: BenchmarkTable, constraints: Constraints) -> dict[str, Exclusion]:
    """The models that a name or a limit rules out. A kept model that fails a limit is among them."""
    names = table.scores.index
    for name in (*constraints.keep, *constraints.exclude):
        if name not in names:
            hint = suggestion(name, names) or " Check its spelling."
            raise InputError(f"The table has no model “{name}”.{hint}")
        if name in constraints.keep and name in constraints.exclude:
            raise InputError(f"“{name}” is both kept in and ruled out. Choose one.")
    reasons = dict.fromkeys(constraints.exclude, Exclusion())
    for limit in constraints.limit:
        column, meets, is_known = _apply_limit(table, limit)
        for name, known in zip(names[~meets].tolist(), is_known[~meets].tolist(), strict=True):
            reasons.setdefault(name, Exclusion(limit, column, has_value=known))
    if len(reasons) == len(names) and not constraints.keep:
        raise InputError("The limits and exclusions leave no model. Loosen or remove one.")
    return reasons


def blown_up(
    table: BenchmarkTable, columns: Iterable[str], without: Collection[str]
) -> dict[str, Exclusion]:
    """The models whose loss in one of these `columns` is beyond all comparison, if two others remain."""
    reasons: dict[str, Exclusion] = {}
    for column in columns:
        if table.columns[column].is_loss and table.scores[column].max() > _BLOW_UP:
            losses = table.scores[column].dropna().sort_values()
            jumps = (losses / _BLOW_UP > losses.shift().clip(lower=1)).iloc[2:]
            reasons = dict.fromkeys(jumps.index[jumps.cummax()], Exclusion(column=column)) | reasons
    return reasons if len(table.scores) - len({*reasons, *without}) > 1 else {}


def _apply_limit(table: BenchmarkTable, limit: str) -> tuple[str, Mask, Mask]:
    """The limit's column, the models that meet the limit, and those that have a value there."""
    columns = [*table.scores.columns, *table.details.columns]
    column, sign, value = _split(limit, columns, "size<=13")
    if column in table.scores.columns:
        numbers = table.scores[column].to_numpy()
        is_known = ~np.isnan(numbers)
        if table.columns[column].unit == "percent":
            value = value.removesuffix("%")
        bound = _number(value, limit, column)
        return column, is_known & SIGNS[sign](numbers, bound), is_known
    if sign not in ("=", "!="):
        raise InputError(f"“{column}” holds text, so its limit takes = or !=, not {sign}.")
    texts = table.details[column].fillna("").astype(str).str.strip().str.casefold()
    if not (texts == value.casefold()).any():
        hint = suggestion(value, table.details[column].dropna().unique()) or " Check its spelling."
        raise InputError(f"No model has “{value}” in “{column}”.{hint}")
    is_known = (texts != "").to_numpy()
    return column, is_known & SIGNS[sign](texts, value.casefold()).to_numpy(), is_known


def column_tolerances(
    table: BenchmarkTable, constraints: Constraints
) -> dict[str, ColumnTolerance]:
    """The tolerances by column."""
    found = {}
    for text in constraints.tolerance:
        column, sign, value = _split(text, list(table.scores.columns), "accuracy=1 or cost=10%")
        is_relative = value.endswith("%")
        amount = _number(value.removesuffix("%"), text, column)
        if sign != "=" or amount <= 0:
            raise InputError(f"The tolerance “{text}” must be a column, =, and an amount above 0.")
        found[column] = ColumnTolerance(amount / 100 if is_relative else amount, is_relative)
    return found


def _split(text: str, columns: list[str], example: str) -> tuple[str, str, str]:
    """Cut at the sign that follows a column's name, since a name may hold such signs itself."""
    cuts = [
        (text[: sign.start()].strip(), _SPELLINGS.get(sign[0], sign[0]), text[sign.end() :].strip())
        for sign in _SIGN.finditer(text)
    ]
    if not cuts:
        raise InputError(f"“{text}” needs a column, a sign and a value, as in {example}.")
    for cut in reversed(cuts):
        if cut[0] in columns:
            return cut
    hint = suggestion(cuts[-1][0], columns) or " Check its spelling."
    raise InputError(f"The table has no column “{cuts[-1][0]}” for “{text}”.{hint}")


def _number(value: str, text: str, column: str) -> float:
    if not value:
        raise InputError(f"“{text}” lacks a value. Give a number for “{column}”.")
    with suppress(ValueError):
        if math.isfinite(float(value)):
            return float(value)
    raise InputError(
        f"In “{text}”, “{value}” is not a plain number. Write it in the units that “{column}” "
        "has in the table, with a decimal point and no suffix."
    )


def benchmark_weights(weights: Weights | None, benchmarks: tuple[str, ...]) -> dict[str, float]:
    """A weight for each of the `benchmarks`. Those that `weights` does not name get 1.

    >>> benchmark_weights(["b=3"], ("a", "b"))
    {'a': 1.0, 'b': 3.0}
    """
    found = dict.fromkeys(benchmarks, 1.0)
    for name, value in _pairs(weights):
        if name not in found:
            hint = suggestion(name, benchmarks) or f" Choose from {named(benchmarks, limit=12)}."
            raise InputError(f"{quoted(name)} has a weight but is not a compared benchmark.{hint}")
        found[name] = _weight(name, value)
    if not any(found.values()):
        raise InputError("Every weight is 0. Give at least one benchmark a weight above 0.")
    return found


def _pairs(weights: Weights | None) -> list[tuple[str, Any]]:
    if weights is None:
        return []
    if isinstance(weights, Mapping | pd.Series):
        return [(str(name), value) for name, value in weights.items()]
    texts = as_list(weights, "weights", 'numbers by benchmark, such as {"GSM8K": 3}')
    pairs = []
    for text in texts:
        name, equals, value = str(text).rpartition("=")
        if not equals:
            raise InputError(
                f"The weight {quoted(str(text))} needs a benchmark and a number, as in GSM8K=3."
            )
        pairs.append((name.strip(), value))
    return pairs


def _weight(name: str, value: Any) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if 0 <= float(value) <= _MAX_WEIGHT:
            return float(value)
    raise InputError(
        f"The weight of {quoted(name)} is {quoted(str(value))}. Give a number from 0 to a billion, "
        "with a decimal point if it needs one."
    )
