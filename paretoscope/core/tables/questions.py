"""Turn the guesses about a table into questions."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
import pandas as pd

from paretoscope.core.notes import Note, Option
from paretoscope.core.phrases import named

from .agreement import open_directions
from .suspects import SUSPECT_KINDS, on_one_scale, suspect_questions
from .table import BenchmarkTable
from .vocabulary import mentions

COLUMNS_QUESTION = "guess-direction"
# Each has its question and its doubt.
_ROW_QUESTIONS = {
    "guess-reference": (
        "Could you really use {}?",
        "The table includes {}, which may only show what is possible at best.",
    ),
    "guess-specialist": (
        "Most scores of {} are missing. Should they be estimated from the others?",
        "The table includes {}, which may lead only because most of its scores are missing.",
    ),
}
_KINDS = (COLUMNS_QUESTION, *_ROW_QUESTIONS, *SUSPECT_KINDS)
_MAX_NAMED = 12
_MAX_ROWS_OF_A_PAPER = 1_000


def with_questions(table: BenchmarkTable) -> BenchmarkTable:
    r"""Return `table` with its questions on directions, roles and suspicious values computed afresh.

    Other questions stay, and a column whose direction or role they ask about is not asked about
    again. A direction is open if its `Column` says `direction_assumed`, or rests on a mere word.
    A few rows of percentages among rows of fractions are divided by 100, with a question.

    >>> import pandas as pd
    >>> table = BenchmarkTable(pd.DataFrame({"value": [1.0, 2.0]}, index=["A", "B"]), {}, ["value"])
    >>> [question.text for question in with_questions(table).questions]
    ['How should “value” count?']
    """
    table = on_one_scale(table)
    others = [note for note in table.note_records if note.kind not in _KINDS]
    options = [option for note in others for option in note.options]
    asked = {name for o in options for name in (*o.higher, *o.lower, *o.add, *o.remove)}
    is_open = dict(zip(table.benchmarks, open_directions(table), strict=True))
    unsure = [n for n, column in table.columns.items() if column.role_in_doubt or is_open.get(n)]
    fresh = []
    # A column in which all models tie changes nothing, however it counts.
    values = table.scores[unsure].to_numpy()
    varied = compress(unsure, (values != values[:1]).any(axis=0))
    if unsure := [name for name in varied if name not in asked]:
        fresh.append(columns_question(unsure, table.benchmarks, table.higher_is_better))
    if len(table.scores) <= _MAX_ROWS_OF_A_PAPER:
        fresh += _row_questions(table)
    return replace(table, note_records=[*others, *fresh, *suspect_questions(table)])


def columns_question(
    unsure: Sequence[str], benchmarks: Collection[str], higher: Mapping[str, bool]
) -> Note:
    """Ask how the `unsure` columns count, and spell out how all the columns in `higher` do now.

    Where some headers were not understood, others may have been misunderstood.
    """
    ways = dict.fromkeys(higher) | {name: higher[name] for name in benchmarks}
    said = [f"The file does not settle how {named(unsure)} should count."]
    for way, opening in _WAYS.items():
        names = [name for name in dict.fromkeys([*unsure, *ways]) if ways[name] is way]
        said += [f"{opening} {named(names, limit=_MAX_NAMED)}."] * bool(names)
    answers, taken = _answers(tuple(unsure)), {ways[name] for name in unsure}
    first = answers.pop(taken.pop()).label if len(taken) == 1 else "As guessed"
    if set(benchmarks) <= set(unsure):
        answers.pop(None, None)
    text = f"How should {named(unsure, limit=3)} count?"
    text += " Check the other columns too." * (len(ways) > len(unsure))
    options = (Option(first), *answers.values())
    return Note(COLUMNS_QUESTION, text, tuple(unsure), " ".join(said), options)


_WAYS = {
    True: "Higher was taken as better in",
    False: "Lower was taken as better in",
    None: "The comparison leaves out",
}


def _answers(names: tuple[str, ...]) -> dict[bool | None, Option]:
    """The three ways in which columns can count."""
    return {
        True: Option("Higher is better", add=names, higher=names),
        False: Option("Lower is better", add=names, lower=names),
        None: Option("Leave it out" if len(names) == 1 else "Leave them out", remove=names),
    }


def _row_questions(table: BenchmarkTable) -> Iterator[Note]:
    """Ask about rows that may win unfairly: such as "Oracle" or "Human", and those of specialists."""
    models, flawless = table.scores.index, _without_loss(table)
    references = tuple(n for n in models if n in flawless or mentions(str(n), "reference"))
    for kind, names in zip(_ROW_QUESTIONS, (references, _specialists(table)), strict=True):
        if 0 < 2 * len(names) <= len(models):
            text, doubt = (words.format(named(names)) for words in _ROW_QUESTIONS[kind])
            options = (Option("Yes"), Option("No: rule out", exclude=names))
            yield Note(kind, text, names, doubt, options)


def _specialists(table: BenchmarkTable) -> tuple[str, ...]:
    """The rows that lack most scores, and have the best wherever they have one."""
    signs = [1 if table.higher_is_better[name] else -1 for name in table.benchmarks]
    values = table.scores[table.benchmarks].to_numpy() * signs
    n_known = np.isfinite(values).sum(axis=1)
    leads = (values == np.fmax.reduce(values)).sum(axis=1) == n_known
    return tuple(table.scores.index[leads & (n_known > 0) & (2 * n_known < len(signs))])


def _without_loss(table: BenchmarkTable) -> pd.Index:
    """The rows that alone have a loss of exactly 0, as the truth has. A row of zeros may have failed."""
    is_zero = table.scores[table.benchmarks].to_numpy() == 0
    is_telling = np.array([table.columns[name].is_loss for name in table.benchmarks], bool)
    is_telling &= is_zero.sum(axis=0) == 1
    return table.scores.index[is_zero[:, is_telling].any(axis=1) & ~is_zero.all(axis=1)]
