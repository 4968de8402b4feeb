"""Ask which way is better, where neither the headers nor the numbers settle it.

The numbers settle a direction that is not firm in three cases:

- Over five models or more, the column ranks them like the firm columns, and is on their scale.
- Eight scores or more, and at least half of all, are settled, and the column is on their scale and
  does not run against them.
- No column is firm, but the scores crowd a ceiling: over eight models or more, most columns have a
  median above 50%, and one has a median of 95% or more.
"""

from collections.abc import Collection

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.notes import Note, Option
from paretoscope.core.phrases import named
from paretoscope.core.tables.columns import (
    Column,
    Evidence,
    agreement,
    centred_ranks,
    clear_correlation,
    is_known_benchmark_name,
    sample_rows,
)
from paretoscope.core.tables.table import BenchmarkTable

from .stakes import Stakes

WHOLE_TABLE = "guess-direction"
KEYS = (WHOLE_TABLE, "guess-against", "guess-higher", "guess-lower")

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


def _some_columns(table: BenchmarkTable, key: str, names: list[str], against: bool) -> Note:
    columns = tuple(names)
    if table.higher_is_better[names[0]]:
        taken, other = "Higher", Option("Lower is better", lower=columns)
    else:
        taken, other = "Lower", Option("Higher is better", higher=columns)
    options = [Option(f"{taken} is better"), other]
    if len(names) < len(table.benchmarks):
        label = "Not a score: leave it out" if len(names) == 1 else "Not scores: leave them out"
        options.append(Option(label, remove=columns))
    if against:
        why = "but read that way, the models that do well there do badly elsewhere"
    elif all(table.columns[name].direction_assumed for name in names):
        why = "but the file does not say so"
    else:
        why = "with no more to go by than the name"
    text = f"Is higher or lower better in {named(names, limit=3)}?"
    doubt = f"{taken} was taken as better in {named(names)}, {why}."
    return Note(key, text, columns, doubt, tuple(options))
