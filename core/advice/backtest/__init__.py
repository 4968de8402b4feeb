"""What such a shortlist lost on benchmarks that it had not seen. See docs/backtest.md."""

from .budget import BudgetAdvice, BudgetStudy, study_budget
from .families import guess_families
from .folds import plan_folds
from .record import CONTENDERS, Backtest, Outcome, Summary
from .run import backtest, quick_summary

__all__ = [
    "CONTENDERS",
    "Backtest",
    "BudgetAdvice",
    "BudgetStudy",
    "Outcome",
    "Summary",
    "backtest",
    "guess_families",
    "plan_folds",
    "quick_summary",
    "study_budget",
]
