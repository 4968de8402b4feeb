"""Correct by the numbers what a mere word in a header suggested.

A task may be called anything: "Memory KV" is no cost, and "maternal_health_risk" is no risk. Such a
column gives itself away by looking like the other scores and rising with them.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats

from .agreement import agreement, centred_ranks, clear_correlation, sample_rows
from .evidence import Judgement
from .known_benchmarks import OFTEN_AS_ERROR
from .vocabulary import Evidence, ends_in_a_cost, words_of

_ROLES_FROM_A_WORD = ("cost", "size", "count", "date", "rank", "difference", "other", "spread")
# Among this many scores, one more column that looks like them is hardly anything else.
_MANY_SCORES = 12
_VERY_MANY_SCORES = 40
_MIN_ROWS_TO_SETTLE = 10
_SLACK = 0.25
_MAX_ERROR_RATE = 30
_LOGGED_METRIC = re.compile(r"(?i)(eval|val|valid|validation|test|train|metrics)[/.]")


def with_evidence_of_values(
    scores: pd.DataFrame, judged: Mapping[str, Judgement]
) -> dict[str, Judgement]:
    """Revise the `judged` columns of `scores` where their values speak against their headers."""
    sample = sample_rows(scores)
    revised = {name: _unless_error_rate(name, sample, column) for name, column in judged.items()}
    revised |= _settings(revised)
    suspects = [name for name, column in revised.items() if _rests_on_a_word(column)]
    others = [n for n, c in revised.items() if c.role == "benchmark" and not _rests_on_a_word(c)]
    higher = 2 * sum(revised[name].higher for name in others) >= len(others)
    peers = [name for name in others if revised[name].higher == higher]
    if len(peers) >= _VERY_MANY_SCORES:  # Among so many tasks, even "runtime" may name one.
        suspects += [name for name, column in revised.items() if _is_long_measure(name, column)]
    if not suspects or not peers:
        return revised
    sample = sample[[*suspects, *peers]]
    values = sample.to_numpy(dtype=float)
    is_peer = np.arange(values.shape[1]) >= len(suspects)
    if not np.isfinite(values[:, is_peer]).any():
        return revised
    ranks = centred_ranks(sample)
    correlation, clear = agreement(ranks, is_peer), clear_correlation(ranks)
    scale = _Scale(values[:, is_peer])
    for at, name in enumerate(suspects):
        own = values[np.isfinite(values[:, at]), at]
        if len(own) and scale.admits(own):
            trend = int(correlation[at] >= clear[at]) - int(correlation[at] <= -clear[at])
            revised[name] = _revised(
                name, revised[name], higher, trend, scale.is_near(own), len(peers), len(own)
            )
    return revised


def _revised(
    name: str, column: Judgement, higher: bool, trend: int, is_near: bool, peers: int, rows: int
) -> Judgement:
    """Judge again a column on the scale of its `peers`, in which `higher` is or is not better.

    `trend` is 1 if it rises with them, −1 if it falls, and 0 if it does neither clearly.
    """
    is_crowd = peers >= _VERY_MANY_SCORES
    is_alike = is_near and (trend > 0 or (is_crowd and trend == 0))
    if column.is_bare or not is_alike:
        could_be_score = is_alike if column.is_bare else trend > 0 or (is_near and trend == 0)
        is_open = column.role != "benchmark" and (could_be_score or is_crowd)
        return replace(column, role_in_doubt=column.role_in_doubt or is_open)
    if column.role == "benchmark" and column.higher == higher:
        return column
    # Larger models are both better and slower, so "decode time" rises with the scores too.
    is_settled = rows >= _MIN_ROWS_TO_SETTLE and (
        is_crowd or (peers >= _MANY_SCORES and not ends_in_a_cost(name))
    )
    return replace(
        column,
        role="benchmark",
        role_evidence=Evidence.VALUES,
        higher=higher,
        evidence=Evidence.VALUES,
        reason="its values are like the other scores",
        role_in_doubt=not is_settled,
    )


class _Scale:
    """The range in which a table's scores lie."""

    def __init__(self, scores: Floats) -> None:
        present = scores[np.isfinite(scores)]
        low, high = np.quantile(present, [0.01, 0.99], method="nearest").tolist()
        slack = _SLACK * max(high - low, abs(high) / 2)
        filled = scores[:, np.isfinite(scores).any(axis=0)]
        medians = np.nanquantile(filled, 0.5, axis=0, method="nearest")
        self.typical = (float(medians.min()) - slack, float(medians.max()) + slack)
        self.bounds = (min(low, self.typical[0]) - slack, max(high, self.typical[1]) + slack)
        if low >= 0 and high <= 100:
            self.bounds = (0.0, 1.0 if high <= 1 else 100.0)
        self.has_decimals = bool((present != present.round()).mean() > 0.5)

    def admits(self, values: Floats) -> bool:
        """Whether nearly all `values` are within bounds, and are written as finely as the scores."""
        if (values == values.round()).all() and self.has_decimals:
            return False
        is_ranking = np.array_equal(np.sort(values), np.arange(1, len(values) + 1))
        inside = (values >= self.bounds[0]) & (values <= self.bounds[1])
        return bool(inside.mean() >= 0.9) and not is_ranking

    def is_near(self, values: Floats) -> bool:
        """Whether the median of `values` is about where those of the scores are."""
        return bool(
            self.typical[0] <= np.quantile(values, 0.5, method="nearest").item() <= self.typical[1]
        )


def _rests_on_a_word(column: Judgement) -> bool:
    if column.evidence is Evidence.STATED and column.role == "benchmark":
        return False
    if column.role == "benchmark":
        return column.evidence is Evidence.WORD and not column.higher
    is_stated_lower = column.evidence is Evidence.STATED and not column.higher
    is_word = column.role_evidence is Evidence.WORD and not is_stated_lower
    return column.role in _ROLES_FROM_A_WORD and is_word


def _is_long_measure(name: str, column: Judgement) -> bool:
    """Whether a word such as "runtime" gave the role, from the middle of a longer name."""
    is_measure = column.role in ("cost", "size") and column.role_evidence is Evidence.METRIC
    return is_measure and not column.is_bare and not ends_in_a_cost(name)


def _unless_error_rate(name: str, sample: pd.DataFrame, column: Judgement) -> Judgement:
    """A "CIFAR-10" of about 5 is likely an error rate, so its name is no firm evidence."""
    if column.evidence is not Evidence.BENCHMARK or not OFTEN_AS_ERROR.fullmatch(words_of(name)):
        return column
    values = sample[name].dropna()
    if values.empty or values.median() * (100 if values.max() <= 1 else 1) > _MAX_ERROR_RATE:
        return column
    return replace(column, evidence=Evidence.NONE, reason="assumed")


def _settings(judged: Mapping[str, Judgement]) -> dict[str, Judgement]:
    """The settings of a sweep: columns with no hint, where every metric is logged as "eval/…"."""
    scores = {name: column for name, column in judged.items() if column.role == "benchmark"}
    hinted = [name for name, column in scores.items() if column.evidence > Evidence.WORD]
    if not hinted or not all(_LOGGED_METRIC.match(name) for name in hinted):
        return {}
    return {
        name: replace(column, role="other", role_evidence=Evidence.VALUES, role_in_doubt=True)
        for name, column in scores.items()
        if column.evidence is Evidence.NONE and "/" not in name and not _LOGGED_METRIC.match(name)
    }
