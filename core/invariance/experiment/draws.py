"""Sufficient statistics of simulated target samples, at a cost that does not grow with n."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from scipy.special import gammaincinv

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.invariance.estimators import Moments
from paretoscope.core.invariance.models import SCM


def draw_halves(
    scm: SCM, n: int, shifts: Sequence[float], repetitions: int
) -> tuple[Moments, Moments]:
    """Both halves of `repetitions` samples at the first shift, then at the second, and so on.

    Every shift, n and number of repetitions uses the same random numbers, so curves are smooth.
    """
    if scm.has_intercept:
        raise InputError("The experiment fits no intercept. Shift a variance or an edge instead.")
    mixings = np.stack([scm.mixing(shift)[0] for shift in shifts])[:, None]

    def half(rows: int, seed: int) -> Moments:
        roots = mixings @ _noise_roots(rows, len(scm.nodes), repetitions, seed)
        roots = roots.reshape(-1, *roots.shape[2:])
        gram = roots @ roots.swapaxes(1, 2).copy()
        return Moments(gram[:, :-1, :-1].copy(), gram[:, :-1, -1], gram[:, -1, -1], rows)

    return half(n // 2, 0), half(n - n // 2, 1)


@lru_cache(maxsize=64)
def _noise_roots(rows: int, width: int, repetitions: int, seed: int) -> Floats:
    """Triangular L for which LLᵀ has the law of ZᵀZ, with Z standard normal (Bartlett)."""
    roots = np.tril(np.random.default_rng([seed, 0]).standard_normal((repetitions, width, width)))
    levels = np.random.default_rng([seed, 1]).random((repetitions, width))
    columns = np.arange(min(rows, width))
    roots[:, columns, columns] = np.sqrt(2 * gammaincinv((rows - columns) / 2, levels[:, columns]))
    roots[:, :, rows:] = 0.0
    roots.flags.writeable = False
    return roots
