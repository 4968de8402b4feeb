"""Checks that turn a caller's argument of the wrong kind into an `InputError`."""

import math
import reprlib
from collections.abc import Collection, Iterable, Mapping
from numbers import Real
from typing import Any, TypeVar

from .errors import InputError

Word = TypeVar("Word", bound=str)


def wrong(name: str, wanted: str, value: object) -> InputError:
    """The error for the argument `name`, which is `value` and should be what `wanted` describes."""
    return InputError(f"{name} must be {wanted}, not {reprlib.repr(value)}.")


def as_choice(value: object, choices: Collection[Word], name: str) -> Word:
    """The one of the `choices` that `value` is. `name` says what is chosen, such as "scale"."""
    for choice in choices:
        if isinstance(value, str) and value == choice:
            return choice
    shown = f"“{value}”" if isinstance(value, str) else reprlib.repr(value)
    raise InputError(f"There is no {name} {shown}. Use one of: {', '.join(choices)}.")


def as_list(value: object, name: str, wanted: str = "a list of names") -> list[Any]:
    """The items of `value`, where a string is one item. `name` and `wanted` are as in `wrong`.

    A mapping is refused, since its values would be ignored.

    >>> as_list("GSM8K", "lower"), as_list(("a", "b"), "lower")
    (['GSM8K'], ['a', 'b'])
    """
    if isinstance(value, str):
        return [value]
    has_no_items = isinstance(value, Mapping | bytes) or getattr(value, "ndim", 1) == 0
    if has_no_items or not isinstance(value, Iterable):
        raise wrong(name, wanted, value)
    return list(value)


def as_real(value: object) -> float:
    """`value` as a float, or NaN if it is no real number that a float holds. NaN fails any range check.

    >>> as_real(2), as_real("2"), as_real(True), as_real(10**400)
    (2.0, nan, nan, nan)
    """
    try:
        return float(value) if isinstance(value, Real) and not isinstance(value, bool) else math.nan
    except OverflowError:
        return math.nan
