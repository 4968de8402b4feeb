"""Error counts from fixed random numbers, so that a small change of the task changes them little.

A repetition keeps its random numbers whatever the risks, the weights, n and the other models are.
Up to `ONE_BY_ONE` samples are drawn one at a time. Above that a count is read off the quantile of a
law with its mean, variance and skew, because exact binomial quantiles cost a hundred times more.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from paretoscope.core.arrays import Floats, Indices

Singles = NDArray[np.float32]

ONE_BY_ONE = 20
_LEVELS = 2**15
# Below this variance a count is a matter of rare events, and so nearly Poisson.
_RARE, _MOST_RARE = 1.0, 9


@dataclass(frozen=True, eq=False)
class Noise:
    """Random numbers for some rows (models or benchmarks). The last axis is the repetition."""

    levels: NDArray[np.uint16]
    normals: Singles
    uniforms: Singles
    ties: Singles

    def part(self, rows: Indices, repetitions: int) -> "Noise":
        return Noise(*(array[rows, ..., :repetitions] for array in vars(self).values()))


@lru_cache(maxsize=6)
def noise(n_rows: int, repetitions: int, seed: int) -> Noise:
    """Everything random about `repetitions` runs on `n_rows` rows."""
    rng, shape = np.random.default_rng(seed), (n_rows, repetitions)
    return Noise(
        rng.integers(_LEVELS, size=(n_rows, ONE_BY_ONE, repetitions), dtype=np.uint16),
        rng.standard_normal(shape, dtype=np.float32),
        rng.random(shape, dtype=np.float32),
        rng.random(shape, dtype=np.float32),
    )


def benchmark_picks(weights: Floats, source: Noise) -> NDArray[np.uint16]:
    """The benchmark of each of the first samples: samples × repetitions."""
    borders = (weights.cumsum()[:-1] * _LEVELS).round().astype(np.uint16)
    return (source.levels[0] >= borders[:, None, None]).sum(axis=0, dtype=np.uint16)


def benchmark_counts(weights: Floats, ns: Indices, source: Noise) -> Singles:
    """How many of n samples come from each benchmark: n × benchmarks × repetitions."""
    n_risks, repetitions = len(weights), source.normals.shape[1]
    counts = np.empty((len(ns), n_risks, repetitions), dtype=np.float32)
    left = np.repeat(ns[:, None], repetitions, axis=1).astype(np.float32)
    few = ns <= ONE_BY_ONE
    for k in range(0 if few.all() else n_risks - 1):
        chance = min(weights[k] / (weights[k:].sum() or 1.0), 1.0)
        row = source.part(np.array([k]), repetitions)
        counts[:, k] = _many_errors(np.array([[chance]]), left[:, None], row)[:, 0]
        left -= counts[:, k]
    counts[:, -1] = left
    if few.any():
        kinds = np.arange(n_risks, dtype=np.uint16)[:, None]
        is_picked = benchmark_picks(weights, source)[:, None] == kinds
        counts[few] = [is_picked[:n].sum(axis=0, dtype=np.uint8) for n in ns[few]]
    return counts


def error_counts(
    rates: Floats, ns: Indices, picks: NDArray[np.uint16], counts: Singles, source: Noise
) -> Singles:
    """Each model's errors on the first n samples: n × models × repetitions."""
    errors = np.empty((len(ns), *source.normals.shape), dtype=np.float32)
    limits = (rates * _LEVELS).round().astype(np.uint16)
    so_far, seen = np.zeros(source.normals.shape, dtype=np.uint8), 0
    for place in ns.argsort():
        if ns[place] > ONE_BY_ONE:
            errors[place] = _many_errors(rates, counts[place, None], source)[0]
            continue
        for sample in range(seen, ns[place]):
            so_far += source.levels[:, sample] < limits.take(picks[sample], axis=1)
        errors[place], seen = so_far, ns[place]
    return errors


def _many_errors(rates: Floats, counts: Singles, source: Noise) -> Singles:
    """Sums of binomials, by the Cornish–Fisher expansion or, if they hardly vary, as rare events."""
    chance, z = rates.astype(np.float32), source.normals
    spread = chance * (1 - chance)
    variance = spread @ counts
    floored = np.maximum(variance, _RARE)
    errors: NDArray[np.floating] = (
        ((spread * (1 - 2 * chance) / 6) @ counts) / floored * (z * z - 1)
    )
    # Rounding to a whole number adds a variance of 1/12.
    errors += np.sqrt(floored - 1 / 12) * z + chance @ counts
    np.rint(errors, out=errors)
    if (is_rare := variance < _RARE).any():
        is_likely = (chance > 0.5).astype(np.float32)
        slips, saves, usual = (
            (part @ counts)[is_rare]
            for part in (chance * (1 - is_likely), (1 - chance) * is_likely, is_likely)
        )
        first, second = (np.broadcast_to(v, errors.shape)[is_rare] for v in (z, source.uniforms))
        luck = ndtr(first)
        # The commoner kind of event follows z, so that the two methods agree where they meet.
        is_slip = slips >= saves
        errors[is_rare] = (
            usual
            + _poisson(slips, np.where(is_slip, luck, second))
            - _poisson(saves, np.where(is_slip, second, 1 - luck))
        )
    return np.asarray(errors.clip(0, counts.sum(axis=1, keepdims=True)), dtype=np.float32)


def _poisson(mean: Singles, level: Singles) -> Singles:
    term, events = np.exp(-mean), np.zeros_like(mean)
    below = term.copy()
    for count in range(1, _MOST_RARE + 1):
        if not (is_more := level > below).any():
            break
        events += is_more
        term *= mean / count
        below += term
    return events
