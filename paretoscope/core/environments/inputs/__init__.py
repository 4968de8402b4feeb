"""From files to the arrays that a study works on.

`data` reads the rows, without the `totals`. `choices` gives each column its role, with `guesses`
where the user says nothing. `cleaning` leaves out gaps and `wild` values, and turns the features
into `terms`. `problem` holds the result, and `notes` records what was done on the way.
"""

from paretoscope.core.defaults import DEFAULT_SCREEN, MAX_SCREEN

from .choices import Choices, choose, positive_columns
from .columns import feature_columns, usable_columns
from .data import Data, DataSource, join, read_data
from .problem import Problem, Rows, build_problem
from .regression import CompressedRows
from .terms import Term, category_keys

__all__ = [
    "DEFAULT_SCREEN",
    "MAX_SCREEN",
    "Choices",
    "CompressedRows",
    "Data",
    "DataSource",
    "Problem",
    "Rows",
    "Term",
    "build_problem",
    "category_keys",
    "choose",
    "feature_columns",
    "join",
    "positive_columns",
    "read_data",
    "usable_columns",
]
