"""What a caller chooses when asking for a cover, and how it is checked and compared."""

import math
from numbers import Integral, Real
from typing import Literal, get_args

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError

Effort = Literal["quick", "normal", "thorough"]


def as_t(t: float) -> float:
    """Return `t` as a float of at least 0, or raise `InputError`."""
    if isinstance(t, bool) or not isinstance(t, Real) or not 0 <= float(t) < math.inf:
        raise InputError(f"t must be a finite number, 0 or more, not {t!r}.")
    return float(t)


def as_size(size: int) -> int:
    """Return `size` as an int of at least 1, or raise `InputError`. 5.0 counts as 5."""
    whole = isinstance(size, Integral) or (isinstance(size, Real) and float(size).is_integer())
    if isinstance(size, bool) or not whole or size < 1:
        raise InputError(f"The number of models must be a whole number, 1 or more, not {size!r}.")
    return int(size)


def as_effort(effort: Effort) -> Effort:
    """Return `effort` if it is one of the three, or raise `InputError`."""
    if not isinstance(effort, str) or effort not in get_args(Effort):
        raise InputError(f'The effort must be "quick", "normal" or "thorough", not {effort!r}.')
    return effort


class Tolerance:
    """How far a computed gap may exceed t and still count as t: 0.4 − 0.3 is covered at 0.1."""

    def __init__(self, points: Floats) -> None:
        self._roundings = (2 * np.finfo(float).eps * np.abs(points).max(axis=0)).tolist()

    def reach(self, t: float) -> float:
        """Give the largest gap that counts as at most `t`.

        A column so large that its rounding rivals t (a count of operations beside accuracies)
        is ignored: it would loosen t for all the others.
        """
        rounding = max((r for r in self._roundings if r <= t / 20), default=0.0)
        return t * (1 + 1e-10) + rounding
