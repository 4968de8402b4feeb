"""What the benchmarks say about a target: violations of monotonicity, and its moduli."""

from .contours import contour_lines, to_plane
from .modulus import LowerModulus, UpperModulus, comparable_rows, lower_modulus, upper_modulus
from .study import Neighbourhood, Study
from .targets import PULL, Kind, Target, hypothesis_class, mixture_weights, target_study
from .violations import Violations, find_violations

__all__ = [
    "PULL",
    "Kind",
    "LowerModulus",
    "Neighbourhood",
    "Study",
    "Target",
    "UpperModulus",
    "Violations",
    "comparable_rows",
    "contour_lines",
    "find_violations",
    "hypothesis_class",
    "lower_modulus",
    "mixture_weights",
    "target_study",
    "to_plane",
    "upper_modulus",
]
