"""How far columns rank the models alike, measured on a sample of the rows."""

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats, Mask

_SAMPLE_ROWS = 300
_MIN_ROWS = 3
_CLEAR_CORRELATION = 0.5
_MIN_CORRELATION = 0.2


def sample_rows(scores: pd.DataFrame, limit: int = _SAMPLE_ROWS) -> pd.DataFrame:
    """At most `limit` rows of `scores`, evenly spaced."""
    return scores.iloc[:: -(-len(scores) // limit) or 1]


def centred_ranks(scores: pd.DataFrame) -> Floats:
    """The ranks within each column of `scores`, between −1/2 and 1/2, with NaN for a missing score."""
    ranks = scores.rank().to_numpy(dtype=float)
    counts = np.maximum(np.isfinite(ranks).sum(axis=0), 1)
    return np.asarray((ranks - 0.5) / counts - 0.5)


def agreement(ranks: Floats, reference: Mask) -> Floats:
    """Each column's correlation with the mean of the other `reference` columns of `ranks`.

    It is 0 where they share fewer than three rows, or either is constant.
    """
    present = np.isfinite(ranks)
    own = np.where(present, ranks, 0.0)
    totals = own[:, reference].sum(axis=1, keepdims=True) - own * reference
    counts = present[:, reference].sum(axis=1, keepdims=True) - (present & reference)
    shared = present & (counts > 0)
    n = shared.sum(axis=0)

    def centred(values: Floats) -> Floats:
        return np.asarray((values - (values * shared).sum(axis=0) / np.maximum(n, 1)) * shared)

    x, y = centred(own), centred(totals / np.maximum(counts, 1))
    norms = np.sqrt((x * x).sum(axis=0) * (y * y).sum(axis=0))
    is_defined = (n >= _MIN_ROWS) & (norms > 1e-9)
    return np.where(is_defined, (x * y).sum(axis=0) / np.where(is_defined, norms, 1), 0.0)


def clear_correlation(ranks: Floats) -> Floats:
    """For each column of `ranks`, the least correlation that counts as going with the others.

    That is two standard errors, within limits: a few models must agree well, and many need not.
    """
    n = np.maximum(np.isfinite(ranks).sum(axis=0), 1)
    return np.asarray(np.clip(2 / np.sqrt(n), _MIN_CORRELATION, _CLEAR_CORRELATION) - 1e-9)
