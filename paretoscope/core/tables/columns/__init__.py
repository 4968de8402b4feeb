"""What each numeric column means: its role, its direction and its unit.

vocabulary.py, header_units.py and known_benchmarks.py read a header, and evidence.py ranks what they
find. lookalikes.py, roles.py and units.py add the evidence of the values, and notes.py puts the
guesses into sentences. spreads.py reads the headers of error columns.
"""

from .agreement import agreement, centred_ranks, clear_correlation, sample_rows
from .evidence import is_known_benchmark_name
from .notes import choice_notes, direction_notes
from .roles import Column, assign_roles, marks_unknown_by_minus_one
from .scale_notes import scale_doubts
from .spreads import ErrorHeader, read_error_header, score_subject, without_spread
from .units import are_comparable, check_scales, guess_units
from .vocabulary import Evidence, Naming, naming_strength, read_hint, words_of

__all__ = [
    "Column",
    "ErrorHeader",
    "Evidence",
    "Naming",
    "agreement",
    "are_comparable",
    "assign_roles",
    "centred_ranks",
    "check_scales",
    "choice_notes",
    "clear_correlation",
    "direction_notes",
    "guess_units",
    "is_known_benchmark_name",
    "marks_unknown_by_minus_one",
    "naming_strength",
    "read_error_header",
    "read_hint",
    "sample_rows",
    "scale_doubts",
    "score_subject",
    "without_spread",
    "words_of",
]
