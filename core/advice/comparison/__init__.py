"""A table's models as risks: the chosen rows and columns, their directions and the scale."""

from .build import check_size, compare, numeric_columns
from .constraints import SIGNS, Wishes
from .missing import lacking_cells
from .record import Comparison
from .regions import covered_corners
from .scaling import SCALES, UNSTATED_TOLERANCE, resolve_scale, to_risks

__all__ = [
    "SCALES",
    "SIGNS",
    "UNSTATED_TOLERANCE",
    "Comparison",
    "Wishes",
    "check_size",
    "compare",
    "covered_corners",
    "lacking_cells",
    "numeric_columns",
    "resolve_scale",
    "to_risks",
]
