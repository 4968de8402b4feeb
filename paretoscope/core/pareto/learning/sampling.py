"""Error counts from fixed random numbers, so that a small change of the task changes them little.

A repetition keeps its random numbers whatever the risks, the weights, n and the other models are.
Up to `_MAX_DRAWN_SINGLY` samples are drawn one at a time. Above that a count is read off the
quantile of a law with its mean, variance and skew, because exact binomial quantiles cost a hundred
times more.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from paretoscope.core.arrays import Floats, Indices, Mask

Float32s = NDArray[np.float32]

_MAX_DRAWN_SINGLY = 20
# A single sample is decided by a random whole number below this.
_LEVELS = 2**15
# Below this variance a count is a matter of rare events, and so nearly Poisson.
_MIN_VARIANCE = 1.0
_MAX_RARE_EVENTS = 9
# Several sample sizes are worked out together, as long as that fits the processor's cache.
_BLOCK_CELLS = 2**16


@dataclass(frozen=True, eq=False)
class Noise:
    """Random numbers for some rows (models or benchmarks). The last axis is the repetition."""

    levels: NDArray[np.uint16]
    normals: Float32s
    uniforms: Float32s
    ties: Float32s

    def part(self, rows: Indices, *runs: slice) -> "Noise":
        parts = ([array[rows, ..., some] for some in runs] for array in vars(self).values())
        return Noise(*(np.concatenate(part, axis=-1) for part in parts))


@lru_cache(maxsize=6)
def noise(n_rows: int, repetitions: int, seed: int) -> Noise:
    """Everything random about `repetitions` runs on `n_rows` rows."""
    rng, shape = np.random.default_rng(seed), (n_rows, repetitions)
    return Noise(
        levels=rng.integers(
            _LEVELS, size=(n_rows, _MAX_DRAWN_SINGLY, repetitions), dtype=np.uint16
        ),
        normals=rng.standard_normal(shape, dtype=np.float32),
        uniforms=rng.random(shape, dtype=np.float32),
        ties=rng.random(shape, dtype=np.float32),
    )


def benchmark_picks(weights: Floats, source: Noise) -> NDArray[np.uint16]:
    """The benchmark of each of the first samples: samples × repetitions."""
    borders = (weights.cumsum()[:-1] * _LEVELS).round().astype(np.uint16)
    return (source.levels[0] >= borders[:, None, None]).sum(axis=0, dtype=np.uint16)


def benchmark_counts(weights: Floats, ns: Indices, source: Noise) -> Float32s:
    """How many of n samples come from each benchmark: n × benchmarks × repetitions."""
    n_risks, repetitions = len(weights), source.normals.shape[1]
    counts = np.empty((len(ns), n_risks, repetitions), dtype=np.float32)
    left = np.repeat(ns[:, None], repetitions, axis=1).astype(np.float32)
    few = ns <= _MAX_DRAWN_SINGLY
    if not few.all():
        # Each benchmark takes a binomial share of the samples that the earlier ones left.
        for k in range(n_risks - 1):
            chance = min(weights[k] / (weights[k:].sum() or 1.0), 1.0)
            row = source.part(np.array([k]), slice(None))
            counts[:, k] = _approximate_errors(np.array([[chance]]), left[:, None], row)[:, 0]
            left -= counts[:, k]
    counts[:, -1] = left
    if few.any():
        kinds = np.arange(n_risks, dtype=np.uint16)[:, None]
        is_picked = benchmark_picks(weights, source)[:, None] == kinds
        counts[few] = [is_picked[:n].sum(axis=0, dtype=np.uint8) for n in ns[few]]
    return counts


def error_counts(
    rates: Floats, ns: Indices, picks: NDArray[np.uint16], counts: Float32s, source: Noise
) -> Float32s:
    """Each model's errors on the first n samples: n × models × repetitions."""
    errors = np.empty((len(ns), *source.normals.shape), dtype=np.float32)
    limits = (rates * _LEVELS).round().astype(np.uint16)
    so_far, seen = np.zeros(source.normals.shape, dtype=np.uint8), 0
    few, many = np.split(ns.argsort(), [np.count_nonzero(ns <= _MAX_DRAWN_SINGLY)])
    step = max(1, _BLOCK_CELLS // source.normals.size)
    for start in range(0, len(many), step):
        places = many[start : start + step]
        errors[places] = _approximate_errors(rates, counts[places], source)
    for place in few:
        for sample in range(seen, ns[place]):
            so_far += source.levels[:, sample] < limits.take(picks[sample], axis=1)
        errors[place], seen = so_far, ns[place]
    return errors


def _approximate_errors(rates: Floats, counts: Float32s, source: Noise) -> Float32s:
    """Sums of binomials, by the Cornish–Fisher expansion or, if they hardly vary, as rare events."""
    chance, z = rates.astype(np.float32), source.normals
    spread = chance * (1 - chance)
    variance = spread @ counts
    floored = np.maximum(variance, _MIN_VARIANCE)
    skew = ((spread * (1 - 2 * chance) / 6) @ counts) / floored
    errors: NDArray[np.floating] = skew * (z * z - 1)
    # Rounding to a whole number adds a variance of 1/12.
    errors += np.sqrt(floored - 1 / 12) * z + chance @ counts
    np.rint(errors, out=errors)
    is_rare = variance < _MIN_VARIANCE
    if is_rare.any():
        errors[is_rare] = _errors_by_rare_events(chance, counts, source, is_rare)
    return np.asarray(errors.clip(0, counts.sum(axis=1, keepdims=True)), dtype=np.float32)


def _errors_by_rare_events(
    chance: Float32s, counts: Float32s, source: Noise, is_rare: Mask
) -> NDArray[np.floating]:
    """The counts at `is_rare`: the likely errors, plus Poisson errors, less Poisson successes."""
    is_likely = (chance > 0.5).astype(np.float32)
    likely_errors = (is_likely @ counts)[is_rare]
    rare_errors = ((chance * (1 - is_likely)) @ counts)[is_rare]
    rare_successes = (((1 - chance) * is_likely) @ counts)[is_rare]
    quantile = ndtr(np.broadcast_to(source.normals, is_rare.shape)[is_rare])
    uniform = np.broadcast_to(source.uniforms, is_rare.shape)[is_rare]
    # The commoner kind of event follows the normals, so that the two methods agree where they meet.
    errors_lead = rare_errors >= rare_successes
    return (
        likely_errors
        + _poisson(rare_errors, np.where(errors_lead, quantile, uniform))
        - _poisson(rare_successes, np.where(errors_lead, uniform, 1 - quantile))
    )


def _poisson(mean: Float32s, level: Float32s) -> Float32s:
    """The quantile at `level` of a Poisson distribution with a small `mean`."""
    term, events = np.exp(-mean), np.zeros_like(mean)
    below = term.copy()
    for count in range(1, _MAX_RARE_EVENTS + 1):
        is_more = level > below
        if not is_more.any():
            break
        events += is_more
        term *= mean / count
        below += term
    return events
