"""Which models of a results file are which models of the table."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import named, suggestion
from paretoscope.core.tables import ItemResults, name_key

# Each search reads every name of the table, so only this many pairs are looked at.
_MAX_PAIRS = 100_000
_MAX_SEARCHES = 200
_MAX_CANDIDATES = 200
_MAX_LETTERS = 200


@dataclass(frozen=True)
class Matching:
    """`names` has the table's spelling where there is one, and the file's otherwise.

    `respelled` maps names that differed in case or spaces to the table's. `unmatched` maps the
    others to the nearest name of the table, or to None. That is a hint, and is never acted on.
    """

    names: tuple[str, ...]
    respelled: dict[str, str]
    unmatched: dict[str, str | None]


def match_results(results: ItemResults, known: Sequence[str]) -> Matching:
    """Match the names in `results` to the `known` ones. Raises InputError if none matches."""
    if not known:
        return Matching(results.names, {}, {})
    matching = match_names(results.names, known)
    if len(matching.unmatched) == len(results.names):
        near = [
            f" For “{name}”, the nearest is “{other}”."
            for name, other in matching.unmatched.items()
            if other
        ]
        raise InputError(
            f"No model in the results is in the table: they name {named(results.names)}."
            f"{''.join(near[:5]) or suggestion(results.names[0], known)} "
            f"Use the table's names, such as {named(known[:2])}, or add yours as your own candidates."
        )
    return matching


def match_names(written: Sequence[str], known: Sequence[str]) -> Matching:
    """Match names exactly, or up to case, spaces and the form of a number where that leaves no doubt.

    >>> match_names(["gpt 4", "lama-7b"], ["GPT4", "llama-7b"])
    Matching(names=('GPT4', 'lama-7b'), respelled={'gpt 4': 'GPT4'}, unmatched={'lama-7b': 'llama-7b'})
    """
    exact = set(known)
    if exact.issuperset(written):
        return Matching(tuple(written), {}, {})
    by_key = {_key(name): name for name in known}
    in_table, in_file = Counter(map(_key, known)), Counter(map(_key, written))
    respelled: dict[str, str] = {}
    unmatched: dict[str, str | None] = {}
    searches = min(_MAX_SEARCHES, max(5, _MAX_PAIRS // max(len(known), 1)))
    for name in written:
        key = _key(name)
        if name in exact:
            continue
        if name[:1] == "'" and name[1:] in exact and name[1:] not in written:
            respelled[name] = name[1:]  # Our template puts ' before a name like =1+1.
        elif in_table[key] == in_file[key] == 1:
            respelled[name] = by_key[key]
        else:
            unmatched[name] = (
                _nearest(key[:_MAX_LETTERS], by_key) if len(unmatched) < searches else None
            )
    return Matching(tuple(respelled.get(name, name) for name in written), respelled, unmatched)


def _key(name: str) -> str:
    """A spreadsheet saves a model called 007 as 7, and 1.10 as 1.1."""
    return repr(float(name)) if re.fullmatch(r"\d{1,15}(\.\d+)?", name) else name_key(name)


def _nearest(key: str, by_key: dict[str, str]) -> str | None:
    keys = list(by_key)
    if len(keys) > _MAX_CANDIDATES:
        # difflib is slow, so give it only the names that share the most pairs of letters.
        pairs = {key[i : i + 2] for i in range(len(key) - 1)}
        keys = sorted(keys, key=lambda other: -sum(pair in other for pair in pairs))[
            :_MAX_CANDIDATES
        ]
    close = get_close_matches(key, keys, n=1, cutoff=0.4)
    return by_key[close[0]] if close else None
