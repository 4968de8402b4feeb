"""What a cell without markup may look like: a number with its unit and notes, or a missing mark."""

import re
from dataclasses import dataclass, field

import numpy as np

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.caching import cached_property
from paretoscope.core.phrases import listed

# The units that cells carry (7B, 12 ms, 85%), and how a column comes to have just one.

MIXED = "mixed"
"""The symbol and the unit of a column that holds both fractions and percentages."""
_FAMILIES: dict[str, dict[str, float]] = {
    "magnitude": {"k": 1e3, "M": 1e6, "B": 1e9, "G": 1e9, "T": 1e12},
    "time": {"ns": 1, "µs": 1e3, "ms": 1e6, "s": 1e9, "min": 6e10, "h": 3.6e12, "days": 8.64e13},
    "memory": {"kB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12}
    | {"KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "TiB": 2**40},
    "compute": {"MFLOPs": 1e6, "GFLOPs": 1e9, "TFLOPs": 1e12},
    **{sign: {sign: 1} for sign in ("%", "×", "dB", "pp", "tok/s", "it/s", "fps")},
}
_FAMILY = {unit: family for family, units in _FAMILIES.items() for unit in units}
_SIZE = {unit: size for units in _FAMILIES.values() for unit, size in units.items()}
SPELLINGS = {unit.lower(): unit for unit in _FAMILY} | {
    spelling: unit
    for unit, spellings in {
        "M": "mn million",
        "B": "bn billion",
        "µs": "us μs",
        "ms": "msec",
        "s": "sec secs second seconds",
        "min": "mins minute minutes",
        "h": "hr hrs hour hours",
        "days": "day",
        "×": "x",
        "tok/s": "t/s tokens/s",
    }.items()
    for spelling in spellings.split()
}


@dataclass(frozen=True, eq=False)
class ConvertedColumn:
    """A column's values in `unit`: NaN where a cell measures something else."""

    values: Floats
    unit: str = ""
    remarks: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def family_of(unit: str) -> str:
    """What a unit measures, such as "time", "memory" or "magnitude"; "" for no unit."""
    return _FAMILY.get(unit, "")


def unit_ratio(unit: str, target: str) -> float:
    """How many of `target` make one `unit`, or NaN if they measure different things."""
    if unit == target or {unit, target} == {"%", "pp"}:
        return 1.0
    is_alike = family_of(unit) and family_of(unit) == family_of(target)
    return _SIZE[unit] / _SIZE[target] if is_alike else float("nan")


def standard_unit(spelling: str) -> str:
    """The unit that `spelling` stands for, such as "s" for "seconds", or ""."""
    return SPELLINGS.get(spelling.lower(), "")


def header_unit(header: str) -> str:
    """The unit that `header` gives in brackets, in its standard spelling, or ""."""
    stated = re.search(r"[(\[] ?([^()\[\] ]+) ?[)\]]", header[:300])
    return SPELLINGS.get(stated[1].lower(), "") if stated else ""


def convert_to_one_unit(values: Floats, rows: dict[str, Mask], header: str) -> ConvertedColumn:
    """Convert `values` to the unit that `header` states, or else to the commonest.

    `rows` marks the cells of each unit, and those without one under the empty string.
    """
    rows = dict(rows)
    # Zero is the same in every unit, and −1 may mean "unknown", so neither needs a unit.
    bare = rows.pop("", np.zeros(len(values), bool)) & (values != 0) & (values != -1)
    if not rows:
        return ConvertedColumn(values)
    # Beside other times, "2m" is two minutes and not two million.
    if "M" in rows and any(family_of(unit) == "time" for unit in rows):
        rows["min"] = rows.pop("M") | rows.get("min", False)
    unit = max(rows, key=lambda unit: (rows[unit].sum(), _SIZE[unit]))
    values = values.copy()
    for other in [other for other in rows if _FAMILY[other] != _FAMILY[unit]]:
        values[rows.pop(other)] = np.nan
    if unit == "%":
        return _percentages(values, rows[unit], bare)

    in_header = header_unit(header)
    is_stated = family_of(in_header) == _FAMILY[unit]
    if is_stated:
        unit = in_header
    for other, cells in rows.items():
        values[cells] = _converted(values[cells], _SIZE[other] / _SIZE[unit])
    others = [other for other in rows if other != unit]
    remarks = [f"the values are in {unit}"]
    if others:
        remarks[0] += f", to which those in {listed(others)} were converted"
    if is_stated or not bare.any():
        return ConvertedColumn(values, unit, remarks)

    marked = np.any(list(rows.values()), axis=0)
    advice = "give every cell its unit"
    if _FAMILY[unit] == "magnitude" and _are_unscaled(values[bare], values[marked], _SIZE[unit]):
        values[marked] = _converted(values[marked], _SIZE[unit])
        doubt = f"{unit} was multiplied out to match the bare numbers; if these are in {unit}, "
        return ConvertedColumn(values, doubts=[doubt + advice])
    doubt = f"the bare numbers were taken to be in {unit} like the rest; if they are not, {advice}"
    return ConvertedColumn(values, unit if marked.sum() >= bare.sum() else "", remarks, [doubt])


def _are_unscaled(bare: Floats, marked: Floats, size: float) -> bool:
    """Whether bare numbers fit the others better as they are (900 by 1.2k) than in the unit (7 by 13B)."""
    return bool(np.abs(bare).max() / np.sqrt(size) > np.abs(marked).min())


def _percentages(values: Floats, marked: Mask, bare: Mask) -> ConvertedColumn:
    """Read a column whose `marked` cells have a % sign and whose `bare` cells have no unit."""
    if not bare.any():
        return ConvertedColumn(values, "%")
    fractions = bare & (values > 0) & (values <= 1)
    if fractions.any() and values[marked].min() > 5:
        values[fractions] = _converted(values[fractions], 100)
        doubt = (
            "fractions stand beside percentages, so 0.85 was read as 85%; "
            "if it means 0.85%, give every cell its % sign"
        )
        return ConvertedColumn(values, MIXED, doubts=[doubt])
    return ConvertedColumn(
        values, "%", ["only some cells carry a % sign; all were taken as written"]
    )


def _converted(values: Floats, factor: float) -> Floats:
    """`values` times `factor`, to 15 digits, so that 1.1 s ties with 1100 ms."""
    if factor == 1:
        return values
    with np.errstate(all="ignore"):
        exact = values * factor
        places = 14 - np.floor(np.log10(np.abs(exact)))
        rounded = np.round(exact * 10**places) / 10**places
    return np.where((places >= 0) & (places <= 22), rounded, exact)


# What a cell without markup may look like: a number with signs, units and notes, or a missing mark.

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
