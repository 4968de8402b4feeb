"""Take values out of parsed JSON. One of the wrong type counts as absent."""

import math
from datetime import UTC, datetime
from typing import Any


def mapping(value: object, *keys: str) -> dict[str, Any]:
    """The object that `keys` lead to from `value`, or an empty one.

    >>> mapping({"a": {"b": 1}}, "a"), mapping({"a": 1}, "a", "b")
    ({'b': 1}, {})
    """
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def sequence(value: object) -> list[Any]:
    """`value` if it is a list, or else an empty list."""
    return value if isinstance(value, list) else []


def records(value: object) -> list[dict[str, Any]]:
    """The objects in the list `value`."""
    return [entry for entry in sequence(value) if isinstance(entry, dict)]


def label(value: object) -> str:
    """Text or a whole number as a name on one line, or else ""."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        return ""
    # An escape in JSON can leave half of a surrogate pair.
    return " ".join(str(value).encode(errors="replace").decode().split())


def number(value: object) -> float:
    """A finite number, also one written as text, or else NaN. True is 1.

    >>> number("0.5"), number("N/A"), number([1])
    (0.5, nan, nan)
    """
    if not isinstance(value, str | int | float):
        return math.nan
    try:
        result = float(value)
    except (ValueError, OverflowError):
        return math.nan
    return result if math.isfinite(result) else math.nan


def is_number(value: object) -> bool:
    """Whether `value` gives a finite number."""
    return not math.isnan(number(value))


def flag(value: object) -> bool | None:
    """`value` if it is true or false, or else None."""
    return value if isinstance(value, bool) else None


def seconds(value: object) -> float:
    """A time, given as a number or in ISO form, in seconds since 1970; or else NaN."""
    if is_number(value):
        return number(value)
    try:
        time = datetime.fromisoformat(label(value))
    except ValueError:
        return math.nan
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
