"""Which of a table's questions are still open, given what the user has said."""

from collections.abc import Collection, Iterator, Mapping

from paretoscope.core.notes import Note
from paretoscope.core.tables import COLUMNS_QUESTION, BenchmarkTable, columns_question

# Stored tours and work may have settled the question on the columns under one of these keys.
_FORMER_KEYS = {"guess-against", "guess-higher", "guess-lower", "guess-kept", "guess-left-out"}


def settling_key(column: str) -> str:
    """The key that settles how one column counts."""
    return f"direction:{column}"


def open_questions(
    table: BenchmarkTable,
    benchmarks: Collection[str],
    directions: Mapping[str, bool],
    settled: Collection[str],
    decided: Collection[str],
) -> Iterator[Note]:
    """Leave out the questions whose keys are `settled`, and those that the user's choices answer.

    `benchmarks` are the columns being compared, and `directions` those that the user has stated.
    `decided` are the models that are ruled out or kept in.
    """
    settled = {COLUMNS_QUESTION if key in _FORMER_KEYS else key for key in settled}
    chosen = set(benchmarks)
    moved = chosen.symmetric_difference(table.benchmarks)

    def is_unsure(column: str) -> bool:
        return not (column in moved or column in directions or settling_key(column) in settled)

    def is_open(question: Note) -> bool:
        if any(option.exclude for option in question.options):
            return any(name not in decided for name in question.subject)
        turned = {name for option in question.options for name in (*option.higher, *option.lower)}
        toggled = {name for option in question.options for name in (*option.add, *option.remove)}
        if toggled & moved or (turned & directions.keys() and turned & chosen <= directions.keys()):
            return False
        return bool(toggled or not question.subject or chosen.intersection(question.subject))

    for question in (one for one in table.questions if one.key not in settled):
        if question.kind != COLUMNS_QUESTION:
            yield from [question] * is_open(question)
        elif rest := list(filter(is_unsure, question.subject)):
            yield columns_question(rest, chosen, {**table.higher_is_better, **directions})
