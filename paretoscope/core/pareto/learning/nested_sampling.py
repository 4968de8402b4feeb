"""One long sequence of samples, of which any beginning can be tallied cheaply."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError

from .validation import as_n, as_rates

_MAX_SAMPLES = 1 << 20


@dataclass(frozen=True, eq=False)
class Tally:
    """How many samples came from each benchmark, and how many of those each model got wrong."""

    counts: NDArray[np.int64]
    errors: NDArray[np.int64]


def nested_sample(risks: Floats, weights: Floats, n: int, *, seed: int = 0) -> Tally:
    """Tally the first n of one fixed sequence of samples, in time of order log n.

    The whole sequence's tally is drawn first. It is then halved again and again, each split by its
    own seed, so that a larger n always extends a smaller one.

    >>> nested_sample(np.array([[0.0, 1.0]]), np.array([0.0, 1.0]), 7).errors
    array([[0, 7]])
    """
    wanted = as_n(n)
    if wanted > _MAX_SAMPLES:
        raise InputError(f"The sample is {_MAX_SAMPLES:,} long. Ask for at most that many.")
    rng = np.random.default_rng([seed, 0])
    counts = rng.multinomial(_MAX_SAMPLES, weights)
    errors = rng.binomial(counts, as_rates(risks))
    kept_counts, kept_errors = np.zeros_like(counts), np.zeros_like(errors)
    length, node = _MAX_SAMPLES, 1
    while wanted < length:
        rng, length = np.random.default_rng([seed, node]), length // 2
        first = rng.multivariate_hypergeometric(counts, length)
        wrong = rng.hypergeometric(errors, counts - errors, first)
        if wanted <= length:
            counts, errors, node = first, wrong, 2 * node
        else:
            kept_counts, kept_errors = kept_counts + first, kept_errors + wrong
            counts, errors, node = counts - first, errors - wrong, 2 * node + 1
            wanted -= length
    return Tally(kept_counts + counts, kept_errors + errors)
