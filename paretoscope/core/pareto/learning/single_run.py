"""One run of ERM or of exponential weights, on a sample that a larger n only extends.

See docs/maths/rates.md and docs/maths/guarantee.md.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.surfaces import QuadraticSurface
from paretoscope.core.pareto.targets import hypothesis_class, mixture_weights

from .learners import as_n, as_rates, erm, exponential_weights, temperature
from .quadratic import posterior_draws
from .risk_bound import front_solver
from .tasks import Task

MARGINAL_PLACES = np.linspace(0, 1, 101)
_N_DRAWS = 2048

_SEQUENCE_LENGTH = 1 << 20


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
    wanted = as_n(n)
    if wanted > _SEQUENCE_LENGTH:
        raise InputError(f"The sample is {_SEQUENCE_LENGTH:,} long. Ask for at most that many.")
    rng = np.random.default_rng([seed, 0])
    counts = rng.multinomial(_SEQUENCE_LENGTH, weights)
    errors = rng.binomial(counts, as_rates(risks))
    kept_counts, kept_errors = np.zeros_like(counts), np.zeros_like(errors)
    length, node = _SEQUENCE_LENGTH, 1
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


@dataclass(frozen=True, eq=False)
class ErmRun:
    """Each model's true and empirical target risk, and the rows of ERM's choice and of the best."""

    risks: Floats
    empirical: Floats
    chosen: int
    best: int

    @property
    def excess(self) -> float:
        """The excess risk of ERM's choice."""
        return float(self.risks[self.chosen] - self.risks[self.best])


def erm_run(task: Task, n: int, *, seed: int = 0) -> ErmRun:
    """Run ERM over all models of `task`, on the first `n` samples of the sequence that `seed` fixes."""
    empirical = nested_sample(task.rates, task.weights, n, seed=seed).errors.sum(axis=1) / n
    risks = task.rates @ task.weights
    chosen = erm(empirical, np.random.default_rng(seed))
    return ErmRun(risks, empirical, int(chosen), int(risks.argmin()))


@dataclass(frozen=True, eq=False)
class WeightedPoints:
    """Weighted points of a front: their risks, and their places in the simplex."""

    risks: Floats
    coordinates: Floats
    weights: Floats

    def marginal(self, k: int, *, width: float = 0.02) -> Floats:
        """The density of coordinate `k` at `MARGINAL_PLACES`, smoothed by a normal kernel of `width`."""
        size, spacing = len(MARGINAL_PLACES), MARGINAL_PLACES[1]
        at = self.coordinates[:, k].clip(0, 1) / spacing
        # Each point shares its weight between the two places on either side of it.
        left = np.minimum(at.astype(np.intp), size - 2)
        to_right = self.weights * (at - left)
        mass = np.bincount(left, self.weights - to_right, size) + np.bincount(
            left + 1, to_right, size
        )
        kernel = np.exp(-np.square((MARGINAL_PLACES[:, None] - MARGINAL_PLACES) / width) / 2)
        return np.asarray(kernel / np.trapezoid(kernel, MARGINAL_PLACES, axis=0) @ mass)


@dataclass(frozen=True, eq=False)
class Posterior:
    """The prior μ and the weights after n samples, beside the front's best point for the target.

    The excess risks are the averaged predictor's on the quadratic front, and elsewhere Σρ·q less
    the least q, which bounds that for a convex loss.
    """

    prior: WeightedPoints
    posterior: WeightedPoints
    optimum: WeightedPoints
    temperature: float
    prior_excess: float
    excess: float


def posterior(shape: Shape, n: int, *, w: float = 0.5, t: float = 0.03) -> Posterior:
    """Run exponential weights on the front `shape`, with the first `n` samples of one sequence.

    The target is the mixture whose first weight is `w`. `t` sets the temperature through N_par(t),
    except on the quadratic front, where λ = K·n.

    >>> found = posterior(Shape("quadratic"), 10**6, w=0.3)
    >>> found.excess < 1e-5 < found.prior_excess
    True
    """
    weights = mixture_weights(w, shape.n_risks)
    if shape.family == "quadratic" and shape.n_risks > 1:
        return _on_quadratic(weights, n)
    front = hypothesis_class(shape).front
    empirical = nested_sample(front.risks, weights, n).errors.sum(axis=1) / n
    lambda_ = temperature(n, len(front_solver(shape).cover(t, effort="quick").indices))
    rho = exponential_weights(empirical, front.mu, lambda_)
    target = front.risks @ weights
    best, excess = [int(target.argmin())], target - target.min()
    return Posterior(
        WeightedPoints(front.risks, front.coordinates, front.mu),
        WeightedPoints(front.risks, front.coordinates, rho),
        WeightedPoints(front.risks[best], front.coordinates[best], np.ones(1)),
        lambda_,
        float(front.mu @ excess),
        float(rho @ excess),
    )


def _on_quadratic(weights: Floats, n: int) -> Posterior:
    n_risks = len(weights)
    shares = nested_sample(np.zeros((1, n_risks)), weights, n).counts / n
    lambda_ = float(n_risks * n)
    draws = posterior_draws(shares[None], lambda_, _N_DRAWS)
    if n_risks == 2:
        front = Shape("quadratic").front(201)
        prior = WeightedPoints(front.risks, front.coordinates, front.mu)
        rho = exponential_weights(front.risks @ shares, front.mu, lambda_)
        after = WeightedPoints(front.risks, front.coordinates, rho)
    else:
        points = np.random.default_rng(0).dirichlet(np.full(n_risks, 2.0), 4 * _N_DRAWS)
        prior = _quadratic_points(points, np.full(len(points), 1 / len(points)))
        after = _quadratic_points(draws.points[0], draws.weights[0])
    return Posterior(
        prior,
        after,
        _quadratic_points(weights[None], np.ones(1)),
        lambda_,
        float(np.square(1 / n_risks - weights).sum() / 2),
        float(np.square(draws.mean[0] - weights).sum() / 2),
    )


def _quadratic_points(points: Floats, weights: Floats) -> WeightedPoints:
    return WeightedPoints(QuadraticSurface().risks(points), points, weights)
