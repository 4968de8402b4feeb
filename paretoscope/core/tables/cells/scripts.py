"""Finish a cell's text once its markup is gone, so that no two numbers run into one.

Without their markup, 85.2¹ and <b>85</b><i>3</i> would read 85.21 and 853. The readers of LaTeX,
Markdown and HTML therefore leave the markers below in the text, and `resolve_markers` decides what
becomes of them.
"""

import re

from .syntax import parse_number, plain_notation

# These are rare punctuation marks, so that Markdown's rules for emphasis work beside them.
RAISED, LOWERED, COMMAND, END, BOUNDARY, BREAK = MARKERS = "⸀⸁⸂⸃⸄⸅"
"""END closes a superscript (RAISED), a subscript (LOWERED) or an unknown command's name (COMMAND).
BOUNDARY stands where a tag or a brace was, and BREAK for the start of a new line."""

_SCRIPT = re.compile(f"([{RAISED}{LOWERED}{COMMAND}])([^{MARKERS}]*+){END}")
_ANY_MARKER = re.compile(f"[{MARKERS}]")
_BETWEEN_DIGITS = re.compile(
    rf"(?<=\d)(?:{BOUNDARY}++|[ {BOUNDARY}]*+{BREAK}[ {BOUNDARY}{BREAK}]*+)(?=\d)"
)
_TIMES_POWER = re.compile(rf"(?<=\d) ?[×x·*] ?10{RAISED}([-−+]?\d++){END}")
_BARE_POWER = re.compile(rf"^10{RAISED}([-−]\d++|[3-9]|\d\d){END}")
# With a raised number, one of these is likelier a power than a score with a footnote.
_LIKELY_BASES = {str(base) for base in range(2, 11)}
_STRUCK_OUT = re.compile(r"~~[^~]++~~(?: ?(?:→|->))?")
_SIGNED_NUMBER = re.compile(r"[-−+]?[\d.]++")


def resolve_markers(text: str) -> str:
    """Return `text`, which may hold markers, as plain text on one line.

    >>> [resolve_markers(f"{base}{RAISED}2{END}") for base in ("85.1", "R", "3 × 10", "")]
    ['85.1^2', 'R2', '3e2', '2']
    """
    if "~~" in text and any(map(str.isalnum, kept := _STRUCK_OUT.sub(" ", text))):
        text = kept
    text = " ".join(text.split())
    if text.isascii():
        return text
    if BOUNDARY in text or BREAK in text:
        # A name such as Llama2<b>7B</b> may close up, but two numbers must stay apart.
        if _BETWEEN_DIGITS.search(text) and _is_number(_baseline(text.replace(BOUNDARY, ""))):
            text = _BETWEEN_DIGITS.sub(" ; ", text)
        text = " ".join(text.replace(BOUNDARY, "").replace(BREAK, " ").split())
    if END not in text:
        return " ".join(_ANY_MARKER.sub(" ", text).split())
    text = _TIMES_POWER.sub(lambda power: "e" + power[1].replace("−", "-"), text)
    text = _BARE_POWER.sub(lambda power: "1e" + power[1].replace("−", "-"), text)
    baseline = _baseline(text)
    if _is_number(baseline):
        return _number_with_script(baseline, text)
    return " ".join(_ANY_MARKER.sub(" ", _SCRIPT.sub(_script_in_name, text)).split())


def _is_number(text: str) -> bool:
    return parse_number(plain_notation(text)) is not None


def _baseline(text: str) -> str:
    """The text without its superscripts, subscripts and unknown commands."""
    return " ".join(_ANY_MARKER.sub(" ", _SCRIPT.sub(" ", text)).split())


def _number_with_script(number: str, text: str) -> str:
    """Write a number's numeric script as one would type it, and drop marks such as a dagger."""
    scripts = [
        (match[1], match[2].strip())
        for match in _SCRIPT.finditer(text)
        if match.start() > 0 and any(map(str.isdigit, match[2]))
    ]
    for _, script in scripts:
        if script.startswith("±"):
            return f"{number} {script}"
    if not scripts:
        return number
    kind, script = scripts[0]
    is_exponent = kind == RAISED and _SIGNED_NUMBER.fullmatch(script)
    if is_exponent and script != "1" and number in _LIKELY_BASES:
        return f"{number}^{script}"
    if "." not in number:
        return number  # It may be a name or a header, such as 70B or 2024.
    if kind == RAISED and script.isdecimal():
        typed = f"{number}^{script}"
    else:
        typed = f"{number}({script.strip('()')})"
    return typed if _is_number(typed) else number


def _script_in_name(match: re.Match[str]) -> str:
    """Put a script on the baseline, set off where it would merge with the text around it."""
    kind, script = match[1], match[2]
    before = match.string[max(match.start() - 1, 0) : match.start()]
    after = match.string[match.end() : match.end() + 1]
    if script[:1].isdigit() and before.isdigit():
        script = f" ({script})"
    elif kind != RAISED and script[:1].isalpha() and before.isalnum():
        script = f" {script}"
    return f"{script} " if after.isdigit() else script
