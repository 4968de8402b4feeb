"""Several estimators on the same rows."""

from paretoscope.core.invariance.estimators import fit_moments
from paretoscope.core.invariance.estimators.registry import halves


def fit_all(methods, X, y, candidates, **options):
    """Like `fit`, for each of the methods."""
    return fit_moments(methods, *halves(X, y), candidates, **options)
