"""What such a shortlist lost on benchmarks that it had not seen. See docs/reference/backtest.md."""

from .budget import BudgetAdvice, BudgetStudy, study_budget
from .families import guess_families
from .folds import Groups, families_of, plan_folds, pool_of_models
from .record import CONTENDERS, Backtest, Outcome, Summary
from .run import backtest, quick_summary

__all__ = [
    "CONTENDERS",
    "Backtest",
    "BudgetAdvice",
    "BudgetStudy",
    "Groups",
    "Outcome",
    "Summary",
    "backtest",
    "families_of",
    "guess_families",
    "plan_folds",
    "pool_of_models",
    "quick_summary",
    "study_budget",
]
