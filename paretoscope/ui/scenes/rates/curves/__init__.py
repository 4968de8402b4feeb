"""The views that simulate the learners: against n, against w, against K, and at the floor."""

from .simulations import Setup
from .views import draw_by_k, draw_by_n, draw_by_w, draw_floor, prepare

__all__ = ["Setup", "draw_by_k", "draw_by_n", "draw_by_w", "draw_floor", "prepare"]
