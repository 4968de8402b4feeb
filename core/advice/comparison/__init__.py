"""A table's models as risks: the chosen rows and columns, their directions and the scale."""

from .build import check_size, compare, numeric_columns
from .constraints import SIGNS, Constraints, Exclusion
from .missing import ColumnsToDrop
from .record import Comparison
from .regions import covered_corners
from .scaling import DEFAULT_TOLERANCE, SCALES, resolve_scale, to_risks

__all__ = [
    "DEFAULT_TOLERANCE",
    "SCALES",
    "SIGNS",
    "ColumnsToDrop",
    "Comparison",
    "Constraints",
    "Exclusion",
    "check_size",
    "compare",
    "covered_corners",
    "numeric_columns",
    "resolve_scale",
    "to_risks",
]
