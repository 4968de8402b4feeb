"""The role of each column: as the user says, and guessed where the user says nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import named, quoted
from paretoscope.core.tables import find_column

from .data import Data

MAX_SCREEN = 12
"""The most features that subsets can be formed from. Each one more doubles the work."""
DEFAULT_SCREEN = 10
"""How many features the subsets are formed from, if there are more than `MAX_SCREEN`."""
_MAX_ENVIRONMENTS = 200
_TARGET_FILE = "target file"

_ENVIRONMENT_HEADER = re.compile(r"env(ironment)?|domain|site|group|condition|batch|setting", re.I)
_RESPONSE_HEADER = re.compile(r"y|response|outcome|target|label", re.I)


@dataclass(frozen=True)
class Choices:
    """The options of `choose`, checked and with the guesses filled in."""

    response: str
    environment: str | None
    """None only with two files, where it means that the source is a single environment."""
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
    """Check the roles that are given, and guess the others. Raises InputError if they do not fit.

    Parameters
    ----------
    data : Data
        The result of `read_data`.
    response : str, optional
        The column to predict. By default one with a name such as "y", or else the last of numbers.
    environment : str, optional
        The column that names each row's environment. With one file, it is guessed by default.
    target : str, optional
        The environment to predict in. By default one named "target" or "test", or else the last.
    features : sequence of str, optional
        The columns to predict from. By default all other columns of numbers, but no row numbers.
    log : sequence of str, or bool
        The columns to take logarithms of. True means all that are positive throughout.
    screen : int, optional
        How many features the subsets are formed from, up to `MAX_SCREEN`.
    """
    if environment is not None:
        environment = find_column(data.frame, environment)
    elif not data.target_rows:
        environment = _guess_environment(data, response)
    target = _find_target(data, environment, target)
    usable = usable_columns(data, environment)
    if len(usable) < 2:
        raise InputError("A response and at least one feature are needed, as columns of numbers.")
    if response is None:
        response = next((name for name in usable if _RESPONSE_HEADER.fullmatch(name)), usable[-1])
    response = _numeric_column(data, response, environment, "the response")
    if features is None:
        features = [name for name in usable if name != response and not is_row_counter(data, name)]
    wanted = {_numeric_column(data, name, environment, "a feature") for name in features}
    if response in wanted:
        raise InputError(f"{quoted(response)} is the response, so it cannot be a feature too.")
    if not wanted:
        raise InputError("Choose at least one feature.")
    if screen is not None and not 1 <= screen <= MAX_SCREEN:
        raise InputError(f"Subsets can be formed from 1 to {MAX_SCREEN} features, not {screen}.")
    used = [name for name in usable if name in wanted or name == response]
    chosen = tuple(name for name in used if name != response)
    return Choices(response, environment, target, chosen, _logged_columns(data, used, log), screen)


def usable_columns(data: Data, environment: str | None) -> list[str]:
    """The columns of `data` that can be the response or a feature, beside this `environment`."""
    return [name for name in data.numeric if name != environment]


def positive_columns(data: Data, columns: Sequence[str]) -> list[str]:
    """Those of `columns` that have a logarithm in every row of `data`."""
    return [name for name in columns if not (data.frame.numbers[name] <= 0).any()]


def is_row_counter(data: Data, column: str) -> bool:
    """Whether a column only numbers the rows."""
    values = data.frame.numbers[column].to_numpy()[data.source_file]
    if len(values) <= 2 or values[0] not in (0, 1):
        return False
    return bool((np.diff(values) == 1).all())


def _guess_environment(data: Data, response: str | None) -> str:
    """A column whose header says so, or else the first with few different values, text first."""
    response_column = None if response is None else find_column(data.frame, response)
    columns = [name for name in data.columns if name != response_column]
    text_first = sorted(columns, key=lambda name: name in data.frame.numbers)
    for name in text_first:
        if _ENVIRONMENT_HEADER.fullmatch(name):
            return name
    max_different = min(_MAX_ENVIRONMENTS, len(data.frame.text) // 3)
    for name in text_first:
        if 2 <= data.labels(name).nunique() <= max_different:
            return name
    raise InputError(
        "No column looks like the names of environments. Choose the column that says where each "
        "row comes from, or give the target's rows as a second file."
    )


def _find_target(data: Data, environment: str | None, wanted: str | None) -> str:
    if environment is None:
        return _TARGET_FILE
    names = data.environments(environment)
    if len(names) > _MAX_ENVIRONMENTS:
        raise InputError(
            f"{quoted(environment)} has {len(names):,} different values, too many for "
            f"environments (at most {_MAX_ENVIRONMENTS}). Choose another column."
        )
    if data.target_rows:
        return _TARGET_FILE
    if len(names) < 2:
        raise InputError(
            f"{quoted(environment)} names fewer than two environments. Choose another column, or "
            "give the target's rows as a second file."
        )
    if wanted is None:
        return next((name for name in names if name.casefold() in ("target", "test")), names[-1])
    if wanted in names:
        return wanted
    matches = [name for name in names if name.casefold() == wanted.strip().casefold()]
    if len(matches) != 1:
        raise InputError(
            f"There is no environment {quoted(wanted)} in {quoted(environment)}; choose from "
            f"{named(names, limit=12)}."
        )
    return matches[0]


def _numeric_column(data: Data, wanted: str, environment: str | None, role: str) -> str:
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


def _logged_columns(data: Data, used: list[str], log: Sequence[str] | bool) -> tuple[str, ...]:
    allowed = positive_columns(data, used)
    if isinstance(log, bool):
        if log and not allowed:
            raise InputError("No column can be logged: each has a zero or a negative value.")
        return tuple(allowed) if log else ()
    wanted = {find_column(data.frame, name) for name in log}
    unused = sorted(wanted - set(used))
    if unused:
        raise InputError(f"Only the response and the features can be logged, not {named(unused)}.")
    not_positive = sorted(wanted - set(allowed))
    if not_positive:
        raise InputError(
            f"A zero or a negative value has no logarithm: leave out {named(not_positive)}."
        )
    return tuple(name for name in allowed if name in wanted)
