"""The level and the power of the invariance test, beside those of the F-test of variances."""

from collections.abc import Callable

import numpy as np

from paretoscope.core.environments.losses import Loss, Rows
from paretoscope.core.environments.subsets import robust_tests
from paretoscope.core.invariance.candidates import invariance_tests

from .tables import share, table

NOISES: dict[str, Callable[[np.random.Generator, int], np.ndarray]] = {
    "normal": lambda rng, rows: rng.normal(size=rows),
    "Student's t, 3 degrees": lambda rng, rows: rng.standard_t(3, rows) / 3**0.5,
    "lognormal": lambda rng, rows: (rng.lognormal(size=rows) - np.e**0.5) / (np.e**2 - np.e) ** 0.5,
}
"""Each has mean 0 and variance 1."""
_SIZES = ((200, 200, 200), (1000, 30))
_CHANGES = {
    "no change": {},
    "mean + 0.3": {"mean": 0.3},
    "spread × 1.5": {"spread": 1.5},
    "slope + 0.5": {"slope": 0.5},
}


def rejects(
    noise: str,
    sizes: tuple[int, ...],
    seed: int,
    *,
    mean: float = 0.0,
    spread: float = 1.0,
    slope: float = 0.0,
) -> tuple[bool, bool]:
    """Whether the robust test and the F-test reject the causes, if the last environment changes so."""
    rng, environments = np.random.default_rng(seed), []
    for index, rows in enumerate(sizes):
        X = rng.normal(0.5 * index, 1.0, (rows, 2))
        errors = NOISES[noise](rng, rows)
        if index == len(sizes) - 1:
            errors = mean + spread * errors + slope * (X[:, 0] - 0.5 * index)
        environments.append((X, X.sum(axis=1) + errors))
    parts = [Rows(np.c_[np.ones(len(y)), X], y, np.arange(len(y))) for X, y in environments]
    robust = robust_tests(parts, [(0, 1)], np.zeros((1, 3)), Loss(), likeness=0.0)
    assert robust
    return not robust.accepted, not invariance_tests(environments, [(0, 1)]).accepted


def section(runs: int) -> str:
    """The report's part on the test, from this many `runs` of each setting."""
    rows = []
    for noise in NOISES:
        for sizes in _SIZES:
            cells = []
            for change in _CHANGES.values():
                found = [rejects(noise, sizes, seed, **change) for seed in range(runs)]
                robust, plain = zip(*found, strict=True)
                cells.append(f"{share(robust)} ({share(plain)})")
            rows.append([noise, " + ".join(f"{size:,}" for size in sizes), *cells])
    return f"""## The test of invariance

How often the response's two causes are rejected at the 5% level, in {runs:,} data sets a cell.
The causes' means differ between the environments, the noise has variance 1, and the change is in the last
environment. "No change" is the level, and the other columns are the power. In brackets is the test with
Welch's t and an F-test of variances, which assumes normal noise.

{table(["noise", "rows", *_CHANGES], rows)}"""
