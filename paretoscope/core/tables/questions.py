"""Turn the guesses about a table into questions, where they could change the answer."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats
from paretoscope.core.notes import Note, Option
from paretoscope.core.phrases import named

from .agreement import open_directions
from .scales import sample_rows, share_a_unit
from .suspects import SUSPECT_KINDS, on_one_scale, suspect_questions
from .table import BenchmarkTable
from .vocabulary import mentions

COLUMNS_QUESTION = "guess-direction"
_KINDS = (COLUMNS_QUESTION, "guess-reference", *SUSPECT_KINDS)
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
    if (unsure := [name for name in unsure if name not in asked]) and _matters(table, unsure):
        fresh.append(columns_question(unsure, table.benchmarks, table.higher_is_better))
    fresh += _reference_questions(table)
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


def _reference_questions(table: BenchmarkTable) -> list[Note]:
    """Ask about rows such as "Oracle" or "Human", which papers add to show what is possible."""
    models = table.scores.index if len(table.scores) <= _MAX_ROWS_OF_A_PAPER else ()
    flawless = _without_loss(table) if len(models) else ()
    names = tuple(n for n in models if n in flawless or mentions(str(n), "reference"))
    if not 0 < 2 * len(names) <= len(models):
        return []
    text = f"Could you really use {named(names)}?"
    doubt = f"The comparison includes {named(names)}, which may only show what is possible at best."
    options = (Option("Yes"), Option("No: rule out", exclude=names))
    return [Note("guess-reference", text, names, doubt, options)]


def _without_loss(table: BenchmarkTable) -> pd.Index:
    """The rows that alone have a loss of exactly 0, as the truth has. A row of zeros may have failed."""
    is_zero = table.scores[table.benchmarks].to_numpy() == 0
    is_telling = np.array([table.columns[name].is_loss for name in table.benchmarks], bool)
    is_telling &= is_zero.sum(axis=0) == 1
    return table.scores.index[is_zero[:, is_telling].any(axis=1) & ~is_zero.all(axis=1)]


# Whether another reading of a table would change the answer.

_LIST_LENGTH = 3
_MAX_TRIED_ALONE = 8
_FRONT_ROWS = 100
# On more benchmarks nearly every model is on the front, however they are read.
_MAX_FRONT_COLUMNS = 30
_MIN_FRONT_OVERLAP = 0.8


def _matters(table: BenchmarkTable, unsure: Sequence[str]) -> bool:
    """Whether the `unsure` columns, alone or together, decide the first models or much of the front."""
    groups = [tuple(unsure), *((name,) for name in unsure if 1 < len(unsure) <= _MAX_TRIED_ALONE)]
    options = [Option(""), *(option for group in groups for option in _answers(group).values())]
    options = [option for option in options if not set(table.benchmarks) <= set(option.remove)]
    # Halved, so that no range overflows.
    values = sample_rows(table.scores).to_numpy(dtype=float) / 2
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    ranges, is_chosen = high - low, table.scores.columns.isin(table.benchmarks)
    if share_a_unit(table, table.benchmarks):
        ranges[is_chosen] = np.fmax.reduce(ranges[is_chosen])
    scaled = (values - low) / np.where(ranges > 0, ranges, 1)
    answers = (_answer(table, scaled, option) for option in options)
    first, front = next(answers)
    return any(
        (other[:1], set(other)) != (first[:1], set(first))
        or len(front & other_front) < _MIN_FRONT_OVERLAP * len(front | other_front)
        for other, other_front in answers
    )


def _answer(table: BenchmarkTable, scaled: Floats, option: Option) -> tuple[list[int], set[int]]:
    """A quick stand-in for the advice under an `option`: the first rows of a greedy list, and the front."""
    names = [n for n in dict.fromkeys([*table.benchmarks, *option.add]) if n not in option.remove]
    higher = (
        table.higher_is_better
        | dict.fromkeys(option.higher, True)
        | dict.fromkeys(option.lower, False)
    )
    values = scaled[:, table.scores.columns.get_indexer(pd.Index(names))]
    gaps = np.where([higher[name] for name in names], 1 - values, values)
    # The advice estimates a missing score. Halfway between its row's and its column's mean stands in.
    counts = np.isfinite(gaps).sum(axis=1)
    rows = np.flatnonzero(counts) if counts.any() else np.arange(len(gaps))
    of_row = np.nansum(gaps, axis=1) / np.maximum(counts, 1)
    of_column = np.nansum(gaps, axis=0) / np.maximum(np.isfinite(gaps).sum(axis=0), 1)
    gaps = np.where(np.isfinite(gaps), gaps, (of_row[:, None] + of_column) / 2)[rows]
    chosen, reached = [], np.full(len(names), np.inf)
    for _ in range(_LIST_LENGTH if names else 0):
        means = np.minimum(gaps, reached).mean(axis=1).round(9)
        if means.min() < reached.mean().round(9):
            chosen.append(int(rows[means.argmin()]))
            reached = np.minimum(reached, gaps[means.argmin()])
    step = -(-len(gaps) // _FRONT_ROWS)
    some = gaps[::step] if len(names) <= _MAX_FRONT_COLUMNS else gaps[::step, :0]
    no_worse = (some[:, None] <= some[None]).all(axis=2)
    return chosen, set(rows[::step][~(no_worse & ~no_worse.T).any(axis=0)].tolist())
