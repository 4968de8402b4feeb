"""Take Markdown, HTML and LaTeX from around a number, in a cell of any form of file."""

import re

import pyarrow as pa
import pyarrow.compute as pc

LONGEST_CELL = 600
"""Longer cells are no numbers, which bounds the work of the patterns on each."""
_FEW = 100
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
_MARKUP = rf"[\\<&{{}}`^{_SUPERSCRIPTS}０-９]|\*\*|__|\]\(|\$[^$]*\$|[0-9]_[0-9±]"
# Markup leaves a seam, which closes unless it would make one number of two.
_SEAM = "\x1f"
_SIGNS = {
    "±": r"\\pm|\\textpm|&plusmn;|&#177;",
    "×": r"\\times|\\cdot|&times;",
    "−": r"\\textminus|&minus;|&#8722;",
    "—": r"\\textemdash|\\textendash|&[mn]dash;",
    "~": r"\\sim|\\approx|\\textasciitilde",
    "<": r"\\leq?|\\textless|&lt;",
    ">": r"\\geq?|\\textgreater|&gt;",
    "†": r"\\d?dag(?:ger)?|\\ast|\\star|\\\*|&[dD]agger;",
    "↑": r"\\uparrow",
    "↓": r"\\downarrow",
    "%": r"\\%",
    " ": r"\\[,;: ]|&nbsp;|&thinsp;|&#160;",
}
_STYLES = (
    "(?:text|math)(?:bf|it|rm|sf|tt)?|bf(?:series)?|it|emph|bm|boldsymbol|underline|uline|num|"
    "tiny|small|scriptsize|footnotesize|scriptstyle|mbox"
)
# Each pattern means the same to `re` and to Arrow's RE2.
_RULES = [
    (r"\[([^\[\]]*)\]\([^()]*\)", r"\1"),
    (r"<sup>([^<>]*)</sup>|\\textsuperscript\{([^{}]*)\}", r"^{\1\2}"),
    (r"<sub>([^<>]*)</sub>|\\textsubscript\{([^{}]*)\}", r"_{\1\2}"),
    (r"</?[A-Za-z][^<>]*>|\*\*|__|`", _SEAM),
    (r"\\\$", "＄"),
    (r"\$([^$]*)\$", rf"{_SEAM}\1{_SEAM}"),
    (
        r"\\(?:(?:text|cell)?color(?:box)?|href|cite[pt]?|h?phantom|footnote|tnote)"
        r"(?:\[[^\[\]]*\])?\{[^{}]*\}",
        _SEAM,
    ),
    *((pattern, sign) for sign, pattern in _SIGNS.items()),
    (rf"\\(?:{_STYLES})\b ?", _SEAM),
    (r"_\{\(?([^{}()]*)\)?\}", r"(\1)"),
    (r"\^\{?(±[^{}]*|\([^{}]*)\}?", r"\1"),
    (r"\^\{[a-z*†‡§,]+\}|\^[a-z*†‡§]", "†"),
    (r"[{}]", _SEAM),
    (rf"([0-9]){_SEAM}+([0-9])", r"\1|\2"),
    (_SEAM, ""),
    (f"([{_SUPERSCRIPTS}]+)", r"^\1"),
    *zip(
        _SUPERSCRIPTS + "０１２３４５６７８９．，％－＄", "0123456789-+0123456789.,%-$", strict=True
    ),
    (r"\^−", "^-"),
    (r" ?[×x*·⋅] ?10\^([-+]?[0-9]+)", r"e\1"),
    (r"^([-−<>~]?)10\^([-+]?[0-9]+)", r"\1 1e\2"),
]
_COMPILED = [(re.compile(pattern), replacement) for pattern, replacement in _RULES]
_HAS_MARKUP = re.compile(_MARKUP)


def plain_cell(cell: str) -> str:
    r"""A cell without its markup, and with powers of ten as exponents.

    >>> plain_cell(r"$\mathbf{85.2}_{\pm 0.3}$"), plain_cell("<b>1.2×10³</b>")
    ('85.2(± 0.3)', '1.2e3')
    """
    if len(cell) > LONGEST_CELL or not _HAS_MARKUP.search(cell):
        return cell
    for pattern, replacement in _COMPILED:
        cell = pattern.sub(replacement, cell)
    return cell.strip()


def plain_cells(cells: pa.Array) -> pa.Array:
    """`plain_cell` for a whole column."""
    marked = pc.match_substring_regex(cells, _MARKUP)
    if not marked.true_count:
        return cells
    marked = pc.and_(marked, pc.less_equal(pc.utf8_length(cells), LONGEST_CELL))
    encoded = cells.filter(marked).dictionary_encode()
    distinct = encoded.dictionary
    if len(distinct) <= _FEW:
        distinct = pa.array(map(plain_cell, distinct.to_pylist()), cells.type)
    else:
        for pattern, replacement in _RULES:
            if pc.match_substring_regex(distinct, pattern).true_count:
                distinct = pc.replace_substring_regex(distinct, pattern, replacement)
        distinct = pc.utf8_trim_whitespace(distinct)
    return pc.replace_with_mask(cells, marked, distinct.take(encoded.indices))
