"""Every sentence about the records of `core.advice`, one module a topic.

These modules only read records. They import the records' types for annotations and nothing else,
so they can compute no result, and a record may call them for its attributes that are sentences.
"""

from . import (
    amounts,
    backtest,
    comparison,
    models,
    plan,
    radius,
    recommendation,
    report,
)

__all__ = [
    "amounts",
    "backtest",
    "comparison",
    "models",
    "plan",
    "radius",
    "recommendation",
    "report",
]
