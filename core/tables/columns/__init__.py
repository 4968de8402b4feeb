"""What each numeric column means: its role, its direction and its unit.

vocabulary.py reads the words of a header, roles.py and units.py add the evidence of the values,
and notes.py puts the guesses into sentences.
"""

from .notes import choice_notes, direction_notes
from .roles import Column, assign_roles, marks_unknown_by_minus_one
from .units import are_comparable
from .vocabulary import Naming, naming_strength, read_hint, words_of

__all__ = [
    "Column",
    "Naming",
    "are_comparable",
    "assign_roles",
    "choice_notes",
    "direction_notes",
    "marks_unknown_by_minus_one",
    "naming_strength",
    "read_hint",
    "words_of",
]
