"""The built-in examples, and what the opening and closing pages compute from them."""

from .digits import EXAMPLE_PATH, example_items, example_table
from .finite_class import POOLS, REPETITIONS, Outcome, Pool, outcome
from .funnel import model_funnel, picking, subset_funnel, tolerance_of_one
from .toy import toy_table

__all__ = [
    "EXAMPLE_PATH",
    "POOLS",
    "REPETITIONS",
    "Outcome",
    "Pool",
    "example_items",
    "example_table",
    "model_funnel",
    "outcome",
    "picking",
    "subset_funnel",
    "tolerance_of_one",
    "toy_table",
]
