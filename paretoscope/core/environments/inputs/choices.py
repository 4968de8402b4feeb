"""The role of each column: as the user says, and guessed where the user says nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from paretoscope.core.defaults import MAX_SCREEN
from paretoscope.core.errors import InputError
from paretoscope.core.notes import HasNotes, Note
from paretoscope.core.phrases import named, quoted
from paretoscope.core.tables import find_column

from .columns import (
    MAX_CATEGORIES,
    count_categories,
    feature_columns,
    usable_columns,
)
from .data import Data
from .guesses import (
    MAX_ENVIRONMENTS,
    guess_environment,
    guess_features,
    guess_response,
    guess_target,
    is_called_environment,
)

_TARGET_FILE = "target file"


@dataclass(frozen=True)
class Choices(HasNotes):
    """The options of `choose`, checked and with the guesses filled in."""

    response: str
    environment: str | None
    """None only with two files, where it means that the source is a single environment."""
    target: str
    features: tuple[str, ...]
    log: tuple[str, ...] = ()
    screen: int | None = None
    categorical: tuple[str, ...] = ()
    """The features whose numbers are codes for categories."""
    keep_wild: bool = False
    note_records: Sequence[Note] = field(default=(), compare=False)
    """The roles that were guessed, in the order in which to ask about them."""


def choose(
    data: Data,
    *,
    response: str | None = None,
    environment: str | None = None,
    target: str | None = None,
    features: Sequence[str] | None = None,
    log: Sequence[str] | bool = (),
    screen: int | None = None,
    categorical: Sequence[str] = (),
    keep_wild: bool = False,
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
        The environment to predict in. By default one named "target" or "test", or else the smallest.
    features : sequence of str, optional
        The columns to predict from. By default all others of numbers or categories, but no identifiers.
    log : sequence of str, or bool
        The columns to take logarithms of. True means all that are positive throughout.
    screen : int, optional
        How many features the subsets are formed from, up to `MAX_SCREEN`.
    categorical : sequence of str
        The columns whose numbers are codes for categories.
    keep_wild : bool
        Whether to keep the rows with a value far from all others, such as −9999.
    """
    guesses: list[Note] = []

    def take(guess: Note) -> str:
        guesses.append(guess)
        return guess.subject[0]

    given = [find_column(data.frame, name) for name in features or ()]
    codes = [find_column(data.frame, name) for name in categorical]
    if environment is not None:
        environment = find_column(data.frame, environment)
    elif not data.target_rows:
        taken = [] if response is None else [find_column(data.frame, response)]
        environment = take(guess_environment(data, target=target, taken=taken))
    if environment is not None:
        _check_environments(data, environment)
    usable, available = usable_columns(data, environment), feature_columns(data, environment)
    if not usable or len(available) < 2:
        raise InputError("A response, as a column of numbers, and at least one feature are needed.")

    if response is None:
        free = [name for name in usable if name not in (*given, *codes)]
        response = take(guess_response(data, free or usable))
    response = _checked(data, response, environment, usable, "the response")
    if environment is None or data.target_rows:
        target = _TARGET_FILE
    elif target is None:
        target = take(guess_target(data, environment))
    else:
        target = _find_target(data, environment, target)

    if features is None:
        # Two files may each have a column of environments, though the user names none.
        places = [
            n for n in available if not environment and n not in usable and is_called_environment(n)
        ]
        given = guess_features(
            data, [n for n in available if n not in (response, *places)], guesses
        )
    wanted = {_checked(data, name, environment, available, "a feature") for name in given}
    if response in (*wanted, *codes):
        raise InputError(f"{quoted(response)} is the response, so it cannot be a feature too.")
    if not wanted:
        raise InputError("Choose at least one feature.")
    if screen is not None and not 1 <= screen <= MAX_SCREEN:
        raise InputError(f"Subsets can be formed from 1 to {MAX_SCREEN} features, not {screen}.")
    chosen = tuple(name for name in available if name in wanted)
    coded = _coded_columns(data, chosen, codes)
    numeric = [name for name in usable if name in (*chosen, response) and name not in coded]
    return Choices(
        response=response,
        environment=environment,
        target=target,
        features=chosen,
        log=_logged_columns(data, numeric, log),
        screen=screen,
        categorical=coded,
        keep_wild=bool(keep_wild),
        note_records=guesses,
    )


def positive_columns(data: Data, columns: Sequence[str]) -> list[str]:
    """Those of `columns` that have a logarithm in every row of `data`."""
    numbers = data.frame.numbers
    return [name for name in columns if name in numbers and not (numbers[name] <= 0).any()]


def _check_environments(data: Data, environment: str) -> None:
    names = data.environments(environment)
    if len(names) > MAX_ENVIRONMENTS:
        raise InputError(
            f"{quoted(environment)} has {len(names):,} different values, too many for "
            f"environments (at most {MAX_ENVIRONMENTS}). Choose another column."
        )
    if len(names) < 2 and not data.target_rows:
        raise InputError(
            f"{quoted(environment)} names fewer than two environments. Choose another column, or "
            "give the target's rows as a second file."
        )


def _find_target(data: Data, environment: str, wanted: str) -> str:
    names = data.environments(environment)
    if wanted in names:
        return wanted
    matches = [name for name in names if name.casefold() == wanted.strip().casefold()]
    if len(matches) != 1:
        raise InputError(
            f"There is no environment {quoted(wanted)} in {quoted(environment)}; choose from "
            f"{named(names, limit=12)}."
        )
    return matches[0]


def _checked(
    data: Data, wanted: str, environment: str | None, allowed: list[str], role: str
) -> str:
    """The column that `wanted` means, which must be one of those `allowed` in this role."""
    name = find_column(data.frame, wanted)
    if name == environment:
        raise InputError(f"{quoted(name)} names the environments, so it cannot be {role} too.")
    if name not in allowed:
        what = f" or 2 to {MAX_CATEGORIES} repeated categories" if role == "a feature" else ""
        where = " in both files" if data.target_rows else ""
        raise InputError(
            f"{quoted(name)} does not hold numbers{what}{where}, so it cannot be {role}. "
            "Choose another column."
        )
    return name


def _coded_columns(data: Data, features: Sequence[str], codes: Sequence[str]) -> tuple[str, ...]:
    coded = tuple(name for name in features if name in codes and name in data.frame.numbers)
    for name in coded:
        if (different := count_categories(data, name)) > MAX_CATEGORIES:
            raise InputError(
                f"{quoted(name)} has {different:,} different values, too many for categories "
                f"(at most {MAX_CATEGORIES}). Use it as numbers, or leave it out."
            )
    return coded


def _logged_columns(data: Data, used: list[str], log: Sequence[str] | bool) -> tuple[str, ...]:
    allowed = positive_columns(data, used)
    if isinstance(log, bool):
        if log and not allowed:
            raise InputError("No column can be logged: each has a zero or a negative value.")
        return tuple(allowed) if log else ()
    wanted = {find_column(data.frame, name) for name in log}
    unused = sorted(wanted - set(used))
    if unused:
        raise InputError(
            f"Only the response and features of numbers can be logged, not {named(unused)}."
        )
    not_positive = sorted(wanted - set(allowed))
    if not_positive:
        raise InputError(
            f"A zero or a negative value has no logarithm: leave out {named(not_positive)}."
        )
    return tuple(name for name in allowed if name in wanted)
