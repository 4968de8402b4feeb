"""The role of each column: as the user says, and guessed where the user says nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from paretoscope.core.arguments import as_choice
from paretoscope.core.defaults import MAX_SCREEN, ROW_KINDS, TASKS
from paretoscope.core.errors import InputError
from paretoscope.core.notes import HasNotes, Note, Option
from paretoscope.core.phrases import named, quoted
from paretoscope.core.tables import find_column

from .classes import choose_task, class_names, is_yes_or_no
from .data import (
    MAX_CATEGORIES,
    Data,
    Identifier,
    category_key,
    count_categories,
    feature_columns,
    identifier,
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
    task: str = "regression"
    positive: str | None = None
    """The class whose probability is predicted. None for numbers, and while several could be it."""
    group: str | None = None
    time: str | None = None
    rows: str | None = None
    """Of `group`, `time` and `rows`, at most one is given. With none, `find_units` decides."""
    has_named_features: bool = field(default=False, compare=False)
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
    task: str | None = None,
    positive: str | None = None,
    group: str | None = None,
    time: str | None = None,
    rows: str | None = None,
) -> Choices:
    """Check the roles that are given, and guess the others. Raises InputError if they do not fit.

    The options are those of `fit_target`, and `data` comes from `read_data`.
    """
    guesses: list[Note] = []

    def take(guess: Note) -> str:
        guesses.append(guess)
        return guess.subject[0]

    given = [find_column(data.frame, name) for name in features or ()]
    codes = [find_column(data.frame, name) for name in categorical]
    if sum(each is not None for each in (group, time, rows)) > 1:
        raise InputError("Give only one of group, time and rows.")
    group, time = (None if n is None else find_column(data.frame, n) for n in (group, time))
    if environment is not None:
        environment = find_column(data.frame, environment)
    elif not data.target_rows:
        taken = [find_column(data.frame, n) for n in (response, group, time) if n is not None]
        environment = take(guess_environment(data, target=target, taken=taken))
    if environment is not None:
        _check_environments(data, environment)
    available = feature_columns(data, environment)
    if len(available) < 2:
        raise InputError("A response, of numbers or two classes, and a feature are needed.")

    if response is None:
        free = [name for name in available if name not in (*given, *codes, group, time)]
        response = take(guess_response(data, free or available))
    response = _checked(data, response, environment, available, "the response")
    if (split := group or time) and split in (response, environment):
        raise InputError(
            f"{quoted(split)} has another role, so it cannot be the group or the time."
        )
    task = task if task is None else as_choice(task, TASKS, "task")
    task, positive = choose_task(data, response, task, positive, guesses)
    if environment is None or data.target_rows:
        target = _TARGET_FILE
    elif target is None:
        target = take(guess_target(data, environment))
    else:
        target = _find_target(data, environment, target)

    if features is None:
        # Two files may each have a column of environments, though the user names none.
        text = [name for name in available if name not in data.numeric]
        places = [name for name in text if not environment and is_called_environment(name)]
        free = [name for name in available if name not in (response, split, *places)]
        given = guess_features(data, free, guesses)
    wanted = {_checked(data, name, environment, available, "a feature") for name in given}
    if response in (*wanted, *codes):
        raise InputError(f"{quoted(response)} is the response, so it cannot be a feature too.")
    if not wanted:
        raise InputError("Choose at least one feature.")
    if screen is not None and not 1 <= screen <= MAX_SCREEN:
        raise InputError(f"Subsets can be formed from 1 to {MAX_SCREEN} features, not {screen}.")
    chosen = tuple(name for name in available if name in wanted)
    coded = _coded_columns(data, chosen, codes)
    amounts = {*chosen, *([response] if task == "regression" else [])} - set(coded)
    numeric = [name for name in data.numeric if name in amounts]
    return Choices(
        response=response,
        environment=environment,
        target=target,
        features=chosen,
        log=_logged_columns(data, numeric, log),
        screen=screen,
        categorical=coded,
        keep_wild=bool(keep_wild),
        task=task,
        positive=positive,
        group=group,
        time=time,
        rows=rows if rows is None else as_choice(rows, ROW_KINDS, "kind of rows"),
        has_named_features=features is not None,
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
    matches = [name for name in names if category_key(name) == category_key(wanted)]
    if not matches:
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
        what = (
            f" or 2 to {MAX_CATEGORIES} repeated categories"
            if role == "a feature"
            else " or two classes"
        )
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


# Guessing the roles that the user leaves open. Row order plays no part.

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
    options = [name for name in options if not _RESPONSE_HEADER.fullmatch(name)] or options
    # A column that is called so stays in the running, so that its fault is the one reported.
    options = options or [name for name in columns if _ENVIRONMENT_HEADER.fullmatch(name)]
    if not options:
        raise InputError(
            "No column looks like the names of environments. Choose the column that says where "
            "each row comes from, or give the target's rows as a second file."
        )
    if target is not None:
        holding = [name for name in options if category_key(target) in data.spellings(name)]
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
        return 2 <= count_categories(data, column) <= limit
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
    """Of `columns`, one with a name such as "y", or else the last of numbers or of yes and no."""
    options = [name for name in columns if identifier(data, name) is not Identifier.YES]
    options = options or list(columns)
    called = [name for name in options if _RESPONSE_HEADER.fullmatch(name)]
    options = [n for n in options if n in data.numeric or len(class_names(data, n)) == 2] or options
    likely = [name for name in options if name in data.numeric or is_yes_or_no(data, name)]
    first = called[0] if called else (likely or options)[-1]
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
