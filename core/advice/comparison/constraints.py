"""What a user asks of a comparison beyond its columns: limits, models in or out, and tolerances."""

import math
import operator
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import suggestion
from paretoscope.core.tables import BenchmarkTable

SIGNS = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
    "!=": operator.ne,
}
_SIGN = re.compile("<=|>=|!=|==|[<>=≤≥≠]")
_SPELLINGS = {"==": "=", "≤": "<=", "≥": ">=", "≠": "!="}


@dataclass(frozen=True)
class Wishes:
    """Each wish as the command line and a link write it: "size<=13", a name, "cost=10%"."""

    limit: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    log: tuple[str, ...] = ()
    tolerance: tuple[str, ...] = ()

    @classmethod
    def of(cls, **given: Iterable[str] | Mapping[str, object] | None) -> "Wishes":
        """From lists, single strings or, for tolerances, a mapping.

        >>> Wishes.of(keep="A", tolerance={"cost": "10%"}).tolerance
        ('cost=10%',)
        """
        return cls(**{name: _texts(value) for name, value in given.items()})


@dataclass(frozen=True)
class Allowance:
    """One benchmark's tolerance: an amount in its own units, or a share of the other's score."""

    amount: float
    is_relative: bool


def _texts(value: Iterable[str] | Mapping[str, object] | None) -> tuple[str, ...]:
    if isinstance(value, Mapping):
        return tuple(f"{column}={amount}" for column, amount in value.items())
    return (value,) if isinstance(value, str) else tuple(dict.fromkeys(map(str, value or ())))


def ruled_out(table: BenchmarkTable, wishes: Wishes) -> dict[str, str]:
    """The models that a name or a limit rules out, each with the reason, kept ones too."""
    names = table.scores.index
    for name in (*wishes.keep, *wishes.exclude):
        if name not in names:
            hint = suggestion(name, names) or " Check its spelling."
            raise InputError(f"The table has no model “{name}”.{hint}")
        if name in wishes.keep and name in wishes.exclude:
            raise InputError(f"“{name}” is both kept in and ruled out. Choose one.")
    reasons = dict.fromkeys(wishes.exclude, "ruled out by name")
    for limit in wishes.limit:
        column, meets, is_known = _test(table, limit)
        unknown = f"without a value for {column}, which has a limit"
        for name, known in zip(names[~meets].tolist(), is_known[~meets].tolist(), strict=True):
            reasons.setdefault(name, f"outside the limit {limit}" if known else unknown)
    if len(reasons) == len(names) and not wishes.keep:
        raise InputError("The limits and exclusions leave no model. Loosen or remove one.")
    return reasons


def _test(table: BenchmarkTable, limit: str) -> tuple[str, NDArray[np.bool_], NDArray[np.bool_]]:
    """A limit's column, who meets it, and whose value is known."""
    columns = [*table.scores.columns, *table.details.columns]
    column, sign, value = _split(limit, columns, "size<=13")
    if column in table.scores.columns:
        numbers = table.scores[column].to_numpy()
        is_known = ~np.isnan(numbers)
        own = table.columns[column].unit == "percent"
        bound = _number(value.removesuffix("%") if own else value, limit, column)
        return column, is_known & SIGNS[sign](numbers, bound), is_known
    if sign not in ("=", "!="):
        raise InputError(f"“{column}” holds text, so its limit takes = or !=, not {sign}.")
    texts = table.details[column].fillna("").astype(str).str.strip().str.casefold()
    if not (texts == value.casefold()).any():
        hint = suggestion(value, table.details[column].dropna().unique()) or " Check its spelling."
        raise InputError(f"No model has “{value}” in “{column}”.{hint}")
    is_known = (texts != "").to_numpy()
    return column, is_known & SIGNS[sign](texts, value.casefold()).to_numpy(), is_known


def allowances(wishes: Wishes, table: BenchmarkTable) -> dict[str, Allowance]:
    """The tolerances by column."""
    found = {}
    for text in wishes.tolerance:
        column, sign, value = _split(text, list(table.scores.columns), "accuracy=1 or cost=10%")
        is_relative = value.endswith("%")
        amount = _number(value.removesuffix("%"), text, column)
        if sign != "=" or amount <= 0:
            raise InputError(f"The tolerance “{text}” must be a column, =, and an amount above 0.")
        found[column] = Allowance(amount / 100 if is_relative else amount, is_relative)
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
    try:
        if math.isfinite(number := float(value)):
            return number
    except ValueError:
        pass
    raise InputError(
        f"In “{text}”, “{value}” is not a plain number. Write it in the units that “{column}” "
        "has in the table, with a decimal point and no suffix."
    )
