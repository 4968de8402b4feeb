"""Pages that need no server and no network: one scene, a whole tour, or a table's report."""

from .scene_page import scene_file

__all__ = ["scene_file"]
