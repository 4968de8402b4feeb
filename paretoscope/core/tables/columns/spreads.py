"""What a header says about the error of a score."""

import re
from dataclasses import dataclass
from typing import Literal

from paretoscope.core.tables.cells import names_interval

from .vocabulary import words_of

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
