"""The notes that say the same of any number of columns."""

from paretoscope.core.notes import Note
from paretoscope.core.phrases import named

_COLUMN_NOTES = {
    "in-one-file": "Left out, as numbers in one of the two files only: {}.",
    "not-numbers": "Left out, as neither numbers nor a few categories: {}.",
    "identifier-columns": "Left out, as identifiers or row numbers: {}.",
    "names-environments": "Left out, though it could be chosen to name the environments: {}.",
    "other-categories": "Left out, as the target has other categories than the source: {}.",
    "mostly-gaps": "Left out, as mostly gaps in the source or the target: {}.",
    "constant-in-source": "Left out, as constant in the source: {}.",
    "collinear": "Left out, as collinear with earlier features in the source: {}.",
    "units-differ": "The files write {} with different signs; check the units.",
    "skewed": "Strongly skewed, so logarithms may fit better: {}.",
    "constant-in-target": "Constant in the target, whose rows say nothing of the slope: {}.",
    "exact-in-target": (
        "In the target, {} is constant or an exact function of the features. Check that its values "
        "there were measured."
    ),
}


def column_notes(kind: str, columns: list[str], *, is_doubt: bool = False) -> list[Note]:
    """A list with one note of this `kind` on the `columns`, or an empty list if there are none."""
    text = _COLUMN_NOTES[kind].format(named(columns)) if columns else ""
    return [Note(kind, text, tuple(columns), doubt=text if is_doubt else "")] if columns else []
