"""Checks of a caller's sample size and error rates."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.dominance import as_risks


def as_n(n: int) -> int:
    """Return `n` as a number of target samples, or raise `InputError`."""
    if isinstance(n, bool) or not isinstance(n, Integral) or n < 1:
        raise InputError(f"The number of samples n must be a whole number, 1 or more, not {n!r}.")
    return int(n)


def as_rates(risks: ArrayLike) -> Floats:
    """Return `risks` as chances of an error, or raise `InputError`. Rounding error is clipped."""
    rates = as_risks(risks)
    if rates.min() < -1e-9 or rates.max() > 1 + 1e-9:
        raise InputError("Only risks from 0 to 1 can be sampled. Use scores that are rates.")
    return np.clip(rates, 0, 1)
