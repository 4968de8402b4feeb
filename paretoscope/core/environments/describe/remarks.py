"""What the user should know about the data: guesses, notes, and the flaws of new rows."""

from paretoscope.core.environments.inputs import Choices, Guess, WildValues, is_doubt, note_text
from paretoscope.core.environments.predictor import Flaw, Predictions
from paretoscope.core.environments.study import Study
from paretoscope.core.phrases import count, named, quoted

from .answer import too_few_rows
from .subsets import collection_fallback

_QUESTIONS = {
    "environment": "Which column says where each row comes from, such as a site or an experiment?",
    "response": "Which column do you want to predict?",
    "target": "Where do you want to predict? The other environments are then the source.",
}
_TAKEN_AS = {
    "environment": "to name the environments",
    "response": "to be the column to predict",
    "target": "to be the target",
}
_FLAWS = {
    Flaw.GAP: "No prediction, as {} is empty or unreadable",
    Flaw.NO_LOGARITHM: "No prediction, as {} has no logarithm",
    Flaw.NEW_CATEGORY: "{} has a new category, taken as the target's average one",
    Flaw.FAR_OUTSIDE: "{} is far outside the values that were fitted",
    Flaw.OTHER_UNIT: "{} is written in another unit than it was fitted in",
}


def question(guess: Guess) -> str:
    """Ask about a guess."""
    if guess.role != "identifiers":
        return _QUESTIONS[guess.role]
    if len(guess.options) == 1:
        return f"Is {named(guess.options)} only a label, such as an ID or a row number?"
    return f"Are {named(guess.options)} only labels, such as IDs or row numbers?"


def _guess_text(guess: Guess) -> str:
    if guess.role == "identifiers":
        return (
            f"It is only a guess that these are identifiers: {named(guess.options)}. "
            "Name the features to settle it."
        )
    first, *others = guess.options
    text = f"{quoted(first)} is taken {_TAKEN_AS[guess.role]}."
    if guess.is_firm:
        return text
    rivals = f", and it could also be one of {named(others)}" if others else ""
    return f"{text} That is only a guess{rivals}. Name the {guess.role} to settle it."


def study_notes(study: Study) -> list[str]:
    """Everything that was done to the data or noticed in it."""
    return [note_text(note) for note in study.notes]


def notes(study: Study, choices: Choices, n: int, collection: str) -> list[str]:
    """The guesses, the `study_notes`, and any caveats about this `n` and `collection`."""
    caveats = [collection_fallback(study, collection), too_few_rows(study, n)]
    return [*map(_guess_text, choices.guesses), *study_notes(study), *filter(None, caveats)]


def doubts(study: Study, choices: Choices) -> list[str]:
    """Those of the `notes` that may mean a wrong answer."""
    return [*map(_guess_text, choices.open_guesses), *reading_doubts(study), *wild_values(study)]


def reading_doubts(study: Study) -> list[str]:
    """Those of the `doubts` that are about how the files were read."""
    return [note_text(note) for note in study.notes if is_doubt(note)]


def wild_values(study: Study) -> list[str]:
    """Those of the `doubts` that name wild values."""
    return [note_text(note) for note in study.notes if isinstance(note, WildValues)]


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
