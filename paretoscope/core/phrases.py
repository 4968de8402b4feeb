"""Numbers, and short lists of the user's own names, as they read in a sentence."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from difflib import get_close_matches

_TOLERANCE = 1e-9
_MAX_DIGITS = 13
_CURRENCIES = ("$", "€", "£", "¥")
# Other units name only a kind of quantity: a column of "parameters" may count them in billions.
_SPOKEN_UNITS = ("percent", "Elo points", "milliseconds", "seconds", "minutes", "hours", "MB", "GB")


def number(value: float, digits: int = 3) -> str:
    """A number to `digits` significant digits, or to the whole number if that is finer.

    >>> number(0.80412), number(52140.2), number(-1.81, 2), number(8.6e-5)
    ('0.804', '52,140', '−1.8', '0.000086')
    """
    return _written(_rounded(float(value), digits, up=False))


def gap_text(gap: float, *, up: bool = True, limit: float | None = None) -> str:
    """A gap between two models, to two significant digits and by default rounded up.

    Digits are added while the result exceeds `limit`, so that a promise never looks looser than
    the one that was asked for. A negative gap is no gap.

    >>> gap_text(1.81), gap_text(1.81, up=False), gap_text(1.81, limit=1.85), gap_text(0.4 - 0.3)
    ('1.9', '1.8', '1.81', '0.1')
    """
    for digits in range(2, _MAX_DIGITS):
        rounded = _rounded(max(float(gap), 0.0), digits, up=up)
        if limit is None or rounded <= limit * (1 + _TOLERANCE):
            break
    return _written(rounded)


def _rounded(value: float, digits: int, *, up: bool) -> float:
    if not math.isfinite(value):
        return value
    if abs(value) < 1e-290:
        return 0.0
    decimals = digits - 1 - math.floor(math.log10(abs(value)))
    if abs(value) < 1e9:
        decimals = max(decimals, 0)
    if not up:
        return round(value, decimals)
    steps = value * 10.0**decimals
    # Without the tolerance, 0.4 − 0.3 would be rounded up to 0.11.
    return math.ceil(steps - _TOLERANCE * min(abs(steps), 100)) / 10.0**decimals


def _written(value: float) -> str:
    # Python would write 8.6e-05, which few readers can compare with 0.001 at a glance.
    is_small = 1e-9 <= abs(value) < 1e-4
    text = f"{Decimal(f'{value:.12g}'):f}" if is_small else f"{value:,.12g}"
    return text.replace("-", "−")


def in_unit(value: float, unit: str, *, up: bool = True, limit: float | None = None) -> str:
    """A difference between two scores, with their unit.

    >>> in_unit(1.9, "percent"), in_unit(0.019, "fraction"), in_unit(40, "seconds")
    ('1.9 points', '1.9 points', '40 seconds')
    """
    if unit == "fraction":
        return in_unit(100 * value, "percent", up=up, limit=None if limit is None else 100 * limit)
    text = gap_text(value, up=up, limit=limit)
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


def quoted(text: str, *, limit: int = 60) -> str:
    """`text` in quotation marks, on one line and cut to `limit` characters."""
    text = " ".join(text.split())
    return f"“{text if len(text) <= limit else text[: limit - 1] + '…'}”"


def listed(items: Sequence[str], *, limit: int = 5) -> str:
    """Join `items` as in a sentence.

    >>> listed(["a", "b", "c"]), listed(["a", "b", "c", "d"], limit=2)
    ('a, b and c', 'a, b and 2 more')
    """
    if len(items) > limit + 1:
        items = [*items[:limit], f"{len(items) - limit:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def named(names: Iterable[str], *, limit: int = 5) -> str:
    """Quote `names` and join them."""
    return listed([quoted(name) for name in names], limit=limit)


def lines_named(numbers: Iterable[int]) -> str:
    """Name lines of the file.

    >>> lines_named([3]), lines_named([3, 7])
    ('line 3', 'lines 3 and 7')
    """
    items = [str(number) for number in numbers]
    return f"{'line' if len(items) == 1 else 'lines'} {listed(items)}"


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
