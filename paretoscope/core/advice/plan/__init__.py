"""Spending evaluations on the user's own task, and deciding. See docs/reference/plan.md."""

from .entrants import results_so_far
from .planning import MAX_BUDGET, MAX_CANDIDATES, plan, plan_from
from .record import Candidate, Plan

__all__ = [
    "MAX_BUDGET",
    "MAX_CANDIDATES",
    "Candidate",
    "Plan",
    "plan",
    "plan_from",
    "results_so_far",
]
