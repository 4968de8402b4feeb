"""Which numeric columns are benchmarks, and which way each one points."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats
from paretoscope.core.notes import Note
from paretoscope.core.phrases import quoted

from .evidence import Judgement, judge_header
from .lookalikes import with_evidence_of_values
from .scale_notes import scale_doubts
from .spreads import without_spread
from .units import check_scales, guess_units
from .vocabulary import Evidence, read_hint, subject_words, words_of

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
