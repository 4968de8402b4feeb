"""Spending a budget of evaluations on the user's own task, round by round. See docs/reference/plan.md."""

from .entrants import results_so_far
from .planning import (
    DEFAULT_CANDIDATES,
    DEFAULT_ROUNDS,
    MAX_BUDGET,
    MAX_CANDIDATES,
    plan,
    plan_from,
)
from .record import Candidate, Plan

__all__ = [
    "DEFAULT_CANDIDATES",
    "DEFAULT_ROUNDS",
    "MAX_BUDGET",
    "MAX_CANDIDATES",
    "Candidate",
    "Plan",
    "plan",
    "plan_from",
    "results_so_far",
]
