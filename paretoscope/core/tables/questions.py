"""Turn the guesses about a table into questions, where they could change the answer."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.notes import Edit, Note, Option
from paretoscope.core.phrases import count, listed, named, quoted

from .roles import (
    Column,
    agreement,
    centred_ranks,
    clear_correlation,
    is_known_benchmark_name,
    sample_rows,
)
from .syntax import MIXED
from .table import BenchmarkTable
from .vocabulary import Evidence


def with_questions(table: BenchmarkTable) -> BenchmarkTable:
    r"""Return `table` with its questions on directions, roles and suspicious values computed afresh.

    Other questions stay, and a column whose direction or role they ask about is not asked about
    again. A direction is open if its `Column` says `direction_assumed`, or rests on a mere word.

    >>> import pandas as pd
    >>> table = BenchmarkTable(pd.DataFrame({"value": [1.0, 2.0]}, index=["A", "B"]), {}, ["value"])
    >>> [question.text for question in with_questions(table).questions]
    ['Is higher or lower better in “value”?']
    """
    kinds = (*_DIRECTION_KINDS, *_ROLE_KINDS, *SUSPECT_KINDS)
    others = [note for note in table.note_records if note.kind not in kinds]
    asked = {
        name
        for note in others
        for option in note.options
        for name in (*option.higher, *option.lower, *option.add, *option.remove)
    }
    stakes = Stakes(table)
    on_directions = direction_questions(table, stakes, asked)
    # The question about a whole table covers its odd columns too. Otherwise the role comes first.
    whole = {name for q in on_directions if q.key == WHOLE_TABLE for name in q.subject}
    on_roles = role_questions(table, stakes, asked | whole)
    if kept := {name for q in on_roles for name in q.subject}.intersection(table.benchmarks):
        on_directions = direction_questions(table, stakes, asked | kept)
    fresh = [*on_directions, *on_roles, *suspect_questions(table)]
    return replace(table, note_records=[*others, *fresh])


# Whether another reading of a table would change the answer.

_MAX_ROWS = 2_000
_MAX_CELLS = 200_000
_LIST_LENGTH = 3
_FRONT_ROWS = 100
# On more benchmarks nearly every model is on the front, however they are read.
_MAX_FRONT_COLUMNS = 30
_MIN_FRONT_OVERLAP = 0.8


@dataclass(frozen=True)
class _Answer:
    """Rows of the sample: the best by mean, the first few of a greedy list, and the front."""

    best: int
    first_few: frozenset[int]
    front: frozenset[int]


class Stakes:
    """A quick stand-in for the advice on a `table`, from a sample of its rows scaled by range."""

    def __init__(self, table: BenchmarkTable) -> None:
        limit = min(_MAX_ROWS, _MAX_CELLS // max(table.scores.shape[1], 1))
        self._table = table
        self._scaled = _scaled_by_range(sample_rows(table.scores, limit))

    def depend_on(self, *options: Option) -> bool:
        """Whether any of the `options` changes the best model, the first few, or clearly the front."""
        taken = self._answer(Option(""))
        for other in map(self._answer, options):
            shared, either = taken.front & other.front, taken.front | other.front
            if (other.best, other.first_few) != (taken.best, taken.first_few):
                return True
            if len(shared) < _MIN_FRONT_OVERLAP * len(either):
                return True
        return False

    def _answer(self, option: Option) -> _Answer:
        removed = set(option.remove)
        names = [
            n for n in dict.fromkeys([*self._table.benchmarks, *option.add]) if n not in removed
        ]
        higher = self._table.higher_is_better | dict.fromkeys(option.higher, True)
        higher |= dict.fromkeys(option.lower, False)
        values = self._scaled[:, self._table.scores.columns.get_indexer(pd.Index(names))]
        if not values.size:
            return _Answer(-1, frozenset(), frozenset())
        gaps = np.where([higher[name] for name in names], 1 - values, values)
        # Models with a missing score are left out of a comparison, unless too few would remain.
        is_complete = np.isfinite(gaps).all(axis=1)
        rows = np.flatnonzero(is_complete) if is_complete.sum() > 1 else np.arange(len(gaps))
        gaps = np.nan_to_num(gaps[rows], nan=1.0)
        first_few = rows[_greedy_list(gaps)].tolist()
        step = -(-len(gaps) // _FRONT_ROWS)
        front = rows[::step][_front(gaps[::step])] if len(names) <= _MAX_FRONT_COLUMNS else rows[:0]
        return _Answer(first_few[0], frozenset(first_few), frozenset(front.tolist()))


def _scaled_by_range(scores: pd.DataFrame) -> Floats:
    values = scores.to_numpy(dtype=float) / 2  # Halved, so that no range overflows.
    low, high = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
    return np.asarray((values - low) / np.where(high > low, high - low, 1))


def _greedy_list(gaps: Floats) -> list[int]:
    """The row with the least mean gap, then those that most reduce the list's mean gap."""
    chosen: list[int] = []
    reached = np.full(gaps.shape[1], np.inf)
    for _ in range(_LIST_LENGTH):
        means = np.minimum(gaps, reached).mean(axis=1).round(9)
        row = int(means.argmin())
        if means[row] >= reached.mean().round(9):
            break
        chosen.append(row)
        reached = np.minimum(reached, gaps[row])
    return chosen


def _front(gaps: Floats) -> list[int]:
    no_worse = (gaps[:, None] <= gaps[None]).all(axis=2)
    return list(np.flatnonzero(~(no_worse & ~no_worse.T).any(axis=0)))


# Ask which way is better, where neither the headers nor the numbers settle it.
#
# The numbers settle a direction that is not firm in three cases:
#
# - Over five models or more, the column ranks them like the firm columns, and is on their scale.
# - Eight scores or more, and at least half of all, are settled, and the column is on their scale and
#   does not run against them.
# - No column is firm, but the scores crowd a ceiling: over eight models or more, most columns have a
#   median above 50%, and one has a median of 95% or more.

WHOLE_TABLE = "guess-direction"
_DIRECTION_KINDS = (WHOLE_TABLE, "guess-against", "guess-higher", "guess-lower")

_SCORE_ROLES = ("benchmark", "average")
# Fewer models, or fewer other columns, can all disagree with one column by chance.
_MIN_ROWS_AGAINST = 6
_MIN_OTHERS_AGAINST = 2
_STRONGLY_AGAINST = -0.7
_MIN_ROWS_TO_CONFIRM = 5
_MANY_SCORES = 8
_MIN_ROWS_AT_CEILING = 8
_NEAR_CEILING = 0.95


def direction_questions(
    table: BenchmarkTable, stakes: Stakes, skipped: Collection[str]
) -> list[Note]:
    """The questions on the directions of the benchmarks of `table`, other than those `skipped`."""
    names = np.array([name for name in table.benchmarks if name not in skipped], dtype=object)
    if not len(names):
        return []
    columns = [table.columns[name] for name in names]
    sample = sample_rows(table.scores)[list(names)]
    higher = np.array([table.higher_is_better[name] for name in names])
    ranks = centred_ranks(sample) * np.where(higher, 1, -1)
    clear = clear_correlation(ranks)
    # A cost runs against the scores by its nature, and so is no evidence about them.
    is_score = np.array([column.role in _SCORE_ROLES for column in columns])
    unsure = np.array([_is_unsure(column) for column in columns])
    anchors = is_score & ~unsure
    with_others = agreement(ranks, is_score)
    against = is_score & (with_others <= -clear)

    questions = []
    if anchors.any():
        unsure &= ~_confirmed(table, list(names), ranks, anchors, is_score)
        against = is_score & (agreement(ranks, is_score & ~unsure) <= -clear)
        for at in np.flatnonzero(_contradicted(columns, ranks, is_score, with_others)):
            unsure[at] |= not is_known_benchmark_name(names[at])
    else:
        against &= is_score.sum() > _MIN_OTHERS_AGAINST
        unhinted = unsure & is_score & higher
        if unhinted.any() and _crowd_a_ceiling(sample.loc[:, unhinted]):
            unsure &= ~unhinted | against
        elif unhinted.any():
            questions.append(_whole_table(list(names[unhinted]), list(names[unhinted & against])))
            unsure &= ~unhinted
    groups = {
        "guess-against": unsure & higher & against,
        "guess-higher": unsure & higher & ~against,
        "guess-lower": unsure & ~higher,
    }
    for key, group in groups.items():
        if group.any():
            questions.append(_some_columns(table, key, list(names[group]), against[group].all()))
    # Leaving a column out nearly always moves the front, so only the directions count here.
    return [q for q in questions if stakes.depend_on(*(o for o in q.options[1:] if not o.remove))]


def _is_unsure(column: Column) -> bool:
    return column.direction_assumed or column.direction_evidence in (Evidence.WORD, Evidence.VALUES)


def _confirmed(
    table: BenchmarkTable, names: list[str], ranks: Floats, anchors: Mask, is_score: Mask
) -> Mask:
    """The columns whose direction the numbers bear out, since they go with the `anchors`.

    A setting or an unknown cost may do so too, so a column without a hint must also be on the scale
    of the anchors, and vary as freely.
    """
    columns = [table.columns[name] for name in names]
    sample = sample_rows(table.scores)[names]
    units = {columns[at].unit for at in np.flatnonzero(anchors)} - {""}
    sizes = np.fmax.reduce(np.abs(sample.to_numpy(dtype=float)))
    is_alike = (sizes >= np.fmin.reduce(sizes[anchors]) / 2) & (
        sizes / 2 <= np.fmax.reduce(sizes[anchors])
    )
    is_alike |= np.array([column.unit in units for column in columns])
    distinct = 1 + (np.diff(np.sort(ranks, axis=0), axis=0) > 0).sum(axis=0)
    is_alike &= (4 * distinct > np.median(distinct[anchors])) & ~_like_a_grid(sample, anchors)
    has_hint = np.array([not column.direction_assumed for column in columns])
    has_rows = np.isfinite(ranks).sum(axis=0) >= _MIN_ROWS_TO_CONFIRM
    eligible = is_score & has_rows & (has_hint | is_alike)
    clear = clear_correlation(ranks)
    confirmed = anchors | (eligible & (agreement(ranks, anchors) >= clear))
    confirmed |= eligible & (agreement(ranks, confirmed) >= clear)
    if confirmed.sum() >= max(_MANY_SCORES, is_score.sum() / 2):
        # In a large family of like scores, one more need only not run against them.
        confirmed |= is_score & (has_hint | is_alike) & (agreement(ranks, confirmed) > -clear / 2)
    return np.asarray(confirmed)


def _like_a_grid(sample: pd.DataFrame, anchors: Mask) -> Mask:
    """Columns of round values, such as 0.1, 0.5 or 64, where the `anchors` have none such."""
    values = np.abs(sample.to_numpy(dtype=float))
    values = np.where(values > 1e-300, values, 1.0)
    leading = values / 10 ** np.floor(np.log10(values))
    is_round = np.isclose(leading, leading.round()) | (np.log2(values) % 1 == 0)
    grids = is_round.all(axis=0)
    return np.asarray(grids & ~grids[anchors].any())


def _contradicted(
    columns: list[Column], ranks: Floats, is_score: Mask, with_others: Floats
) -> Mask:
    """The scores that run against all the others, although a name gave their direction."""
    by_name = [c.direction_evidence in (Evidence.METRIC, Evidence.BENCHMARK) for c in columns]
    has_rows = np.isfinite(ranks).sum(axis=0) >= _MIN_ROWS_AGAINST
    found = is_score & has_rows & (with_others <= _STRONGLY_AGAINST)
    is_minority = is_score.sum() - found.sum() >= max(_MIN_OTHERS_AGAINST, found.sum() + 1)
    return np.asarray(found & by_name & is_minority)


def _crowd_a_ceiling(sample: pd.DataFrame) -> bool:
    """Whether these are shares of successes: mostly over a half, and on some task nearly perfect.

    Read as errors, they would say that most models get 95% of that task wrong.
    """
    values = sample.to_numpy(dtype=float)
    values = values[:, np.isfinite(values).sum(axis=0) >= _MIN_ROWS_AT_CEILING]
    if not values.size or np.nanmin(values) < 0 or np.nanmax(values) > 100:
        return False
    medians = np.nanmedian(values, axis=0) / (1 if np.nanmax(values) <= 1 else 100)
    return bool(medians.max() >= _NEAR_CEILING and np.median(medians) > 0.5)


def _whole_table(names: list[str], against: list[str]) -> Note:
    """One question for all the scores. Those that run `against` the rest may point the other way."""
    options = [Option("Higher is better"), Option("Lower is better", lower=tuple(names))]
    doubt = f"Higher was taken as better in {named(names)}, but the file does not say so."
    if 0 < len(against) < len(names):
        odd = named(against, limit=2)
        rest = tuple(name for name in names if name not in against)
        options.append(Option(f"Lower only in {odd}", lower=tuple(against)))
        options.append(Option(f"Higher only in {odd}", lower=rest))
        doubt += f" The values in {odd} run against the others."
    text = f"Is higher or lower better in {named(names, limit=3)}?"
    return Note(WHOLE_TABLE, text, tuple(names), doubt, tuple(options))


def _some_columns(table: BenchmarkTable, kind: str, names: list[str], against: bool) -> Note:
    higher = table.higher_is_better[names[0]]
    if against:
        why = "but read that way, the models that do well there do badly elsewhere"
    elif all(table.columns[name].direction_assumed for name in names):
        why = "but the file does not say so"
    else:
        why = "with no more to go by than the name"
    return _which_way(table, kind, names, higher, f"{named(names)}, {why}")


def _which_way(
    table: BenchmarkTable, kind: str, names: list[str], higher: bool, where: str
) -> Note:
    """Ask about the columns `names`. `where` ends the sentence that says which way was taken."""
    columns = tuple(names)
    if higher:
        taken, other = "Higher", Option("Lower is better", lower=columns)
    else:
        taken, other = "Lower", Option("Higher is better", higher=columns)
    options = [Option(f"{taken} is better"), other]
    if len(names) < len(table.benchmarks):
        label = "Not a score: leave it out" if len(names) == 1 else "Not scores: leave them out"
        options.append(Option(label, remove=columns))
    text = f"Is higher or lower better in {named(names, limit=3)}?"
    return Note(kind, text, columns, f"{taken} was taken as better in {where}.", tuple(options))


# Ask whether a column is a score, where its name and its values disagree or most were left out.
#
# A column that was kept for its values and against its name is asked about with fewer than 10 models
# or 12 other scores, or 40 for a name that ends like "decode time".

_ROLE_KINDS = ("guess-kept", "guess-left-out")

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
    lower = [name for name in names if not table.higher_is_better[name]]
    why = "going by the values, although the name suggests something else"
    return _which_way(table, "guess-kept", names, not lower, f"{named(lower or names)}, {why}")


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


# Ask about values that are likely no scores: a failed run, or a slipped decimal point.

SUSPECT_KINDS = ("guess-failed", "guess-decimal")

_FAILURE_CODES = (-99, -999, -9_999, -99_999, 999, 9_999, 99_999)
_MAX_EDITS = 2_000
_MAX_SLIPS = 20
_MIN_OTHERS = 3
_MIN_OTHERS_FOR_A_LOW_SLIP = 5
# A slipped value is this many times the nearest other, while those are within this ratio.
_MIN_JUMP = 4.0
_MAX_SPREAD = 2.5
_SAMPLE_ROWS = 1_000


def suspect_questions(
    table: BenchmarkTable, settled: Collection[tuple[str, str]] = ()
) -> list[Note]:
    """The questions on the values of `table`, except the `settled` cells, by model and column."""
    names = table.benchmarks
    values = table.scores[names].to_numpy(dtype=float, copy=bool(settled))
    for model, column in settled:
        if column in names:
            values[table.scores.index.get_loc(model), names.index(column)] = np.nan
    if len(values) < _MIN_OTHERS or not names:
        return []
    with np.errstate(all="ignore"):
        failed = _failure_codes(values)
        failed |= _zero_rows(table, _without(values, failed))
        slips = _slips(table, _without(values, failed))
    questions = [_failed_question(table, values, failed)] if failed.any() else []
    if slips:
        questions.append(_slip_question(table, values, slips))
    return questions


def _without(values: Floats, cells: Mask) -> Floats:
    return np.where(cells, np.nan, values) if cells.any() else values


def _failure_codes(values: Floats) -> Mask:
    """Cells such as −999, where the rest of their column is far smaller in size."""
    coded = (values <= -99) | (values >= 999)
    coded[coded] = np.isin(values[coded], _FAILURE_CODES)
    if not coded.any():
        return coded
    rest = np.where(coded, np.nan, values)
    is_far = np.abs(values) > _MIN_JUMP * np.fmax.reduce(np.abs(rest))
    return np.asarray(coded & (is_far | ((values < 0) & (np.fmin.reduce(rest) >= 0))))


def _zero_rows(table: BenchmarkTable, values: Floats) -> Mask:
    """The cells of rows that are 0 throughout, where no other model comes near 0 on some benchmark."""
    is_zero = values == 0
    rows = is_zero.any(axis=1)
    rows[rows] = (is_zero[rows] | np.isnan(values[rows])).all(axis=1)
    if not rows.any() or (~rows).sum() < 2:
        return np.zeros_like(is_zero)
    lowest, highest = np.fmin.reduce(values[~rows]), np.fmax.reduce(values[~rows])
    wins = np.array([not table.higher_is_better[name] for name in table.benchmarks])
    # A weak model may well score 0 where others score a few per cent, and on any single benchmark.
    whole = np.where(highest <= 1, 1, np.maximum(highest, 100))
    is_far = np.where(wins, lowest > highest / 100, lowest >= whole / 5)
    cells = is_zero & rows[:, None]
    is_odd = (cells & is_far & wins).any(axis=1)
    is_odd |= (cells & is_far).any(axis=1) & (cells.sum(axis=1) > 1)
    return np.asarray(cells & is_odd[:, None])


def _slips(table: BenchmarkTable, values: Floats) -> dict[tuple[int, int], float]:
    """The likely value of each cell, by row and column, that is a power of ten off its column."""
    highs = np.nan_to_num(np.fmax.reduce(values)).clip(min=0)
    # High strays leave few values near the top, and a low one is alone far below it. The first rows
    # rule out both for most columns, which then need no sorting.
    first = values[:_SAMPLE_ROWS]
    may_stray = (first > highs / 2).sum(axis=0) <= _MIN_OTHERS
    may_stray |= (first < highs / (_MAX_SPREAD + 1)).sum(axis=0) <= 1
    units = np.array([table.columns[name].unit for name in table.benchmarks])
    slips: dict[tuple[int, int], float] = {}
    for at in np.flatnonzero(may_stray).tolist():
        column = table.columns[table.benchmarks[at]]
        if column.role not in ("benchmark", "average") or column.unit == MIXED:
            continue
        if (values[:, at] < 0).any():
            continue
        higher = table.higher_is_better[table.benchmarks[at]]
        # Within the reach of other percentages, a high score may be just a strong model's.
        others = (units == column.unit) & (np.arange(len(units)) != at)
        reach = highs[others].max(initial=0) if column.unit in ("percent", "fraction") else 0
        for value, mended in _strays(np.sort(values[np.isfinite(values[:, at]), at]), higher):
            rows = np.flatnonzero(values[:, at] == value).tolist()
            if not mended < value <= reach:
                slips |= {(row, at): mended for row in rows}
    # A model that is far off on several benchmarks is just that good or bad. So is one that has
    # the worst scores on the others.
    per_row = Counter(row for row, _ in slips)
    alone = [cell for cell in slips if per_row[cell[0]] == 1][:_MAX_SLIPS]
    return {
        cell: slips[cell]
        for cell in alone
        if not _is_just_weak(table, values, *cell, mended=slips[cell])
    }


def _strays(ordered: Floats, higher: bool) -> list[tuple[float, float]]:
    """The values at the ends of a sorted column that a power of ten would bring among the rest."""
    if len(ordered) <= _MIN_OTHERS:
        return []
    for n_high in range(1, min(1 + len(ordered) // 10, _MIN_OTHERS) + 1):
        rest, high = ordered[:-n_high], ordered[-n_high:]
        is_tight = rest[-1] <= _MAX_SPREAD * rest[0] and high[0] >= _MIN_JUMP * rest[-1]
        ceiling = 1 if rest[-1] <= 1 else 100
        is_past_ceiling = higher and ceiling / 5 < rest[-1] <= ceiling < high[0] / 1.5
        if (is_tight or (is_past_ceiling and high[0] >= 2 * rest[-1])) and rest[-1] > 0:
            return _mended(high, rest, (0.1, 0.01, 0.001))
    low, rest = ordered[:1], ordered[1:]
    is_tight = rest[-1] <= _MAX_SPREAD * rest[0] and rest[0] >= _MIN_JUMP * low[0] > 0
    if is_tight and len(rest) >= _MIN_OTHERS_FOR_A_LOW_SLIP:
        return _mended(low, rest, (10, 100))
    return []


def _mended(strays: Floats, rest: Floats, factors: tuple[float, ...]) -> list[tuple[float, float]]:
    middle = float(rest[len(rest) // 2]) or float(rest[-1])
    pairs = [
        (value, value * min(factors, key=lambda factor: abs(np.log(value * factor / middle))))
        for value in strays.tolist()
    ]
    return [pair for pair in pairs if rest[0] / 1.3 <= pair[1] <= rest[-1] * 1.3]


def _is_just_weak(table: BenchmarkTable, values: Floats, row: int, at: int, mended: float) -> bool:
    """Whether a bad score fits a model that is also the worst on half of the other benchmarks."""
    signs = np.array([1 if table.higher_is_better[name] else -1 for name in table.benchmarks])
    if (values[row, at] - mended) * signs[at] > 0:
        return False
    is_worst = np.delete(values[row] * signs <= np.fmin.reduce(values * signs), at)
    return bool(2 * is_worst.sum() >= len(is_worst))


def _written(value: float) -> str:
    return f"{value:.12g}".replace("-", "−")


def _failed_question(table: BenchmarkTable, values: Floats, failed: Mask) -> Note:
    all_rows = np.flatnonzero(failed.any(axis=1))
    rows = all_rows[failed[all_rows].sum(axis=1).cumsum() <= _MAX_EDITS]
    models = table.scores.index[rows].tolist()
    edits = tuple(
        Edit(model, table.benchmarks[at], "")
        for model, row in zip(models, rows, strict=True)
        for at in np.flatnonzero(failed[row])
    )
    columns = tuple(dict.fromkeys(edit.column for edit in edits))
    codes = listed([_written(code + 0.0) for code in np.unique(values[rows][failed[rows]])])
    doubt = (
        f"The scores of {codes} for {named(models)} in {named(columns, limit=3)} were taken as "
        "written, but they may stand for a run that failed."
    )
    if more := len(all_rows) - len(rows):
        doubt += f" The same holds for {more:,} further models; empty those cells in the file."
    options = (Option("Keep as written"), Option("Treat as missing", edits=edits))
    text = f"Do the scores of {codes} for {named(models, limit=3)} stand for a failed run?"
    return Note("guess-failed", text, columns, doubt, options)


def _slip_question(
    table: BenchmarkTable, values: Floats, slips: dict[tuple[int, int], float]
) -> Note:
    edits = tuple(
        Edit(table.scores.index[row], table.benchmarks[at], f"{mended:.12g}")
        for (row, at), mended in slips.items()
    )
    cells = [
        f"{_written(values[cell])} for {quoted(edit.model)} in {quoted(edit.column)}"
        for cell, edit in zip(slips, edits, strict=True)
    ]
    options = (
        Option("Keep as written"),
        Option(f"Read as {listed([edit.text for edit in edits], limit=3)}", edits=edits),
        Option("Treat as missing", edits=tuple(Edit(e.model, e.column, "") for e in edits)),
    )
    doubt = f"Taken as written, although a decimal point may have slipped: {listed(cells)}."
    text = f"Has the decimal point slipped in {listed(cells, limit=2)}?"
    columns = tuple(dict.fromkeys(edit.column for edit in edits))
    return Note("guess-decimal", text, columns, doubt, options)
