"""Whether the response is a number or one of two classes, and which class to give the probability of."""

import re

import numpy as np
import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Option
from paretoscope.core.phrases import named, quoted

from .data import Data, category_key

_YES = re.compile(r"1|y|yes|t|true|pos|positive|present|case|ja|oui|s[ií]|sim|wahr|vrai")
_NO = re.compile(r"0|n|no|f|false|neg|negative|absent|control|nein|non|n[aã]o|falsch|faux")
_NEGATED = re.compile(r"(no|not|non|did not|without)[\W_].+|none|never|normal|healthy")
_MAX_CODES = 10
_MIN_ROWS_PER_CODE = 5
_MISSING = re.compile(r"-?9{2,}|#?n/?a|<na>|nan|null|missing|unknown|[-–—?.]+")


def classes_of(data: Data, column: str) -> dict[str, str]:
    """The class of each key in a `column`, by the name that it goes under. A gap has none.

    Words for yes are one class, as are words for no. It is empty for numbers that are no codes.
    """
    if column in data.frame.numbers:
        numbers = data.frame.numbers[column]
        values = numbers.dropna().unique()
        if len(values) > _MAX_CODES or (values != values.round()).any():
            return {}
        known = numbers.groupby(data.keys(column)).first().dropna().sort_values()
        names = {str(key): f"{value:.0f}" for key, value in known.items()}
    else:
        names = data.names(column)
    # Beside two classes, a mark such as NA or −99 is a gap.
    counts = data.keys(column).value_counts()
    ranked = sorted(names, key=lambda key: (bool(_MISSING.fullmatch(key)), -counts[key], key))
    marks = [key for key in ranked[2:] if _MISSING.fullmatch(key)]
    keys = [key for key in ranked if key not in marks]
    if all(map(_is_answer, keys)):
        first = {bool(_YES.fullmatch(key)): names[key] for key in reversed(keys)}
        if len(first) == 2:
            return {key: first[bool(_YES.fullmatch(key))] for key in keys}
    return {key: name for key, name in names.items() if key in keys}


def _is_answer(key: str) -> bool:
    return bool(_YES.fullmatch(key) or _NO.fullmatch(key))


def class_names(data: Data, column: str) -> list[str]:
    """The classes in a `column`, the likeliest to be the positive one first.

    That is a word for yes, or else the one that is no negation, or else the last in order.
    """
    names = list(dict.fromkeys(classes_of(data, column).values()))
    if column in data.frame.numbers:
        return sorted(names, key=float, reverse=True)

    def likelihood(name: str) -> tuple[bool, bool, str]:
        key = category_key(name)
        return bool(_YES.fullmatch(key)), not (_NO.fullmatch(key) or _NEGATED.fullmatch(key)), key

    return sorted(names, key=likelihood, reverse=True)


def is_yes(name: str) -> bool:
    return bool(_YES.fullmatch(category_key(name)))


def is_yes_or_no(data: Data, column: str) -> bool:
    names = class_names(data, column)
    return len(names) == 2 and is_yes(names[0]) and _is_answer(category_key(names[1]))


def choose_task(
    data: Data, response: str, task: str | None, positive: str | None, notes: list[Note]
) -> tuple[str, str | None]:
    """The task and the positive class, from those given. A question about them is added to `notes`."""
    names, is_numeric = class_names(data, response), response in data.frame.numbers
    if task == "regression":
        if not is_numeric or positive is not None:
            raise InputError("Regression takes a response of numbers, and no positive class.")
        return task, None
    if len(names) < 2:
        if task or positive is not None or not is_numeric:
            raise InputError(
                f"{quoted(response)} does not hold two classes. Choose another column."
            )
        return "regression", None
    if positive is not None:
        return "classification", _find_class(data, response, positive)
    if len(names) == 2 and (task or not is_numeric or is_yes_or_no(data, response)):
        return "classification", names[0]

    column = quoted(response)
    options = [
        Option(
            f"Classes: predict {name}" + " or not" * (len(names) > 2),
            read_options={"positive": name},
        )
        for name in names
    ]
    if task or not is_numeric:
        text = f"{_too_many(response, names)} Which one do you want to predict, against all others?"
        notes.append(Note("classes", text, (response,), _too_many(response, names), tuple(options)))
        return "classification", None
    if len(names) > 2 and len(data.frame.text) < _MIN_ROWS_PER_CODE * len(names):
        return "regression", None
    are_two = len(names) == 2
    options.insert(2 * are_two, Option("Amounts", read_options={"task": "regression"}))
    values = f"{column} has only the values {named(names[::-1], limit=_MAX_CODES)}"
    taken = "classes" if are_two else "amounts"
    doubt = (
        f"{values}, which are taken as {taken}. Name the task or the positive class to settle it."
    )
    text = f"{values}. Are they amounts, or codes for classes?"
    notes.append(Note("classes", text, (response,), doubt, tuple(options)))
    return ("classification", names[0]) if are_two else ("regression", None)


def indicator(data: Data, response: str, positive: str | None) -> pd.Series:
    """1 in the rows of the `positive` class, 0 in those of another and NaN in a gap."""
    if positive is None:
        raise InputError(
            f"{_too_many(response, class_names(data, response))} Name one as the positive class, "
            "to predict it against all others."
        )
    flags = {key: float(name == positive) for key, name in classes_of(data, response).items()}
    return data.keys(response).map(flags).astype(np.float64)


def _too_many(response: str, names: list[str]) -> str:
    return (
        f"{quoted(response)} has {len(names)} classes ({named(sorted(names))}), and only two can "
        "be told apart."
    )


def _find_class(data: Data, response: str, wanted: str) -> str:
    names = class_names(data, response)
    if found := classes_of(data, response).get(category_key(wanted)):
        return found
    if is_yes_or_no(data, response) and _is_answer(category_key(wanted)):
        return names[not is_yes(wanted)]
    raise InputError(
        f"There is no class {quoted(wanted)} in {quoted(response)}; choose from {named(names, limit=12)}."
    )
