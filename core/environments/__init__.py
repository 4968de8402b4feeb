"""Part II applied to a user's regression data from several environments.

The work goes in four steps:

1. `read_data` turns one or two files into `Data`.
2. `choose` gives each column its role, as `Choices`.
3. `build_problem` cleans the numbers and holds out some of the target. It records whatever it did
   to the data as `notes`.
4. A `Study` tests the subsets of the features and scores every estimator.

`error_verdict` and `invariance_verdict` draw the conclusions from a study, as records. `describe`
turns records into sentences, and `report` turns a study into tables and JSON.
"""

from . import describe, report
from .choices import (
    DEFAULT_SCREEN,
    MAX_SCREEN,
    Choices,
    choose,
    positive_columns,
    usable_columns,
)
from .data import Data, join, read_data
from .example import example_csv
from .problem import build_problem
from .study import COLLECTIONS, Study
from .verdicts import GUARDED_METHODS, error_verdict, invariance_verdict

__all__ = [
    "COLLECTIONS",
    "DEFAULT_SCREEN",
    "GUARDED_METHODS",
    "MAX_SCREEN",
    "Choices",
    "Data",
    "Study",
    "build_problem",
    "choose",
    "describe",
    "error_verdict",
    "example_csv",
    "invariance_verdict",
    "join",
    "positive_columns",
    "read_data",
    "report",
    "usable_columns",
]
