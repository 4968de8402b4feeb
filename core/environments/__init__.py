"""Regression data from several environments: file → clean arrays → study → words."""

from .choices import MOST_VARIED, SCREENED, Choices, choose, positive_columns, usable_columns
from .data import Data, example_csv, join, read_data
from .problem import build_problem
from .study import COLLECTIONS, Study

__all__ = [
    "COLLECTIONS",
    "MOST_VARIED",
    "SCREENED",
    "Choices",
    "Data",
    "Study",
    "build_problem",
    "choose",
    "example_csv",
    "join",
    "positive_columns",
    "read_data",
    "usable_columns",
]
