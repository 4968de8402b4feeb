"""Turn the guesses that could change the answer into questions.

`with_questions(table)` computes them afresh for any finished `BenchmarkTable`. directions.py and
roles.py ask about columns, where stakes.py finds that the answer depends on it. suspects.py asks
about cells and rows, and attach.py keeps a table's questions, doubts and notes in step.
"""

from .attach import after_edits, with_questions
from .roles import text_doubts

__all__ = ["after_edits", "text_doubts", "with_questions"]
