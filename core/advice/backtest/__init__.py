"""What such a shortlist lost on benchmarks that it had not seen. See docs/backtest.md."""

from .budget import BudgetAdvice, BudgetStudy, points, study_budget
from .families import guess_families
from .folds import POOL, plan_folds
from .regrets import CONTENDERS, Backtest, Outcome, backtest, held_out_sentence

__all__ = [
    "CONTENDERS",
    "POOL",
    "Backtest",
    "BudgetAdvice",
    "BudgetStudy",
    "Outcome",
    "backtest",
    "guess_families",
    "held_out_sentence",
    "plan_folds",
    "points",
    "study_budget",
]
