"""The unit of time, speed or memory that a header states, and the direction that follows from it."""

import re
from dataclasses import dataclass

_TIME = r"(?:[nµμum]s|msecs?|(?:milli)?seconds?|secs?|s|mins?|minutes?|h|hrs?|hours?)"
_PER = r"(?: ?/ ?|[ _]per[ _])"
_START, _END = r"(?<![^\W_])", r"(?![^\W_])"
_TIME_PER_ITEM = re.compile(rf"{_START}{_TIME}{_PER}\d*[^\W\d_]+")
_ITEMS_PER_TIME = re.compile(rf"[^\W\d_]+{_PER}{_TIME}(?=$|[ )\]])")
_BRACKETED_TIME = re.compile(rf"(?<=[(\[])(?:in )?{_TIME}(?=[)\],])")
_TRAILING_TIME = re.compile(rf"(?<=[ _,]){_TIME}$")
_MEMORY = re.compile(rf"{_START}[kKMGT]i?B{_END}(?! ?/)")
_TIMED = re.compile(r"(?i)speed|time|latenc|throughput|duration|infer")
_PAID = re.compile(r"(?i)[$€£]|cost|price|usd")


@dataclass(frozen=True)
class HeaderUnit:
    """A unit as it is written, with the `role` of what it measures and whether `higher` is better."""

    text: str
    role: str
    higher: bool


def read_header_unit(header: str) -> HeaderUnit | None:
    """Find the unit in `header`, if it has one that says which way is better.

    >>> [read_header_unit(h).higher for h in ("Speed (ms)", "Speed (s/it)", "Speed (it/s)")]
    [False, False, True]
    """
    header = header[:300]
    # Elsewhere, capitals and suffixes are no units: "AP (S)", "News (US)", "mmlu_ms".
    is_timed = bool(_TIMED.search(header))
    text = header.lower() if is_timed else header
    if _PAID.search(header):
        return None
    if found := _TIME_PER_ITEM.search(text):
        return HeaderUnit(found[0], "cost", False)
    if found := _ITEMS_PER_TIME.search(text):
        is_rate = not _TIMED.fullmatch(found[0].partition("/")[0].strip())  # Unlike "time/s".
        return HeaderUnit(found[0], "cost", is_rate and "latency" not in text)
    found = _BRACKETED_TIME.search(text)
    is_plural = found and found[0] == "s" and text[: found.start() - 1][-1:].isalpha()
    if found and (is_timed or not (is_plural or found[0] == "min")):
        return HeaderUnit(found[0], "cost", False)
    if is_timed and (found := _TRAILING_TIME.search(text)) and found[0] != "min":
        return HeaderUnit(found[0], "cost", False)
    if found := _MEMORY.search(header):
        return HeaderUnit(found[0], "size", False)
    return None
