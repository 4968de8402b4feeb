"""Columns that hold the errors of other columns, such as acc_stderr."""

import re
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pyarrow as pa

from paretoscope.core.arrays import Floats
from paretoscope.core.notes import Note
from paretoscope.core.phrases import named

from .cells import MAX_ERROR_SHARE, interval_level, names_interval, read_spreads
from .frame import TypedFrame
from .syntax import MIXED, header_unit, unit_ratio
from .vocabulary import read_hint, words_of

# What a header says about the error of a score.

_PLUS_MINUS = r"±|\+/?[-−]|\\pm\b"
_HINT = re.compile(rf"(?i){_PLUS_MINUS}|s\.?e|st|ci|ic|conf|int|margin|moe|lo|up|hi|[lu]b|q\d")
_STANDARD_ERROR = r"(?:std|st|standard) ?err(?:or)?s?"
_ERROR = re.compile(rf"\b(?:{_STANDARD_ERROR}|sem?|s e(?: m)?|plusminus)\b")
_INTERVAL = re.compile(
    r"\b(?:(?:68|80|90|95|99) ?)?(?:ci|ic|conf(?:idence)? ?int(?:erval)?|interval|margin of error|moe)"
    r"(?: ?(?:68|80|90|95|99))?(?: half ?width)?\b"
)
_LOWER = re.compile(r"\b(?:lower|low|lo|lb|q025)(?: bound| limit)?\b(?! is)")
_UPPER = re.compile(r"\b(?:upper|high|hi|ub|q975)(?: bound| limit)?\b(?! is)")
_FILLER = re.compile(r"\b(?:mean|avg|average|of|pct|percent)\b")
_SPREAD = (
    rf"{_PLUS_MINUS}|\b(?:std\w*|sd|sem?|ci\d*|standard (?:error|deviation)|confidence interval)\b"
)
_SPREAD_PHRASE = re.compile(
    rf"(?i)[(\[][^()\[\]]*(?:{_SPREAD})[^()\[\]]*[)\]]|(?:\b(?:mean|avg)\b ?|\d\d ?% ?)?(?:{_SPREAD})[^()]*"
)

Part = Literal["error", "interval", "lower", "upper"]


@dataclass(frozen=True)
class ErrorHeader:
    """A header that gives this `part` of the error of the score whose words are `subject`.

    `is_clear` is false for a short word such as SE, which may as well be a country or a task.
    """

    part: Part
    subject: str
    is_clear: bool


def score_subject(header: str) -> str:
    """The words of `header` by which the column of its errors would call it.

    >>> score_subject("mean_test_score"), score_subject("Latency (ms)")
    ('test score', 'latency')
    """
    without_unit = re.sub(r"[(\[](%|[µnm]?s|[kMG]i?B|\$)[)\]]", "", header)
    return " ".join(_FILLER.sub("", words_of(without_unit)).split())


def read_error_header(header: str) -> ErrorHeader | None:
    """Read `header` as that of a column of errors, or return None if it is not one.

    >>> read_error_header("acc_stderr,none")
    ErrorHeader(part='error', subject='acc none', is_clear=True)
    """
    if not _HINT.search(header[:300]):
        return None
    # A repeated header has been numbered, as in "SE (2)".
    words = score_subject(re.sub(_PLUS_MINUS, " plusminus ", re.sub(r" \(\d+\)$", "", header)))
    is_interval = names_interval(header)
    rest = _ERROR.sub("", _INTERVAL.sub("", words) if is_interval else words)
    part: Part
    is_end = is_interval or rest == words  # In "math_high_stderr", "high" is part of the task.
    if is_end and _LOWER.search(rest):
        part, rest = "lower", _LOWER.sub("", rest)
    elif is_end and _UPPER.search(rest):
        part, rest = "upper", _UPPER.sub("", rest)
    elif rest != words:
        part = "interval" if is_interval else "error"
    else:
        return None
    is_clear = bool(
        re.search(rf"{_STANDARD_ERROR}|plusminus|9\d ?ci|ci ?9\d|interval|margin", words)
    )
    return ErrorHeader(part, " ".join(rest.split()), is_clear)


def without_spread(header: str) -> str:
    """The `header` of scores whose cells hold their errors too, without the words that say so.

    >>> without_spread("WER (mean ± std)"), without_spread("Accuracy ± 95% CI ↑")
    ('WER', 'Accuracy ↑')
    """
    rest = _SPREAD_PHRASE.sub(lambda phrase: re.sub("[^↑↓]", "", phrase[0]), header[:300])
    return rest.strip() or "score"


# Match the columns that hold errors, such as acc_stderr, to the columns of their scores.


def with_companions(frame: TypedFrame) -> TypedFrame:
    """Add to the `errors` of `frame` those that have columns of their own, with notes that say so."""
    headers = list(dict.fromkeys([*frame.text.columns, *frame.numbers.columns]))
    settled = {*frame.errors, *frame.companions}
    kinds = {
        header: kind
        for header in headers
        if header not in settled and (kind := read_error_header(header))
    }
    if not kinds:
        return frame
    errors, companions = dict(frame.errors), dict(frame.companions)
    told: dict[str, list[str]] = {}
    for score, parts in _by_score(frame, headers, kinds).items():
        for sources in _sources(parts):
            found, how = _errors(frame, score, sources, kinds[sources[0]])
            found = np.where(np.isfinite(found) & (found >= 0), found, np.nan)
            if np.isnan(found).all():
                continue
            companions |= dict.fromkeys(sources, score)
            earlier = errors.get(score, np.full(len(found), np.nan))
            if (np.isnan(earlier) & ~np.isnan(found)).any():
                errors[score] = np.where(np.isnan(earlier), found, earlier)
                told.setdefault(how, []).extend(sources)
    notes = [
        Note("error-bars", f"Error bars come from {named(sources)}: {how}.", tuple(sources))
        for how, sources in told.items()
    ]
    return replace(frame, errors=errors, companions=companions, notes=[*frame.notes, *notes])


def _by_score(
    frame: TypedFrame, headers: list[str], kinds: dict[str, ErrorHeader]
) -> dict[str, dict[str, str]]:
    """For each score, the header of each part of its error. It is named there, or stands just before."""
    # A task such as "math_high" reads like the end of an interval, yet may have errors of its own.
    scores = {
        header: score_subject(header)
        for header in frame.numbers.columns
        if header not in kinds or kinds[header].part in ("lower", "upper")
    }
    by_subject: dict[str, list[str]] = {}
    for header, subject in scores.items():
        by_subject.setdefault(subject, []).append(header)
    matched: dict[str, dict[str, str]] = {}
    previous = None
    for header in headers:
        kind = kinds.get(header)
        if kind is None:
            if header in scores and read_hint(header).role != "spread":
                previous = header
            continue
        alike = by_subject.get(kind.subject, []) if kind.subject else []
        if len(alike) == 1:
            matched.setdefault(alike[0], {}).setdefault(kind.part, header)
        elif previous is not None and set(kind.subject.split()) <= set(scores[previous].split()):
            matched.setdefault(previous, {}).setdefault(kind.part, header)
    return matched


def _sources(parts: dict[str, str]) -> list[list[str]]:
    """The columns, or pairs of them, that each give a score's errors, the most direct first."""
    choices = (["error"], ["interval"], ["lower", "upper"])
    return [[parts[part] for part in choice] for choice in choices if set(choice) <= set(parts)]


def _errors(
    frame: TypedFrame, score: str, sources: list[str], kind: ErrorHeader
) -> tuple[Floats, str]:
    """The standard errors of `score` that `sources` give, and a clause on how they were read."""
    values, first = frame.numbers[score].to_numpy(), sources[0]
    nothing = np.full(len(values), np.nan), ""
    level, width = interval_level(first)
    interval = f"a {level}% interval, which reaches {width} standard errors each way"
    if len(sources) == 2:
        if not all(header in frame.numbers for header in sources):
            return nothing
        low, high = (_in_unit_of(frame, header, score) for header in sources)
        given = ~np.isnan(low + high + values)
        # Tasks called "low" and "high" could also lie on both sides of a third, but not evenly.
        is_even = np.abs(low + high - 2 * values) <= (high - low) / 2
        is_around = (low <= values) & (values <= high) & (is_even | names_interval(first))
        if 5 * is_around.sum() >= 4 * given.sum():
            return (high - low) / 2 / width, f"they were read as the ends of {interval}"
        if not names_interval(first) or not _are_small(np.abs(high), values):
            return nothing
        return (np.abs(low) + np.abs(high)) / 2 / width, f"they were read as the arms of {interval}"

    if first in frame.text and frame.text[first].str.contains(r"±|\+/?-|\d[^\d.,e]+\d|[(\[]").any():
        spreads = read_spreads(pa.array(frame.text[first]).cast(pa.string()), values, first)
        if spreads.remarks:
            return spreads.errors, spreads.remarks[0]
    if first not in frame.numbers:
        return nothing
    amounts = _in_unit_of(frame, first, score)
    if not kind.is_clear and not _are_small(amounts, values):
        return nothing
    if kind.part == "interval":
        return amounts / width, f"each number was read as half of {interval}"
    return amounts, "each number was read as one standard error"


def _are_small(amounts: Floats, values: Floats) -> bool:
    limit = MAX_ERROR_SHARE * np.abs(values)
    return bool((amounts <= limit).sum() > (amounts > limit).sum())


def _in_unit_of(frame: TypedFrame, header: str, score: str) -> Floats:
    """The column `header` in the unit of the column `score`, where their cells or headers say it."""

    def unit(name: str) -> str:
        stated = header_unit(name) or ("%" if re.search(r"(?<![\d ]) ?%", name) else "")
        return frame.symbols.get(name, "").lstrip("$€£¥") or stated

    amounts: Floats = frame.numbers[header].to_numpy()
    own, target = unit(header), unit(score)
    if own == "%" and not target:
        return amounts / 100 if frame.numbers[score].abs().max() <= 1 else amounts
    if own == "%" and target not in ("%", MIXED):
        return amounts / 100 * frame.numbers[score].abs().to_numpy()
    return amounts * unit_ratio(own, target) if own and target and target != MIXED else amounts
