"""What learners do with empirical risks, for many repetitions at once. See docs/maths/rates.md.

Empirical risks have the models on their last axis; all other axes are repetitions.
"""

from math import inf, isqrt, log, sqrt
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.dominance import as_risks, pareto_mask

DELTA = 0.05
"""The default δ: the chance with which a guarantee may fail."""


def erm(empirical_risks: ArrayLike, rng: np.random.Generator) -> Indices:
    """The model with the lowest of `empirical_risks` in each repetition. `rng` breaks ties.

    >>> erm([[0.3, 0.1, 0.2], [0.0, 0.5, 0.5]], np.random.default_rng(0))
    array([1, 0])
    """
    risks = _as_empirical(empirical_risks)
    tied = risks == risks.min(axis=-1, keepdims=True)
    return np.asarray(np.where(tied, rng.random(risks.shape), 2.0).argmin(axis=-1))


def exponential_weights(
    empirical_risks: ArrayLike, prior: ArrayLike | None, temperature: float | Floats
) -> Floats:
    """ρ ∝ π·exp(−λ·R̂) in each repetition, with R̂ the `empirical_risks` and λ the `temperature`.

    The `prior` π has one weight a model, and need not sum to 1. None is uniform.

    >>> exponential_weights([0.5, 0.6], [1, 3], 0.0), exponential_weights([0.5, 0.6], None, 1e9)
    (array([0.25, 0.75]), array([1., 0.]))
    """
    risks = _as_empirical(empirical_risks)
    mass = np.ones(risks.shape[-1]) if prior is None else np.asarray(prior, dtype=float)
    if mass.shape != risks.shape[-1:] or not (mass.min() >= 0 and 0 < mass.max() < inf):
        raise InputError("Give the prior one finite weight a model: none negative, not all 0.")
    if not (np.isfinite(temperature) & (np.asarray(temperature) >= 0)).all():
        raise InputError(f"The temperature must be finite and 0 or more, not {temperature!r}.")
    with np.errstate(divide="ignore", under="ignore"):
        logs = np.log(mass) - temperature * (risks - risks.min(axis=-1, keepdims=True))
        weights = np.exp(logs - logs.max(axis=-1, keepdims=True))
        return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def temperature(n: int, n_models: int, delta: float = DELTA) -> float:
    """λ = √(8n·log(N/δ)), for `n` samples of a loss in [0, 1] and a cover of N = `n_models`.

    `delta` is δ, the chance with which the guarantee may fail.

    >>> round(temperature(100, 8, 0.05), 1)
    63.7
    """
    if not (n >= 0 and n_models >= 1 and 0 < delta < 1):
        raise InputError("A temperature needs n ≥ 0, at least one model, and δ between 0 and 1.")
    return sqrt(8 * n * log(n_models / delta))


def adaptive_order(risks: ArrayLike) -> Indices:
    """The order in which adaptive ERM admits models: the front, then by depth behind it.

    A model's depth is the largest lead that another has over it on every benchmark at once. Equal
    depths go by mean risk.

    >>> adaptive_order([[3, 3], [0, 1], [0, 0]])
    array([2, 1, 0])
    """
    table = as_risks(risks)
    front = pareto_mask(table)
    depth = np.zeros(len(table))
    for leader in table[front]:
        np.maximum(depth, (table - leader).min(axis=1), out=depth)
    # Equal depths differ in their last bits, and not in the same way on every processor.
    depth = (depth / (depth.max() or 1.0)).round(10)
    return np.lexsort((table.mean(axis=1), depth, ~front))


def adaptive_size(n: int, n_front: int, n_models: int) -> int:
    """How many models adaptive ERM searches with n samples: the front and ⌊√n⌋ more.

    >>> adaptive_size(100, 201, 261)
    211
    """
    return min(n_front + isqrt(n), n_models)


def _as_empirical(empirical_risks: ArrayLike) -> Floats:
    risks = np.asarray(empirical_risks, dtype=float)
    if risks.ndim == 0 or risks.shape[-1] == 0 or not np.isfinite(risks).all():
        raise InputError("Give a finite empirical risk for each model, and at least one model.")
    return risks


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
