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
    """The moments of both halves of samples of n rows.

    The batch holds `repetitions` samples at the first shift, then as many at the second, and so on.
    Every shift, n and number of repetitions uses the same random numbers, so curves are smooth.
    """
    if scm.has_intercept:
        raise InputError("The experiment fits no intercept. Shift a variance or an edge instead.")
    mixings = np.stack([scm.mixing(shift)[0] for shift in shifts])[:, None]

    def half(rows: int, seed: int) -> Moments:
        roots = mixings @ _noise_roots(rows, len(scm.nodes), repetitions, seed)
        roots = roots.reshape(-1, *roots.shape[2:])
        # The copies are contiguous in memory, which makes the products with them faster.
        gram = roots @ roots.swapaxes(1, 2).copy()
        return Moments(gram[:, :-1, :-1].copy(), gram[:, :-1, -1], gram[:, -1, -1], rows)

    return half(n // 2, seed=0), half(n - n // 2, seed=1)


@lru_cache(maxsize=64)
def _noise_roots(rows: int, width: int, repetitions: int, seed: int) -> Floats:
    """Triangular matrices L for which LLᵀ has the law of ZᵀZ, for a standard normal (rows, width) Z.

    This is Bartlett's decomposition: L is normal below its diagonal, and χ-distributed on it.
    """
    roots = np.tril(np.random.default_rng([seed, 0]).standard_normal((repetitions, width, width)))
    # The χ values come from fixed quantile levels, so that they change smoothly with `rows`.
    levels = np.random.default_rng([seed, 1]).random((repetitions, width))
    columns = np.arange(min(rows, width))
    roots[:, columns, columns] = np.sqrt(2 * gammaincinv((rows - columns) / 2, levels[:, columns]))
    roots[:, :, rows:] = 0.0
    roots.flags.writeable = False
    return roots
