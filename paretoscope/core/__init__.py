"""Paretoscope's mathematics and file reading. The names in `__all__` are the public interface.

They are imported in public.py on first use, so that `paretoscope --help` need not load NumPy.
"""

# ruff: noqa: F403, F405

from typing import TYPE_CHECKING

from paretoscope.core.errors import InputError

__all__ = [
    "SCM",
    "Adaptation",
    "Backtest",
    "BenchmarkTable",
    "BudgetCover",
    "Cover",
    "CoverCurve",
    "Front",
    "InputError",
    "ItemResults",
    "LowerModulus",
    "MarginStructure",
    "Mixture",
    "Plan",
    "Recommendation",
    "Shift",
    "TargetFit",
    "UpperModulus",
    "adapt",
    "backtest",
    "best_cover",
    "cover_curve",
    "cover_radius",
    "default_scm",
    "drawn_front",
    "fit_mixture",
    "fit_target",
    "lower_modulus",
    "lp_front",
    "margin_structure",
    "pareto_cover",
    "pareto_mask",
    "pareto_ranks",
    "plan",
    "quadratic_front",
    "read_items",
    "read_table",
    "recommend",
    "run",
    "upper_modulus",
]

if TYPE_CHECKING:
    from .public import *
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import public

        return getattr(public, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
