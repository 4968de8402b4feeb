"""Subsets of the features, and the check on those that a user gives."""

from collections.abc import Iterable
from itertools import chain
from numbers import Integral

from paretoscope.core.errors import InputError

Subset = tuple[int, ...]
"""Feature numbers, counted from 0 and in rising order."""


def as_subsets(subsets: Iterable[Iterable[int]], n_features: int) -> list[Subset]:
    """Sort each of `subsets`, after checking that it names only features below `n_features`."""
    try:
        given = [tuple(subset) for subset in subsets]
    except TypeError:
        raise InputError("Give the subsets as a list of lists, such as [[0], [0, 1]].") from None
    if not given:
        raise InputError("There is no subset. Give at least one, such as [[0, 1]].")
    for index in chain.from_iterable(given):
        is_integer = isinstance(index, Integral) and not isinstance(index, bool)
        if not (is_integer and 0 <= index < n_features):
            raise InputError(
                f"There is no feature {index!r}. "
                f"Give positions, counted from 0 up to {n_features - 1}."
            )
    return [tuple(sorted(set(map(int, subset)))) for subset in given]
