"""Tours: lists of pictures from any page, each with a few words. No Streamlit here.

record.py has the records, file.py reads and writes them as TOML (see docs/reference/tours.md), migration.py
rewrites older stops, and stage.py turns a stop into a scene and its guide.
The built-in tours are files in assets/tours.
"""

from .file import (
    MAX_LETTERS,
    MAX_STOPS,
    SERVED_TOUR,
    built_in,
    cells_of,
    read_tour,
    read_tour_file,
    tour_document,
    tour_from,
    tour_text,
)
from .record import TOUR_PARAMETERS, Stop, Tour
from .stage import Stage, check, stage

__all__ = [
    "MAX_LETTERS",
    "MAX_STOPS",
    "SERVED_TOUR",
    "TOUR_PARAMETERS",
    "Stage",
    "Stop",
    "Tour",
    "built_in",
    "cells_of",
    "check",
    "read_tour",
    "read_tour_file",
    "stage",
    "tour_document",
    "tour_from",
    "tour_text",
]
