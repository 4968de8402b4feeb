"""Spending evaluations on the user's own task, and deciding. See docs/reference/plan.md.

options, entrants, names     what is asked for, and the models that compete
prior, evidence, posterior   what the table says, what the results say, and both together
allocation, planning         the next round, and the choice
learners                     what the talk's two learners make of the same results
running, calls, log          the loop that runs the rounds, its calls, and its file
"""

from .names import match_names
from .options import MAX_BUDGET, MAX_CANDIDATES, MAX_ROUNDS, PlanOptions, read_prices
from .planning import known_names, plan, plan_from
from .record import Candidate, Plan
from .running import run, run_from

__all__ = [
    "MAX_BUDGET",
    "MAX_CANDIDATES",
    "MAX_ROUNDS",
    "Candidate",
    "Plan",
    "PlanOptions",
    "known_names",
    "match_names",
    "plan",
    "plan_from",
    "read_prices",
    "run",
    "run_from",
]
