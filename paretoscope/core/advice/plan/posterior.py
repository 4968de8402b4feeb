"""The table's prior and the results' evidence, combined."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import softmax

from paretoscope.core.arrays import Floats

from .evidence import Evidence
from .prior import Mixture

DRAWS = 4000
# One model may do far better or worse than the table suggests: the chance of that, and by how much.
SURPRISE_CHANCE = 0.1
SURPRISE_SPREAD = 0.5


@dataclass(frozen=True, eq=False)
class Belief:
    """Gaussians for the candidates' levels, each also in one version for each model being a surprise.

    `probabilities[g, i]` is that of Gaussian g with model i as the surprise, or with none for the
    last i. A surprise has a normal size, and moves the levels along `directions[g, i]`.
    """

    probabilities: Floats
    means: Floats
    covariances: Floats
    directions: Floats
    size_means: Floats
    size_spreads: Floats

    @property
    def mean(self) -> Floats:
        moves = np.einsum("gi,gij->j", self.probabilities * self.size_means, self.directions)
        return self.probabilities.sum(axis=1) @ self.means + moves


def update(prior: Mixture, evidence: Evidence) -> Belief:
    """Bayes' rule: update each Gaussian, and reweigh it by how well it foresaw the results."""
    prior_precisions = np.linalg.inv(prior.covariances)
    prior_information = np.einsum("gij,gj->gi", prior_precisions, prior.means)
    covariances = np.linalg.inv(prior_precisions + evidence.precision)
    information = prior_information + evidence.information
    means = np.einsum("gij,gj->gi", covariances, information)
    log_likelihoods = (
        np.linalg.slogdet(covariances).logabsdet
        - np.linalg.slogdet(prior.covariances).logabsdet
        + (means * information).sum(axis=1)
        - (prior.means * prior_information).sum(axis=1)
    ) / 2

    # A surprise shifts one model's prior mean, and the log-likelihood is quadratic in that shift.
    directions = prior_precisions @ covariances
    slopes = np.einsum("gij,gj->gi", prior_precisions, means) - prior_information
    curvatures = np.einsum("gij,ji->gi", directions, evidence.precision)
    variances = 1 / (curvatures + SURPRISE_SPREAD**-2)
    log_odds = (slopes**2 * variances + np.log(variances / SURPRISE_SPREAD**2)) / 2
    log_odds += np.log(SURPRISE_CHANCE / (1 - SURPRISE_CHANCE) / means.shape[1])

    def with_none(values: Floats) -> Floats:
        return np.concatenate([values, np.zeros_like(values[:, :1])], axis=1)

    return Belief(
        softmax((np.log(prior.probabilities) + log_likelihoods)[:, None] + with_none(log_odds)),
        means,
        covariances,
        with_none(directions),
        with_none(slopes * variances),
        with_none(np.sqrt(variances)),
    )


def draw(belief: Belief) -> Floats:
    """`DRAWS` rows of possible levels, from fixed random numbers so that a plan can be repeated."""
    normals = _normals(belief.means.shape[1] + 1)
    cases = np.searchsorted(np.cumsum(belief.probabilities)[:-1], (np.arange(DRAWS) + 0.5) / DRAWS)
    case = gaussians, _ = np.unravel_index(cases, belief.probabilities.shape)
    sizes = belief.size_means[case] + belief.size_spreads[case] * normals[:, -1]
    levels = belief.means[gaussians] + sizes[:, None] * belief.directions[case]
    for at in np.unique(gaussians):
        rows = slice(*np.searchsorted(gaussians, [at, at + 1]))
        levels[rows] += normals[rows, :-1] @ np.linalg.cholesky(belief.covariances[at]).T
    return levels


@lru_cache(maxsize=4)
def _normals(n_columns: int) -> Floats:
    normals = np.random.default_rng(0).standard_normal((DRAWS, n_columns))
    normals.flags.writeable = False
    return normals
