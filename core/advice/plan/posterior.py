"""The table's prior and the results' evidence, combined."""

from functools import lru_cache

import numpy as np
from scipy.special import softmax

from paretoscope.core.arrays import Floats

from .evidence import Evidence
from .prior import Mixture

DRAWS = 4000


def update(prior: Mixture, evidence: Evidence) -> Mixture:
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
    return Mixture(softmax(np.log(prior.probabilities) + log_likelihoods), means, covariances)


def draw(belief: Mixture) -> Floats:
    """`DRAWS` rows of possible levels, from fixed random numbers so that a plan can be repeated."""
    ends = np.round(DRAWS * np.cumsum(belief.probabilities[:-1])).astype(int)
    blocks = np.split(_normals(belief.means.shape[1]), ends)
    return np.concatenate(
        [
            mean + block @ np.linalg.cholesky(covariance).T
            for block, mean, covariance in zip(
                blocks, belief.means, belief.covariances, strict=True
            )
        ]
    )


@lru_cache(maxsize=4)
def _normals(n_models: int) -> Floats:
    normals = np.random.default_rng(0).standard_normal((DRAWS, n_models))
    normals.flags.writeable = False
    return normals
