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
    prediction_notes,
    row_remarks,
)
from .subsets import collection_fallback, invariance, p_value, stability, subset_name

__all__ = [
    "TYPICAL_ERROR",
    "advice",
    "collection_fallback",
    "explanation",
    "finding",
    "gist",
    "how_to_apply",
    "invariance",
    "label",
    "p_value",
    "prediction_notes",
    "qualification",
    "row_remarks",
    "scoring",
    "stability",
    "subset_name",
    "summary",
    "too_few_rows",
    "typical",
]
