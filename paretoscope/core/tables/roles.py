"""Which numeric columns are benchmarks and which way each points, by their headers and their values."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import takewhile

import numpy as np
import pandas as pd

from paretoscope.core.notes import Notes
from paretoscope.core.phrases import named, quoted

from .agreement import follow_average, revise_by_peers, weigh_unknown
from .scales import SCORE_ROLES, are_round, largest, medians, sample_rows, usual_rows
from .syntax import FAMILY, MIXED, SPELLINGS
from .table import BenchmarkTable, Column
from .vocabulary import (
    Evidence,
    Hint,
    announces,
    mentions,
    names_only_a_quantity,
    read_hint,
    read_metric,
    subject_words,
    words_of,
)

_REASONS = {
    "benchmark": "a score",
    "rank": "a rank",
    "average": "an average or total",
    "count": "a count",
    "spread": "a measure of spread",
    "size": "a size",
    "cost": "a cost or speed",
    "date": "a date",
    "difference": "a difference or a p-value",
    "mirror": "the mirror of a score",
    "training": "a score on the training data, or before training",
    "constant": "the same for every model",
    "other": "a setting or an index",
    "unknown": "an unknown quantity unlike the scores",
}
_MAY_BE_MEASURED = ("size", "count", "difference", "other")
_UNITS = {"%": "percent", "ms": "milliseconds", "s": "seconds", "min": "minutes", "h": "hours"}
# In fewer rows, a pattern in the values is as likely to be chance.
_MIN_ROWS = 5


def judge_header(
    header: str, symbol: str = "", context: str = "", *, is_task: bool = False
) -> Hint:
    """Judge a column by its `header`, the `symbol` that its cells carry, and its `context`.

    The context is a metric, a unit or an arrow that the file gives apart from the header.
    `is_task` says that the header is known to be a task's name, as in a long table.

    >>> judge_header("Speed", "", "ms").higher, judge_header("CLEVR Distance").higher
    (False, True)
    """
    if header.partition("?")[0].count(" ") > 2:  # The words of a question name no metric.
        header = header.rpartition("?")[2]
    symbol = symbol or SPELLINGS.get(context.strip("()[] ").lower(), "")
    sign = "%" if symbol == MIXED else "s" if FAMILY.get(symbol) == "time" else symbol
    own = read_hint(f"{header} ({sign[0] if sign[0] in '$€£¥' else sign})" if sign else header)
    if FAMILY.get(symbol) == "magnitude" and own.role == "benchmark" and own.higher is None:
        own = Hint("size", False, symbol, Evidence.UNIT)
    if own.role in SCORE_ROLES and own.evidence <= Evidence.WORD and mentions(header, "benchmark"):
        # A word that points the other way, as in "MMLU risk", leaves the name less than firm.
        evidence = Evidence.WORD if own.higher is False else Evidence.BENCHMARK
        own = replace(own, higher=True, cue="", evidence=evidence)
    given = read_metric(context) if context else own
    is_arrow = given.role == "benchmark" and not any(map(str.isalpha, context))
    # A task's name may hold any word, as "rank_passages" does: the metric says what it is.
    may_be_task = (
        is_task or own.role == "benchmark" or not (own.is_firm or names_only_a_quantity(header))
    )
    if (
        context
        and may_be_task
        and not is_arrow
        and given.evidence > Evidence.WORD
        and own.evidence != Evidence.UNIT
    ):
        role = given.role if given.role in ("cost", "size", "rank") else "benchmark"
        is_summary = own.role == "average" or (
            own.role == "spread" and own.is_firm and names_only_a_quantity(header)
        )
        role = own.role if role == "benchmark" and is_summary else role
        own = replace(
            own, role=role, is_firm=True, unit=given.unit or own.unit * (own.role == role)
        )
    is_open = own.role in (*SCORE_ROLES, given.role) or given.evidence > Evidence.METRIC
    if context and is_open and given.evidence >= own.evidence != Evidence.STATED:
        own = replace(own, higher=given.higher, cue=given.cue, evidence=given.evidence)
    return replace(own, unit=_UNITS.get(symbol, symbol)) if symbol else own


def assign_roles(
    scores: pd.DataFrame, hints: Mapping[str, Hint], metrics: Mapping[str, str], *, has_names: bool
) -> BenchmarkTable:
    """Weigh the `hints` about the columns of `scores` against their values, and choose the benchmarks."""
    hints, sample = dict(hints), sample_rows(scores)
    hints |= dict.fromkeys(_settings(sample, hints, has_names=has_names), Hint("other"))
    judged = [name for name, hint in hints.items() if hint.role == "benchmark"] or list(hints)
    higher = np.array([hints[name].higher is not False for name in judged])
    is_open = np.array(
        [hints[n].evidence <= Evidence.WORD or mentions(n, "images") for n in judged]
    )
    is_usual = usual_rows(sample[judged].to_numpy(float), higher, is_open)
    odd, sample = sample[~is_usual], sample[is_usual]
    in_doubt = _revise_by_values(sample, odd, hints)
    in_doubt |= revise_by_peers(sample, hints)
    follow_average(sample, hints)
    in_doubt |= weigh_unknown(sample, hints, metrics)

    reasons = {name: _REASONS[hint.role] for name, hint in hints.items()}
    uneven = (n for n, h in hints.items() if h.role == "constant" and scores[n].nunique() > 1)
    reasons |= dict.fromkeys(uneven, "the same for nearly every model")
    chosen = _choose_benchmarks(
        sample, scores.count() if len(scores) > 1000 else sample.count(), hints, reasons
    )
    in_doubt |= _may_be_missed(scores, hints, chosen, reasons)
    # A cost that counts beside a score rules out the models that lack it.
    costs = {name for name in chosen if hints[name].role == "cost"}
    in_doubt |= {name for name in costs if costs != chosen and scores[name].isna().any()}
    columns = {
        name: Column(
            role=hint.role,
            reason=reasons[name],
            direction_reason=_GROUNDS.get(
                hint.evidence, quoted(hint.cue) if hint.cue else "a well-known benchmark"
            ),
            direction_assumed=hint.evidence is Evidence.NONE,
            unit=hint.unit,
            unit_stated=bool(hint.unit),
            evidence=hint.evidence,
            role_in_doubt=name in in_doubt,
        )
        for name, hint in hints.items()
    }
    directions = {name: hint.higher is not False for name, hint in hints.items()}
    return BenchmarkTable(
        scores, directions, [name for name in hints if name in chosen], columns=columns
    )


_MAX_ERROR_RATE = 30
_TRAINING = re.compile(r"\b(?:(train(?:ing)?|tune|tuning|in sample)|baseline|initial)\b")
_ENDS = {"lo": "hi", "low": "high", "lower": "upper", "min": "max"}
_LOW_END = re.compile(r"\b(min\b|(?:lo|low|lower)$)")
_HELD_OUT = ("test", "testing", "val", "valid", "validation", "dev", "eval", "cv", "oos")
_LOGGED = ("eval/", "val/", "valid/", "validation/", "test/", "train/", "metrics/", "metrics.")


def _revise_by_values(sample: pd.DataFrame, odd: pd.DataFrame, hints: dict[str, Hint]) -> set[str]:
    """Change the `hints` that a column's own values speak against. Return the columns left in doubt."""
    names, values = list(hints), sample.to_numpy(float)
    counts, tops, middles = np.isfinite(values).sum(axis=0), largest(values, 1), medians(values)
    is_whole = ~(values % 1 > 0).any(axis=0)
    signs = [-1 if hint.higher is False else 1 for hint in hints.values()]
    is_outdone = (odd.to_numpy(float) * signs > tops * signs).any(axis=0)
    is_constant = (tops == np.fmin.reduce(values)) & (counts >= _MIN_ROWS) & ~is_outdone
    firm = {n for n, h in hints.items() if h.role == "benchmark" and h.evidence > Evidence.WORD}
    has_rates = any(
        name in firm and not is_whole[at] and tops[at] <= 100 for at, name in enumerate(names)
    )
    is_sweep = bool(firm) and all(name.lower().startswith(_LOGGED) for name in firm)
    in_doubt = set()
    for at, (name, hint) in enumerate(hints.items()):
        role, is_unnamed = hint.role, hint.evidence is Evidence.NONE
        if role in ("count", "date") and not hint.is_firm and not is_whole[at] and tops[at] <= 100:
            # "Date understanding" and "object count" are tasks.
            hints[name] = Hint("benchmark")
            continue
        if role != "benchmark":
            continue
        if is_constant[at]:
            role = "constant"
        elif name == "column 1" and is_whole[at] and sample[name].is_unique:
            role = "other"  # pandas writes its index under an empty header.
        elif is_unnamed and is_sweep and "/" not in name:
            role = "other"
            in_doubt.add(name)
        elif has_rates and is_whole[at] and _is_a_tally(name, hint, sample[name]):
            role = "count"
            in_doubt.add(name)
        if role != hint.role:
            hints[name] = replace(hint, role=role)
        is_low = middles[at] * (100 if tops[at] <= 1 else 1) <= _MAX_ERROR_RATE
        if hint.evidence is Evidence.BENCHMARK and is_low and mentions(name, "images"):
            hints[name] = Hint(role)  # A "CIFAR-10" of about 5 is likely an error rate.

    # Beside "mean" and "std", a "min" or an "error" says how that mean scatters, and the mean is the score.
    plain = {words_of(name): name for name in names}
    scatter = [plain[word] for word in ("min", "max", "error") if word in plain]
    if "error" in plain and "score" in plain and hints[plain["score"]].evidence is Evidence.UNIT:
        hints[plain["error"]] = Hint("spread")
    elif scatter and "mean" in plain and plain.keys() & {"std", "stddev", "stdev", "sd"}:
        hints |= dict.fromkeys(scatter, Hint("spread"))
        if hints[plain["mean"]].role == "average" and firm <= set(scatter):
            hints[plain["mean"]] = replace(hints[plain["mean"]], role="benchmark")
    # Beside the same score on held-out data, one on the training data rewards overfitting.
    for words, name in plain.items():
        if hints[name].role in SCORE_ROLES and (found := _TRAINING.search(words)):
            splits = _HELD_OUT if found[1] else ("final",)
            if any(_TRAINING.sub(split, words, count=1) in plain for split in splits):
                hints[name] = replace(hints[name], role="training")
        # Both ends of an interval stand beside their score.
        if end := _LOW_END.search(words):
            other, *centres = (
                " ".join(_LOW_END.sub(word, words, count=1).split())
                for word in (_ENDS[end[1]], "", "mean", "avg", "average", "median")
            )
            if other in plain and centres[0] and plain.keys() & centres:
                hints |= dict.fromkeys((name, plain[other]), Hint("spread"))
    hints |= {name: replace(hints[name], role="benchmark") for name in _own_means(sample, hints)}
    hints |= {name: replace(hints[name], role="average") for name in _unnamed_mean(sample, hints)}
    # Two scores that add up to a constant are a trade-off, so only an error can mirror a score.
    scores = [
        (at, h.higher is False) for at, h in enumerate(hints.values()) if h.role == "benchmark"
    ]
    rising = values[:, [at for at, is_lower in scores if not is_lower]] / 2
    for at in (at for at, is_lower in scores if is_lower and rising.size):
        sums = rising + values[:, [at]] / 2
        for close in (np.abs(sums - whole) <= 0.0011 * whole for whole in (50, 0.5)):
            if ((close | np.isnan(sums)).all(axis=0) & (close.sum(axis=0) > 1)).any():
                hints[names[at]] = replace(hints[names[at]], role="mirror")
    return in_doubt


def _settings(sample: pd.DataFrame, hints: Mapping[str, Hint], *, has_names: bool) -> set[str]:
    """The unknown columns of round numbers that were likely varied, and not measured.

    They count up or take a few values in turn. Their header must be like a setting's, as "k" is,
    unless the rows have no names and the columns stand before the first metric.
    """

    def is_unknown(name: str) -> bool:
        return hints[name].evidence <= Evidence.WORD or hints[name].role in ("size", "rank")

    leading = list(takewhile(is_unknown, hints))
    known = [hint.role for hint in hints.values()][len(leading) :]
    # Before costs alone, several such columns are more likely the scores.
    if has_names or not known or len(sample) < 4 or (known[0] not in SCORE_ROLES and leading[1:]):
        leading = []
    unnamed = [n for n, hint in hints.items() if hint.role == "benchmark" and not hint.evidence]
    if len(unnamed) == len(hints) or (len(sample) < 4 and len(unnamed) > 1):
        return set()
    is_sweep = any(mentions(name, "tuned") or hints[name].role == "other" for name in leading)
    return {
        name
        for name in unnamed
        if (name in leading or mentions(name, "setting")) and are_round(values := sample[name])
        if is_sweep or values.is_monotonic_increasing or values.duplicated().sum() > 1
    }


def _own_means(sample: pd.DataFrame, hints: Mapping[str, Hint]) -> list[str]:
    """The columns called means that sum up no others, and so are scores."""

    def is_summary(name: str) -> bool:
        """Whether it is near the mean or the sum of the columns that may have its metric."""
        own, cue = sample[name], hints[name].cue
        parts = sample[[n for n in scores if hints[n].cue in ("", cue) or cue in ("", "score")]]
        fits = np.isclose(own, parts.mean(axis=1), rtol=0.3)
        fits |= np.isclose(own, parts.sum(axis=1), rtol=0.01)
        return parts.shape[1] > 1 and 2 * fits.sum() >= own.count()

    means = [name for name, hint in hints.items() if hint.role == "average"]
    scores = [name for name, hint in hints.items() if hint.role == "benchmark"] if means else []
    # Several such as "CIFAR mean" are scores in any case, unless other columns break their subject down.
    subjects = Counter(word for name in scores for word in subject_words(name))
    apart = [name for name in means if any(subjects[word] < 2 for word in subject_words(name))]
    told = [name for name in means if name in apart or hints[name].cue not in ("", "score")]
    return [name for name in told if (name in apart and len(apart) > 1) or not is_summary(name)]


def _unnamed_mean(sample: pd.DataFrame, hints: Mapping[str, Hint]) -> list[str]:
    """The first or the last score, if it is the mean of three or more others, whatever its name."""
    scores = sample[[name for name, hint in hints.items() if hint.role == "benchmark"]]
    if len(scores) < 2 or len(scores.columns) < 4:
        return []
    values = scores.to_numpy(float)
    with np.errstate(all="ignore"):
        gaps = np.abs(values - values.mean(axis=1, keepdims=True))
    # A column that is only called "Score" is likelier to be one, and may have been rounded.
    slack = [0.1 if announces(name, "value") else 0.01 for name in scores.columns]
    fits = gaps < gaps.max(axis=1, keepdims=True) * slack
    return [scores.columns[at] for at in (0, -1) if fits[:, at].mean() >= 0.75]


def _is_a_tally(name: str, hint: Hint, column: pd.Series) -> bool:
    """Whether whole numbers count events, as "syntax_errors" does, and are often 0 or over 100."""
    is_vague = hint.evidence is Evidence.NONE or hint.higher is False
    is_plural = re.search(r"[^s]s(?:[_ ]|$)", name) is not None
    return (
        is_vague
        and is_plural
        and name.islower()
        and ((column <= 1).mean() > 0.1 or column.max() > 100)
    )


# Choose the benchmarks, and put the guesses into sentences.

_SPARSE = "mostly empty"
_FEW_BENCHMARKS = 5
_FEW_COSTS = 12
_GROUNDS = {Evidence.NONE: "assumed", Evidence.VALUES: "it then agrees with the other scores"}


def _choose_benchmarks(
    sample: pd.DataFrame, counts: pd.Series, hints: Mapping[str, Hint], reasons: dict[str, str]
) -> set[str]:
    """Choose the default benchmarks, and update `reasons` where the role does not explain it."""
    chosen: list[str] = []
    filled = counts.to_dict()

    def well_filled(*roles: str) -> list[str]:
        """Columns of these roles that are half as full as the fullest of them and of those chosen."""
        names = [name for name, hint in hints.items() if hint.role in roles]
        fullest = max((filled[name] for name in [*names, *chosen]), default=0)
        sparse = {name for name in names if 2 * filled[name] < fullest or not filled[name]}
        reasons.update(dict.fromkeys(sparse, _SPARSE))
        return [name for name in names if name not in sparse]

    def add(names: list[str], because: str) -> None:
        chosen.extend(names)
        reasons.update({name: f"{reasons[name]}, but {because}" for name in names})

    chosen += well_filled("benchmark")
    averages = well_filled("average")
    if not chosen or (len(chosen) == 1 and len(averages) > 1):
        add(averages, "there are too few other scores")
    if not chosen:
        add(well_filled("constant") or well_filled("rank"), "no other score was read")
    if len(chosen) < 2 or _rank_alike(sample[chosen], hints):
        because = "the scores alone leave no trade-off" if chosen else "no other score was read"
        costs = well_filled("cost")
        # To compare on a cost that the leader lacks would rule the leader out.
        if chosen and sample[chosen[0]].count():
            first = sample[chosen[0]] * (-1 if hints[chosen[0]].higher is False else 1)
            lacked = [name for name in costs if sample[name][first == first.max()].isna().all()]
            reasons.update(dict.fromkeys(lacked, "a cost or speed that the best model lacks"))
            costs = [name for name in costs if name not in lacked]
        # Speeds that are many, or stand beside no score, are likely those of several workloads.
        are_workloads = not chosen or len(costs) > _FEW_COSTS
        repeated = [] if are_workloads else _repeated_speeds(sample[costs], hints)
        reasons.update(dict.fromkeys(repeated, "it ranks the models as another time or speed does"))
        add([name for name in costs if name not in repeated], because)
    if not chosen:
        add(well_filled(*_REASONS), "no other score was read")
    return set(chosen or hints)


def _rank_alike(scores: pd.DataFrame, hints: Mapping[str, Hint]) -> bool:
    """Whether two or more models have all the `scores`, and no two of them trade one for another."""
    signs = [-1 if hints[name].higher is False else 1 for name in scores.columns]
    values = scores.dropna().to_numpy() * signs
    values = values[np.lexsort(values.T)]
    return len(values) > 1 and bool((values[1:] >= values[:-1]).all())


def _repeated_speeds(costs: pd.DataFrame, hints: Mapping[str, Hint]) -> list[str]:
    """The speeds and speed-ups that rank the models as a time does, or as an earlier speed."""
    speeds = [name for name in costs.columns if hints[name].higher]
    times = [n for n in costs.columns if n not in speeds and mentions(hints[n].unit, "time")]
    return [
        name
        for at, name in enumerate(speeds)
        if any(
            costs[other].nunique() > 2
            and costs[other].count() >= costs[name].count()
            and _rank_alike(costs[[name, other]], hints)
            for other in [*times, *speeds[:at]]
        )
    ]


def _may_be_missed(
    scores: pd.DataFrame, hints: Mapping[str, Hint], chosen: set[str], reasons: Mapping[str, str]
) -> set[str]:
    """The columns that were left out and may be what she compares on. Nobody sets a value to 14.8141."""
    sparse = {name for name in hints if reasons[name] == _SPARSE and scores[name].count() > 1}
    is_few = len(chosen) < _FEW_BENCHMARKS
    own = [hints[name] for name in chosen if hints[name].role in SCORE_ROLES]
    # With no known score, a length, a size or a number of steps may be what was measured.
    is_open = is_few and not any(hint.evidence for hint in own)
    return (sparse if is_few or len(sparse) > len(chosen) else set()) | {
        name
        for name, hint in hints.items()
        if name not in chosen and hint.role in _MAY_BE_MEASURED
        if not hint.is_firm or (hint.role == "size" and not own)
        if is_open or (hint.role == "other" and not are_round(scores[name].iloc[:100]))
        if 2 * scores[name].iloc[:100].nunique() > min(len(scores), 100)
        if name != scores.columns[0] or not scores[name].is_monotonic_increasing
    }


def column_notes(table: BenchmarkTable, text_columns: Collection[str]) -> Notes:
    """Say which way each benchmark points and on what ground, and which columns were left out."""
    chosen = set(table.benchmarks)
    groups: dict[str, list[str]] = {}
    reasons: dict[bool, dict[str, list[str]]] = {True: {}, False: {}}
    for name, column in table.columns.items():
        if is_chosen := name in chosen:
            way = "Higher" if table.higher_is_better[name] else "Lower"
            ground = "the values" if column.evidence is Evidence.VALUES else "the name"
            said = f"{way} is better in {{}}, going by {ground}."
            said = (
                "Higher is assumed to be better in {}: no header says."
                if column.direction_assumed
                else said
            )
            groups.setdefault(said, []).append(name)
        if not is_chosen or column.role != "benchmark":
            reasons[is_chosen].setdefault(column.reason, []).append(name)
    if words := list(filter(None, text_columns)):
        reasons[False]["not numbers"] = words
    notes = Notes()
    for said, names in sorted(groups.items()):
        notes.add("direction", said.format(named(names)), names)
    for is_chosen, opening in (
        (True, "Counted as a benchmark"),
        (False, "Not counted as benchmarks"),
    ):
        if parts := [
            f"{named(names, limit=3)} ({why})" for why, names in reasons[is_chosen].items()
        ]:
            notes.add("roles", f"{opening}: {'; '.join(parts)}.")
    return notes


def without_minus_one(numbers: pd.DataFrame, notes: Notes) -> pd.DataFrame:
    """Read −1 as missing where it is the only negative value, of a metric that cannot be negative."""
    marked = []
    for name in numbers.columns[(numbers.to_numpy() == -1).any(axis=0)]:
        rest = numbers[name][numbers[name] != -1].dropna()
        # Among small whole numbers, such as −1, 0, 1 and 2, it is a value like the others.
        is_small_scale = rest.min() <= 1 and rest.max() <= 10 and not (rest % 1).any()
        if rest.min() >= 0 and not is_small_scale and not mentions(name, "signed"):
            marked.append(name)
    if not marked:
        return numbers
    said = f"−1 was read as “unknown” in {named(marked)}, where nothing else is negative."
    notes.add("minus-one", said, marked)
    return numbers.replace({name: {-1.0: float("nan")} for name in marked})
