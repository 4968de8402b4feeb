"""The mean of exponential weights over the whole quadratic front, by convolution."""

from math import ceil, sqrt

import numpy as np
from scipy.fft import next_fast_len, rfft

from paretoscope.core.arrays import Floats

# Each coordinate takes this many lattice points, around its observed share.
_WINDOW = 48
_STEPS_PER_DEVIATION = 4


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
