"""What the benchmarks say about a target. See docs/maths/monotonicity.md.

`violations` and `modulus` work on any table with a target risk for each row, and `study` keeps
their results together. `targets` defines targets on a smooth front, `models` the models that they
are tried on, and `contours` their contour lines.
"""

from .contours import contour_lines, to_plane
from .models import hypothesis_class
from .modulus import LowerModulus, UpperModulus, lower_modulus, upper_modulus
from .pairs import comparable_rows
from .study import Neighbourhood, Study
from .targets import (
    DEFAULT_C,
    Target,
    TargetKind,
    mixture_weights,
    moduli_by_risk_count,
    target_study,
)
from .violations import Violations, find_violations

__all__ = [
    "DEFAULT_C",
    "LowerModulus",
    "Neighbourhood",
    "Study",
    "Target",
    "TargetKind",
    "UpperModulus",
    "Violations",
    "comparable_rows",
    "contour_lines",
    "find_violations",
    "hypothesis_class",
    "lower_modulus",
    "mixture_weights",
    "moduli_by_risk_count",
    "target_study",
    "to_plane",
    "upper_modulus",
]
