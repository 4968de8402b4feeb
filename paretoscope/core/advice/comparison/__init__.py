"""A table's models as risks: the chosen rows and columns, their directions and the scale."""

from paretoscope.core.defaults import SCALES, Missing

from .build import check_size, compare, compare_source, numeric_columns
from .constraints import SIGNS, Constraints, Exclusion, Weights, benchmark_weights
from .estimates import ColumnsToDrop, as_missing, fill_holes
from .questions import settling_key
from .record import Comparison, covered_corners
from .scaling import DEFAULT_TOLERANCE, resolve_scale, to_risks, usual_ranges, usual_worst

__all__ = [
    "DEFAULT_TOLERANCE",
    "SCALES",
    "SIGNS",
    "ColumnsToDrop",
    "Comparison",
    "Constraints",
    "Exclusion",
    "Missing",
    "Weights",
    "as_missing",
    "benchmark_weights",
    "check_size",
    "compare",
    "compare_source",
    "covered_corners",
    "fill_holes",
    "numeric_columns",
    "resolve_scale",
    "settling_key",
    "to_risks",
    "usual_ranges",
    "usual_worst",
]
