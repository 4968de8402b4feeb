"""What a cell without markup may look like: a number with signs, units and notes, or a missing mark."""

import re
from dataclasses import dataclass

from paretoscope.core.caching import cached_property

from .units import SPELLINGS

FAILURES = frozenset({"oom", "oot", "dnf", "out of memory"})
MISSING = FAILURES | frozenset(
    {"", "-", "--", "---", "–", "—", "−", "‐", "‑", "―", "?", "??", ".", "..", "...", "…", "/"}
    | {"na", "n/a", "n.a.", "n.a", "#n/a", "<na>", "nan", "-nan", "null", "none", "nil", "unknown"}
    | {"\\n", "tbd", "tba", "missing", "n/r", "n.d.", "k.a.", "not reported", "pending", "-/-"}
)
_MAX_NUMBER_LENGTH = 100
KEEP = 1
"""In a template, the byte that keeps a cell's own. Zero drops it; any other replaces it."""

_GAPS = " \u00a0\u202f\u2009"
_GAP = f"[{_GAPS}]"
_MINUS = "-−–‐‑"
_UNIT = "|".join(sorted(SPELLINGS, key=len, reverse=True))
_FOOTNOTE = r"[*_†‡§¶ᵃᵇᶜᵈ★✓🥇🥈🥉🏆]|\^[0-9]{1,2}(?:,[0-9])?|\[[0-9a-z]{1,3}\]"
_FURTHER_NUMBER = r"[$€£¥]?[0-9.,]+(?:[eE][-+]?[0-9]+)?"
_SPREAD = rf"(?:(?:±|\+/?[-−]){_GAP}*{_FURTHER_NUMBER}%?|\({_FURTHER_NUMBER}\))"
_ASIDE = (
    rf"(?:±|\+/?[-−]){_GAP}*{_FURTHER_NUMBER}(?:{_GAP}?(?i:{_UNIT}))?|\+{_FURTHER_NUMBER}{_GAP}?/{_GAP}?[-−]{_FURTHER_NUMBER}"
    rf"|[↑↓▲▼](?:{_GAP}?{_FURTHER_NUMBER}%?)?|\([^()]{{1,40}}\)|\[[^\[\]]{{3,40}}\]"
)
# This pattern means the same to `re` and to Arrow's RE2. In "<-$1.5e3 ms†/2.0 ± 0.3", the groups are
# bound (<), sign (-), before ($), digits (1.5), exponent (e3), unit (ms), footnote (†), pair (/2.0)
# and aside (± 0.3).
NUMBER = (
    rf"^'?[*_]*(?P<bound>[<>≤≥~≈∼]=?)?{_GAP}?(?P<sign>[{_MINUS}+])?(?P<before>[$€£¥])?{_GAP}?"
    rf"(?P<late_sign>[-−])?(?:(?P<times>[0-9]{{1,3}})[x×])?"
    rf"(?P<digits>[0-9]{{1,3}}(?:[{_GAPS}'’][0-9]{{3}})+(?:[.,][0-9]+)?|[.,]?[0-9][0-9.,]*)"
    rf"(?P<exponent>[eE][-+−]?[0-9]+)?(?:{_GAP}?(?P<unit>(?i:{_UNIT})))?"
    rf"(?:{_GAP}?(?P<after>[$€£¥]))?(?P<footnote>(?:{_GAP}?(?:{_FOOTNOTE})){{0,4}})"
    rf"(?P<pair>(?:(?:{_GAP}*{_SPREAD})?{_GAP}?/{_GAP}?(?:[-−]?{_FURTHER_NUMBER}%?|[-–—])){{0,4}})"
    rf"(?P<aside>(?:{_GAP}*(?:{_ASIDE})){{0,2}})(?P<late_unit>{_GAP}?%)?[*_†‡§]*$"
)
_NUMBER = re.compile(NUMBER)
_LAST_UNIT = re.compile(rf"^[^(\[]*[0-9]{_GAP}?({_UNIT})$", re.IGNORECASE)
_DIGITS = {
    ".": re.compile(r"([0-9]+|[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3})(\.[0-9]*)?|\.[0-9]+"),
    ",": re.compile(r"([0-9]+|[1-9][0-9]{0,2}(\.[0-9]{3})+)(,[0-9]+)?|,[0-9]+"),
}

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
SPECIAL_NOTATION = f"[{_SUPERSCRIPTS}０-９^]"
"""Matches the cells that `plain_notation` may change."""
_SPECIAL_NOTATION = re.compile(SPECIAL_NOTATION)
_SUPERSCRIPT_RUN = re.compile(f"[{_SUPERSCRIPTS}]+")
_TO_ASCII = str.maketrans(
    _SUPERSCRIPTS + "０１２３４５６７８９．，％－＄", "0123456789-+0123456789.,%-$"
)
_TIMES_POWER = re.compile(r" ?[×x*·⋅] ?10\^([-+]?[0-9]+)")
_BARE_POWER = re.compile(r"^([-−<>~]?)10\^([-+]?[0-9]+)")


def plain_notation(cell: str) -> str:
    """Write raised and full-width digits in ASCII, and powers of ten as exponents.

    >>> [plain_notation(cell) for cell in ("1.2×10⁻³", "10^3", "８０．５", "85.2¹")]
    ['1.2e-3', '1e3', '80.5', '85.2^1']
    """
    if not _SPECIAL_NOTATION.search(cell):
        return cell
    cell = _SUPERSCRIPT_RUN.sub(r"^\g<0>", cell).translate(_TO_ASCII).replace("^−", "^-")
    cell = _TIMES_POWER.sub(r"e\1", cell)
    return _BARE_POWER.sub(r"\g<1>1e\2", cell)


@dataclass(frozen=True)
class NumberSyntax:
    """How a number is written.

    `parts` is its match of `NUMBER`, `marks` are the decimal marks under which it makes sense, and
    `unit` is its unit in the standard spelling, or "".
    """

    parts: re.Match[str]
    marks: str
    unit: str

    @cached_property
    def currency(self) -> str:
        """The currency sign before or after the number, or ""."""
        return self.parts["before"] or self.parts["after"] or ""

    def template(self, mark: str) -> bytes:
        """What to do with each byte of the cell to leave a plain float; see `KEEP`."""
        parts, text = self.parts, self.parts.string
        mark = mark if mark in self.marks else self.marks
        template = bytearray(len(text.encode()))
        changes = {mark: b".", "e": b"e", "E": b"e"} | dict.fromkeys(_MINUS, b"-")
        for group in ("sign", "late_sign", "digits", "exponent"):
            at = len(text[: parts.start(group)].encode())
            for char in parts[group] or "":
                template[at] = KEEP if char.isdigit() else changes.get(char, b"\0")[0]
                at += len(char.encode())
        return bytes(template)


def parse_number(cell: str) -> NumberSyntax | None:
    """Split a cell into the parts of a number, or return None if it is no number.

    >>> parse_number("1,5 ms").marks, parse_number("1,234").marks, parse_number("1.2.3")
    (',', '.,', None)
    """
    parts = _NUMBER.fullmatch(cell) if len(cell) <= _MAX_NUMBER_LENGTH else None
    if parts is None or (parts["sign"] and parts["late_sign"]):
        return None
    digits = re.sub(f"[{_GAPS}'’]", "", parts["digits"])
    marks = "".join(mark for mark, pattern in _DIGITS.items() if pattern.fullmatch(digits))
    # In "12 ± 1 ms", the unit after the spread is that of the value too.
    shared = _LAST_UNIT.match(parts["aside"])
    spelling = parts["unit"] or parts["late_unit"] or (shared[1] if shared else "")
    unit = SPELLINGS.get(spelling.strip().lower(), "")
    is_resolution = parts["times"] and unit not in ("M", "B")  # 224x224, unlike 8x7B
    is_fraction_or_date = parts["pair"] and not re.search("[.,±%]", digits + parts["pair"])  # 45/50
    is_power = len(digits) == 1 and "^" in parts["footnote"]  # 2^8
    if not marks or is_resolution or is_fraction_or_date or is_power:
        return None
    return NumberSyntax(parts, marks, unit)
