"""Which numeric columns are benchmarks and which way each points, by their headers and their values."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import named, quoted

from .error_bars import without_spread
from .scales import check_scales, guess_units, scale_doubts
from .vocabulary import (
    KNOWN_BENCHMARK,
    OFTEN_AS_ERROR,
    Evidence,
    HeaderHint,
    ends_in_a_cost,
    names_measure,
    names_only_a_quantity,
    read_hint,
    subject_words,
    words_of,
)

# Weigh all that is written about a column, and say how firm its role and its direction are.

_ROLES_OF_A_CONTEXT = ("cost", "size", "rank")


@dataclass(frozen=True)
class Judgement:
    """A column's role and direction, each with its kind of evidence.

    `reason` words the evidence for the direction. `is_bare` says that the header names a quantity
    and nothing else, as "Memory" does and "Memory KV" does not. `role_in_doubt` is set where the
    values leave another role open.
    """

    role: str
    role_evidence: Evidence
    higher: bool
    evidence: Evidence
    reason: str
    is_bare: bool
    role_in_doubt: bool = False


def judge_header(header: str, symbol: str, context: str, *, is_task: bool = False) -> Judgement:
    """Judge a column by its `header`, the `symbol` that its cells carry, and its `context`.

    The context is a metric, a unit or an arrow that the file gives apart from the header.
    `is_task` says that the header is known to be a task's name, as in a long table.

    >>> judge_header("Speed", "", "ms").higher, judge_header("CLEVR Distance", "", "").higher
    (False, True)
    """
    own = _judge_text(header, read_hint(header, symbol=symbol), "header")
    if not context:
        return own
    # A unit is known by its brackets.
    hint = max(read_hint(context), read_hint(f"({context})"), key=lambda hint: hint.evidence)
    given = _judge_text(context, hint, "metric")
    if given.evidence is Evidence.NONE:
        return own
    if given.evidence is Evidence.STATED and hint.role == "benchmark" and not words_of(context):
        return own if own.evidence is Evidence.STATED else _with_direction(own, given)
    if own.evidence >= Evidence.UNIT and own.role_evidence >= Evidence.UNIT:
        return _with_direction(own, given) if given.evidence > own.evidence else own
    # A task's name may hold any word, as "rank_passages" does: the metric says what it is.
    judged = own
    if given.role in _ROLES_OF_A_CONTEXT:
        judged = replace(own, role=given.role, role_evidence=max(given.evidence, Evidence.METRIC))
    elif own.role not in ("benchmark", "average"):
        is_task = is_task or (own.role_evidence <= Evidence.WORD and not own.is_bare)
        if not is_task or given.evidence < Evidence.METRIC:
            return own
        judged = replace(own, role="benchmark", role_evidence=Evidence.METRIC)
    if given.evidence >= own.evidence and own.evidence is not Evidence.STATED:
        return _with_direction(judged, given)
    return judged


def is_known_benchmark_name(header: str) -> bool:
    """Whether `header` is a well-known benchmark's name and nothing else."""
    return bool(KNOWN_BENCHMARK.fullmatch(words_of(header)))


def _with_direction(judged: Judgement, source: Judgement) -> Judgement:
    return replace(judged, higher=source.higher, evidence=source.evidence, reason=source.reason)


def _judge_text(text: str, hint: HeaderHint, place: str) -> Judgement:
    """Add to the `hint` what a benchmark's name in the `text` says. `place` is where it stands."""
    is_bare = names_only_a_quantity(text)
    if hint.has_unit:
        role_evidence = Evidence.UNIT
    elif hint.role in ("benchmark", "average") or names_measure(text, hint.role):
        role_evidence = Evidence.METRIC
    else:
        role_evidence = Evidence.WORD
    higher, evidence = hint.higher is not False, hint.evidence
    reason = f"{quoted(hint.cue)} in the {place}" if hint.cue else "assumed"
    is_score = hint.role in ("benchmark", "average")
    if is_score and evidence <= Evidence.WORD and KNOWN_BENCHMARK.search(words_of(text)):
        # A word that points the other way, as in "MMLU risk", leaves the name less than firm.
        evidence = Evidence.BENCHMARK if higher else Evidence.WORD
        higher, reason = True, "a well-known benchmark"
    return Judgement(hint.role, role_evidence, higher, evidence, reason, is_bare)


# Which numeric columns are benchmarks, and which way each one points.

_REASONS = {
    "benchmark": "a score",
    "rank": "a rank",
    "average": "an average or total",
    "count": "a count",
    "spread": "a measure of spread",
    "size": "a size",
    "cost": "a cost or speed",
    "date": "a date",
    "difference": "a difference",
    "constant": "the same for every model",
    "other": "a setting or an index",
}
# In fewer rows, a pattern in the values is as likely to be chance.
_MIN_ROWS = 5
_SAMPLE_ROWS = 200
_SIGNED_METRICS = (
    r"\b(diff(erence)?|delta|δ|change|corr(elation)?|rewards?|returns?|gain|log(prob|lik\w*)?|mcc|"
    r"kappa|spearman|pearson|kendall|r2)\b"
)


@dataclass(frozen=True)
class Column:
    """What a numeric column holds.

    `role` is "benchmark", "rank", "average", "count", "spread", "size", "cost", "date", "mirror",
    "difference", "constant" or "other". `reason` says why the column is chosen or not, and
    `direction_reason` where its direction comes from. `unit` is "percent" (0–100), "fraction"
    (0–1), another family such as "seconds", "$" or "parameters", or "" when unknown.
    `metric` is what the column measures, such as "acc_norm", where the file says so apart from its name.
    `direction_evidence` and `role_evidence` say what the two guesses rest on, and `role_in_doubt`
    that the values leave another role open.
    """

    role: str = "benchmark"
    reason: str = "given"
    direction_reason: str = "given"
    direction_assumed: bool = False
    unit: str = ""
    metric: str = ""
    direction_evidence: Evidence = Evidence.STATED
    role_evidence: Evidence = Evidence.STATED
    role_in_doubt: bool = False


@dataclass(frozen=True)
class Roles:
    """The guesses about a table's numeric columns, and the default `benchmarks` among them.

    `doubts` are about scales, which may mean a wrong reading.
    """

    columns: dict[str, Column]
    higher_is_better: dict[str, bool]
    benchmarks: list[str]
    doubts: list[Note]


def assign_roles(
    scores: pd.DataFrame,
    symbols: Mapping[str, str],
    metrics: Mapping[str, str] | None = None,
    *,
    with_errors: Collection[str] = (),
    companions: Collection[str] = (),
    are_tasks: bool = False,
) -> Roles:
    """Judge each column of `scores` by its header and its values, and choose the benchmarks.

    `symbols` has the sign, such as % or ms, that a column's cells carried. `metrics` says what a
    column measures where the file says so apart from its name: a metric, a unit or an arrow.
    `with_errors` are the columns whose headers may speak of their own standard errors, and
    `companions` those that gave some. `are_tasks` says that every header is the name of a task.
    """
    metrics = metrics or {}
    headers = {name: name for name in scores.columns}
    for name in with_errors:
        if read_hint(name).role == "spread":  # As in "Accuracy (mean ± std)".
            headers[name] = without_spread(name)
    judged = {}
    for (name, header), values in zip(headers.items(), scores.to_numpy(dtype=float).T, strict=True):
        column = judge_header(
            header, symbols.get(name, ""), metrics.get(name, ""), is_task=are_tasks
        )
        if name in companions:
            column = replace(column, role="spread", role_evidence=Evidence.STATED)
        elif (role := _role_by_values(name, values, column.role)) != column.role:
            column = replace(column, role=role, role_evidence=Evidence.METRIC)
        judged[name] = column
    for name in _averages_over_runs({name: column.role for name, column in judged.items()}):
        judged[name] = replace(judged[name], role="benchmark")
    roles = {name: column.role for name, column in judged.items()}
    mirrors = _mirrors(scores, roles, judged)
    judged |= {name: replace(judged[name], role="mirror") for name in mirrors}
    judged = with_evidence_of_values(scores, judged)

    roles = {name: column.role for name, column in judged.items()}
    higher = {name: column.higher for name, column in judged.items()}
    reasons = {
        name: f"mirrors {quoted(mirrors[name])}" if name in mirrors else _REASONS[role]
        for name, role in roles.items()
    }
    chosen = _choose_benchmarks(scores, roles, higher, reasons)
    benchmarks = [name for name in scores.columns if name in chosen]
    titles = {name: _with_metric(header, metrics.get(name, "")) for name, header in headers.items()}
    units, doubts = _units(scores, roles, symbols, titles, benchmarks)
    columns = {
        name: Column(
            role=column.role,
            reason=reasons[name],
            direction_reason=column.reason,
            direction_assumed=column.evidence is Evidence.NONE,
            unit=units[name],
            direction_evidence=column.evidence,
            role_evidence=column.role_evidence,
            role_in_doubt=column.role_in_doubt,
        )
        for name, column in judged.items()
    }
    return Roles(columns, higher, benchmarks, doubts)


def _with_metric(name: str, metric: str) -> str:
    """The name followed by its metric or unit."""
    return name if not metric or name.endswith(f"({metric})") else f"{name} ({metric})"


def _units(
    scores: pd.DataFrame,
    roles: Mapping[str, str],
    symbols: Mapping[str, str],
    titles: Mapping[str, str],
    benchmarks: list[str],
) -> tuple[dict[str, str], list[Note]]:
    """Each column's unit, read under its full title, and the doubts about the benchmarks' scales."""
    if len(set(titles.values())) < len(titles):
        titles = {name: name for name in titles}
    titled = scores.set_axis(list(titles.values()), axis=1)
    signs = {titles[name]: symbol for name, symbol in symbols.items() if name in titles}
    units = guess_units(titled, {titles[name]: role for name, role in roles.items()}, signs)
    # That a cost is on another scale than a score needs no warning.
    scored = [titles[name] for name in benchmarks if roles[name] in ("benchmark", "average")]
    check = check_scales(titled, {title: units[title] for title in scored}, signs)
    doubts = scale_doubts(check, {title: name for name, title in titles.items()})
    return {name: units[title] for name, title in titles.items()}, doubts


def _role_by_values(name: str, column: Floats, role: str) -> str:
    is_missing = np.isnan(column)
    values = column[~is_missing] if is_missing.any() else column
    if role != "benchmark":
        # "Date understanding" and "object count" are tasks: their values give them away.
        like_scores = (values != values.round()).any() and values.max() <= 100
        is_task = role in ("count", "date") and not re.match(r"(?i)#|n(um)?[ _]", name)
        return "benchmark" if is_task and like_scores else role
    if len(values) >= _MIN_ROWS and (values == values[0]).all():
        return "constant"
    # pandas writes its index, sorted or filtered as it may be, under an empty header.
    if name == "column 1" and (values == values.round()).all() and pd.Series(column).is_unique:
        return "other" if values.min(initial=2) <= 1 or len(values) >= _MIN_ROWS else "benchmark"
    return "benchmark"


def _averages_over_runs(roles: Mapping[str, str]) -> list[str]:
    """Columns such as "CIFAR mean", whose subject no other benchmarks break down."""
    subjects = Counter(
        word for name, role in roles.items() if role == "benchmark" for word in subject_words(name)
    )
    averages = {name: subject_words(name) for name, role in roles.items() if role == "average"}
    own = [name for name, words in averages.items() if any(subjects[w] < 2 for w in words)]
    return own if len(own) > 1 else []


def _mirrors(
    scores: pd.DataFrame, roles: Mapping[str, str], judged: Mapping[str, Judgement]
) -> dict[str, str]:
    """Error columns that are 100 or 1 minus a score, each with that score.

    Two scores that add up to a constant are a trade-off, so the header must say "error".
    """
    names = [name for name, role in roles.items() if role == "benchmark"]
    higher_better = [name for name in names if judged[name].higher]
    lower_better = [name for name in names if not judged[name].higher]
    if not higher_better or not lower_better or len(scores) < 2:
        return {}
    sample = scores.iloc[:: max(len(scores) // _SAMPLE_ROWS, 1)]
    candidates = sample[higher_better].to_numpy()
    mirrors = {}
    for name in lower_better:
        with np.errstate(over="ignore"):
            sums = candidates + sample[[name]].to_numpy()
        for whole in (100, 1):
            close = np.abs(sums - whole) <= 0.0011 * whole
            fits = (close | np.isnan(sums)).all(axis=0) & (close.sum(axis=0) > 1)
            if fits.any():
                mirrors[name] = higher_better[int(fits.argmax())]
    return mirrors


def _choose_benchmarks(
    scores: pd.DataFrame,
    roles: Mapping[str, str],
    higher: Mapping[str, bool],
    reasons: dict[str, str],
) -> set[str]:
    """Choose the default benchmarks, and update `reasons` where the role does not explain it."""
    counts = scores.count().to_dict()

    def well_filled(*wanted: str, among: tuple[str, ...] = ()) -> list[str]:
        """Columns of these roles that are half as full as the fullest of them and of `among`."""
        names = [name for name, role in roles.items() if role in wanted]
        fullest = max((counts[name] for name in [*names, *among]), default=0)
        sparse = {name for name in names if 2 * counts[name] < fullest or not counts[name]}
        reasons.update(dict.fromkeys(sparse, "mostly empty"))
        return [name for name in names if name not in sparse]

    def add(names: list[str], because: str) -> None:
        chosen.extend(names)
        reasons.update({n: f"{_REASONS.get(roles[n], 'a mirror')}, but {because}" for n in names})

    chosen = well_filled("benchmark")
    averages = well_filled("average", among=tuple(chosen))
    if not chosen or (len(chosen) == 1 and len(averages) > 1):
        add(averages, "there are too few other scores")
    if not chosen:
        add(well_filled("constant") or well_filled("rank"), "there is no other score")
    if not _rank_differently(scores, chosen, higher):
        add(well_filled("cost", among=tuple(chosen)), "the scores alone leave no trade-off")
    if not chosen:
        add(well_filled(*roles.values()), "there is no other score")
    return set(chosen)


def _rank_differently(scores: pd.DataFrame, names: list[str], higher: Mapping[str, bool]) -> bool:
    """Whether `names` are two benchmarks at least, and not one ranking several times over."""
    if len(names) < 2:
        return False
    signs = [1 if higher[name] else -1 for name in names]
    # The first rows nearly always settle it, which saves sorting a large table.
    for rows in (scores.iloc[:_MIN_ROWS], scores.iloc[:_SAMPLE_ROWS], scores):
        values = rows[names].dropna().to_numpy() * signs
        values = values[np.lexsort(values.T)]
        if (values[1:] < values[:-1]).any():
            return True
    return len(values) < 3  # Two rows may agree by chance.


def marks_unknown_by_minus_one(name: str, column: pd.Series) -> bool:
    """Whether −1 stands for "unknown" in the `column` with this `name`.

    It does if it is the only negative value, and the metric is not one that can be negative.
    """
    values = column.to_numpy()
    if not (values == -1).any():
        return False
    if re.search(_SIGNED_METRICS, words_of(name)):
        return False
    rest = values[(values != -1) & ~np.isnan(values)]
    if not len(rest) or rest.min() < 0:
        return False
    # Among small whole numbers, such as −1, 0, 1 and 2, it is a value like the others.
    is_small_scale = rest.min() <= 1 and rest.max() <= 10 and (rest == rest.round()).all()
    return not is_small_scale


# Correct by the numbers what a mere word in a header suggested.
#
# A task may be called anything: "Memory KV" is no cost, and "maternal_health_risk" is no risk. Such a
# column gives itself away by looking like the other scores and rising with them.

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


# How far columns rank the models alike, measured on a sample of the rows.

_RANKED_ROWS = 300
_MIN_SHARED_ROWS = 3
_CLEAR_CORRELATION = 0.5
_MIN_CORRELATION = 0.2


def sample_rows(scores: pd.DataFrame, limit: int = _RANKED_ROWS) -> pd.DataFrame:
    """At most `limit` rows of `scores`, evenly spaced."""
    return scores.iloc[:: -(-len(scores) // limit) or 1]


def centred_ranks(scores: pd.DataFrame) -> Floats:
    """The ranks within each column of `scores`, between −1/2 and 1/2, with NaN for a missing score."""
    ranks = scores.rank().to_numpy(dtype=float)
    counts = np.maximum(np.isfinite(ranks).sum(axis=0), 1)
    return np.asarray((ranks - 0.5) / counts - 0.5)


def agreement(ranks: Floats, reference: Mask) -> Floats:
    """Each column's correlation with the mean of the other `reference` columns of `ranks`.

    It is 0 where they share fewer than three rows, or either is constant.
    """
    present = np.isfinite(ranks)
    own = np.where(present, ranks, 0.0)
    totals = own[:, reference].sum(axis=1, keepdims=True) - own * reference
    counts = present[:, reference].sum(axis=1, keepdims=True) - (present & reference)
    shared = present & (counts > 0)
    n = shared.sum(axis=0)

    def centred(values: Floats) -> Floats:
        return np.asarray((values - (values * shared).sum(axis=0) / np.maximum(n, 1)) * shared)

    x, y = centred(own), centred(totals / np.maximum(counts, 1))
    norms = np.sqrt((x * x).sum(axis=0) * (y * y).sum(axis=0))
    is_defined = (n >= _MIN_SHARED_ROWS) & (norms > 1e-9)
    return np.where(is_defined, (x * y).sum(axis=0) / np.where(is_defined, norms, 1), 0.0)


def clear_correlation(ranks: Floats) -> Floats:
    """For each column of `ranks`, the least correlation that counts as going with the others.

    That is two standard errors, within limits: a few models must agree well, and many need not.
    """
    n = np.maximum(np.isfinite(ranks).sum(axis=0), 1)
    return np.asarray(np.clip(2 / np.sqrt(n), _MIN_CORRELATION, _CLEAR_CORRELATION) - 1e-9)


# Put the guesses about the columns' roles and directions into sentences.

_GROUNDS = {
    Evidence.VALUES: "the values, which are like the other scores",
    Evidence.BENCHMARK: "the name of a well-known benchmark",
}


def direction_notes(roles: Roles) -> Notes:
    """Say which way each benchmark of `roles` points, and on what ground."""
    assumed = [name for name in roles.benchmarks if roles.columns[name].direction_assumed]
    notes = Notes()
    if assumed:
        notes.add(
            "direction",
            f"Higher is assumed to be better in {named(assumed)}: no header says.",
            assumed,
        )
    groups: dict[tuple[bool, str], list[str]] = {}
    for name in roles.benchmarks:
        column = roles.columns[name]
        if not column.direction_assumed:
            ground = _GROUNDS.get(column.direction_evidence, "the header")
            groups.setdefault((roles.higher_is_better[name], ground), []).append(name)
    for (higher, ground), names in sorted(groups.items()):
        word = "Higher" if higher else "Lower"
        notes.add("direction", f"{word} is better in {named(names)}, going by {ground}.", names)
    return notes


def choice_notes(roles: Roles, text_columns: list[str]) -> Notes:
    """Say which columns of `roles` were left out, with the `text_columns`, or taken in after all."""
    chosen = set(roles.benchmarks)
    left_out: dict[str, list[str]] = {}
    taken_in: dict[str, list[str]] = {}
    for name, column in roles.columns.items():
        if name not in chosen:
            left_out.setdefault(column.reason, []).append(name)
        elif column.role != "benchmark":
            taken_in.setdefault(column.reason, []).append(name)
    if text_columns:
        left_out["not numbers"] = text_columns
    notes = Notes()
    if taken_in:
        notes.add("roles", f"Counted as a benchmark: {_by_reason(taken_in)}.")
    if left_out:
        notes.add("roles", f"Not counted as benchmarks: {_by_reason(left_out)}.")
    return notes


def _by_reason(groups: dict[str, list[str]]) -> str:
    return "; ".join(f"{named(names, limit=3)} ({reason})" for reason, names in groups.items())
