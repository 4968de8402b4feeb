"""A guess, from their names alone, of which columns are variants of one benchmark."""

import re
from collections import Counter
from collections.abc import Sequence

_WORD = re.compile(r"[^\W\d_]+")


def guess_families(names: Sequence[str]) -> tuple[tuple[str, ...], ...]:
    """Group the names by their first word, leaving aside numbers and words that all of them hold.

    >>> guess_families(["MMLU", "fog 1", "MMLU-Pro", "fog 2", "GSM8K"])
    (('MMLU', 'MMLU-Pro'), ('fog 1', 'fog 2'))
    """
    words = {name: _WORD.findall(name.casefold()) for name in names}
    held_by = Counter(word for found in words.values() for word in set(found))
    families: dict[str, list[str]] = {}
    for name, found in words.items():
        if distinctive := [word for word in found if held_by[word] < len(words)]:
            families.setdefault(distinctive[0], []).append(name)
    return tuple(tuple(family) for family in families.values() if 1 < len(family) < len(words))
