"""The estimators written the obvious way: one sample at a time, on its rows, with SciPy's solver."""

import numpy as np
from scipy import optimize, stats


def q_objective(weights, X, y, candidates):
    errors = y[:, None] - X @ candidates.T
    return np.mean((errors @ weights) ** 2) / 2 + np.mean(errors**2, axis=0) @ weights / 2


def q_gradient(weights, X, y, candidates):
    errors = y[:, None] - X @ candidates.T
    return errors.T @ (errors @ weights) / len(y) + np.mean(errors**2, axis=0) / 2


def q_weights(X, y, candidates):
    m = len(candidates)
    return optimize.minimize(
        q_objective,
        np.full(m, 1 / m),
        args=(X, y, candidates),
        jac=q_gradient,
        method="SLSQP",
        bounds=[(0, 1)] * m,
        constraints={"type": "eq", "fun": lambda w: w.sum() - 1},
        options={"ftol": 1e-14, "maxiter": 500},
    ).x


def target_only(X, y, candidates=None):
    return np.linalg.lstsq(X, y)[0]


def erm(X, y, candidates):
    return min(candidates, key=lambda h: np.sum((y - X @ h) ** 2))


def aggregation(X, y, candidates):
    return q_weights(X, y, candidates) @ candidates


def shrinkage(X, y, candidates):
    (n, d), beta = X.shape, target_only(X, y)
    variance, k = np.sum((y - X @ beta) ** 2) / (n - d + 2), d - 2
    total, move = 0.0, np.zeros(d)
    for h in candidates:
        D = np.sum((X @ (h - beta)) ** 2) / variance
        share = (k / (np.e * D)) ** (k / 2) if k <= D else np.exp(-D / 2)
        total += share
        move += share * min(1, k / D) * (h - beta)
    return beta + move / total


def two_stage(X, y, candidates, alpha=0.05):
    (n, d), cut = X.shape, len(X) // 2
    beta = target_only(X[:cut], y[:cut])
    variance = np.sum((y[:cut] - X[:cut] @ beta) ** 2) / (cut - d)
    band = d * variance * stats.f.ppf(1 - alpha, d, cut - d)
    left = np.array([h for h in candidates if np.sum((X[:cut] @ (h - beta)) ** 2) <= band])
    if not len(left):
        return target_only(X, y)
    while True:
        aggregate = aggregation(X[cut:], y[cut:], left)
        distances = np.array([np.mean((X[cut:] @ (h - aggregate)) ** 2) for h in left])
        stay = distances <= 2 * variance * np.log(len(left) / alpha) / (n - cut)
        stay[distances.argmin()] = True
        if stay.all():
            return aggregate
        left = left[stay]


def cautious(X, y, candidates):
    n, d = X.shape
    own, proposal = target_only(X, y, candidates), two_stage(X, y, candidates)
    variance = np.sum((y - X @ own) ** 2) / (n - d + 2)
    distance = np.sum((X @ (proposal - own)) ** 2) / variance
    if distance <= d - 2:
        return proposal
    return own + (d - 2) / distance * (proposal - own)
