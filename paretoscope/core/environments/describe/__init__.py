"""Every sentence about a study, shared by the page, the command and the library.

`answer` words the verdicts, `subsets` the tests and the stability, and `remarks` the guesses, the
notes on the data and the flaws of new rows.
"""

from .answer import (
    TYPICAL_ERROR,
    advice,
    explanation,
    finding,
    gist,
    how_to_apply,
    label,
    qualification,
    scoring,
    summary,
    too_few_rows,
    typical,
)
from .remarks import (
    doubts,
    notes,
    prediction_notes,
    question,
    reading_doubts,
    row_remarks,
    study_notes,
    wild_values,
)
from .subsets import collection_fallback, invariance, p_value, stability, subset_name

__all__ = [
    "TYPICAL_ERROR",
    "advice",
    "collection_fallback",
    "doubts",
    "explanation",
    "finding",
    "gist",
    "how_to_apply",
    "invariance",
    "label",
    "notes",
    "p_value",
    "prediction_notes",
    "qualification",
    "question",
    "reading_doubts",
    "row_remarks",
    "scoring",
    "stability",
    "study_notes",
    "subset_name",
    "summary",
    "too_few_rows",
    "typical",
    "wild_values",
]
