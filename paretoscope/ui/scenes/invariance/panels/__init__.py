"""The figures and the table that stand beside the graph, one in each module."""

from .board import board_figure
from .ladder import ladder_figure
from .regimes import regime_figure
from .risks import risk_figure
from .table import candidate_table

__all__ = ["board_figure", "candidate_table", "ladder_figure", "regime_figure", "risk_figure"]
