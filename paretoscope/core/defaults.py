"""The choices and defaults that both the library and the commands' help state.

This imports nothing heavy, so that `paretoscope --help` need not load NumPy.
"""

from typing import Literal, get_args

Effort = Literal["quick", "normal", "thorough"]
"""How much work a search for a cover may do. See docs/maths/finding-covers.md."""
EFFORTS: tuple[Effort, ...] = get_args(Effort)

Missing = Literal["estimate", "drop"]
MISSING: tuple[Missing, ...] = get_args(Missing)

NamedScale = Literal["auto", "raw", "range", "rank"]
SCALES: tuple[NamedScale, ...] = get_args(NamedScale)
"""The scales that can be asked for by name. The "tolerance" scale comes from giving a tolerance."""

FAILED_RUNS = ("worst", "missing", "keep")
LAYOUTS = ("wide", "transposed", "long")

DEFAULT_SIZE = 5
DEFAULT_CANDIDATES = 40
DEFAULT_MODELS = 12
DEFAULT_ROUNDS = 10
DEFAULT_BATCH = 100
CONFIDENCE = 0.95

COLLECTIONS = ("all", "accepted", "stable")
"""The estimators choose among all subsets, those that the sources accept, or the most stable."""
TASKS = ("regression", "classification")
ROW_KINDS = ("independent", "ordered")
"""What rows can be said to be where no column groups or orders them."""
MAX_SCREEN = 12
"""The most features that subsets can be formed from. Each one more doubles the work."""
DEFAULT_SCREEN = 10
"""How many features the subsets are formed from, if there are more than `MAX_SCREEN`."""
FEWER_FOR_CLASSES = 2
"""With two classes each subset takes far longer to fit, so by default both limits are this much lower."""
