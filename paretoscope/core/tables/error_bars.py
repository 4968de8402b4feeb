"""The standard errors of scores: after them in their cells, or in columns such as acc_stderr."""

import re
from dataclasses import dataclass, field
from statistics import NormalDist

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Floats
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import named

from .cells import Numbers, parse_shapes
from .frame import TypedFrame
from .syntax import AMOUNT, FURTHER_NUMBER, GAP, header_unit, unit_ratio
from .vocabulary import read_hint, words_of

_PLUS_MINUS = r"(?:±|\+/?[-−]|\\pm\b)"
MAY_BE_ERROR = re.compile(
    rf"(?i){_PLUS_MINUS}|(?<![a-z])(st|s\.?e|ci|ic|conf|interval|margin|moe|low|up|high)|std|SE$"
)
"""Matches every header of a column of errors, and few others."""
_INTERVAL = (
    r"(?:(?:68|80|90|95|99) ?)?(?:ci|ic(?= ?9)|conf(?:idence)? ?int(?:erval)?|interval|margin of error|moe)"
    r"(?: ?(?:68|80|90|95|99))?"
)
_STANDARD_ERROR = r"(?:std|st|standard) ?err(?:or)?s?|plusminus"
# The first of these that a header has says what part of an error its column holds.
_PARTS = {
    "error": rf"{_STANDARD_ERROR}|sem?|s e(?: m)?",
    "lower": r"(?:lower|low)(?: bound| limit)?(?! is)",
    "upper": r"(?:upper|high)(?: bound| limit)?(?! is)",
    "interval": _INTERVAL,
}
_SPREAD = (
    rf"{_PLUS_MINUS}|\b(?:std\w*|sd|sem?|ci\d*|standard (?:error|deviation)|confidence interval)\b"
)
_SPREAD_PHRASE = re.compile(
    rf"(?i)[(\[][^()\[\]]*(?:{_SPREAD})[^()\[\]]*[)\]]|(?:\b(?:mean|avg)\b ?|\d\d ?% ?)?(?:{_SPREAD})[^()]*"
)
_AFTER_PLUS_MINUS = rf"(?:±|\+/?[-−]){GAP}*(?P<a>{AMOUNT})"
_BRACKETS = rf"\((?i:s\.?e\.?m?|sd|std)?[ =:]*(?P<a>{AMOUNT})\)"
_ARMS = rf"\+(?P<a>{FURTHER_NUMBER}){GAP}*[/,]{GAP}*[-−](?P<b>{FURTHER_NUMBER})"
_ENDS = (
    rf"(?:^|[(\[]){GAP}*(?P<a>[-−]?{FURTHER_NUMBER})%?{GAP}*(?:[,;–-]|to){GAP}*"
    rf"(?P<b>[-−+]?{FURTHER_NUMBER})%?{GAP}*(?:$|[)\]])"
)


@dataclass(frozen=True, eq=False)
class Errors:
    """Standard errors by line and column. `companions` maps a column of errors to that of its scores."""

    values: pd.DataFrame
    companions: dict[str, str] = field(default_factory=dict)


def find_errors(frame: TypedFrame, notes: Notes) -> Errors:
    """Read the errors in `frame`, and say in `notes` where each came from."""
    found: dict[str, Floats] = {}
    companions: dict[str, str] = {}
    sources: dict[str, list[str]] = {}
    for header, column in frame.annotated.items():
        errors, how = _in_cells(column, header)
        if how and not column.has_pairs:  # After 85.2/90.1, an error may be that of either number.
            found[header] = errors
            sources.setdefault(how, []).append(header)
    for score, parts in _error_columns(frame, list(found)).items():
        for choice in (["error"], ["interval"], ["lower", "upper"]):
            if not (headers := [parts[part] for part in choice if set(choice) <= set(parts)]):
                continue
            errors, how = _in_columns(frame, score, headers)
            if (errors >= 0).any():
                companions |= dict.fromkeys(headers, score)
                earlier = found.get(score, np.nan)
                found[score] = np.where(np.isnan(earlier) & (errors >= 0), errors, earlier)
                sources.setdefault(how, []).extend(headers)
    for how, headers in sources.items():
        notes.add("error-bars", f"Error bars come from {named(headers)}: {how}.", headers)
    return Errors(pd.DataFrame(found, frame.numbers.index), companions)


def without_spread(header: str) -> str:
    """The `header` of scores whose cells hold their errors too, without the words that say so.

    >>> without_spread("WER (mean ± std)"), without_spread("Accuracy ± 95% CI ↑")
    ('WER', 'Accuracy ↑')
    """
    rest = _SPREAD_PHRASE.sub(lambda phrase: re.sub("[^↑↓]", "", phrase[0]), header[:300])
    return rest.strip() or "score"


def _interval(header: str) -> tuple[float, str, bool]:
    """Half an interval in standard errors, its description, and whether `header` speaks of one."""
    stated = re.search(rf"\b{_INTERVAL}\b", words_of(header))
    level = int("".join(filter(str.isdigit, stated[0] if stated else ""))[:2] or 95)
    width = round(NormalDist().inv_cdf(0.5 + level / 200), 2)
    return (
        width,
        f"a {level}% interval, which reaches {width} standard errors each way",
        bool(stated),
    )


def _in_cells(column: Numbers, header: str) -> tuple[Floats, str]:
    """The errors in cells such as 85.2 ± 0.3, 85.2 (0.3) or 85.2 [84, 86], and how they were read."""
    values, (width, interval, is_interval) = column.values, _interval(header)
    unit = column.symbol.lstrip("$€£¥")

    def read(pattern: str) -> list[Floats]:
        amounts = []
        for texts in pc.extract_regex(column.cells, pattern).flatten():
            shapes = parse_shapes(texts.fill_null("")) if texts.null_count < len(texts) else None
            if shapes is None:
                amounts.append(np.full(len(values), np.nan))
                continue
            factors = shapes.each(lambda own: unit_ratio(own.unit, unit) if own.unit else -1)
            factors = np.where(factors == -1, column.factors, factors)
            # Beside a value in another unit, as in 120 ms ± 5%, a percentage is a share of it.
            is_share = np.isnan(factors) & (shapes.each(lambda own: own.unit == "%") == 1)
            amounts.append(
                shapes.values(column.mark) * np.where(is_share, abs(values) / 100, factors)
            )
        return amounts

    (after,), (bracketed,), (above, below), (low, high) = map(
        read, (_AFTER_PLUS_MINUS, _BRACKETS, _ARMS, _ENDS)
    )
    is_around = ((low <= values) & (values <= high)) | ((low < 0) & (high > 0))
    half, divisor = (f"half of {interval}", width) if is_interval else ("one standard error", 1)
    caution = "" if is_interval else ", which overstates the noise if it is the scatter of runs"
    readings = {
        f"the number after ± was read as {half}{caution}": after / divisor,
        f"a pair like +2/−1 was read as {interval}": (above + below) / 2 / width,
        f"a range was read as {interval}": np.where(is_around, high - low, np.nan) / 2 / width,
    }
    if _are_errors(bracketed, values):
        readings[f"the number in brackets was read as {half}"] = bracketed / divisor
    errors, used = np.full(len(values), np.nan), []
    for how, found in readings.items():
        if (is_new := np.isnan(errors) & np.isfinite(found + values)).any():
            errors[is_new] = found[is_new]
            used.append(how)
    return errors, "; ".join(used)


def _are_small(amounts: Floats, values: Floats) -> bool:
    """A number that is usually above half of its score is another score, unless it says otherwise."""
    return bool((amounts <= abs(values) / 2).sum() > (amounts > abs(values) / 2).sum())


def _are_errors(bracketed: Floats, values: Floats) -> bool:
    """Whether the numbers in brackets are errors, and not ranks, counts or second scores."""
    given = np.isfinite(bracketed + values)
    bracketed, values = bracketed[given], values[given]
    if not _are_small(bracketed, values):
        return False
    steps = np.sign(np.diff(values[np.argsort(bracketed)]))
    is_ranking = bracketed.min() == 1 < bracketed.max() and not (1 in steps and -1 in steps)
    return bool((bracketed % 1).any() or not (is_ranking or (values % 1).any()))


def _error_columns(frame: TypedFrame, skipped: list[str]) -> dict[str, dict[str, str]]:
    """For each score, the header of each part of its error. It is named there, or stands just before."""
    headers = list(dict.fromkeys([*frame.text.columns, *frame.numbers.columns]))
    if not any(map(MAY_BE_ERROR.search, headers)):
        return {}
    words = {header: _subject(header) for header in headers}
    scores = {words[header]: header for header in frame.numbers.columns}
    matched: dict[str, dict[str, str]] = {}
    previous = None
    for header in headers:
        part = next((p for p in _PARTS if re.search(rf"\b(?:{_PARTS[p]})\b", words[header])), None)
        if part is None or header in skipped:
            is_score = header in skipped or (
                header in frame.numbers and read_hint(header).role != "spread"
            )
            previous = header if is_score else previous
            continue
        subject = re.sub(rf"\b(?:{_PARTS[part]}|{_INTERVAL})\b", "", words[header]).split()
        is_after = previous is not None and set(subject) <= set(words[previous].split())
        named_score = scores.get(" ".join(subject)) if subject else None
        if score := named_score or (previous if is_after else None):
            matched.setdefault(score, {}).setdefault(part, header)
    return matched


def _subject(header: str) -> str:
    """A header's words, without a unit, the number of a repeat, or a word such as "mean"."""
    header = re.sub(r"[(\[](%|[µnm]?s|[kMG]i?B|\$|\d+)[)\]]", "", header[:300])
    words = words_of(re.sub(_PLUS_MINUS, " plusminus ", header))
    return " ".join(re.sub(r"\b(?:mean|avg|average|of|pct|percent)\b", "", words).split())


def _in_columns(frame: TypedFrame, score: str, sources: list[str]) -> tuple[Floats, str]:
    """The standard errors of `score` that one or two columns give, and how they were read."""
    values, first = frame.numbers[score].to_numpy(), sources[0]
    nothing = np.full(len(values), np.nan), ""
    width, interval, is_interval = _interval(first)
    if (
        len(sources) == 1
        and first in frame.text
        and (first in frame.annotated or first not in frame.numbers)
    ):
        cells = pa.array(frame.text[first]).cast(pa.string())
        return _in_cells(Numbers(values, cells=cells, symbol=frame.symbols.get(score, "")), first)
    if not all(header in frame.numbers for header in sources):
        return nothing
    low, high = (_in_unit_of(frame, header, score) for header in (first, sources[-1]))
    if len(sources) == 2:
        # Tasks called "low" and "high" could also lie on both sides of a third, but not evenly.
        is_even = np.abs(low + high - 2 * values) <= (high - low) / 2
        is_around = (low <= values) & (values <= high) & (is_even | is_interval)
        fits = is_around.sum() >= 0.8 * np.isfinite(low + high + values).sum()
        return ((high - low) / 2 / width, f"they are the ends of {interval}") if fits else nothing
    # A short word such as SE may as well be a country or a task.
    is_clear = re.search(rf"{_STANDARD_ERROR}|9\d ?ci|ci ?9\d|interval|margin", _subject(first))
    if not is_clear and not _are_small(low, values):
        return nothing
    if is_interval:
        return low / width, f"each number was read as half of {interval}"
    return low, "each number was read as one standard error"


def _in_unit_of(frame: TypedFrame, header: str, score: str) -> Floats:
    """The column `header` in the unit of the column `score`, where their cells or headers say it."""
    own, target = (
        frame.symbols.get(h, "").lstrip("$€£¥") or header_unit(h) for h in (header, score)
    )
    amounts: Floats = frame.numbers[header].to_numpy()
    if own == "%" and not target:
        return amounts / 100 if frame.numbers[score].abs().max() <= 1 else amounts
    return amounts * unit_ratio(own, target) if own and target else amounts
