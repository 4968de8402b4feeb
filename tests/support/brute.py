"""Slow, obvious twins of the array mathematics, and small tables to compare them on."""

from itertools import combinations

import numpy as np
from hypothesis import strategies as st


def dominates(a, b):
    return bool((a <= b).all() and (a < b).any())


def front(risks):
    return np.array([not any(dominates(other, row) for other in risks) for row in risks])


def ranks(risks):
    result, left, rank = np.zeros(len(risks), dtype=int), np.arange(len(risks)), 0
    while len(left):
        result[left] = rank
        left, rank = left[~front(risks[left])], rank + 1
    return result


def gap(a, b):
    return max(x - y for x, y in zip(a, b, strict=True))


def radius(risks, indices):
    return max(min(gap(risks[s], h) for s in indices) for h in risks)


def lists_of(risks, size):
    """Every list of `size` different front points, as (radius, total risk)."""
    points = np.unique(risks[front(risks)], axis=0)
    table = np.array([[gap(a, b) for b in points] for a in points])
    for rows in map(list, combinations(range(len(points)), size)):
        yield table[rows].min(axis=0).max(), points[rows].sum()


def smallest_cover(risks, t):
    """The size of a smallest cover, and the least total risk of one."""
    for size in range(1, len(risks) + 1):
        if totals := [total for reached, total in lists_of(risks, size) if reached <= t]:
            return size, min(totals)
    raise AssertionError("the front covers itself")


def least_radius(risks, size):
    return min((reached for reached, _ in lists_of(risks, size)), default=0.0)


@st.composite
def small_tables(draw):
    """Whole numbers, so ties are common and exact; half the tables are nearly all front."""
    n_rows, n_columns = draw(st.integers(1, 11)), draw(st.sampled_from([1, 2, 2, 3, 3, 4, 6]))
    rng = np.random.default_rng(draw(st.integers(0, 10_000)))
    risks = rng.integers(0, draw(st.sampled_from([3, 10, 30])), (n_rows, n_columns))
    if draw(st.booleans()):
        risks[:, -1] = rng.integers(0, 3, n_rows) - risks[:, :-1].sum(axis=1)
    return risks.astype(float)


def sphere(n_rows, n_columns, seed=0):
    """Random points of a smooth front."""
    points = np.abs(np.random.default_rng(seed).normal(size=(n_rows, n_columns)))
    return 1 - points / np.linalg.norm(points, axis=1, keepdims=True)


def sample_risks(true_risks, weights, n, repetitions, rng):
    """Empirical risks from n exactly drawn samples: one row a repetition, one column a model.

    A sample picks benchmark k with probability `weights[k]`, and each model errs on it
    independently with probability `true_risks[model, k]`.
    """
    counts = rng.multinomial(n, np.divide(weights, np.sum(weights)), size=repetitions)
    errors = np.zeros((repetitions, len(true_risks)))
    for column in np.flatnonzero(weights):
        errors += rng.binomial(counts[:, column, None], true_risks[:, column])
    return errors / n
