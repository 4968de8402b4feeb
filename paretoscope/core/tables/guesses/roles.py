"""Ask whether a column is a score, where its name and its values disagree or most were left out.

A column that was kept for its values and against its name is asked about with fewer than 10 models
or 12 other scores, or 40 for a name that ends like "decode time".
"""

from collections.abc import Collection

import pandas as pd

from paretoscope.core.notes import Note, Option
from paretoscope.core.phrases import count, named
from paretoscope.core.tables.columns import Evidence, sample_rows
from paretoscope.core.tables.table import BenchmarkTable

from .stakes import Stakes

KEYS = ("guess-kept", "guess-left-out")

_MIN_DROPPED = 3
_TEXT_ROWS = 30
_STARTS_AS_A_SCORE = r"\W{0,3}\d+(?:[.,]\d+|\s*[%±/(]|$)"
_DATE = r"\d+[-/.]\d+[-/.]\d+"


def role_questions(table: BenchmarkTable, stakes: Stakes, skipped: Collection[str]) -> list[Note]:
    """The questions on which columns of `table` are benchmarks, other than those `skipped`."""
    chosen = set(table.benchmarks)
    columns = {name: column for name, column in table.columns.items() if name not in skipped}
    in_doubt = [name for name, column in columns.items() if column.role_in_doubt]
    kept = [name for name in in_doubt if name in chosen]
    by_a_word = [
        name
        for name, column in columns.items()
        if name not in chosen and column.role_evidence is Evidence.WORD
    ]
    is_most = len(by_a_word) >= _MIN_DROPPED and 2 * len(by_a_word) > len(table.columns)
    left_out = [name for name in in_doubt if name not in chosen]
    if is_most:
        left_out = list(dict.fromkeys([*left_out, *by_a_word]))
    questions = [_kept(table, kept)] if kept else []
    if left_out:
        questions.append(_left_out(table, left_out, is_most))
    return [question for question in questions if stakes.depend_on(*question.options[1:])]


def _kept(table: BenchmarkTable, names: list[str]) -> Note:
    columns = tuple(names)
    lower = [name for name in names if not table.higher_is_better[name]]
    if not lower:
        taken, other = "higher", Option("Lower is better", lower=columns)
    else:
        taken, other = "lower", Option("Higher is better", higher=columns)
    options = [Option(f"{taken.capitalize()} is better"), other]
    if len(names) < len(table.benchmarks):
        label = "Not a score: leave it out" if len(names) == 1 else "Not scores: leave them out"
        options.append(Option(label, remove=columns))
    doubt = (
        f"{taken.capitalize()} was taken as better in {named(lower or names)}, "
        "going by the values, although the name suggests something else."
    )
    text = f"Is higher or lower better in {named(names, limit=3)}?"
    return Note("guess-kept", text, columns, doubt, tuple(options))


def _left_out(table: BenchmarkTable, names: list[str], is_most: bool) -> Note:
    columns, them = tuple(names), "it" if len(names) == 1 else "them"
    if is_most:
        doubt = f"Most columns were left out for their names alone: {named(names)}."
    else:
        what = "it may be a score" if len(names) == 1 else "they may be scores"
        doubt = f"The comparison leaves out {named(names)}, although {what}."
    options = (
        Option(f"Leave {them} out"),
        Option(f"Compare {them}: higher is better", add=columns, higher=columns),
        Option(f"Compare {them}: lower is better", add=columns, lower=columns),
    )
    text = f"Should the models be compared on {named(names, limit=3)} too?"
    return Note("guess-left-out", text, columns, doubt, options)


def text_doubts(text: pd.DataFrame, benchmarks: int) -> list[Note]:
    """A doubt if more of the `text` columns seem to hold scores than there are `benchmarks`."""
    if text.shape[1] <= benchmarks:
        return []
    names = []
    for name, column in sample_rows(text, _TEXT_ROWS).items():
        cells = column[column != ""].astype(object).str
        like_scores = cells.match(_STARTS_AS_A_SCORE) & ~cells.match(_DATE)
        if 2 * like_scores.sum() > len(like_scores):
            names.append(str(name))
    if len(names) <= benchmarks:
        return []
    doubt = (
        f"Only {count(benchmarks, 'column')} could be compared, since the cells of {named(names)} "
        "were not read as numbers. If they are scores, write one number in each cell."
    )
    return [Note("roles", doubt, tuple(names), doubt)]
