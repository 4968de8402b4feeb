"""What each numeric column means: its role, its direction and its unit.

vocabulary.py reads the words of a header, roles.py and units.py add the evidence of the values,
and notes.py puts the guesses into sentences. spreads.py reads the headers of error columns.
"""

from .notes import choice_notes, direction_notes
from .roles import Column, assign_roles, marks_unknown_by_minus_one
from .spreads import ErrorHeader, read_error_header, score_subject, without_spread
from .units import are_comparable
from .vocabulary import Naming, naming_strength, read_hint, words_of

__all__ = [
    "Column",
    "ErrorHeader",
    "Naming",
    "are_comparable",
    "assign_roles",
    "choice_notes",
    "direction_notes",
    "marks_unknown_by_minus_one",
    "naming_strength",
    "read_error_header",
    "read_hint",
    "score_subject",
    "without_spread",
    "words_of",
]
