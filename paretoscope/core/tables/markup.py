"""Read the LaTeX, Markdown and HTML in a cell as plain text, in the same way in every format."""

import html
import re
import unicodedata
from functools import cache
from itertools import islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from .syntax import parse_number

# Finish a cell's text once its markup is gone, so that no two numbers run into one.
#
# Without their markup, 85.2¹ and <b>85</b><i>3</i> would read 85.21 and 853. The readers of LaTeX,
# Markdown and HTML therefore leave the markers below in the text, and `resolve_markers` decides what
# becomes of them.

# These are rare punctuation marks, so that Markdown's rules for emphasis work beside them.
RAISED, LOWERED, END, BOUNDARY, BREAK = MARKERS = "⸀⸁⸃⸄⸅"
"""END closes a superscript or a subscript. BOUNDARY stands for a tag or a brace, and BREAK for a new line."""

_SCRIPT = re.compile(f"([{RAISED}{LOWERED}])([^{MARKERS}]*+){END}")
_ANY_MARKER = re.compile(f"[{MARKERS}]")
_BETWEEN_DIGITS = re.compile(
    rf"(?<=\d)(?:{BOUNDARY}++|[ {BOUNDARY}]*+{BREAK}[ {BOUNDARY}{BREAK}]*+)(?=\d)"
)
_POWER = re.compile(rf"(?<![\w.,])([2-9]|10){RAISED}([-−+]?(?!1{END})\d++){END}")
_STRUCK_OUT = re.compile(r"~~[^~]++~~(?: ?(?:→|->))?")
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
_TO_ASCII = str.maketrans(
    _SUPERSCRIPTS + "０１２３４５６７８９．，％－＄", "0123456789-+0123456789.,%-$"
)


def resolve_markers(text: str) -> str:
    """Return `text`, which may hold markers, as plain text on one line.

    >>> [resolve_markers(f"{base}{RAISED}2{END}") for base in ("85.1", "R", "3 × 10", "")]
    ['85.1', 'R2', '3 × 10^2', '2']
    """
    if "~~" in text and any(map(str.isalnum, kept := _STRUCK_OUT.sub(" ", text))):
        text = kept
    if not text.isascii():
        # A name such as Llama2<b>7B</b> may close up, but two numbers must stay apart.
        if _BETWEEN_DIGITS.search(text) and _number_in(text.replace(BOUNDARY, "")):
            text = _BETWEEN_DIGITS.sub(" ; ", text)
        text = text.replace(BOUNDARY, "").replace(BREAK, " ")
    if END in text:
        text = _POWER.sub(r"\1^\2", text)
        number = _number_in(text)
        text = _with_aside(number, text) if number else _SCRIPT.sub(_script_in_name, text)
    return " ".join((text if text.isascii() else _ANY_MARKER.sub(" ", text)).split())


def _number_in(text: str) -> str:
    """The text without its scripts if that is a number, and otherwise ""."""
    baseline = " ".join(_ANY_MARKER.sub(" ", _SCRIPT.sub(" ", text)).split())
    return baseline if parse_number(_plain_notation(baseline)) else ""


def _with_aside(number: str, text: str) -> str:
    """Write a number's error as one would type it, and drop marks such as a dagger or a footnote's."""
    for kind, script in _SCRIPT.findall(text):
        script = script.strip(" ()")
        if script.startswith("±"):
            return f"{number} {script}"
        # A whole number may be a name or a header, such as 70B or 2024.
        if "." in number and parse_number(script) and not (kind == RAISED and script.isdecimal()):
            return f"{number}({script})"
    return number


def _script_in_name(match: re.Match[str]) -> str:
    """Put a script on the baseline, set off where it would merge with the text around it."""
    kind, script = match[1], match[2]
    before, after = match.string[: match.start()][-1:], match.string[match.end() :][:1]
    if script[:1].isdigit() and before.isdigit():
        script = f" ({script})"
    elif kind != RAISED and script[:1].isalpha() and before.isalnum():
        script = f" {script}"
    return f"{script} " if after.isdigit() else script


def _plain_notation(cell: str) -> str:
    """Write raised and full-width digits in ASCII, and powers of ten as exponents."""
    cell = re.sub(f"[{_SUPERSCRIPTS}]+", r"^\g<0>", cell).translate(_TO_ASCII)
    cell = re.sub(r" ?[×x*·⋅] ?10\^([-−+]?[0-9]+)", r"e\1", cell)
    return re.sub(r"^([-−<>~]?)10\^([-−+]?[0-9]+)", r"\g<1>1e\2", cell)


# Read the LaTeX in one cell as plain text.
#
# pylatexenc 2.11 was tried instead. It was 22 times slower on a column of scores, and it does not
# expand a document's own commands, so that `\res{85}{3}` silently became 853.

_MAX_LATEX_LENGTH = 4_000
_MAX_EXPANSIONS = 60
_MAX_DEFINITIONS = 2_000
_FLAT = r"(?:[^{}\\]++|\\.|INNER){0,500}+"
GROUP = r"\{" + _FLAT.replace("|INNER", "") + r"\}"
"""Matches braces and what is in them, to a depth of five."""
for _ in range(4):
    GROUP = r"\{" + _FLAT.replace("INNER", GROUP) + r"\}"
_OPTIONS = r"(?:\[[^\]]{0,200}+\])*+"
_ARGUMENT = re.compile(rf"\s*+({GROUP}|\\[A-Za-z]++|\\?.|$)", re.DOTALL)
_COMMAND = re.compile(r"\\([A-Za-z@]++|.)\*?+", re.DOTALL)
_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|def)\*?+\s*+\{?+\\([A-Za-z]++)\}?+"
    rf"\s*+(?:\[(\d)\]|((?:#\d)*+))\s*+({GROUP})"
)
_SYMBOLS = {
    **dict(
        pair.split(":")
        for pair in """pm:± textpm:± times:× cdot:· downarrow:↓ uparrow:↑ Downarrow:↓ Uparrow:↑
        textdownarrow:↓ textuparrow:↑ rightarrow:→ to:→ blacktriangledown:▼ blacktriangle:▲ dagger:†
        dag:† textdagger:† ddagger:‡ ddag:‡ ast:* star:* S:§ sim:∼ approx:≈ le:≤ leq:≤ ge:≥ geq:≥
        textless:< textgreater:> infty:∞ ell:ℓ checkmark:✓ cmark:✓ xmark:✗ textendash:– textemdash:—
        textminus:− ldots:… dots:… ss:ß o:ø l:ł i:i circ:° lambda:λ varepsilon:ε %:% &:& _:_ #:# $:$
        {:{ }:}""".split()  # noqa: SIM905
    ),
    **dict.fromkeys(["\\", " ", "\n", ",", ";", ":", "quad", "qquad", "newline", "par"], " "),
}
_ACCENTS = dict(zip("'`^\"~cv", "\u0301\u0300\u0302\u0308\u0303\u0327\u030c", strict=True))
# Commands that only set a style, by the number of their arguments that are no text.
_STYLES = [
    r"""text(?:bf|it|sc|tt|rm|sf|sl|up|normal)? emph underline ul(?:ine)? math(?:bf|rm|it|sf|tt|cal|bb)
    boldsymbol bm mbox bf it em sc tt rm sf \w+(?:series|shape|family|style|size) normalfont boldmath tiny
    small [lL]arge centering ragged\w+ arraybackslash makecell thead shortstack ensuremath num SI si url
    xspace hfill left right strut relax protect makebox footnotemark hline \w+rule addlinespace hl""",
    r"""\w*cite\w* \w*footnote label ref \w*color colorbox href [hv]?phantom [hv]space rotatebox scalebox
    raisebox parbox includegraphics end cline SetCell""",
    "begin resizebox rule fontsize multicolumn multirow setlength",
]
_STYLE = "|".join(
    rf"\\(?:{'|'.join(names.split())})(?![A-Za-z])\*?+"
    + rf"(?:{_OPTIONS}\s*+(?:{GROUP}|[^\s{{}}])){{{count}}}{_OPTIONS}"
    for count, names in enumerate(_STYLES)
)
_LATEX_TOKEN = re.compile(
    rf"(?P<style>{_STYLE}|\\[()!/-]|\$)|(?P<brace>[{{}}])|(?P<space>~)"
    rf"|(?:(?P<raised>\^|\\textsuperscript|\\tnote)|_(?=[{{\\]|[^$]*+\$)|\\textsubscript)"
    rf"\s*+(?P<script>{GROUP}|\\[A-Za-z]++(?:{GROUP})?+|.)"
    r"""|\\(?P<accent>['`^"~]|[cv](?![A-Za-z]))\s*+\{?(?P<letter>\w)\}?"""
    r"|\\(?P<name>[A-Za-z@]++|\D)",
    re.DOTALL,
)


class Commands:
    """The commands of the document `text`.

    `defined` maps the name of each of its own to the number of arguments and the body. `unknown`
    collects, in order, those that were met and not understood.
    """

    def __init__(self, text: str = "") -> None:
        self.defined = {
            match[1]: (int(match[2]) if match[2] else len(match[3]) // 2, match[4])
            for match in islice(_DEFINITION.finditer(text), _MAX_DEFINITIONS)
            if match[1] not in _SYMBOLS
        }
        self.unknown: dict[str, None] = {}


def latex_text(cell: str, commands: Commands) -> str:
    r"""Return what a reader of the typeset `cell` would see, given the document's `commands`.

    >>> latex_text(r"\textbf{85.2}$_{\pm 0.3}$", Commands())
    '85.2 ± 0.3'
    """
    expanded = _expanded(cell, commands.defined)
    return resolve_markers(cell if expanded is None else _marked(expanded, commands))


def _expanded(cell: str, defined: dict[str, tuple[int, str]]) -> str | None:
    """The cell with the document's own commands written out, or None if that has no end."""
    for _ in range(_MAX_EXPANSIONS):
        if len(cell) > _MAX_LATEX_LENGTH:
            break
        call = (
            next((m for m in _COMMAND.finditer(cell) if m[1] in defined), None) if defined else None
        )
        if call is None:
            return cell
        (count, body), end = defined[call[1]], call.end()
        for number in range(1, count + 1):
            if (argument := _ARGUMENT.match(cell, end)) and len(body) <= _MAX_LATEX_LENGTH:
                body, end = body.replace(f"#{number}", f"{{{argument[1]}}}"), argument.end()
        cell = cell[: call.start()] + body + cell[end:]
    return None


def _marked(cell: str, commands: Commands) -> str:
    """The text of a cell of LaTeX, with the markers left in."""

    def translate(token: re.Match[str]) -> str:
        if script := token["script"]:
            return (RAISED if token["raised"] else LOWERED) + _marked(script, commands) + END
        if token["accent"]:
            return unicodedata.normalize("NFC", token["letter"] + _ACCENTS[token["accent"]])
        name = token["name"] or ""
        if name in _SYMBOLS or not name.isalpha():
            return BOUNDARY if token["brace"] else " " if token["space"] else _SYMBOLS.get(name, "")
        try:
            return unicodedata.lookup(
                f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER {name}"
            )
        except KeyError:
            commands.unknown["\\" + name] = None
        # Without arguments it is a style or a name. \ours-7B must not become the number −7B.
        rest = token.string[token.end() :].removeprefix("{}")
        return " " if rest[:1] == "{" else name if rest[:1] == "-" else LOWERED + name + END

    return _LATEX_TOKEN.sub(translate, cell).replace("---", "—").replace("--", "–")


# Read the Markdown and the HTML tags in one cell as plain text.

_MAX_MARKDOWN_LENGTH = 2_000
_MARKDOWN_SIGNS = re.compile(r"[*`\[<&\\$]|~~|(?<![^\W_])_")
# The commonest markup, around one word or number, is spared the parsers. Arrow's RE2 reads this too.
_WRAPPED = (
    r"""^(?:\*\*|\[|\\textbf\{|<(?:a|b|strong|span)(?: [^<>]*)?>)([A-Za-z0-9][A-Za-z0-9.,%/+-]*)"""
    r"""(?:\*\*|\]\([^() ]*\)|\}|</(?:a|b|strong|span)>)$"""
)
_IS_WRAPPED = re.compile(_WRAPPED)
# Two dollar signs enclose a formula only if it looks like one: "$5 / $10" holds two prices.
_FORMULA = re.compile(r"\$(?=[^$]*?[\\^_{])[^$]++\$|^\$[^$]++\$$")
_FOOTNOTE_OR_REFERENCE = re.compile(r"\[\^[^\[\]]++\]|\[([^\[\]]++)\]\[[^\[\]]*+\]")
_STYLE_TAG = re.compile(
    r"/?(a|b|i|u|em|strong|span|font|ins|mark|small|code|tt|abbr|img|nobr|center|)"
)
TAG_TEXTS = {
    **{"sup": RAISED, "/sup": END, "sub": LOWERED, "/sub": END},
    **dict.fromkeys(["br", "/br", "p", "/p", "div", "/div", "li"], BREAK),
    # A number that is struck out is no score.
    **dict.fromkeys(["s", "/s", "del", "/del", "strike", "/strike"], "~~"),
}
"""What to pass to `resolve_markers` for an HTML tag. For any other, that is BOUNDARY."""


def markdown_text(cell: str) -> str:
    """Return what a reader of the rendered `cell` would see. A tag such as <unk> is part of a name.

    >>> markdown_text("[**GPT_4**](https://example.org)<br>mini")
    'GPT_4 mini'
    """
    cell = cell.strip()
    if len(cell) > _MAX_MARKDOWN_LENGTH or not _MARKDOWN_SIGNS.search(cell):
        return cell
    if wrapped := _IS_WRAPPED.match(cell):
        return wrapped[1]
    cell = _FOOTNOTE_OR_REFERENCE.sub(lambda match: match[1] or "", cell.replace("\\|", "|"))
    cell = _FORMULA.sub(lambda match: html.escape(_marked(match[0], Commands())), cell)
    parts, image_texts = [], []
    for token in _parser().parseInline(cell)[0].children or []:
        if token.type == "image":
            image_texts.append(token.content)
        elif token.type == "html_inline":
            name = re.split(r"(?<!<)/|[\s>!]", token.content.lower())[0][1:]
            parts.append(
                TAG_TEXTS.get(name, BOUNDARY if _STYLE_TAG.fullmatch(name) else token.content)
            )
        else:
            parts += (
                [token.content] if token.type == "text" else [BOUNDARY, token.content, BOUNDARY]
            )
    return resolve_markers("".join(parts)) or " ".join(image_texts)


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt  # It is slow to import, and most files never need it.

    return MarkdownIt("commonmark")


# Strip all three from a cell that may be a number, so that a cell has one value in every format.

_MAX_CELL_LENGTH = 600
# These patterns mean the same to `re` and to Arrow's RE2.
_LATEX = r"\\[A-Za-z$%*,;: ]|[{}]|\$[^$]*\$|\^[a-z*†‡§±(]"
_WITH_ERROR = r"^\$?([0-9.]+) ?\$?(?:_\{)?\\pm\$? ?([0-9.]+)\}?\$?$"
MARKDOWN = r"\*\*|~~|`|\]\(|</?[A-Za-z][^<>]*>|&#?\w+;"
HAS_MARKUP = re.compile(f"{_LATEX}|{MARKDOWN}|[{_SUPERSCRIPTS}０-９^]")


def plain_cell(cell: str) -> str:
    r"""Return a cell without its markup, and with powers of ten as exponents.

    >>> plain_cell(r"$\mathbf{85.2}_{\pm 0.3}$"), plain_cell("<b>1.2×10³</b>")
    ('85.2 ± 0.3', '1.2e3')
    """
    if len(cell) > _MAX_CELL_LENGTH or not HAS_MARKUP.search(cell):
        return cell
    if re.search(_LATEX, cell):
        commands = Commands()
        # People type 10^-3 without the braces that LaTeX needs, and ~85 for "about 85".
        latex = re.sub(r"\^([-−+]?[0-9]+|[±(][^{}$]*)", r"^{\1}", cell)
        text = _marked(re.sub(r"^([^0-9~]*)~(?=[0-9])", r"\1∼", latex), commands)
        if commands.unknown:
            return cell  # An unknown command may change the value, as \sqrt{2} does.
        cell = text
    return _plain_notation(
        resolve_markers(markdown_text(cell) if re.search(MARKDOWN, cell) else cell)
    )


def plain_cells(cells: pa.Array) -> pa.Array:
    """Apply `plain_cell` to a whole column."""
    return stripped(cells, HAS_MARKUP.pattern, plain_cell)


def stripped(cells: pa.Array, pattern: str, strip: Any) -> pa.Array:
    """Apply the function `strip` to those of the `cells` that match a `pattern` of markup."""
    if not pc.match_substring_regex(cells, pattern).true_count:
        return cells
    cells = pc.replace_substring_regex(cells, _WRAPPED, r"\1")
    cells = pc.replace_substring_regex(cells, _WITH_ERROR, r"\1 ± \2")
    marked = pc.match_substring_regex(cells, pattern)
    encoded = cells.filter(marked).dictionary_encode()
    plain = pa.array(list(map(strip, encoded.dictionary.to_pylist())), cells.type)
    return pc.replace_with_mask(cells, marked, plain.take(encoded.indices))
