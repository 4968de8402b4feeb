"""Raised and lowered text in a cell, which must never run into the digits of a number."""

import re

from .numbers import looks_like_number

# Markup readers put these around a superscript, a subscript or the name of an unknown command.
RAISED, LOWERED, COMMAND, END = "\x01", "\x02", "\x03", "\x04"
_SCRIPT = re.compile("([\x01-\x03])([^\x01-\x04]*+)\x04")
_MARKERS = dict.fromkeys(range(1, 5), " ")
_POWER = re.compile("(?:(?<=\\d) ?[×x·*] ?10\x01([-−+]?\\d++)|^10\x01([-−]\\d++|[3-9]|\\d\\d))\x04")


def settle_scripts(text: str) -> str:
    """Plain text on one line.

    >>> [settle_scripts(f"{base}{RAISED}2{END}") for base in ("85.1", "R", "3 × 10", "")]
    ['85.1', 'R2', '3e2', '2']
    """
    text = " ".join(text.split())
    if END in text:
        text = _POWER.sub(lambda m: ("e" + m[1] if m[1] else "1e" + m[2]).replace("−", "-"), text)
        base = _SCRIPT.sub(" ", text).translate(_MARKERS).strip()
        if looks_like_number(base):
            spreads = [m[2] for m in _SCRIPT.finditer(text) if m[2].lstrip().startswith("±")]
            text = " ".join([base, *spreads[:1]])
        else:
            text = _SCRIPT.sub(_in_words, text)
    return " ".join(text.translate(_MARKERS).split())


def _in_words(match: re.Match[str]) -> str:
    kind, inner = match[1], match[2]
    before = match.string[max(match.start() - 1, 0) : match.start()]
    if inner[:1].isdigit():
        is_apart = before.isdigit()
    else:
        is_apart = kind != RAISED and inner[:1].isalpha() and before.isalnum()
    is_followed = match.string[match.end() : match.end() + 1].isdigit()
    inner = f"({inner})" if is_apart and inner[0].isdigit() else inner
    return " " * is_apart + inner + " " * is_followed
