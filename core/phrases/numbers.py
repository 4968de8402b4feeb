"""Numbers and names as they read in a sentence."""

import math
from collections.abc import Iterable
from difflib import get_close_matches

_NOISE = 1e-9
_MOST_DIGITS = 10
_CURRENCIES = ("$", "€", "£", "¥")
# Other units name only a kind of quantity: a column of "parameters" may count them in billions.
_SPOKEN_UNITS = ("percent", "Elo points", "milliseconds", "seconds", "minutes", "hours", "MB", "GB")


def number(value: float, *, up: bool = True, limit: float | None = None) -> str:
    """A gap to two significant digits, or to the whole number if that is finer.

    It is rounded up by default, so that "at most" stays true. Digits are added while the result
    exceeds `limit`, so that a promise never looks looser than the one that was asked for.

    >>> number(1.81), number(1.81, up=False), number(1.81, limit=1.85), number(0.4 - 0.3)
    ('1.9', '1.8', '1.81', '0.1')
    """
    if value < 1e-290:
        return "0"
    first = 1 - math.floor(math.log10(value))
    if value < 1e9:
        first = max(first, 0)
    for decimals in range(first, first + _MOST_DIGITS):
        steps = value * 10.0**decimals
        whole = math.ceil(steps - _NOISE * min(steps, 100)) if up else round(steps)
        rounded = whole / 10.0**decimals
        if limit is None or rounded <= limit * (1 + _NOISE):
            break
    return f"{rounded:,.12g}"


def in_unit(value: float, unit: str, *, up: bool = True, limit: float | None = None) -> str:
    """A difference between two scores, with their unit.

    >>> in_unit(1.9, "percent"), in_unit(0.019, "fraction"), in_unit(40, "seconds")
    ('1.9 points', '1.9 points', '40 seconds')
    """
    if unit == "fraction":
        return in_unit(100 * value, "percent", up=up, limit=None if limit is None else 100 * limit)
    text = number(value, up=up, limit=limit)
    if unit in _CURRENCIES:
        return unit + text
    if unit not in _SPOKEN_UNITS:
        return text
    word = "points" if unit == "percent" else unit
    return f"{text} {word.removesuffix('s') if text == '1' else word}"


def count(n: int, noun: str) -> str:
    """A number of things.

    >>> count(1, "model"), count(1200, "model")
    ('1 model', '1,200 models')
    """
    return f"{n:,} {noun}" if n == 1 else f"{n:,} {noun}s"


def suggestion(name: str, known: Iterable[str]) -> str:
    """A question that offers the nearest of the known names, or "" if none is near.

    >>> suggestion("mmlu", ["MMLU", "GSM8K"])
    ' Did you mean “MMLU”?'
    """
    folded = {other.casefold(): other for other in known}
    wanted = name.casefold()
    holding = sorted((other for other in folded if wanted and wanted in other), key=len)
    nearest = holding or get_close_matches(wanted, folded, n=1)
    return f" Did you mean “{folded[nearest[0]]}”?" if nearest else ""
