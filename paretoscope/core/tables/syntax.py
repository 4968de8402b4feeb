"""What a cell without markup may look like: a number with its unit and notes, or a missing mark."""

import re
from dataclasses import dataclass

MIXED = "mixed"
"""The symbol and the unit of a column that holds both fractions and percentages."""
_FAMILIES: dict[str, dict[str, float]] = {
    "magnitude": {"k": 1e3, "M": 1e6, "B": 1e9, "G": 1e9, "T": 1e12},
    "time": {"ns": 1, "µs": 1e3, "ms": 1e6, "s": 1e9, "min": 6e10, "h": 3.6e12, "days": 8.64e13},
    "memory": {"kB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12}
    | {"KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "TiB": 2**40},
    "bandwidth": {
        "kB/s": 1e3,
        "MB/s": 1e6,
        "GB/s": 1e9,
        "KiB/s": 2**10,
        "MiB/s": 2**20,
        "GiB/s": 2**30,
    },
    "compute": {"MFLOPs": 1e6, "GFLOPs": 1e9, "TFLOPs": 1e12},
    **{sign: {sign: 1} for sign in ("%", "×", "dB", "pp", "fps")},
    **{rate: {rate: 1} for rate in ("tok/s", "it/s", "ops/s", "req/s", "img/s", "samples/s")},
}
FAMILY = {unit: family for family, units in _FAMILIES.items() for unit in units}
"""What each unit measures."""
SIZE = {unit: size for units in _FAMILIES.values() for unit, size in units.items()}
_OTHER_SPELLINGS = (
    "M mn million, B bn billion, µs us μs, ms msec, s sec secs second seconds, min mins minute minutes, "
    "h hr hrs hour hours, days day, × x, tok/s t/s tokens/s, img/s images/s"
)
SPELLINGS = {
    spelling.lower(): spellings[0]
    for spellings in map(str.split, [*FAMILY, *_OTHER_SPELLINGS.split(",")])
    for spelling in spellings
}


def unit_ratio(unit: str, target: str) -> float:
    """How many of `target` make one `unit`, or NaN if they measure different things."""
    if unit == target or {unit, target} == {"%", "pp"}:
        return 1.0
    return SIZE[unit] / SIZE[target] if FAMILY.get(unit, 0) == FAMILY.get(target) else float("nan")


def header_unit(header: str) -> str:
    """The unit that `header` gives in brackets, in its standard spelling, or ""."""
    stated = re.search(r"[(\[] ?([^()\[\] ]+) ?[)\]]", header[:300])
    return SPELLINGS.get(stated[1].lower(), "") if stated else ""


MISSING = frozenset(
    {"", "-", "--", "---", "–", "—", "−", "‐", "‑", "―", "?", "??", ".", "..", "...", "…", "/"}
    | {"na", "n/a", "n.a.", "n.a", "#n/a", "<na>", "nan", "-nan", "null", "none", "nil", "unknown"}
    | {"\\n", "tbd", "tba", "missing", "n/r", "not reported", "pending", "-/-", "oom", "oot", "dnf"}
    | {"-%", "--%", "---%", "–%", "—%", "nan%"}
)
_MAX_NUMBER_LENGTH = 100
KEEP = 1
"""In a template, the byte that keeps a cell's own. Zero drops it; any other replaces it."""

_GAPS = " \u00a0\u202f\u2009"
GAP = f"[{_GAPS}]"
_MINUS = "-−–‐‑"
_ACTIONS = dict.fromkeys("0123456789eE", bytes([KEEP])) | dict.fromkeys(_MINUS, b"-")
_UNIT = "|".join(sorted(SPELLINGS, key=len, reverse=True))
_FOOTNOTE = r"[*_†‡§¶ᵃᵇᶜᵈ★✓🥇🥈🥉🏆]|\^[0-9]{1,2}(?:,[0-9])?|\[[0-9a-z]{1,3}\]"
FURTHER_NUMBER = r"[$€£¥]?[0-9.,]*[0-9](?:[eE][-+]?[0-9]+)?"
AMOUNT = rf"{FURTHER_NUMBER}(?:{GAP}?(?i:{_UNIT}))?"
_SPREAD = rf"(?:(?:±|\+/?[-−]){GAP}*{FURTHER_NUMBER}%?|\({FURTHER_NUMBER}\))"
_ASIDE = (
    rf"(?:±|\+/?[-−]){GAP}*(?:{AMOUNT}|nan|NaN|NA)|\+{FURTHER_NUMBER}{GAP}?/{GAP}?[-−]{FURTHER_NUMBER}"
    rf"|[↑↓▲▼](?:{GAP}?{FURTHER_NUMBER}%?)?|\([^()]{{1,40}}\)|\[[^\[\]]{{3,40}}\]"
)
# This pattern means the same to `re` and to Arrow's RE2. In "<-$1.5e3 ms†/2.0 ± 0.3", the groups are
# bound (<), sign (-), before ($), digits (1.5), exponent (e3), unit (ms), footnote (†), pair (/2.0)
# and aside (± 0.3).
NUMBER = (
    rf"^'?[*_]*(?P<bound>[<>≤≥~≈∼]=?)?{GAP}?(?P<sign>[{_MINUS}+])?(?P<before>[$€£¥])?{GAP}?"
    rf"(?P<late_sign>[-−])?"
    rf"(?P<digits>[0-9]{{1,3}}(?:[{_GAPS}'’][0-9]{{3}})+(?:[.,][0-9]+)?|[.,]?[0-9][0-9.,]*)"
    rf"(?P<exponent>[eE][-+−]?[0-9]+)?(?:{GAP}?(?P<unit>(?i:{_UNIT})))?"
    rf"(?:{GAP}?(?P<after>[$€£¥]))?(?P<footnote>(?:{GAP}?(?:{_FOOTNOTE})){{0,4}})"
    rf"(?P<pair>(?:(?:{GAP}*{_SPREAD})?{GAP}?/{GAP}?(?:[-−]?{FURTHER_NUMBER}%?|[-–—])){{0,4}})"
    rf"(?P<aside>(?:{GAP}*(?:{_ASIDE})){{0,2}})(?P<late_unit>{GAP}?%)?[*_†‡§]*$"
)
_NUMBER = re.compile(NUMBER)
_LAST_UNIT = re.compile(rf"^[^(\[]*[0-9]{GAP}?({_UNIT})$", re.IGNORECASE)
_DIGITS = {
    ".": re.compile(r"([0-9]+|[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3})(\.[0-9]*)?|\.[0-9]+"),
    ",": re.compile(r"([0-9]+|[1-9][0-9]{0,2}(\.[0-9]{3})+)(,[0-9]+)?|,[0-9]+"),
}


@dataclass(frozen=True)
class NumberSyntax:
    """How a number is written.

    `parts` is its match of `NUMBER`, `marks` are the decimal marks under which it makes sense, and
    `unit` is its unit in the standard spelling, or "".
    """

    parts: re.Match[str]
    marks: str
    unit: str

    def template(self, mark: str) -> bytes:
        """What to do with each byte of the cell to leave a plain float; see `KEEP`."""
        text, stop = self.parts.string, max(map(self.parts.end, ("digits", "exponent")))
        actions = {mark if mark in self.marks else self.marks: b"."} | _ACTIONS
        template = b"".join(actions.get(c, b"").ljust(len(c.encode()), b"\0") for c in text[:stop])
        return template.ljust(len(text.encode()), b"\0")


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
    is_fraction_or_date = parts["pair"] and not re.search("[.,±%]", digits + parts["pair"])  # 45/50
    is_power = len(digits) == 1 and "^" in parts["footnote"]  # 2^8
    if not marks or is_fraction_or_date or is_power:
        return None
    return NumberSyntax(parts, marks, SPELLINGS.get(spelling.strip().lower(), ""))
