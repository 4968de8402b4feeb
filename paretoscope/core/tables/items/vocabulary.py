"""What the headers and the labels of item results say."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Mask
from paretoscope.core.tables.columns import words_of

from .results import name_key

_AFFIX = "( ?(id|name|no|number|idx|index))?"
ITEM = re.compile(
    r"(item|task|question|example|instance|prompt|problem|sample|case|test( case)?|doc|instruction"
    rf"|query|input|image|benchmark|data ?set|subject){_AFFIX}|q?id|turn"
)
CLUSTER = re.compile(
    r"(cluster|group|passage|document|context|conversation|dialog(ue)?|article|paragraph|story"
    rf"|thread|session|speaker|patient|repo(sitory)?)s?{_AFFIX}"
)
SCORE = re.compile(r"(is )?(score|value|result|outcome|grade|passed|failed|wrong|incorrect)")
RESULT = re.compile(rf"{SCORE.pattern}|(is )?(correct|pass|solved|resolved|success)")
FILTER = re.compile(r"filter( name)?|scorer|metric( name)?")
FAULT = re.compile(r"(is )?(failed|fail|wrong|incorrect)")
BOOKKEEPING = re.compile(r"rank|seed|run|repeat|trial|epoch|index|idx|id|unnamed 0|column 1")

_SUMMARY_WORDS = (
    "avg|average|mean|median|total|sum|overall|std|stdev|stderr|accuracy|acc|rate|percent|pct"
)
_COST_WORDS = (
    "costs?|price|usd|dollars?|tokens?|latency|time|runtime|duration|seconds|secs?|ms|params"
    "|parameters|memory|throughput|calls"
)
# These complete a summary's name, as in "number correct" and "cost per item".
_MEASURES = (
    "scores?|correct|solved|resolved|passed|errors?|loss|count|min|max|sd|se|sem|size|length"
)
_QUALIFIERS = (
    "grand|final|macro|micro|weighted|all|n|num|number|of|per|in|out|s|b|gb|mb|eur|api|model|items?"
    "|questions?|tasks?|input|output|prompt|completion|reasoning|used|wall|elapsed|response"
    r"|inference|pass|win|success|solve|dev|standard|p\d\d"
)
SUMMARY_WORD = re.compile(rf"\b({_SUMMARY_WORDS}|{_COST_WORDS})\b")
COST_WORD = re.compile(rf"\b({_COST_WORDS})\b")
_KEY_WORD = f"({_SUMMARY_WORDS}|{_COST_WORDS}|{_MEASURES})"
SUMMARY = re.compile(rf"(({_QUALIFIERS}) )*{_KEY_WORD}( ({_KEY_WORD}|{_QUALIFIERS}))*|pass (at )?1")


def says(pattern: re.Pattern[str], label: str) -> bool:
    """Whether the words of `label` are those of `pattern` and no others."""
    return bool(pattern.fullmatch(words_of(label)))


def which_say(pattern: re.Pattern[str], labels: Sequence[str], *, whole: bool = True) -> Mask:
    """Mark the `labels` whose words are those of `pattern`, or unless `whole`, include them."""
    # Arrow rules out nearly all of many thousand labels, far faster than they are split into words.
    rough = pattern.pattern.replace(r"\b", "").replace(" ?", " ").replace(" ", r"[^\pL\pN]*")
    if whole:
        rough = rf"^[^\pL\pN]*({rough})[^\pL\pN]*$"
    found = pc.match_substring_regex(pa.array(labels, pa.string()), rough, ignore_case=True)
    marked: Mask = found.to_numpy(zero_copy_only=False).copy()
    test = pattern.fullmatch if whole else pattern.search
    for at in np.flatnonzero(marked).tolist():
        marked[at] = bool(test(words_of(labels[at])))
    return marked


def cluster_labels(labels: Sequence[str], wanted: str | None) -> list[str]:
    """Those of `labels` that are the `wanted` name, or without one, that announce clusters."""
    if wanted is not None:
        key = name_key(wanted)
        return [label for label in labels if name_key(label) == key]
    found = [labels[at] for at in np.flatnonzero(which_say(CLUSTER, labels)).tolist()]
    return sorted(found, key=lambda label: not words_of(label).startswith("cluster"))
