"""The two naïve covers, which ignore how a front trades off. See docs/maths/covers.md."""

from .base import NaiveCovers
from .euclidean import EuclideanCovers
from .simplex import SimplexCovers

__all__ = ["EuclideanCovers", "NaiveCovers", "SimplexCovers"]
