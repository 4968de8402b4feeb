"""Which numeric columns are benchmarks, and which way each one points."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from paretoscope.core.phrases import quoted

from .units import guess_units, scale_doubts
from .vocabulary import Hint, read_hint, subject_words, words_of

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
_ENOUGH_ROWS = 5
_PROBE_ROWS = 200
_SIGNED = (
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
    """

    role: str = "benchmark"
    reason: str = "given"
    direction_reason: str = "given"
    direction_assumed: bool = False
    unit: str = ""


@dataclass(frozen=True)
class Roles:
    """The guesses about a table's numeric columns. `doubts` may mean a wrong reading."""

    columns: dict[str, Column]
    higher_is_better: dict[str, bool]
    benchmarks: list[str]
    doubts: list[str] = field(default_factory=list)


def assign_roles(scores: pd.DataFrame, symbols: Mapping[str, str]) -> Roles:
    """Judge each column by its header and its values, and choose the default benchmarks."""
    hints = {name: read_hint(name, symbol=symbols.get(name, "")) for name in scores.columns}
    higher = {name: hint.higher is not False for name, hint in hints.items()}
    roles = {name: _role_by_values(name, scores[name], hint) for name, hint in hints.items()}
    roles |= dict.fromkeys(_averages_over_runs(roles), "benchmark")
    reasons = {name: _REASONS[role] for name, role in roles.items()}
    for name, original in _mirrors(scores, roles, hints).items():
        roles[name], reasons[name] = "mirror", f"mirrors {quoted(original)}"
    chosen, why = _choose(scores, roles, higher)
    reasons |= why
    units = guess_units(scores, roles, symbols)
    columns = {
        name: Column(
            role=roles[name],
            reason=reasons[name],
            direction_reason=f"{quoted(hint.cue)} in the header" if hint.cue else "assumed",
            direction_assumed=hint.higher is None,
            unit=units[name],
        )
        for name, hint in hints.items()
    }
    benchmarks = [name for name in scores.columns if name in chosen]
    # That a cost is on another scale than a score needs no warning.
    scored = {name: units[name] for name in benchmarks if roles[name] in ("benchmark", "average")}
    return Roles(columns, higher, benchmarks, scale_doubts(scores, scored, symbols))


def _role_by_values(name: str, column: pd.Series, hint: Hint) -> str:
    values = column.to_numpy()
    values = values[~np.isnan(values)]
    if hint.role != "benchmark":
        # "Date understanding" and "object count" are tasks: their values give them away.
        like_scores = (values != values.round()).any() and values.max() <= 100
        is_task = hint.role in ("count", "date") and not re.match(r"(?i)#|n(um)?[ _]", name)
        return "benchmark" if is_task and like_scores else hint.role
    if len(values) >= _ENOUGH_ROWS and values.min() == values.max():
        return "constant"
    # pandas writes its index, sorted or filtered as it may be, under an empty header.
    if name == "column 1" and (values == values.round()).all() and column.is_unique:
        return "other" if values.min(initial=2) <= 1 or len(values) >= _ENOUGH_ROWS else "benchmark"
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
    scores: pd.DataFrame, roles: Mapping[str, str], hints: Mapping[str, Hint]
) -> dict[str, str]:
    """Error columns that are 100 or 1 minus a score, each with that score.

    Two scores that add up to a constant are a trade-off, so the header must say "error".
    """
    names = [name for name, role in roles.items() if role == "benchmark"]
    rising = [name for name in names if hints[name].higher is not False]
    falling = [name for name in names if hints[name].higher is False]
    if not rising or not falling or len(scores) < 2:
        return {}
    probe = scores.iloc[:: max(len(scores) // _PROBE_ROWS, 1)]
    candidates = probe[rising].to_numpy()
    mirrors = {}
    for name in falling:
        with np.errstate(over="ignore"):
            sums = candidates + probe[[name]].to_numpy()
        for whole in (100, 1):
            close = np.abs(sums - whole) <= 0.0011 * whole
            fits = (close | np.isnan(sums)).all(axis=0) & (close.sum(axis=0) > 1)
            if fits.any():
                mirrors[name] = rising[int(fits.argmax())]
    return mirrors


def _choose(
    scores: pd.DataFrame, roles: Mapping[str, str], higher: Mapping[str, bool]
) -> tuple[set[str], dict[str, str]]:
    """The default benchmarks, and the reasons for those that their role does not explain."""
    counts = scores.count().to_dict()
    reasons = {}

    def well_filled(*wanted: str, among: tuple[str, ...] = ()) -> list[str]:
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
    return set(chosen), reasons


def _rank_differently(scores: pd.DataFrame, names: list[str], higher: Mapping[str, bool]) -> bool:
    """Whether `names` are two benchmarks at least, and not one ranking several times over."""
    if len(names) < 2:
        return False
    signs = [1 if higher[name] else -1 for name in names]
    # The first rows nearly always settle it, which saves sorting a large table.
    for rows in (scores.iloc[:_PROBE_ROWS], scores):
        values = rows[names].dropna().to_numpy() * signs
        values = values[np.lexsort(values.T)]
        if (values[1:] < values[:-1]).any():
            return True
    return len(values) < 3  # two rows agree by chance


def marks_unknown_by_minus_one(name: str, column: pd.Series) -> bool:
    """Whether −1 stands for "unknown": it is the only negative value, and no score could be it."""
    values = column.to_numpy()
    if not (values == -1).any():
        return False
    if re.search(_SIGNED, words_of(name)):
        return False
    rest = values[(values != -1) & ~np.isnan(values)]
    if not len(rest) or rest.min() < 0:
        return False
    return not (rest.min() <= 1 and rest.max() <= 10 and (rest == rest.round()).all())
