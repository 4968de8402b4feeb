"""Headers that name both a model and a metric, as "BM3D PSNR", "epe_lk" and "time_simd_ms" do."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import combinations

import pandas as pd

from .vocabulary import Evidence, mentions, model_likeness, read_hint, read_metric, words_of

_WORD = re.compile(r"(?:[^\s_/().\[\]]|\.(?![^\W\d]))+")
_ENDING = re.compile(r"(.{1,100})[ _./]\(?([^\W\d_]+)\)?")
_MAX_WORDS = 8
_MAX_TRIED = 5
_SAMPLE_ROWS = 200
_Patterns = dict[tuple[str, str], dict[str, str]]
"""For the text before and after a run of words, each such run with its header."""


def models_in_headers(numbers: pd.DataFrame) -> dict[str, tuple[str, str]]:
    """The model and the metric of those headers of `numbers` that have both, if that explains most of them.

    The models are the words in which the headers of one metric differ.

    >>> models_in_headers(pd.DataFrame(columns=["n", "heap (ms)", "comb (ms)", "speedup"]))
    {'heap (ms)': ('heap', 'ms'), 'comb (ms)': ('comb', 'ms')}
    >>> models_in_headers(pd.DataFrame(columns=["train_loss", "val_loss"]))
    {}
    """
    headers = numbers.columns.tolist()
    patterns: _Patterns = defaultdict(dict)
    for header in headers:
        for before, model, after in _cuts(header):
            patterns[before, after][model] = header
    shared = sorted(
        (pattern for pattern, own in patterns.items() if len(own) > 1),
        key=lambda pattern: (not mentions(_metric(pattern), "statistic"), len("".join(pattern))),
    )
    # Each set of models counts once for every header that it explains.
    found = Counter(
        (frozenset(models), bool(pattern[0]))
        for pattern in shared
        if _is_measured(_metric(pattern)) and len(models := _models_among(patterns[pattern])) > 1
        for _ in models
    )
    splits = [
        _split({p: patterns[p] for p in shared if bool(p[0]) == is_after_metric}, models)
        for (models, is_after_metric), _ in found.most_common(_MAX_TRIED)
    ]
    split = max(splits, key=_merit, default={})
    if not split:
        return {}
    # A column that is left over could be one more model, unless its header or its whole numbers say no.
    has_decimals = (numbers.iloc[:_SAMPLE_ROWS] % 1 > 0).any()
    is_alike = has_decimals | (not has_decimals[list(split)].any())
    rest = [h for h in headers if h not in split and is_alike[h] and not is_about_rows(h)]
    most = len({model for model, _ in split.values()})
    has_two_metrics = len(split) >= 2 * most
    is_explained = not rest or len(rest) < (len(split) if has_two_metrics else len(split) - most)
    return {header: split[header] for header in headers if header in split and is_explained}


def shared_endings(headers: Collection[str]) -> list[str]:
    """The last words of the `headers`, if each of several names comes with each of them.

    >>> shared_endings(["raft_J", "raft_F", "flow_J", "flow_F"]), shared_endings(["a_S", "a_L", "b_S"])
    (['J', 'F'], [])
    """
    parts = [found.groups() for header in headers if (found := _ENDING.fullmatch(header))]
    names, endings = {name for name, _ in parts}, list(dict.fromkeys(ending for _, ending in parts))
    is_full = len(names) * len(endings) == len(parts) == len(headers)
    return endings if is_full and min(len(names), len(endings)) > 1 else []


def _merit(split: dict[str, tuple[str, str]]) -> tuple[float, ...]:
    """Of splits that explain as many headers, take known models, and then the one with fewest."""
    models = list(dict.fromkeys(model for model, _ in split.values()))
    likeness = model_likeness(models)
    return len(split), likeness, -len(models) * (likeness > 0)


def _split(patterns: _Patterns, models: Collection[str]) -> dict[str, tuple[str, str]]:
    """The model and the metric of the headers in those `patterns` that most of the `models` fill."""
    split: dict[str, tuple[str, str]] = {}
    for pattern, headers in patterns.items():
        own = {header: model for model, header in headers.items() if model in models}
        if (
            len(own) > max(1, len(models) / 2)
            and read_hint(metric := _metric(pattern)).role != "spread"
        ):
            split = {header: (model, metric) for header, model in own.items()} | split
    # What has fewer than half of the metrics is a quantity that only shares a word with them.
    counts = Counter(model for model, _ in split.values())
    fullest = max(counts.values(), default=0)
    return {h: own for h, own in split.items() if 2 * counts[own[0]] >= fullest}


def is_about_rows(header: str) -> bool:
    """Whether `header` names a quantity, such as a size or a speed-up, and so no model."""
    hint = read_hint(header)
    is_quantity = mentions(header, "fact") or hint.role != "benchmark" or hint.higher is not None
    return is_quantity and model_likeness([header]) <= 0


def _cuts(header: str) -> Iterator[tuple[str, str, str]]:
    """Each way to take a run of words out of `header`: what stands before it, the run, and the rest."""
    words = list(_WORD.finditer(header))
    for first, stop in combinations(range(len(words) + 1 if len(words) <= _MAX_WORDS else 0), 2):
        start, end = words[first].start(), words[stop - 1].end()
        if stop - first < len(words) and not re.search(r"[(\[)\]]", header[start:end]):
            yield header[:start], header[start:end], header[end:]


def _metric(pattern: tuple[str, str]) -> str:
    """What is left of a header without its model."""
    words = " ".join(filter(None, (part.strip(" _/.") for part in pattern)))
    return re.sub(r" ?[(\[] ?[)\]]|^[(\[]([^(\[]*)[)\]]$", r"\1", words)


def _is_measured(metric: str) -> bool:
    hint = read_metric(metric)
    return hint.higher is not None and hint.role in ("benchmark", "average", "cost", "size")


def _models_among(runs: Collection[str]) -> list[str]:
    """Those `runs` of words that are no quantity or split, nor a statistic of another of them."""
    subjects = {
        run: " ".join(w for w in words_of(run).split() if not mentions(w, "statistic"))
        for run in runs
    }
    counts = Counter(subjects.values())
    return [
        run
        for run, subject in subjects.items()
        if any(map(str.isalpha, subject)) and (counts[subject] == 1 or subject == words_of(run))
        if (hint := read_hint(subject)).evidence <= Evidence.WORD
        and hint.role not in ("spread", "difference", "average")
        if not mentions(run, "qualifier") and run.strip("$") != "p"  # That is a p-value.
    ]
