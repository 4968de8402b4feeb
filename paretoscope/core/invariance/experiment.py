"""The estimators compared on simulated target samples. Each fit's excess risk is exact."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product
from typing import Literal

import numpy as np
from scipy.special import gammaincinv

from paretoscope.core.arrays import Floats, Mask, read_only
from paretoscope.core.caching import Cache
from paretoscope.core.errors import InputError
from paretoscope.core.significance import Difference

from .estimators import Moments, fit_moments
from .models import SCM, Subset, is_invariant

_REPETITIONS = 400
QUICK_REPETITIONS = 40
ZERO_WEIGHT = 1e-6
"""A weight up to this is the solver's rounding error."""
_ALWAYS_SIMULATED = ("two_stage", "target_only")
_CACHE_SIZE = 10_000


@dataclass(frozen=True)
class Outcome:
    """One estimator's runs at one n and one shift. The three shares add up to 1."""

    mean: float
    """The mean of the runs' excess risks."""
    quartiles: tuple[float, float]
    invariant_share: float
    """The share of runs that put weight on invariant candidates only."""
    shifted_share: float
    """The share of runs that put some weight on a candidate that is not invariant."""
    fallback_share: float
    """The share of runs that put no weight on any candidate."""


@dataclass(frozen=True, eq=False)
class Curves:
    """Each estimator's outcomes along `x`. A `method` is a key of `outcomes`."""

    against: Literal["s", "n"]
    """Whether `x` holds shifts or sample sizes."""
    x: Floats
    outcomes: Mapping[str, Sequence[Outcome]]
    repetitions: int

    def mean(self, method: str) -> Floats:
        """The mean excess risk."""
        return np.array([outcome.mean for outcome in self.outcomes[method]])

    def quartiles(self, method: str) -> Floats:
        """The lower and the upper quartile of the excess risk, as two rows."""
        return np.array([outcome.quartiles for outcome in self.outcomes[method]]).T

    def ratio(self, method: str) -> Floats:
        """The mean excess risk, divided by target-only's."""
        return self.mean(method) / self.mean("target_only")

    @property
    def detection(self) -> Floats:
        """How often the two-stage estimator ends with no weight on a subset that is not invariant.

        A run that falls back to target-only has not been fooled by such a subset, so it counts.
        """
        return np.array([1 - outcome.shifted_share for outcome in self.outcomes["two_stage"]])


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
    repetitions: int = _REPETITIONS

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
    return read_only(scm.source_fits(subsets))


@lru_cache(maxsize=32)
def _invariant(scm: SCM, subsets: tuple[Subset, ...]) -> Mask:
    return read_only(np.array([is_invariant(scm, subset) for subset in subsets]))


# Sufficient statistics of target samples, at a cost that does not grow with n.


def draw_halves(
    scm: SCM, n: int, shifts: Sequence[float], repetitions: int
) -> tuple[Moments, Moments]:
    """The moments of both halves of samples of n rows.

    The batch holds `repetitions` samples at the first shift, then as many at the second, and so on.
    Every shift, n and number of repetitions uses the same random numbers, so curves are smooth.
    """
    if scm.has_intercept:
        raise InputError("The experiment fits no intercept. Shift a variance or an edge instead.")
    mixings = np.stack([scm.mixing(shift)[0] for shift in shifts])[:, None]

    def half(rows: int, seed: int) -> Moments:
        roots = mixings @ _noise_roots(rows, len(scm.nodes), repetitions, seed)
        roots = roots.reshape(-1, *roots.shape[2:])
        # The copies are contiguous in memory, which makes the products with them faster.
        gram = roots @ roots.swapaxes(1, 2).copy()
        return Moments(gram[:, :-1, :-1].copy(), gram[:, :-1, -1], gram[:, -1, -1], rows)

    return half(n // 2, seed=0), half(n - n // 2, seed=1)


@lru_cache(maxsize=64)
def _noise_roots(rows: int, width: int, repetitions: int, seed: int) -> Floats:
    """Triangular matrices L for which LLᵀ has the law of ZᵀZ, for a standard normal (rows, width) Z.

    This is Bartlett's decomposition: L is normal below its diagonal, and χ-distributed on it.
    """
    roots = np.tril(np.random.default_rng([seed, 0]).standard_normal((repetitions, width, width)))
    # The χ values come from fixed quantile levels, so that they change smoothly with `rows`.
    levels = np.random.default_rng([seed, 1]).random((repetitions, width))
    columns = np.arange(min(rows, width))
    roots[:, columns, columns] = np.sqrt(2 * gammaincinv((rows - columns) / 2, levels[:, columns]))
    roots[:, :, rows:] = 0.0
    return read_only(roots)


# The talk's three trends, read off the curves.


DETECTION_LEVEL = 0.9
"""A shift counts as detected once the detection rate reaches this."""
_NEGLIGIBLE_RISE = 0.25
"""A peak must exceed an end of its curve by more than this share, to be more than noise."""
_NEGLIGIBLE_LOSS = 0.05
"""An excess risk within this share of target-only's is level with it."""


@dataclass(frozen=True)
class Peak:
    """The highest point on a curve of an estimator's excess risk, divided by target-only's."""

    x: float
    ratio: float
    rises: bool
    """Whether it is clearly above the start of the curve."""
    falls: bool
    """Whether it is clearly above the end of the curve."""

    @property
    def is_hump(self) -> bool:
        return self.rises and self.falls


def peak(curves: Curves, method: str) -> Peak:
    """Where along `curves` the estimator `method` does worst against target-only."""
    ratios = curves.ratio(method)
    top = int(ratios.argmax())
    ends = ratios[[0, -1]]
    # Curves keep no standard errors, so the negligible share alone allows for the noise.
    rise = Difference.of(ratios[top] - ends, standard_error=0, negligible=_NEGLIGIBLE_RISE * ends)
    rises, falls = rise.is_clear.tolist()
    return Peak(float(curves.x[top]), float(ratios[top]), rises, falls)


def highest_peak(curves_by_n: Mapping[int, Curves], method: str) -> tuple[int, Peak]:
    """The n in `curves_by_n` at which the estimator `method` has its highest peak, and that peak."""
    peaks = {n: peak(curves, method) for n, curves in curves_by_n.items()}
    n = max(peaks, key=lambda n: peaks[n].ratio)
    return n, peaks[n]


def is_never_worse(all_curves: Iterable[Curves], method: str) -> bool:
    """Whether the estimator `method` is nowhere in `all_curves` clearly worse than target-only."""
    worst = max(curves.ratio(method).max() for curves in all_curves)
    loss = Difference.of(worst - 1, standard_error=0, negligible=_NEGLIGIBLE_LOSS)
    return bool(loss.sign <= 0)


def detection_point(curves: Curves) -> float | None:
    """The x from which the detection rate of `curves` stays at `DETECTION_LEVEL` or above.

    It is interpolated between the simulated points, and is None if the rate ends below that level.
    """
    x, rate = curves.x, curves.detection
    below = np.flatnonzero(rate < DETECTION_LEVEL)
    if not below.size:
        return float(x[0])
    if below[-1] == len(x) - 1:
        return None
    crossing = slice(below[-1], below[-1] + 2)
    if curves.against == "n":
        return float(np.exp(np.interp(DETECTION_LEVEL, rate[crossing], np.log(x[crossing]))))
    return float(np.interp(DETECTION_LEVEL, rate[crossing], x[crossing]))
