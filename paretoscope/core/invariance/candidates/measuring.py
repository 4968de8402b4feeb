"""The margins as they appear on a few samples from the target, over many tries."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.invariance.models import SCM, Subset

from .margins import margin_structure


@dataclass(frozen=True, eq=False)
class MeasuredMargins:
    """`margins` has a row for each try and a column for each candidate.

    An entry is the candidate's mean squared error on that try's samples, less that of the candidate
    which is truly best. Its expectation is the candidate's margin.
    """

    margins: Floats

    @property
    def misled(self) -> Mask:
        """The tries in which a worse candidate looks better than the best."""
        return self.margins.min(axis=1) < 0


@lru_cache(maxsize=8)
def measured_margins(
    scm: SCM, subsets: tuple[Subset, ...], shift: float, ns: tuple[int, ...], *, tries: int
) -> dict[int, MeasuredMargins]:
    """Measure the margins of `subsets` in the model `scm` at this `shift`, `tries` times over.

    The result has an entry for each sample size in `ns`. A larger size extends the same seeded
    samples, so each try moves gradually with n.
    """
    x, y = scm.sample(max(ns), shift, np.random.default_rng(0), tries)
    errors = (x @ scm.source_fits(subsets).T - y[..., None]) ** 2
    best = margin_structure(scm, subsets, shift).best
    totals = (errors - errors[..., [best]]).cumsum(axis=1)
    return {n: MeasuredMargins(totals[:, n - 1] / n) for n in ns}
