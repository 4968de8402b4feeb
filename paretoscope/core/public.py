"""Where the names in `core.__all__` come from. `core` loads this when one is first used."""

# ruff: noqa: F401

from paretoscope.core.advice.backtest import Backtest, backtest
from paretoscope.core.advice.mixture import Mixture, fit_mixture
from paretoscope.core.advice.plan import Plan, plan, run
from paretoscope.core.advice.recommend import Recommendation, recommend
from paretoscope.core.environments.fitting import TargetFit, fit_target
from paretoscope.core.errors import InputError
from paretoscope.core.invariance.estimators import Adaptation, adapt
from paretoscope.core.invariance.margins import MarginStructure, margin_structure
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
