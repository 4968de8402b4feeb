"""The causal graph: `geometry` places its parts, `clicks` makes them act, and `figure` draws them."""

from .figure import graph_figure
from .geometry import PLACES

__all__ = ["PLACES", "graph_figure"]
