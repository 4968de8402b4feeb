"""Part II applied to a user's regression data from several environments.

`fit_target` does all of it in one call. The work goes in these steps:

1. `read_data` turns one or two files into `Data`, and `choose` gives each column its role.
2. `build_problem` cleans the numbers, and records what it did as notes. Both steps are in `inputs`.
3. A `Study` tests the `subsets` of the features, and scores the `methods` on the target's `folds`.
4. `verdict` says whether invariance helps and what to use. A `TargetFit` adds the `predictor`.

`describe` turns records into sentences, and `report` turns a study into tables and JSON.
"""

from . import describe, report
from .example import EXAMPLE_ROLES, example_csv
from .fitting import TargetFit, fit_target
from .inputs import (
    DEFAULT_SCREEN,
    MAX_SCREEN,
    Choices,
    Data,
    build_problem,
    choose,
    feature_columns,
    join,
    positive_columns,
    read_data,
    usable_columns,
)
from .methods import ORACLE, PLAIN_METHODS, RIDGE, competitors, subset_methods
from .study import COLLECTIONS, Study
from .verdicts import Verdict, invariance_verdict, verdict

__all__ = [
    "COLLECTIONS",
    "DEFAULT_SCREEN",
    "EXAMPLE_ROLES",
    "MAX_SCREEN",
    "ORACLE",
    "PLAIN_METHODS",
    "RIDGE",
    "Choices",
    "Data",
    "Study",
    "TargetFit",
    "Verdict",
    "build_problem",
    "choose",
    "competitors",
    "describe",
    "example_csv",
    "feature_columns",
    "fit_target",
    "invariance_verdict",
    "join",
    "positive_columns",
    "read_data",
    "report",
    "subset_methods",
    "usable_columns",
    "verdict",
]
