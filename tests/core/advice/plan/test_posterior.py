"""The plan's algebra, against the same Gaussian model written out in full."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal

from paretoscope.core.advice.plan.allocation import allocate
from paretoscope.core.advice.plan.evidence import Evidence, weigh
from paretoscope.core.advice.plan.posterior import SURPRISE_CHANCE, SURPRISE_SPREAD, draw, update
from paretoscope.core.advice.plan.prior import Mixture


def test_the_update_is_bayes_rule():
    rng = np.random.default_rng(0)
    factors = rng.normal(size=(2, 3, 3))
    prior = Mixture(np.array([0.3, 0.7]), rng.normal(size=(2, 3)), factors @ factors.mT + np.eye(3))
    seen, noise = rng.normal(size=3), np.diag([0.2, 0.5, 1.0])
    precision = np.linalg.inv(noise)
    belief = update(prior, Evidence(precision, precision @ seen, True, 0, 1, 0, 0))
    surprises = [SURPRISE_SPREAD**2 * np.diag(row) for row in np.eye(4, 3)]
    chances = [*[SURPRISE_CHANCE / 3] * 3, 1 - SURPRISE_CHANCE]
    parts = [
        (m, c + extra)
        for m, c in zip(prior.means, prior.covariances, strict=True)
        for extra in surprises
    ]
    odds = np.outer(prior.probabilities, chances).ravel() * [
        multivariate_normal.pdf(seen, m, c + noise) for m, c in parts
    ]
    odds /= odds.sum()
    assert belief.probabilities.ravel() == pytest.approx(odds)
    means = np.array([m + c @ np.linalg.solve(c + noise, seen - m) for m, c in parts])
    assert belief.mean == pytest.approx(odds @ means)
    within = np.array([np.diag(c - c @ np.linalg.solve(c + noise, c)) for _, c in parts])
    assert draw(belief).var(axis=0) == pytest.approx(
        odds @ (within + (means - belief.mean) ** 2), rel=0.08
    )


def test_the_precision_sums_the_inverse_correlation_of_each_item():
    rng = np.random.default_rng(1)
    scores = 1.0 * (rng.normal(size=40) + rng.normal(size=(3, 40)) > 0)
    scores[1, 25:] = scores[2, 10:] = np.nan
    evidence, expected = weigh(scores, None, is_rate=True), np.zeros((3, 3))
    for item in scores.T:
        ran = np.flatnonzero(~np.isnan(item))
        correlation = (1 - evidence.pairing) * np.eye(len(ran)) + evidence.pairing
        expected[np.ix_(ran, ran)] += np.linalg.inv(correlation)
    assert evidence.pairing > 0.1
    assert evidence.precision == pytest.approx(expected)


@given(
    st.lists(st.tuples(st.integers(1, 9), st.integers(0, 50)), min_size=1, max_size=30),
    st.integers(1, 900),
)
def test_a_round_spends_just_its_evaluations(models, evaluations):
    shares, done = np.array(models).T
    room, nobody = np.full(len(done), 1000), np.zeros(len(done), dtype=bool)
    more = allocate(shares, np.ones(len(done)), done, amount=evaluations, room=room, first=nobody)
    assert (more >= 0).all()
    assert more.sum() == evaluations
