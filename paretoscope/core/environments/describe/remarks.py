"""The flaws of new rows."""

from paretoscope.core.environments.predictor import Flaw, Predictions
from paretoscope.core.phrases import count, quoted

_FLAWS = {
    Flaw.GAP: "No prediction, as {} is empty or unreadable",
    Flaw.NO_LOGARITHM: "No prediction, as {} has no logarithm",
    Flaw.NEW_CATEGORY: "{} has a new category, taken as the target's average one",
    Flaw.FAR_OUTSIDE: "{} is far outside the values that were fitted",
    Flaw.OTHER_UNIT: "{} is written in another unit than it was fitted in",
}


def _flaw_text(flaw: Flaw, column: str) -> str:
    return _FLAWS[flaw].format(quoted(column))


def row_remarks(predictions: Predictions) -> list[str]:
    """For each new row, what is the matter with it, or ""."""
    remarks: list[list[str]] = [[] for _ in predictions.values]
    for key, marked in predictions.flaws.items():
        sentence = f"{_flaw_text(*key)}."
        for row in marked.nonzero()[0]:
            remarks[row].append(sentence)
    return [" ".join(each) for each in remarks]


def prediction_notes(predictions: Predictions) -> list[str]:
    """One sentence for each flaw of the new rows, after any on how they were read."""
    flaws = [
        f"{_flaw_text(*key)}: {count(int(marked.sum()), 'row')}."
        for key, marked in predictions.flaws.items()
    ]
    return [*predictions.reading_notes, *flaws]
