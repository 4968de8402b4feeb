"""Running the estimators on simulated target samples. Each fit's excess risk is exact."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product

import numpy as np

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.caching import Cache
from paretoscope.core.invariance.estimators import fit_moments
from paretoscope.core.invariance.models import SCM, Subset, is_invariant

from .curves import Curves, Outcome
from .draws import draw_halves

REPETITIONS = 400
QUICK_REPETITIONS = 40
ZERO_WEIGHT = 1e-6
"""A weight up to this is the solver's rounding error."""
_ALWAYS_SIMULATED = ("two_stage", "target_only")
_CACHE_SIZE = 10_000


@dataclass(frozen=True)
class Experiment:
    """A causal model, the `subsets` that are its candidates, and the number of runs at each point.

    Curves hold the two-stage and target-only estimators, and any further `methods`. With `quick`,
    a curve that has not yet been simulated in full uses only the first few repetitions.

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
        """The source's fit on each subset."""
        return _source_fits(self.scm, self.subsets)

    @property
    def invariant(self) -> Mask:
        """Which of the subsets are invariant."""
        return _invariant(self.scm, self.subsets)

    def best_coef(self, shift: float) -> Floats:
        """The coefficients of the best linear predictor at this `shift`."""
        mixing = self.scm.mixing(shift)[0]
        return np.linalg.lstsq(mixing[:-1].T, mixing[-1], rcond=None)[0]

    def excess(self, coefs: Floats, shift: float) -> Floats:
        """The risk of each row of `coefs` at this `shift`, less the best linear predictor's."""
        return np.maximum(self.scm.risks(coefs, shift) - self.scm.best_linear_risk(shift), 0.0)

    def against_shift(
        self, n: int, shifts: Sequence[float], methods: Sequence[str] = (), *, quick: bool = False
    ) -> Curves:
        """The outcomes with `n` target samples, at each of `shifts`."""
        methods = _with_defaults(methods)
        # A drag of the shift asks for the same curves in every frame, so they are cached whole.
        cache = _cache_of(self)
        key = (methods, tuple(shifts), n)
        repetitions = self.repetitions
        if (*key, repetitions) not in cache:
            repetitions = self._repetitions([n], shifts, methods, quick)

        def compute() -> Curves:
            found = self._outcomes(n, shifts, methods, repetitions)
            outcomes = {method: [found[method, shift] for shift in shifts] for method in methods}
            return Curves("s", np.array(shifts, dtype=float), outcomes, repetitions)

        return cache.get((*key, repetitions), compute)

    def against_n(
        self, ns: Sequence[int], shift: float, methods: Sequence[str] = (), *, quick: bool = False
    ) -> Curves:
        """The outcomes at one `shift`, for each sample size in `ns`."""
        methods = _with_defaults(methods)
        repetitions = self._repetitions(ns, [shift], methods, quick)
        found = [self._outcomes(n, [shift], methods, repetitions) for n in ns]
        outcomes = {method: [each[method, shift] for each in found] for method in methods}
        return Curves("n", np.array(ns, dtype=float), outcomes, repetitions)

    def _repetitions(
        self, ns: Sequence[int], shifts: Sequence[float], methods: Sequence[str], quick: bool
    ) -> int:
        """All the repetitions, unless the caller wants speed and some outcome is not cached."""
        cache = _cache_of(self)
        keys = product(methods, shifts, ns, [self.repetitions])
        if quick and not all(key in cache for key in keys):
            return min(self.repetitions, QUICK_REPETITIONS)
        return self.repetitions

    def _outcomes(
        self, n: int, shifts: Sequence[float], methods: Sequence[str], repetitions: int
    ) -> dict[tuple[str, float], Outcome]:
        """The outcomes by method and shift. Those that are not cached are simulated as one batch."""
        cache = _cache_of(self)
        wanted = list(product(methods, shifts))
        missing = [pair for pair in wanted if (*pair, n, repetitions) not in cache]
        batch = {}
        if missing:
            missing_methods = list(dict.fromkeys(method for method, _ in missing))
            missing_shifts = list(dict.fromkeys(shift for _, shift in missing))
            batch = _simulate(self, n, missing_shifts, missing_methods, repetitions)

        def compute(method: str, shift: float) -> Outcome:
            if (method, shift) in batch:
                return batch[method, shift]
            # The cache has dropped this outcome since it was looked up above.
            return _simulate(self, n, [shift], [method], repetitions)[method, shift]

        return {
            pair: cache.get((*pair, n, repetitions), partial(compute, *pair)) for pair in wanted
        }


def _with_defaults(methods: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*_ALWAYS_SIMULATED, *methods)))


def _simulate(
    experiment: Experiment,
    n: int,
    shifts: Sequence[float],
    methods: Sequence[str],
    repetitions: int,
) -> dict[tuple[str, float], Outcome]:
    """The outcome of each method at each shift."""
    scm, candidates = experiment.scm, experiment.candidates
    all_features = tuple(range(len(scm.features)))
    first, second = draw_halves(scm, n, shifts, repetitions)
    source = _source_fits(scm, (all_features,))[0]
    fits = fit_moments(methods, first, second, candidates, source=source, best=0)

    # From here on, the leading axes of every array are the method, the shift and the repetition.
    shape = (len(shifts), repetitions, -1)
    coefs = np.stack([fit.coef.reshape(shape) for fit in fits.values()])
    weights = np.stack([fit.weights.reshape(shape) for fit in fits.values()])
    if "oracle" in fits:
        # The best candidate depends on the shift, so `best=0` above was only a placeholder.
        best = [scm.risks(candidates, shift).argmin() for shift in shifts]
        row = list(fits).index("oracle")
        coefs[row] = candidates[best, None]
        weights[row] = np.eye(len(candidates))[best, None]
    excess = np.stack(
        [experiment.excess(coefs[:, column], shift) for column, shift in enumerate(shifts)], axis=1
    )
    uses_shifted = weights[..., ~experiment.invariant].sum(axis=-1) > ZERO_WEIGHT
    uses_none = weights.sum(axis=-1) <= ZERO_WEIGHT

    means = excess.mean(axis=2)
    lower, upper = np.quantile(excess, (0.25, 0.75), axis=2)
    invariant_shares = (~uses_shifted & ~uses_none).mean(axis=2)
    shifted_shares = uses_shifted.mean(axis=2)
    fallback_shares = uses_none.mean(axis=2)
    return {
        (method, shift): Outcome(
            mean=float(means[row, column]),
            quartiles=(float(lower[row, column]), float(upper[row, column])),
            invariant_share=float(invariant_shares[row, column]),
            shifted_share=float(shifted_shares[row, column]),
            fallback_share=float(fallback_shares[row, column]),
        )
        for row, method in enumerate(fits)
        for column, shift in enumerate(shifts)
    }


@lru_cache(maxsize=8)
def _cache_of(experiment: Experiment) -> Cache:
    """An experiment's outcomes and curves, shared by all visitors.

    Each experiment has a cache of its own, because it is too slow to hash as part of every key.
    """
    return Cache(_CACHE_SIZE)


@lru_cache(maxsize=32)
def _source_fits(scm: SCM, subsets: tuple[Subset, ...]) -> Floats:
    fits = scm.source_fits(subsets)
    fits.flags.writeable = False
    return fits


@lru_cache(maxsize=32)
def _invariant(scm: SCM, subsets: tuple[Subset, ...]) -> Mask:
    flags = np.array([is_invariant(scm, subset) for subset in subsets])
    flags.flags.writeable = False
    return flags
