"""The models to try first, and what trying only those may cost. See docs/reference/recommend.md."""

from .bound import LossBound
from .choosing import recommend, recommend_from, recommended_order
from .costs import cost_against_quality, mean_quality
from .record import Reason, Recommendation

__all__ = [
    "LossBound",
    "Reason",
    "Recommendation",
    "cost_against_quality",
    "mean_quality",
    "recommend",
    "recommend_from",
    "recommended_order",
]
