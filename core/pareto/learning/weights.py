"""Exponential weights on a front, along one growing sample. See docs/maths/guarantee.md."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.fronts import QuadraticSurface, Shape
from paretoscope.core.pareto.monotonicity import hypothesis_class, mixture_weights

from .learners import as_rates, exponential_weights, temperature
from .quadratic_weights import posterior_draws
from .risk_bound import as_n, front_solver

MOST_SAMPLES = 1 << 20
PLACES = np.linspace(0, 1, 101)
_DRAWS = 2048


@dataclass(frozen=True, eq=False)
class Cloud:
    """Weighted points of a front: their risks, and their places in the simplex."""

    risks: Floats
    coordinates: Floats
    weights: Floats

    def marginal(self, k: int, *, width: float = 0.02) -> Floats:
        """The density of coordinate k at `PLACES`, smoothed by a normal kernel of this width."""
        at, size = self.coordinates[:, k].clip(0, 1) / PLACES[1], len(PLACES)
        left = np.minimum(at.astype(np.intp), size - 2)
        right = self.weights * (at - left)
        mass = np.bincount(left, self.weights - right, size) + np.bincount(left + 1, right, size)
        kernel = np.exp(-np.square((PLACES[:, None] - PLACES) / width) / 2)
        return np.asarray(kernel / np.trapezoid(kernel, PLACES, axis=0) @ mass)

    def quantiles(self, count: int) -> NDArray[np.intp]:
        """Rows drawn in proportion to their weights, with no randomness."""
        return np.asarray(self.weights.cumsum().searchsorted((np.arange(count) + 0.5) / count))


@dataclass(frozen=True, eq=False)
class Posterior:
    """The prior μ and the weights after n samples, beside the front's best point for the target.

    The excess risks are the averaged predictor's on the quadratic front, and elsewhere Σρ·q less
    the least q, which bounds that for a convex loss.
    """

    prior: Cloud
    posterior: Cloud
    optimum: Cloud
    temperature: float
    prior_excess: float
    excess: float


@dataclass(frozen=True, eq=False)
class Tally:
    """How many samples came from each benchmark, and how many of those each model got wrong."""

    counts: NDArray[np.int64]
    errors: NDArray[np.int64]


def nested_sample(risks: Floats, weights: Floats, n: int, *, seed: int = 0) -> Tally:
    """Tally the first n of one fixed sequence of samples, in time of order log n.

    The whole sequence's tally is drawn first. It is then halved again and again, each split by its
    own seed, so that a larger n always extends a smaller one.

    >>> nested_sample(np.array([[0.0, 1.0]]), np.array([0.0, 1.0]), 7).errors
    array([[0, 7]])
    """
    if (wanted := as_n(n)) > MOST_SAMPLES:
        raise InputError(f"The sample is {MOST_SAMPLES:,} long. Ask for at most that many.")
    rng = np.random.default_rng([seed, 0])
    counts = rng.multinomial(MOST_SAMPLES, weights)
    errors = rng.binomial(counts, as_rates(risks))
    kept_counts, kept_errors = np.zeros_like(counts), np.zeros_like(errors)
    length, node = MOST_SAMPLES, 1
    while wanted < length:
        rng, length = np.random.default_rng([seed, node]), length // 2
        first = rng.multivariate_hypergeometric(counts, length)
        wrong = rng.hypergeometric(errors, counts - errors, first)
        if wanted <= length:
            counts, errors, node = first, wrong, 2 * node
        else:
            kept_counts, kept_errors = kept_counts + first, kept_errors + wrong
            counts, errors, node = counts - first, errors - wrong, 2 * node + 1
            wanted -= length
    return Tally(kept_counts + counts, kept_errors + errors)


def posterior(shape: Shape, n: int, *, w: float = 0.5, t: float = 0.03, seed: int = 0) -> Posterior:
    """Run exponential weights on the first n samples of the mixture whose first weight is `w`.

    `t` sets the temperature through N_par(t), except on the quadratic front, where λ = K·n.

    >>> found = posterior(Shape("quadratic"), 10**6, w=0.3)
    >>> found.excess < 1e-5 < found.prior_excess
    True
    """
    weights = mixture_weights(w, shape.n_risks)
    if shape.family == "quadratic" and shape.n_risks > 1:
        return _on_quadratic(weights, n, seed)
    front = hypothesis_class(shape).front
    empirical = nested_sample(front.risks, weights, n, seed=seed).errors.sum(axis=1) / n
    heat = temperature(n, len(front_solver(shape).cover(t, effort="quick").indices))
    rho = exponential_weights(empirical, front.mu, heat)
    target = front.risks @ weights
    best, excess = [int(target.argmin())], target - target.min()
    return Posterior(
        Cloud(front.risks, front.coordinates, front.mu),
        Cloud(front.risks, front.coordinates, rho),
        Cloud(front.risks[best], front.coordinates[best], np.ones(1)),
        heat,
        float(front.mu @ excess),
        float(rho @ excess),
    )


def _on_quadratic(weights: Floats, n: int, seed: int) -> Posterior:
    n_risks = len(weights)
    shares = nested_sample(np.zeros((1, n_risks)), weights, n, seed=seed).counts / n
    heat = float(n_risks * n)
    draws = posterior_draws(shares[None], heat, _DRAWS)
    if n_risks == 2:
        front = Shape("quadratic").front(201)
        prior = Cloud(front.risks, front.coordinates, front.mu)
        rho = exponential_weights(front.risks @ shares, front.mu, heat)
        after = Cloud(front.risks, front.coordinates, rho)
    else:
        points = np.random.default_rng(0).dirichlet(np.full(n_risks, 2.0), 4 * _DRAWS)
        prior = _quadratic_cloud(points, np.full(len(points), 1 / len(points)))
        after = _quadratic_cloud(draws.points[0], draws.weights[0])
    return Posterior(
        prior,
        after,
        _quadratic_cloud(weights[None], np.ones(1)),
        heat,
        float(np.square(1 / n_risks - weights).sum() / 2),
        float(np.square(draws.mean[0] - weights).sum() / 2),
    )


def _quadratic_cloud(points: Floats, weights: Floats) -> Cloud:
    return Cloud(QuadraticSurface().risks(points), points, weights)
