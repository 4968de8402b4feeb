"""Estimators of a target's regression that use the source's fits."""

from .adaptation import Adaptation, adapt
from .inputs import as_level, as_sample, centre_of, columns_of
from .methods import METHODS, Moments, fit, fit_all_moments, least_rows
from .moments import subset_fits

__all__ = [
    "METHODS",
    "Adaptation",
    "Moments",
    "adapt",
    "as_level",
    "as_sample",
    "centre_of",
    "columns_of",
    "fit",
    "fit_all_moments",
    "least_rows",
    "subset_fits",
]
