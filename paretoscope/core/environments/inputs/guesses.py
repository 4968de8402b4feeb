"""Guessing the roles that the user leaves open. Row order plays no part."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from paretoscope.core.errors import InputError

from .columns import Identifier, identifier
from .data import Data

MAX_ENVIRONMENTS = 200
MIN_TARGET_ROWS = 6
_MAX_CODES = 20
"""A column of numbers with more different values is not offered as the environments."""

_ENVIRONMENT_HEADER = re.compile(r"env(ironment)?|domain|site", re.I)
_PLACE_HEADER = re.compile(
    r"(env(ironment)?|domain|site|group|condition|batch|setting|clinic|hospital|cent(er|re)|lab|"
    r"school|store|farm|plant|region|country|city|location|cohort|study|source|dataset|experiment)"
    r"([\W_]?(id|name|code))?",
    re.I,
)
_RESPONSE_HEADER = re.compile(r"y|response|outcome|target|label", re.I)


@dataclass(frozen=True)
class Guess:
    """A role that the user did not give."""

    role: Literal["environment", "response", "target", "identifiers"]
    options: tuple[str, ...]
    """The likeliest first, which is taken. For identifiers, the columns that are left out."""
    is_firm: bool = False


def guess_environment(data: Data, *, target: str | None, taken: Sequence[str]) -> Guess:
    """The column that holds the name of the `target`, or whose header or values suggest it.

    The columns in `taken` have another role.
    """
    columns = [name for name in data.columns if name not in taken]
    options = [name for name in columns if _could_name_environments(data, name)]
    # A column that is called so stays in the running, so that its fault is the one reported.
    options = options or [name for name in columns if _ENVIRONMENT_HEADER.fullmatch(name)]
    if not options:
        raise InputError(
            "No column looks like the names of environments. Choose the column that says where "
            "each row comes from, or give the target's rows as a second file."
        )
    if target is not None:
        key = target.strip().casefold()
        holding = [name for name in options if key in map(str.casefold, data.environments(name))]
        if len(holding) == 1:
            return Guess("environment", (holding[0],), is_firm=True)
        options = holding or options

    def doubtfulness(name: str) -> tuple[bool, bool, bool]:
        is_numeric = name in data.frame.numbers
        return (
            not _ENVIRONMENT_HEADER.fullmatch(name),
            not _PLACE_HEADER.fullmatch(name),
            is_numeric,
        )

    first, *others = sorted(options, key=doubtfulness)
    if _ENVIRONMENT_HEADER.fullmatch(first):
        is_firm = not any(map(_ENVIRONMENT_HEADER.fullmatch, others))
    else:
        has_rival = any(n not in data.frame.numbers or _PLACE_HEADER.fullmatch(n) for n in others)
        is_firm = bool(_PLACE_HEADER.fullmatch(first)) and not has_rival
    return Guess("environment", (first, *others), is_firm)


def is_called_environment(column: str) -> bool:
    return bool(_ENVIRONMENT_HEADER.fullmatch(column))


def _could_name_environments(data: Data, column: str) -> bool:
    limit = min(MAX_ENVIRONMENTS, len(data.frame.text) // 3)
    if column not in data.frame.numbers:
        return 2 <= len(data.environments(column)) <= limit
    if not _PLACE_HEADER.fullmatch(column):
        limit = min(limit, _MAX_CODES)
    return 2 <= data.frame.numbers[column].nunique() <= limit


def guess_target(data: Data, environment: str) -> Guess:
    """An environment called "target" or "test", or else the smallest that is large enough."""
    sizes = data.labels(environment).value_counts()
    called = sorted(n for n in data.environments(environment) if n.casefold() in ("target", "test"))
    ranked = sorted(
        data.environments(environment),
        key=lambda name: (name not in called, sizes[name] < MIN_TARGET_ROWS, sizes[name], name),
    )
    return Guess("target", tuple(ranked), is_firm=len(called) == 1)


def guess_response(data: Data, columns: Sequence[str]) -> Guess:
    """Of `columns`, one with a name such as "y", or else the last that is no identifier."""
    options = [name for name in columns if identifier(data, name) is not Identifier.YES]
    options = options or list(columns)
    called = [name for name in options if _RESPONSE_HEADER.fullmatch(name)]
    first = called[0] if called else options[-1]
    others = [name for name in options if name != first]
    return Guess("response", (first, *others), is_firm=len(called) == 1 or not others)
