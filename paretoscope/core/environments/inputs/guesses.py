"""Guessing the roles that the user leaves open. Row order plays no part."""

import re
from collections.abc import Sequence

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Option
from paretoscope.core.phrases import named, quoted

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


# For each role: the question about it, and the words for having taken it.
_ROLES = {
    "environment": (
        "Which column says where each row comes from, such as a site or an experiment?",
        "to name the environments",
    ),
    "response": ("Which column do you want to predict?", "to be the column to predict"),
    "target": (
        "Where do you want to predict? The other environments are then the source.",
        "to be the target",
    ),
}


def _guess(role: str, names: Sequence[str], *, is_firm: bool) -> Note:
    """The note on a role, whose subject is the first of the `names`. Unless firm, it is a question."""
    first, *others = names
    question, taken_as = _ROLES[role]
    taken = f"{quoted(first)} is taken {taken_as}."
    if is_firm:
        return Note(role, taken, (first,))
    rivals = f", and it could also be one of {named(others)}" if others else ""
    doubt = f"{taken} That is only a guess{rivals}. Name the {role} to settle it."
    options = tuple(Option(name, read_options={role: name}) for name in names)
    return Note(role, question, (first,), doubt, options)


def guess_environment(data: Data, *, target: str | None, taken: Sequence[str]) -> Note:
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
            return _guess("environment", (holding[0],), is_firm=True)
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
    return _guess("environment", (first, *others), is_firm=is_firm)


def is_called_environment(column: str) -> bool:
    return bool(_ENVIRONMENT_HEADER.fullmatch(column))


def _could_name_environments(data: Data, column: str) -> bool:
    limit = min(MAX_ENVIRONMENTS, len(data.frame.text) // 3)
    if column not in data.frame.numbers:
        return 2 <= len(data.environments(column)) <= limit
    if not _PLACE_HEADER.fullmatch(column):
        limit = min(limit, _MAX_CODES)
    return 2 <= data.frame.numbers[column].nunique() <= limit


def guess_target(data: Data, environment: str) -> Note:
    """An environment called "target" or "test", or else the smallest that is large enough."""
    sizes = data.labels(environment).value_counts()
    called = sorted(n for n in data.environments(environment) if n.casefold() in ("target", "test"))
    ranked = sorted(
        data.environments(environment),
        key=lambda name: (name not in called, sizes[name] < MIN_TARGET_ROWS, sizes[name], name),
    )
    return _guess("target", ranked, is_firm=len(called) == 1)


def guess_response(data: Data, columns: Sequence[str]) -> Note:
    """Of `columns`, one with a name such as "y", or else the last that is no identifier."""
    options = [name for name in columns if identifier(data, name) is not Identifier.YES]
    options = options or list(columns)
    called = [name for name in options if _RESPONSE_HEADER.fullmatch(name)]
    first = called[0] if called else options[-1]
    others = [name for name in options if name != first]
    return _guess("response", (first, *others), is_firm=len(called) == 1 or not others)


def guess_features(data: Data, columns: Sequence[str], notes: list[Note]) -> list[str]:
    """The `columns` without identifiers. Any question about those is added to `notes`."""
    kinds = {name: identifier(data, name) for name in columns}
    features = [name for name in columns if kinds[name] is Identifier.NO]
    if doubtful := [name for name in columns if kinds[name] is Identifier.PERHAPS]:
        names = named(doubtful)
        text = f"Is {names} only a label, such as an ID or a row number?"
        if len(doubtful) > 1:
            text = f"Are {names} only labels, such as IDs or row numbers?"
        doubt = f"It is only a guess that these are identifiers: {names}. Name the features to settle it."
        options = (
            Option("Yes, leave out", read_options={"features": tuple(features)}),
            Option("No, use to predict", read_options={"features": (*features, *doubtful)}),
        )
        notes.append(Note("identifiers", text, tuple(doubtful), doubt, options))
    return features
