"""Paretoscope's mathematics and file reading. The names in `__all__` are the public interface."""

import sys

from paretoscope.core.advice.backtest import Backtest, backtest
from paretoscope.core.advice.pick import Pick, pick
from paretoscope.core.advice.plan import Plan, plan
from paretoscope.core.advice.recommend import Recommendation, recommend
from paretoscope.core.advice.shortlist import Shortlist, shortlist
from paretoscope.core.environments import TargetFit, fit_target
from paretoscope.core.errors import InputError
from paretoscope.core.invariance.candidates import MarginStructure, margin_structure
from paretoscope.core.invariance.estimators import Adaptation, adapt
from paretoscope.core.invariance.models import SCM, Shift, default_scm
from paretoscope.core.pareto.cover import (
    BudgetCover,
    Cover,
    CoverCurve,
    best_cover,
    cover_curve,
    cover_radius,
    pareto_cover,
)
from paretoscope.core.pareto.dominance import pareto_mask, pareto_ranks
from paretoscope.core.pareto.fronts import Front, drawn_front, lp_front, quadratic_front
from paretoscope.core.pareto.monotonicity import (
    LowerModulus,
    UpperModulus,
    lower_modulus,
    upper_modulus,
)
from paretoscope.core.tables import BenchmarkTable, ItemResults, read_items, read_table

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
    "Pick",
    "Plan",
    "Recommendation",
    "Shift",
    "Shortlist",
    "TargetFit",
    "UpperModulus",
    "adapt",
    "backtest",
    "best_cover",
    "cover_curve",
    "cover_radius",
    "default_scm",
    "drawn_front",
    "fit_target",
    "lower_modulus",
    "lp_front",
    "margin_structure",
    "pareto_cover",
    "pareto_mask",
    "pareto_ranks",
    "pick",
    "plan",
    "quadratic_front",
    "read_items",
    "read_table",
    "recommend",
    "shortlist",
    "upper_modulus",
]

if __name__ == "core":
    # This is `import core` in a checkout. The imports above have loaded the modules under their
    # full names, so give the short names the same modules and not a second copy.
    sys.modules.update(
        (name.removeprefix("paretoscope."), module)
        for name, module in list(sys.modules.items())
        if name.startswith("paretoscope.core")
    )
