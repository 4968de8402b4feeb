"""The estimators on simulated target samples. Each fit's excess risk is exact."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats
from paretoscope.core.invariance.estimators import fit_all_moments
from paretoscope.core.invariance.models import SCM, Subset, is_invariant

from .draws import draw_halves

REPETITIONS = 400
QUICK_REPETITIONS = 40
_ALWAYS = ("two_stage", "target_only")
_NO_WEIGHT = 1e-6


@dataclass(frozen=True)
class Outcome:
    """One method at one n and shift: its excess risk, and where its weight went.

    The last three are shares of the runs, and add up to 1: all weight on invariant candidates, some
    on another candidate, and none on any.
    """

    mean: float
    quartiles: tuple[float, float]
    invariant: float
    shifted: float
    unaided: float


@dataclass(frozen=True, eq=False)
class Curves:
    """Each method's outcomes along `x`, which holds shifts or sample sizes: "s" or "n"."""

    against: str
    x: Floats
    outcomes: Mapping[str, Sequence[Outcome]]
    repetitions: int

    def mean(self, method: str) -> Floats:
        return np.array([outcome.mean for outcome in self.outcomes[method]])

    def quartiles(self, method: str) -> Floats:
        """Two rows: the lower and the upper."""
        return np.array([outcome.quartiles for outcome in self.outcomes[method]]).T

    def ratio(self, method: str) -> Floats:
        """The mean excess risk, divided by target-only's."""
        return self.mean(method) / self.mean("target_only")

    @property
    def detection(self) -> Floats:
        """How often the two-stage estimator ends with all its weight on invariant subsets."""
        return np.array([outcome.invariant for outcome in self.outcomes["two_stage"]])


@dataclass(frozen=True)
class Experiment:
    """A model and a collection. Curves always hold the two-stage and target-only estimators.

    With `quick`, a curve that is not yet known in full uses only the first few repetitions.

    >>> from paretoscope.core.invariance.models import default_scm
    >>> curves = Experiment(default_scm(), ((0, 1), (0, 1, 2))).against_shift(400, [0, 4])
    >>> (curves.ratio("two_stage") < 1).tolist()
    [False, True]
    """

    scm: SCM
    subsets: tuple[Subset, ...]
    repetitions: int = REPETITIONS

    @property
    def candidates(self) -> Floats:
        return _candidates(self.scm, self.subsets)[0]

    @property
    def invariant(self) -> NDArray[np.bool_]:
        return _candidates(self.scm, self.subsets)[1]

    def excess(self, coefs: Floats, shift: float) -> Floats:
        return np.maximum(self.scm.risks(coefs, shift) - self.scm.best_linear_risk(shift), 0.0)

    def is_known(self, n: int, shift: float, methods: Sequence[str] = ()) -> bool:
        """Whether the full simulation of this point is cached."""
        known = _known(self, n, shift)
        return all((method, self.repetitions) in known for method in (*_ALWAYS, *methods))

    def against_shift(
        self, n: int, shifts: Sequence[float], methods: Sequence[str] = (), *, quick: bool = False
    ) -> Curves:
        return self._curves("s", [n], shifts, methods, quick)

    def against_n(
        self, ns: Sequence[int], shift: float, methods: Sequence[str] = (), *, quick: bool = False
    ) -> Curves:
        return self._curves("n", ns, [shift], methods, quick)

    def _curves(
        self,
        against: str,
        ns: Sequence[int],
        shifts: Sequence[float],
        methods: Sequence[str],
        quick: bool,
    ) -> Curves:
        wanted, repetitions = tuple(dict.fromkeys((*_ALWAYS, *methods))), self.repetitions
        if quick and not all(self.is_known(n, shift, wanted) for n in ns for shift in shifts):
            repetitions = min(repetitions, QUICK_REPETITIONS)
        cells = {(n, shift): _known(self, n, shift) for n in ns for shift in shifts}
        for n in ns:
            gaps = [(s, m) for s in shifts for m in wanted if (m, repetitions) not in cells[n, s]]
            if gaps:
                at, missing = (list(dict.fromkeys(column)) for column in zip(*gaps, strict=True))
                for method, outcomes in self._simulate(n, at, missing, repetitions).items():
                    for shift, outcome in zip(at, outcomes, strict=True):
                        cells[n, shift][method, repetitions] = outcome
        return Curves(
            against,
            np.array(ns if against == "n" else shifts, dtype=float),
            {m: [cells[n, s][m, repetitions] for n in ns for s in shifts] for m in wanted},
            repetitions,
        )

    def _simulate(
        self, n: int, shifts: Sequence[float], methods: Sequence[str], repetitions: int
    ) -> dict[str, list[Outcome]]:
        scm, shape = self.scm, (len(shifts), repetitions, -1)
        fits = fit_all_moments(
            methods,
            *draw_halves(scm, n, shifts, repetitions),
            self.candidates,
            source=_candidates(scm, (tuple(range(len(scm.features))),))[0][0],
            best=0,
        )
        coefs = np.stack([fit.coef.reshape(shape) for fit in fits.values()])
        weights = np.stack([fit.weights.reshape(shape) for fit in fits.values()])
        if "oracle" in fits:  # The best candidate changes with the shift, so within the batch.
            best = [scm.risks(self.candidates, shift).argmin() for shift in shifts]
            row = list(fits).index("oracle")
            coefs[row] = self.candidates[best, None]
            weights[row] = np.eye(len(self.subsets))[best, None]
        excess = np.stack([self.excess(coefs[:, at], s) for at, s in enumerate(shifts)], axis=1)
        shifted = weights[..., ~self.invariant].sum(axis=-1) > _NO_WEIGHT
        unaided = weights.sum(axis=-1) <= _NO_WEIGHT
        means = np.stack([excess, ~shifted & ~unaided, shifted, unaided], axis=-1).mean(axis=2)
        quartiles = np.moveaxis(np.quantile(excess, (0.25, 0.75), axis=2), 0, -1)
        return {
            method: [
                Outcome(mean, (low, high), *shares)
                for (mean, *shares), (low, high) in zip(rows, bands, strict=True)
            ]
            for method, rows, bands in zip(fits, means.tolist(), quartiles.tolist(), strict=True)
        }


@lru_cache(maxsize=4096)
def _known(experiment: Experiment, n: int, shift: float) -> dict[tuple[str, int], Outcome]:
    """The outcomes simulated so far at one point, by method and number of repetitions."""
    return {}


@lru_cache(maxsize=32)
def _candidates(scm: SCM, subsets: tuple[Subset, ...]) -> tuple[Floats, NDArray[np.bool_]]:
    fits, invariant = scm.source_fits(subsets), np.array([is_invariant(scm, s) for s in subsets])
    fits.flags.writeable = invariant.flags.writeable = False
    return fits, invariant
