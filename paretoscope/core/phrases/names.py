"""Short lists of the user's own names, for notes and messages."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches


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
