"""The role of each column: as the user says, and guessed where the user says nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import named, quoted
from paretoscope.core.tables import find_column

from .data import Data

MOST_ENVIRONMENTS = 200
MOST_VARIED = 12
"""The most features of which every subset is tried."""
SCREENED = 10
"""How many features are kept for the subsets when there are more than that."""
TARGET_FILE = "target file"

_ENVIRONMENT = re.compile(r"env(ironment)?|domain|site|group|condition|batch|setting", re.I)
_RESPONSE = re.compile(r"y|response|outcome|target|label", re.I)


@dataclass(frozen=True)
class Choices:
    """`environment` is None only with two files. `screen` None follows the number of features."""

    response: str
    environment: str | None
    target: str
    features: tuple[str, ...]
    log: tuple[str, ...] = ()
    screen: int | None = None


def choose(
    data: Data,
    *,
    response: str | None = None,
    environment: str | None = None,
    target: str | None = None,
    features: Sequence[str] | None = None,
    log: Sequence[str] | bool = (),
    screen: int | None = None,
) -> Choices:
    """Check the names given and guess the rest. `log=True` means every column that allows it."""
    if environment is not None:
        environment = find_column(data.frame, environment)
    elif not data.target_rows:
        environment = _guess_environment(data, response)
    target = _target(data, environment, target)
    usable = usable_columns(data, environment)
    if len(usable) < 2:
        raise InputError("A response and at least one feature are needed, as columns of numbers.")
    if response is None:
        response = next((name for name in usable if _RESPONSE.fullmatch(name)), usable[-1])
    response = _numeric(data, response, environment, "the response")
    if features is None:
        features = [name for name in usable if name != response and not is_counter(data, name)]
    wanted = {_numeric(data, name, environment, "a feature") for name in features}
    if response in wanted:
        raise InputError(f"{quoted(response)} is the response, so it cannot be a feature too.")
    if not wanted:
        raise InputError("Choose at least one feature.")
    if screen is not None and not 1 <= screen <= MOST_VARIED:
        raise InputError(f"Subsets can be formed from 1 to {MOST_VARIED} features, not {screen}.")
    used = [name for name in usable if name in wanted or name == response]
    chosen = tuple(name for name in used if name != response)
    return Choices(response, environment, target, chosen, _logged(data, used, log), screen)


def usable_columns(data: Data, environment: str | None) -> list[str]:
    """The columns that can be the response or a feature."""
    return [name for name in data.numeric if name != environment]


def positive_columns(data: Data, columns: Sequence[str]) -> list[str]:
    """Those of `columns` that have a logarithm in every row."""
    return [name for name in columns if not (data.frame.numbers[name] <= 0).any()]


def is_counter(data: Data, column: str) -> bool:
    """Whether a column only numbers the rows."""
    values = data.frame.numbers[column].to_numpy()[data.source_file]
    return len(values) > 2 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _guess_environment(data: Data, response: str | None) -> str:
    taken = None if response is None else find_column(data.frame, response)
    most = min(MOST_ENVIRONMENTS, len(data.frame.text) // 3)
    by_promise = sorted(
        (name for name in data.columns if name != taken),
        key=lambda name: (not _ENVIRONMENT.fullmatch(name), name in data.frame.numbers),
    )
    for name in by_promise:
        if 2 <= data.labels(name).nunique() <= most or _ENVIRONMENT.fullmatch(name):
            return name
    raise InputError(
        "No column looks like the names of environments. Choose the column that says where each "
        "row comes from, or give the target's rows as a second file."
    )


def _target(data: Data, environment: str | None, wanted: str | None) -> str:
    if environment is None:
        return TARGET_FILE
    names = data.environments(environment)
    if len(names) > MOST_ENVIRONMENTS:
        raise InputError(
            f"{quoted(environment)} has {len(names):,} different values, too many for "
            f"environments (at most {MOST_ENVIRONMENTS}). Choose another column."
        )
    if data.target_rows:
        return TARGET_FILE
    if len(names) < 2:
        raise InputError(
            f"{quoted(environment)} names fewer than two environments. Choose another column, or "
            "give the target's rows as a second file."
        )
    if wanted is None:
        return next((name for name in names if name.casefold() in ("target", "test")), names[-1])
    alike = [name for name in names if name.casefold() == wanted.strip().casefold()]
    if wanted not in names and len(alike) != 1:
        raise InputError(
            f"There is no environment {quoted(wanted)} in {quoted(environment)}; choose from "
            f"{named(names, limit=12)}."
        )
    return wanted if wanted in names else alike[0]


def _numeric(data: Data, wanted: str, environment: str | None, role: str) -> str:
    name = find_column(data.frame, wanted)
    if name == environment:
        raise InputError(f"{quoted(name)} names the environments, so it cannot be {role} too.")
    if name not in data.frame.numbers:
        where = " in both files" if data.target_rows else ""
        raise InputError(
            f"{quoted(name)} does not hold numbers{where}, so it cannot be {role}. Choose another "
            "column, or code its categories as columns of 0 and 1."
        )
    return name


def _logged(data: Data, used: list[str], log: Sequence[str] | bool) -> tuple[str, ...]:
    allowed = positive_columns(data, used)
    if isinstance(log, bool):
        if log and not allowed:
            raise InputError("No column can be logged: each has a zero or a negative value.")
        return tuple(allowed) if log else ()
    wanted = {find_column(data.frame, name) for name in log}
    if idle := sorted(wanted - set(used)):
        raise InputError(f"Only the response and the features can be logged, not {named(idle)}.")
    if refused := sorted(wanted - set(allowed)):
        raise InputError(
            f"A zero or a negative value has no logarithm: leave out {named(refused)}."
        )
    return tuple(name for name in allowed if name in wanted)
