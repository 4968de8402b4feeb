"""Exponential weights on the whole quadratic front: draws from them, and their mean by convolution.

With μ = Dirichlet(2, …, 2) and observed shares ŵ, the weights are ∝ ∏a_k · exp(−λ‖a − ŵ‖²/2).
See docs/maths/guarantee.md.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, sqrt

import numpy as np
from scipy.fft import next_fast_len, rfft
from scipy.special import ndtri

from paretoscope.core.arrays import Floats, read_only

from .learners import exponential_weights

# Each coordinate takes this many lattice points, around its observed share.
_WINDOW = 48
_STEPS_PER_DEVIATION = 4

# In u = ∛a the factor a·da is u⁵·du, which is a^(5/3)·du and very nearly normal.
_POWER = 5 / 3
_NEWTON_STEPS = 12
# The proposal is a little wider than the peak, so that its tails cover those of the weights.
_WIDENING = 1.1


@dataclass(frozen=True, eq=False)
class Draws:
    """For each repetition, points of the simplex (draws × K) and weights that sum to 1."""

    points: Floats
    weights: Floats

    @property
    def mean(self) -> Floats:
        """The averaged predictor of each repetition."""
        return np.asarray((self.weights[:, None, :] @ self.points)[:, 0])


def posterior_draws(shares: Floats, temperature: float, n_draws: int) -> Draws:
    """Sample the weights for each row of observed `shares`, which has two columns or more.

    All coordinates but the largest are cubes of normals fitted to the peak; that one is what
    they leave of 1.

    >>> posterior_draws(np.array([[0.25, 0.75]]), 2e6, 64).mean.round(4)
    array([[0.25, 0.75]])
    """
    peak = _peak(shares, temperature)
    order = np.argsort(peak, axis=1)
    # From here the axes are coordinate (smallest first), repetition and draw.
    peak = np.take_along_axis(peak, order, axis=1).T[:, :, None]
    seen = np.take_along_axis(shares, order, axis=1).T[:, :, None]
    free = peak[:-1]
    # Two coordinates move against each other, which doubles the curvature.
    stiffness = temperature * (2 if len(free) == 1 else 1)
    normals = _normals(len(free), n_draws)[:, None, :]
    roots = 1 + normals * (_WIDENING / 3 / np.sqrt(_POWER + stiffness * free**2))
    cubes = free * (roots * roots * roots)
    points = np.concatenate([cubes, 1 - cubes.sum(axis=0, keepdims=True)])
    # Points outside the simplex keep a weight too small to count.
    mass = np.maximum(points, 0).prod(axis=0) * (roots * roots).prod(axis=0) + 1e-300
    energy = temperature * np.square(points - seen).sum(axis=0) - np.square(normals).sum(axis=0)
    weights = exponential_weights(energy / 2 - np.log(mass), None, 1.0)
    restored = points[order.argsort(axis=1).T, np.arange(len(shares))]
    return Draws(restored.transpose(1, 2, 0), weights)


def _peak(shares: Floats, temperature: float) -> Floats:
    """Solve for the multiplier at which the coordinates' own peaks sum to 1."""
    pull, shift = 4 * _POWER / temperature, np.zeros((len(shares), 1))
    for _ in range(_NEWTON_STEPS):
        root = np.sqrt((shares - shift) ** 2 + pull)
        peak = (shares - shift + root) / 2
        shift += (peak.sum(axis=1, keepdims=True) - 1) / (peak / root).sum(axis=1, keepdims=True)
    return np.asarray(peak)


@lru_cache(maxsize=32)
def _normals(n_free: int, n_draws: int) -> Floats:
    """Stratified draws, each with its mirror image, so that a symmetric peak's mean is exact."""
    half, rng = max(n_draws // 2, 1), np.random.default_rng(0)
    quantiles = ndtri(0.5 + (np.arange(half) + 0.5) / half / 2)
    sizes = rng.permuted(np.tile(quantiles, (n_free, 1)), axis=1)
    signed = sizes * rng.choice([-1, 1], sizes.shape)
    return read_only(np.hstack([signed, -signed]))


def averaged_predictor(shares: Floats, temperature: float) -> Floats:
    """The mean of ρ(a) ∝ μ(a)·exp(−λ‖a − ŵ‖²/2) for each row ŵ of `shares`, the samples' mean.

    μ is Dirichlet(2, …, 2), so ρ is a product over the coordinates, given that they sum to 1. On a
    lattice that narrows with ρ, the sum over the simplex is therefore a convolution.

    >>> averaged_predictor(np.array([[0.25, 0.75]]), 1e6).round(3)
    array([[0.25, 0.75]])
    """
    shares, rows = np.unique(shares, axis=0, return_inverse=True)
    n_risks = shares.shape[1]
    total = max(_WINDOW // 2, ceil(_STEPS_PER_DEVIATION * sqrt(temperature)))
    first = np.maximum((shares * total).round().astype(np.intp) - _WINDOW // 2, 0)
    steps = first[..., None] + np.arange(min(_WINDOW, total + 1))
    places = (steps + 0.5) / (total + n_risks / 2)
    factors = places * np.exp(-temperature / 2 * (places - shares[..., None]) ** 2)
    length = next_fast_len(n_risks * places.shape[2], real=True)
    spectra, moments = rfft(factors, length), rfft(factors * places, length)
    # Only one term of the inverse transform is needed: that in which the steps add up to the total.
    frequencies = np.arange(spectra.shape[2])
    wave = np.exp(2j * np.pi / length * np.outer(total - first.sum(axis=1), frequencies))
    wave[:, 1 : (length + 1) // 2] *= 2
    # A pass in each direction multiplies each moment by the spectra of all the other coordinates.
    for order in (range(n_risks), reversed(range(n_risks))):
        others = np.ones_like(wave)
        for k in order:
            moments[:, k] *= others
            others *= spectra[:, k]
    means = np.einsum("rkf,rf->rk", moments, wave).real
    return np.asarray(means / means.sum(axis=1, keepdims=True))[rows.ravel()]
