"""What a column's agreement with the other scores says about its role and its direction."""

from collections.abc import Mapping
from dataclasses import replace
from string import digits

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats, Mask

from .scales import SCORE_ROLES, are_round, medians, usual_scores
from .table import BenchmarkTable
from .vocabulary import Evidence, Hint, mentions, names_only_a_quantity


def _centred_ranks(scores: pd.DataFrame) -> Floats:
    """The ranks within each column of `scores`, between −1/2 and 1/2, with NaN for a missing score."""
    ranks = scores.rank().to_numpy(dtype=float)
    return np.asarray((ranks - 0.5) / np.maximum(np.isfinite(ranks).sum(axis=0), 1) - 0.5)


def _agreement(ranks: Floats, reference: Mask) -> Floats:
    """Each column's correlation with the mean of the other `reference` columns of `ranks`.

    It is 0 where they share fewer than three rows, or either is constant.
    """
    present = np.isfinite(ranks)
    own = np.where(present, ranks, 0.0)
    totals = own[:, reference].sum(axis=1, keepdims=True) - own * reference
    counts = present[:, reference].sum(axis=1, keepdims=True) - (present & reference)
    shared = present & (counts > 0)
    n = shared.sum(axis=0)
    x, y = (
        (values - (values * shared).sum(axis=0) / np.maximum(n, 1)) * shared
        for values in (own, totals / np.maximum(counts, 1))
    )
    norms = np.sqrt((x * x).sum(axis=0) * (y * y).sum(axis=0))
    return np.where((n >= 3) & (norms > 1e-9), (x * y).sum(axis=0) / np.maximum(norms, 1e-9), 0.0)


def _clear_correlation(ranks: Floats) -> Floats:
    """For each column of `ranks`, the least correlation that counts as going with the others.

    That is two standard errors, within limits: a few models must agree well, and many need not.
    """
    n = np.maximum(np.isfinite(ranks).sum(axis=0), 1)
    return np.asarray(np.clip(2 / np.sqrt(n), 0.2, 0.5) - 1e-9)


# A task may be called anything: "Memory KV" is no cost, and "maternal_health_risk" is no risk. Such a
# column gives itself away by looking like the other scores and rising with them.

# Among this many scores, one more column that looks like them is hardly anything else.
_CROWD = 40
# The rank correlations at which a column runs against the known scores, or follows them.
_OPPOSED, _ALIGNED = 0.5, 0.75
_MAX_UNKNOWN_PER_KNOWN = 3
_MAX_SETTING_VALUES = 5


def revise_by_peers(sample: pd.DataFrame, hints: dict[str, Hint]) -> set[str]:
    """Change the `hints` that rest on a mere word, if the scores disagree. Return those in doubt."""

    def rests_on_a_word(hint: Hint) -> bool:
        if hint.role == "benchmark":
            return hint.evidence is Evidence.WORD and hint.higher is False
        return not hint.is_firm and not (hint.evidence is Evidence.STATED and not hint.higher)

    others = [
        n for n, hint in hints.items() if hint.role == "benchmark" and not rests_on_a_word(hint)
    ]
    higher = 2 * sum(hints[name].higher is not False for name in others) >= len(others)
    peers = [name for name in others if (hints[name].higher is not False) == higher]
    is_crowd = len(peers) >= _CROWD  # Among so many tasks, even "runtime" may name one.
    if not is_crowd:  # A guess is no evidence beside a known score.
        peers = [name for name in peers if hints[name].evidence > Evidence.WORD] or peers
    suspects = [
        name
        for name, hint in hints.items()
        if rests_on_a_word(hint)
        or (is_crowd and hint.role in ("cost", "size") and hint.evidence < Evidence.UNIT)
    ]
    if not suspects or not np.isfinite(scores := sample[peers].to_numpy(float)).any():
        return set()
    ranks = _centred_ranks(sample[[*suspects, *peers]])
    is_peer = np.arange(ranks.shape[1]) >= len(suspects)
    trends = _agreement(ranks, is_peer) / _clear_correlation(ranks)
    low, high = np.nanquantile(scores, [0.01, 0.99], method="nearest").tolist()
    slack, middles = max(high - low, abs(high) / 2) / 4, medians(scores)
    least, most = np.nanmin(middles) - slack, np.nanmax(middles) + slack
    bounds = (
        (0, 1 if high <= 1 else 100)
        if 0 <= low <= high <= 100
        else (low - 2 * slack, high + 2 * slack)
    )
    # Beside another time, the "ms" of "retrieval_ms" is a unit, and not the code of a language.
    is_timed = any(hint.is_firm and hint.unit.endswith("seconds") for hint in hints.values())
    in_doubt = set()
    for name, trend in zip(suspects, trends.tolist(), strict=False):
        hint, own = hints[name], sample[name].dropna()
        is_coarse = not (own % 1).any() and ((scores % 1 > 0).mean() > 0.4 or hint.role == "rank")
        if is_coarse or not own.between(*bounds).mean() >= 0.9:
            continue
        is_near = least <= own.median() <= most
        is_alike = is_near and (trend >= 1 or (is_crowd and trend > -1))
        if hint.cue == "ms" and not hint.is_firm:
            is_quantity = is_timed
        else:
            is_cost = mentions(name, "cost at the end") or mentions(name, "price")
            is_sure = hint.is_firm or (hint.role == "cost" and not is_crowd)
            is_quantity = names_only_a_quantity(name) or (is_cost and is_sure)
        if is_alike and not is_quantity:
            hints[name] = Hint("benchmark", higher, "", Evidence.VALUES)
            # Larger models are better, so a quantity that grows with them rises with the scores too.
            if not is_crowd:
                in_doubt.add(name)
        elif not hint.is_firm and (is_crowd or is_alike or (trend >= 1 and not is_quantity)):
            in_doubt.add(name)
    return in_doubt


def follow_average(sample: pd.DataFrame, hints: dict[str, Hint]) -> None:
    """Give the unknown scores the metric of a column such as "Average WER", if it is their mean."""
    scores = [name for name, hint in hints.items() if hint.role == "benchmark"]
    for name, hint in list(hints.items()):
        if hint.role == "average" and hint.evidence > Evidence.WORD and len(scores) > 1:
            fits = np.isclose(sample[name], sample[scores].mean(axis=1), rtol=0.02)
            if 2 * fits.sum() > len(sample):
                own = replace(hint, role="benchmark")
                hints |= {score: own for score in scores if not hints[score].evidence}


def weigh_unknown(
    sample: pd.DataFrame, hints: dict[str, Hint], metrics: Mapping[str, str]
) -> set[str]:
    """Change the `hints` of the unknown columns that do not go with the known scores, and name them.

    One that runs against them is taken for a fault, such as a drift or a delay, as five in six
    are in real files. One like a setting, or on a scale of its own with no trend, is left out, since
    a score that is missed does less harm than one that counts in reverse. Columns with one of the
    `metrics` share their trend.
    """
    scores = {name: hint for name, hint in hints.items() if hint.role == "benchmark"}
    is_known = np.array([hint.evidence > Evidence.VALUES for hint in scores.values()], bool)
    if not 0 < is_known.sum() < len(scores):
        return set()
    signs = [-1 if hint.higher is False else 1 for hint in scores.values()]
    each = pd.Series(_agreement(_centred_ranks(sample[list(scores)]) * signs, is_known))
    trends = each.groupby([metrics.get(name) or name for name in scores]).transform("mean")
    values = sample[list(scores)].to_numpy(float)
    has_decimals = (values % 1 > 0).any(axis=0)
    # Two models show no trend, but a tally is plain to see.
    is_outweighed = has_decimals[is_known].any() & ((len(sample) > 2) | ~has_decimals)
    are_metrics = not any(hint.evidence is Evidence.BENCHMARK for hint in scores.values())
    are_chosen = np.array([are_metrics and _looks_chosen(sample[name]) for name in scores])
    is_unlike = ~_is_on_their_scale(values, is_known) | (are_chosen & ~are_chosen[is_known].any())
    is_apart = is_outweighed & are_metrics & is_unlike
    # One known name among many others, or in a series such as f1, f2, f3, sets no standard.
    is_series = len({name.rstrip(digits) for name in scores}) == 1
    is_apart &= not is_series and is_apart.sum() <= _MAX_UNKNOWN_PER_KNOWN * is_known.sum()
    trends = trends.mask(are_chosen & is_apart, 0)  # A setting may well go with the scores.
    # Two columns that run against each other are as likely a trade-off.
    is_large = len(sample) >= _MIN_ROWS and len(scores) > 2
    is_telling = not is_series and (is_known.sum() > 1 or (is_large and are_metrics))
    changed = {}
    for name, trend, apart in zip(scores, trends, is_apart, strict=True):
        if hints[name].evidence:
            continue
        if trend <= -_OPPOSED and is_telling:
            changed[name] = replace(hints[name], higher=False, evidence=Evidence.VALUES)
        elif trend < _ALIGNED and apart:
            changed[name] = replace(hints[name], role="unknown")
    hints |= changed
    return set(changed)


def _looks_chosen(values: pd.Series) -> bool:
    """Whether a column takes a few round values in turn, as a setting does."""
    most = min(values.count() / 2, _MAX_SETTING_VALUES)
    return 1 < values.nunique() <= most and are_round(values)


def _is_on_their_scale(values: Floats, anchors: Mask) -> Mask:
    """Mark the columns whose largest value is within a factor of two of those of the `anchors`."""
    sizes = np.fmax.reduce(np.abs(values))
    least, most = np.fmin.reduce(sizes[anchors]), np.fmax.reduce(sizes[anchors])
    return np.asarray((sizes >= least / 2) & (sizes / 2 <= most))


# Which directions neither the headers nor the numbers settle.

_MIN_ROWS = 5
_MANY = 8
_STRONGLY_AGAINST = -0.7
_NEAR_CEILING = 0.95


def open_directions(table: BenchmarkTable) -> Mask:
    """Mark the benchmarks of `table` whose direction is open."""
    names = table.benchmarks
    columns = [table.columns[name] for name in names]
    if not columns:
        return np.zeros(0, bool)
    values = usual_scores(table, names)
    higher = np.array([table.higher_is_better[name] for name in names])
    ranks = _centred_ranks(pd.DataFrame(values)) * np.where(higher, 1, -1)
    clear, n_rows = _clear_correlation(ranks), np.isfinite(ranks).sum(axis=0)
    # A cost runs against the scores by its nature, and so is no evidence about them.
    is_score = np.array([column.role in SCORE_ROLES for column in columns])
    is_assumed = np.array([column.direction_assumed for column in columns])
    unsure = is_assumed | [c.evidence in (Evidence.WORD, Evidence.VALUES) for c in columns]
    with_others, settled = _agreement(ranks, is_score), is_score & ~unsure
    if settled.sum() <= is_score.sum() / _CROWD:  # Among so many, a name may be known by chance.
        settled = is_score & higher & (with_others > -clear) & _are_best_when_high(table, values)
    if settled.any():
        units = {columns[at].unit for at in np.flatnonzero(settled)} - {""}
        has_their_unit = np.array([column.unit in units for column in columns])
        is_alike = _are_alike(values, settled, has_their_unit)
        # Tasks that rise together point one way. Another metric need not: risk rises with return.
        evidence = {column.evidence for column in columns}
        are_tasks = Evidence.BENCHMARK in evidence or Evidence.METRIC not in evidence
        are_tasks |= (is_alike & (n_rows >= _MANY)).sum() > 1.5 * _MANY
        eligible = is_score & ((is_alike & are_tasks) | ~is_assumed)
        for _ in range(2):  # Those that rank the models as the settled ones do are settled too.
            settled |= eligible & (n_rows >= _MIN_ROWS) & (_agreement(ranks, settled) >= clear)
        if settled.sum() >= max(_MANY, is_score.sum() / 2):
            # In a large family of like scores, one more need only lean their way.
            # A few rows are too little to show that where another does not, or it has another unit.
            fits = _agreement(ranks, settled) >= 0
            is_shown = (n_rows >= _MIN_ROWS) | (has_their_unit & fits[is_assumed].all())
            settled |= eligible & fits & is_shown
        unsure &= ~settled
    # A metric's name is doubted too, if its column runs strongly against most others.
    is_odd = is_score & (n_rows > _MIN_ROWS) & (with_others <= _STRONGLY_AGAINST)
    if is_score.sum() - is_odd.sum() > is_odd.sum():
        unsure |= is_odd & [column.evidence is Evidence.METRIC for column in columns]
    return np.asarray(unsure)


def _are_best_when_high(table: BenchmarkTable, values: Floats) -> Mask:
    """Mark the columns of `values` in which more than their names shows that higher is better.

    They rise with a column of ranks, or with one that the models are listed by, from the top down.
    Or all are shares of successes: read as errors, most models would get 95% of some task wrong.
    """
    top, middles = np.fmax.reduce(values, axis=None), medians(values)
    shares = middles[np.isfinite(values).sum(axis=0) >= _MANY] / (1 if top <= 1 else 100)
    if top <= 100 and shares.max(initial=0) >= _NEAR_CEILING and np.median(shares) > 0.5:
        return np.ones(values.shape[1], bool)
    names = [
        name for name, column in table.columns.items() if column.role in (*SCORE_ROLES, "rank")
    ]
    guides = usual_scores(table, names)
    is_rank = np.array([table.columns[name].role == "rank" for name in names], bool)
    above, below = guides[:-1], guides[1:]
    is_sorted = ((below < above).sum(axis=0) > _MANY) & ~(below > above).any(axis=0)
    is_sorted &= np.array([table.higher_is_better[name] for name in names], bool)
    guides = np.hstack([-guides[:, is_rank], guides[:, is_sorted]])
    ranks = _centred_ranks(pd.DataFrame(np.hstack([values, guides])))
    rises = _agreement(ranks, np.arange(ranks.shape[1]) >= values.shape[1]) >= 0.5
    return np.asarray(rises[: values.shape[1]])


def _are_alike(values: Floats, anchors: Mask, has_their_unit: Mask) -> Mask:
    """Mark the columns on the scale of the `anchors`. A setting's few or round values are not."""
    is_alike = _is_on_their_scale(values, anchors)
    n_distinct = 1 + (np.diff(np.sort(values / 2, axis=0), axis=0) > 0).sum(axis=0)
    positive = np.where(np.abs(values) > 1e-300, np.abs(values), 1.0)
    leading = positive / 10 ** np.floor(np.log10(positive))
    is_grid = (np.isclose(leading, leading.round()) | (np.log2(positive) % 1 == 0)).all(axis=0)
    varies = (4 * n_distinct > np.median(n_distinct[anchors])) | (n_distinct > _MANY)
    return np.asarray((is_alike | has_their_unit) & varies & (~is_grid | is_grid[anchors].any()))
