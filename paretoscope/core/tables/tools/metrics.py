"""The metrics that evaluation tools share: which is a task's main one, and its direction and unit."""

import re

import pandas as pd

from paretoscope.core.tables.columns import read_hint

# A fixed order, so that a task's column holds the same metric in every file.
_MAIN_METRICS = (
    *("acc", "accuracy", "exact_match", "em", "qem", "extractive_match", "prompt_level_strict_acc"),
    *("pass@1", "pass_at_1", "acc_norm", "mc2", "truthfulqa_mc2", "f1", "mcc", "bleu", "bleu_acc"),
    *("word_perplexity", "perplexity", "ppl", "mean"),
)
_DIRECTIONS = {
    True: re.compile(
        r"(\w+_)?(acc|exact_match|p?q?em|extractive_match)(_\w+)?|mc[12]|\w+_mc[12]|(maj|pass|avg)@.*"
        r"|\w*pass_at_\d+|math_verify|mcc|chrf\S*|main_score|v_measure|map|mrr|ap|\w+_average|pass|r2"
    ),
    False: re.compile(r"\w*perplexity|ppl|bits_per_byte|bpb|ter|wer|cer|brier_score"),
}
_LOSS = re.compile(
    r"loss|bits_per_byte|(?<![a-z])(bpb|r?msl?e|mae|(squared|absolute)_error)(?![a-z])"
)
_MAX_GRADE = 10
_OUT_OF_100 = re.compile(r"bleu(_max)?|chrf\S*|ter")


def preference(metric: str) -> tuple[int, str]:
    """A key that sorts a task's metrics with the main one first.

    >>> sorted(["perplexity", "acc_norm", "acc"], key=preference)
    ['acc', 'acc_norm', 'perplexity']
    """
    stem = _stem(metric)
    return _MAIN_METRICS.index(stem) if stem in _MAIN_METRICS else len(_MAIN_METRICS), metric


def direction_of(metric: str) -> bool | None:
    """Whether higher is better, going by the name of the `metric`, or None if that does not tell."""
    stem = _stem(metric)
    known = (higher for higher, names in _DIRECTIONS.items() if names.fullmatch(stem))
    return next(known, read_hint(stem).higher)


def unit_of(metric: str, values: pd.Series) -> str:
    """The unit of a score, from the name of its `metric` and the range of its `values`."""
    stem = _stem(metric)
    if "perplexity" in stem or stem == "ppl":
        return "perplexity"
    if loss := _LOSS.search(stem):
        return loss[0]
    if values.between(0, 1).all() and not _OUT_OF_100.fullmatch(stem):
        return "fraction"
    is_like_percent = values.max() > _MAX_GRADE or _OUT_OF_100.fullmatch(stem)
    is_percent = is_like_percent and values.between(0, 100).all()
    return "percent" if is_percent and direction_of(stem) is not None else ""


def _stem(metric: str) -> str:
    """The metric without what qualifies it, such as a filter."""
    return re.split("[,:]", metric, maxsplit=1)[0].strip().lower()
