"""Writing a command line that the user's shell reads back as it was meant.

Some characters have no safe quoting: control characters in any shell, and on Windows those that cmd
or PowerShell act on even inside quotes. A line that holds one starts with `ESCAPED`, and has the
character as an escape that the command itself undoes.
"""

import re
import shlex
import sys
from collections.abc import Sequence

ESCAPED = "--escaped"
# PowerShell takes typographic quotes for quotes. A backslash could escape the closing quote.
_WINDOWS_SPECIAL = '"%$`\\“”„'
_WINDOWS_PLAIN = re.compile(r"--[a-z-]+|\w[\w./-]*", re.ASCII)
_ESCAPE = re.compile(r"\\(?:x[0-9a-f]{2}|u[0-9a-f]{4}|U00(?:0[0-9a-f]|10)[0-9a-f]{4})", re.ASCII)


def command_line(words: Sequence[str]) -> str:
    r"""`paretoscope` with these arguments: on Windows for cmd and PowerShell, else for a POSIX shell.

    >>> print(command_line(["inspect", "table.csv"]))
    paretoscope inspect table.csv
    """
    is_windows = sys.platform == "win32"

    def is_unsafe(character: str) -> bool:
        return not character.isprintable() or (is_windows and character in _WINDOWS_SPECIAL)

    if any(map(is_unsafe, "".join(words))):
        escaped = (
            "".join(_escape(each) if each == "\\" or is_unsafe(each) else each for each in word)
            for word in words
        )
        words = [ESCAPED, *escaped]
    return " ".join(["paretoscope", *map(_windows_quote if is_windows else shlex.quote, words)])


def unescape(word: str) -> str:
    r"""Undo the escapes in one argument of a line that starts with `ESCAPED`.

    >>> unescape(r"cost=10\x25")
    'cost=10%'
    """
    return _ESCAPE.sub(lambda match: chr(int(match[0][2:], 16)), word)


def _escape(character: str) -> str:
    code = ord(character)
    if code <= 0xFF:
        return f"\\x{code:02x}"
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def _windows_quote(word: str) -> str:
    return word if _WINDOWS_PLAIN.fullmatch(word) else f'"{word}"'
